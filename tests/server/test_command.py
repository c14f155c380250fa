import json
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

PRIVATE = "Is my embarrassing rash contagious?"


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_it_starts_bare_logs_no_question_and_finishes_its_work_on_sigterm():
    command = [sys.executable, "-m", "askwell", "serve", "--port", "0", "--intent-model", "fast"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    try:
        address, port = re.search(r"(http://127.0.0.1:(\d+))", process.stdout.readline()).groups()
        with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
            assert client.get("/healthz").json() == {"status": "ready"}
            assert client.get("/", params={"q": PRIVATE}).status_code == 200
            assert client.post("/v1/ask", json={"question": PRIVATE, "x": 1}).status_code == 422
            assert client.post("/v1/search", json={"query": PRIVATE}).status_code == 409

        body = json.dumps({"texts": [PRIVATE] * 200}).encode()
        with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
            connection.sendall(
                b"POST /v1/intent HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
                b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n" % len(body)
            )
            assert b"100 Continue" in connection.recv(100)
            process.send_signal(signal.SIGTERM)
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.5)
            connection.sendall(body)
            answer = connection.makefile("rb").read().partition(b"\r\n\r\n")[2]
        assert len(json.loads(answer)["results"]) == 200
        assert process.wait(60) == 0
        assert "embarrassing" not in process.stdout.read()
    finally:
        process.kill()
        process.stdout.close()


def test_mistakes_exit_2_with_the_remedy(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("ASKWELL_API_KEY", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, words in (
            (["--port", taken.getsockname()[1]], "another --port"),
            (["--port", 0, "--api-key", "short"], "ASKWELL_API_KEY"),
            (["--port", 0, "--library", tmp_path / "misspelt.db"], "There is no library"),
            (["--port", 0, "--evidence-model", tmp_path], "not a model folder"),
        ):
            outcome = cli("serve", *options)
            assert outcome.status == 2
            assert words in outcome.err
