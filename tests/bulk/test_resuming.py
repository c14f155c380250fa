import gzip
import subprocess
import sys
import time

import psutil
import pytest

from askwell import AskwellError
from askwell.bulk.files import FileWriter
from askwell.bulk.folders import write_folder
from askwell.bulk.intent_job import IntentJob

JOB = IntentJob(model="fast")


@pytest.fixture(scope="module")
def writer():
    return FileWriter(JOB, workers=1)


@pytest.fixture
def rows(questions):
    rows = [{"id": number, "text": text} for number, text in enumerate(questions(700))]
    rows[5]["text"] = None
    return rows


def stop_early(writer, source, output):
    def interrupt(count):
        if count > 500:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        writer.write(source, output, interrupt)
    [journal] = output.with_name(f"{output.name}.partial").glob("*.unfinished")
    return journal


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".parquet"])
def test_a_stopped_run_goes_on_to_the_same_file(tmp_path, writer, rows, write_jsonl, suffix):
    source = write_jsonl(tmp_path / "log.jsonl", rows)
    whole, output = tmp_path / f"whole{suffix}", tmp_path / f"out{suffix}"
    writer.write(source, whole)
    journal = stop_early(writer, source, output)
    assert not output.exists()
    journal.write_bytes(journal.read_bytes()[:-9])  # As if it was killed in mid-line.
    tally = writer.write(source, output)
    assert (tally.rows, tally.resumed, tally.errors) == (700, 510, 1)
    assert output.read_bytes() == whole.read_bytes()
    assert set(tmp_path.iterdir()) == {source, whole, output}


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [*rows[:100], {"id": 100, "text": "another question"}, *rows[101:]],
        lambda rows: [*rows[:100], {"id": 100}, *rows[101:]],
        lambda rows: rows[:100],
    ],
)
def test_only_unchanged_rows_are_resumed(tmp_path, writer, rows, write_jsonl, change):
    source, output = write_jsonl(tmp_path / "log.jsonl", rows), tmp_path / "out.jsonl"
    stop_early(writer, source, output)
    write_jsonl(source, change(rows))
    assert writer.write(source, output).resumed == 100
    writer.write(source, tmp_path / "whole.jsonl")
    assert output.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_other_settings_start_again(tmp_path, writer, rows, write_jsonl):
    source, output = write_jsonl(tmp_path / "log.jsonl", rows), tmp_path / "out.jsonl"
    stop_early(writer, source, output)
    assert FileWriter(IntentJob(model="fast", all_scores=True)).write(source, output).resumed == 0
    assert FileWriter(IntentJob()).fingerprint != writer.fingerprint


def test_a_damaged_input_leaves_the_earlier_output(tmp_path, writer):
    source, output = tmp_path / "log.txt.gz", tmp_path / "out.jsonl"
    source.write_bytes(gzip.compress(b"Why do I cough at night, and what helps?\n" * 30_000)[:-9])
    output.write_text("earlier")
    with pytest.raises(AskwellError, match="damaged"):
        writer.write(source, output)
    assert output.read_text() == "earlier"


def test_two_runs_cannot_share_an_output(tmp_path, writer, rows, write_jsonl):
    source, output = write_jsonl(tmp_path / "log.jsonl", rows), tmp_path / "out.jsonl"
    with pytest.raises(AskwellError, match="Another run is writing"):
        writer.write(source, output, lambda _: writer.write(source, output))


def test_a_killed_command_leaves_no_workers(tmp_path, cli, questions, read_jsonl):
    texts, source, output = questions(8_000), tmp_path / "log.txt", tmp_path / "out.jsonl"
    source.write_text("\n".join(texts), encoding="utf-8")
    arguments = ["intent", "--model", "fast", "--input", source, "--output", output, "--json"]
    with subprocess.Popen([sys.executable, "-m", "askwell", *arguments, "--workers", "2"]) as run:
        while not any(path.stat().st_size > 10_000 for path in tmp_path.glob("*/*.unfinished")):
            assert run.poll() is None
            time.sleep(0.01)
        workers = psutil.Process(run.pid).children()
        run.kill()
    assert workers and not output.exists()
    assert cli(*arguments).rows[0]["resumed"] > 0
    assert [row["text"] for row in read_jsonl(output)] == texts
    _, left = psutil.wait_procs(workers, timeout=5)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)


def test_a_folder_redoes_only_what_changed(tmp_path, writer, rows, write_jsonl, read_jsonl):
    logs, output = tmp_path / "logs", tmp_path / "out"
    write_jsonl(logs / "a.jsonl", rows[:10])
    write_jsonl(logs / "day=2" / "b.jsonl", rows[10:30])
    (logs / "_SUCCESS").touch()
    assert write_folder(writer, logs, output).first_error.startswith("a.jsonl: Row 6")
    write_jsonl(logs / "day=2" / "b.jsonl", rows[10:15])
    tally = write_folder(writer, logs, output)
    assert (tally.rows, tally.resumed, tally.errors) == (15, 10, 1)
    assert [row["id"] for row in read_jsonl(output / "day=2" / "b.jsonl")] == list(range(10, 15))
    assert (output / "_SUCCESS").exists()
    (logs / "c.jsonl").write_text("not JSON")
    with pytest.raises(AskwellError, match=r"c\.jsonl"):
        write_folder(writer, logs, output)
    assert not (output / "_SUCCESS").exists()


@pytest.mark.parametrize(
    ("extra", "output", "message"),
    [
        ("out/old.jsonl", "out", "not a result of this input"),
        ("logs/a.csv", "out", "both be written"),
        ("logs/part-0", "out", "does not end in"),
        ("logs/b.jsonl", "logs/out", "overlap"),
    ],
)
def test_a_folder_that_could_lose_or_double_rows(
    tmp_path, writer, write_jsonl, extra, output, message
):
    for name in ("logs/a.jsonl", extra):
        write_jsonl(tmp_path / name, [{"text": "fever"}])
    with pytest.raises(AskwellError, match=message):
        write_folder(writer, tmp_path / "logs", tmp_path / output)
