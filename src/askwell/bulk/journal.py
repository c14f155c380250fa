"""The rows finished so far, kept as JSONL so that an interrupted run can go on.

Each line opens with its input row, so the journal is checked against the input itself. That needs
no checkpoints, and holds for stdin and for a file that has since been changed.
"""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO, Any

from askwell.bulk.jobs import Job
from askwell.bulk.records import error_end, line_start, lines, to_json
from askwell.bulk.runner import RowError, Runner, query_or_error
from askwell.bulk.tally import Progress, Tally
from askwell.readers.table import Row

JOURNAL_VERSION = 1


def fingerprint(job: Job[Any, Any]) -> str:
    """Equal for two runs only if they have the same options, model files and Askwell."""
    from importlib.metadata import version

    settings = (JOURNAL_VERSION, version("askwell"), replace(job, model=None))
    digest = hashlib.sha256(repr(settings).encode())
    for path in sorted(job.model_folder().path.rglob("*")):
        if path.suffix in (".json", ".onnx"):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


def complete_journal(
    path: Path,
    runner: Runner[bytes],
    job: Job[Any, Any],
    rows: Iterator[Row],
    progress: Progress | None,
) -> Tally:
    """Make the file at `path` hold exactly one line for each row."""
    tally = Tally()
    path.touch()
    with path.open("r+b") as file:
        rows = _skip_finished(file, job, rows, tally, progress)
        tally.resumed = tally.rows
        file.writelines(lines(job, tally.counted(runner.run(job, rows), progress)))
        file.flush()
        os.fsync(file.fileno())
    return tally


def _skip_finished(
    file: IO[bytes],
    job: Job[Any, Any],
    rows: Iterator[Row],
    tally: Tally,
    progress: Progress | None,
) -> Iterator[Row]:
    """Cuts the file after the last line that fits its row, and returns the rows that are left."""
    first_key = to_json(next(iter(job.empty_result))).encode()
    size = 0
    for line, row in zip(file, rows, strict=False):
        start, query = line_start(job, row), query_or_error(job, row)
        if isinstance(query, RowError):
            fits = line == start + error_end(job, query)
        else:  # A power cut can leave zeros in a file.
            fits = line.startswith(start + first_key) and line.endswith(b"}\n") and 0 not in line
        if not fits:
            rows = chain([row], rows)
            break
        size += len(line)
        tally.count(query, progress)
    file.seek(size)
    file.truncate()
    return rows
