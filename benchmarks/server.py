"""Loads `askwell serve` and a plain sentence-transformers route with 1, 16 and 64 clients."""

import asyncio
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random

import httpx
import numpy as np
import psutil

from benchmarks.common import ASKWELL, data_folder, read_jsonl, write_jsonl

_CLIENTS = (1, 16, 64)
_SECONDS = 10
_WARMING_SECONDS = 2
_MEMORY_ROUNDS = 4


@dataclass
class Load:
    seconds: float = 0
    errors: int = 0
    latencies: list[float] = field(default_factory=list)
    answers: set[bytes] = field(default_factory=set)

    @property
    def rate(self) -> float:
        return (len(self.latencies) - self.errors) / self.seconds

    def __str__(self) -> str:
        p50, p99 = np.percentile(self.latencies, [50, 99]) * 1_000
        return f"{self.rate:,.0f}/s, p50 {p50:,.1f} ms, p99 {p99:,.1f} ms, {self.errors} errors"


def request_for(texts: Sequence[str]) -> bytes:
    body = json.dumps({"texts": texts}).encode()
    return (
        b"POST /v1/intent HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
    )


async def load(port: int, requests: Sequence[bytes], clients: int, seconds: float) -> Load:
    """Bare sockets, since an HTTP client would take more of the shared cores than the service."""
    result, waiting, start = Load(), cycle(requests), time.perf_counter()

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while (sent := time.perf_counter()) < start + seconds:
            writer.write(next(waiting))
            head = await reader.readuntil(b"\r\n\r\n")
            [length] = re.findall(rb"content-length: (\d+)", head)
            result.answers.add(await reader.readexactly(int(length)))
            result.latencies.append(time.perf_counter() - sent)
            result.errors += not head.startswith(b"HTTP/1.1 200")
        writer.close()

    await asyncio.gather(*(client() for _ in range(clients)))
    result.seconds = time.perf_counter() - start
    return result


@contextmanager
def running(*command: str) -> Iterator[tuple[int, psutil.Process]]:
    """A server that takes its port as its last argument, once it is ready."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen([*command, str(port)])
    try:
        while process.poll() is None:
            with suppress(httpx.TransportError):
                httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False)
                break
            time.sleep(0.2)
        yield port, psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait()


def megabytes(process: psutil.Process) -> str:
    return f"{process.memory_info().rss / 1e6:,.0f} MB"


def command_line_answers(texts: Sequence[str]) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as scratch:
        file = write_jsonl(Path(scratch, "questions.jsonl"), ({"text": text} for text in texts))
        lines = subprocess.check_output([*ASKWELL, "intent", "--input", file, "--json"])
    return dict(zip(texts, map(json.loads, lines.splitlines()), strict=True))


async def main(data: Path) -> None:
    texts = [row["text"] for row in read_jsonl(data / "blind/questions.jsonl")]
    Random(0).shuffle(texts)
    requests = [request_for([text]) for text in texts]
    expected = command_line_answers(texts)
    with (
        running(*ASKWELL, "serve", "--port") as (port, process),
        running(sys.executable, "-m", "benchmarks.server_peer") as (peer_port, peer_process),
    ):
        for each in (port, peer_port):
            await load(each, requests, 1, _WARMING_SECONDS)
        loads = []
        for clients in _CLIENTS:
            peer = await load(peer_port, requests, clients, _SECONDS)
            loads.append(own := await load(port, requests, clients, _SECONDS))
            print(f"{clients} clients: {own.rate / peer.rate:.1f} times the peer")
            print(f"  askwell: {own}, {megabytes(process)}")
            print(f"  peer:    {peer}, {megabytes(peer_process)}")

        for _ in range(_MEMORY_ROUNDS):
            loads.append(await load(port, requests, _CLIENTS[-1], _SECONDS / 2))
            print(f"after {sum(len(x.latencies) for x in loads):,} requests: {megabytes(process)}")

        small, large = await asyncio.gather(
            load(port, requests, 1, _SECONDS), load(port, [request_for(texts[:1_000])], 1, _SECONDS)
        )
        print(
            f"1 client beside batches of 1,000 ({np.median(large.latencies):.1f} s each): {small}"
        )

    errors = sum(each.errors for each in (*loads, small, large))
    answers = {answer for each in (*loads, small, large) for answer in each.answers}
    results = [result for answer in answers for result in json.loads(answer).get("results", ())]
    different = sum(result != expected[result["text"]] for result in results)
    print(f"{errors} errors; {different} answers differ from the command's")
    sys.exit(bool(errors or different))


if __name__ == "__main__":
    asyncio.run(main(data_folder(__doc__)))
