"""On a real Ray, which these tests start on loopback and stop again."""

import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_address

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from askwell.bulk.batches import IntentBatches
from askwell.bulk.cluster import write_folder_on_ray
from askwell.bulk.intent_job import IntentJob
from askwell.bulk.ray_session import ray_session

FAST = ("intent", "--model", "fast")

# Every Python process of that Ray starts with this. It stops and records a call to another host.
GUARD = """
import sys

def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event == "socket.getaddrinfo":
        host = arguments[0]
    else:
        return
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        with open(__file__ + ".refused", "a") as log:
            print(event, host, file=log)
        raise OSError(f"{host} is not loopback")

sys.addaudithook(guard)
"""


@pytest.fixture(scope="module")
def guard_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guard")
    (folder / "sitecustomize.py").write_text(GUARD)
    return folder


@pytest.fixture(scope="module", autouse=True)
def local_ray(guard_folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(guard_folder), prepend=os.pathsep)
        with ray_session(cores=2):
            yield


def ray_processes():
    """Those that this test run started."""
    found = psutil.Process().children(recursive=True)
    return [process for process in found if process.status() != psutil.STATUS_ZOMBIE]


def results_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!_]*")}


def on_cluster(address, *arguments):
    command = [sys.executable, "-m", "askwell", *FAST, "--ray", address, *arguments, "--json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_ray_writes_what_one_process_does(cli, tmp_path, questions, write_jsonl):
    import ray

    rows = [{"id": number, "text": text} for number, text in enumerate([*questions(300), None])]
    logs = write_jsonl(tmp_path / "logs" / "a.jsonl", rows).parent
    pq.write_table(pa.Table.from_pylist(rows), logs / "b.parquet")
    address = ray.get_runtime_context().gcs_address
    summary = json.loads(on_cluster(address, "--input", logs, "--output", tmp_path / "ray").stdout)
    cli(*FAST, "--input", logs, "--output", tmp_path / "one", "--workers", 1)
    assert (summary["rows"], summary["errors"]) == (602, 2)
    assert set(results_in(tmp_path / "ray")) == {"a.jsonl", "b.parquet"}
    assert results_in(tmp_path / "ray") == results_in(tmp_path / "one")


def test_a_killed_actor_loses_and_doubles_nothing(
    tmp_path, questions, write_jsonl, read_jsonl, fast_model
):
    texts, output = questions(6_000), tmp_path / "out"
    logs = write_jsonl(tmp_path / "logs" / "a.jsonl", [{"text": text} for text in texts]).parent
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(write_folder_on_ray, IntentJob(model="fast"), logs, output)
        while not any(path.stat().st_size > 10_000 for path in output.glob("*/*/*.unfinished")):
            assert not run.done(), run.result()
            time.sleep(0.01)
        [actor] = [
            process
            for process in ray_processes()
            if any(file.path.endswith(".unfinished") for file in process.open_files())
        ]
        actor.kill()
        tally = run.result()
    assert 0 < tally.resumed < tally.rows == 6_000
    assert read_jsonl(output / "a.jsonl") == [i.to_dict() for i in fast_model.predict(texts)]


def test_an_actors_mistake_is_one_message(cli, tmp_path, write_jsonl):
    logs = write_jsonl(tmp_path / "logs" / "a.jsonl", [{"question": "Why?"}]).parent
    outcome = cli("judge", "--input", logs, "--output", tmp_path / "out", "--ray")
    assert outcome.status == 2
    assert "a.jsonl: No column is named 'sentence'" in outcome.err
    assert not (tmp_path / "out" / "_SUCCESS").exists()


def test_an_address_with_no_cluster_is_refused(tmp_path, write_jsonl):
    logs = write_jsonl(tmp_path / "logs" / "a.jsonl", [{"text": "Why?"}]).parent
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unanswered.getsockname()[1]}"
        outcome = on_cluster(address, "--input", logs, "--output", tmp_path / "out")
    assert outcome.returncode == 2
    assert f"No Ray cluster answers at '{address}'" in outcome.stderr


def test_the_callable_serves_map_batches(questions, fast_model):
    import ray.data

    texts = questions(50)
    dataset = ray.data.from_items([{"id": i, "text": text} for i, text in enumerate(texts)])
    results = dataset.map_batches(
        IntentBatches,
        fn_constructor_kwargs={"model": "fast"},
        batch_format="pyarrow",
        batch_size=16,
        compute=ray.data.ActorPoolStrategy(size=1),
    )
    assert sorted(results.take_all(), key=lambda row: row["id"]) == [
        {"id": number, **intent.to_dict(), "error": None}
        for number, intent in enumerate(fast_model.predict(texts))
    ]


def test_ray_stays_on_this_machine_and_reports_nothing(guard_folder):
    processes = ray_processes()
    [raylet] = [process for process in processes if process.name() == "raylet"]
    assert raylet.environ()["RAY_USAGE_STATS_ENABLED"] == "0"
    hosts = {
        ip_address(connection.laddr.ip.removeprefix("::ffff:"))
        for process in processes
        for connection in process.net_connections()
    }
    assert hosts and all(host.is_loopback for host in hosts)
    assert [path.read_text() for path in guard_folder.glob("*.refused")] == []
