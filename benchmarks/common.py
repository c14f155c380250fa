"""What the benchmarks share: real rows, the clock, and the `askwell` command."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

ASKWELL = [sys.executable, "-m", "askwell"]


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of real data")
    folder: Path = parser.parse_args().data
    return folder


def read_jsonl(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_jsonl(path: Path, rows: Iterable[Any]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def process_seconds(*command: object) -> float:
    """The whole process, start-up included."""
    arguments = list(map(str, command))
    return seconds(lambda: subprocess.run(arguments, check=True, capture_output=True))
