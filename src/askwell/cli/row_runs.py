"""Runs `intent` or `judge` over rows, to the screen, a pipe, a file or a folder."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from askwell.bulk.jobs import Job
from askwell.bulk.records import json_runner, lines
from askwell.bulk.runner import RowError, Runner, open_table
from askwell.bulk.tally import Progress, Tally, sheet_notes
from askwell.cli.output import counting, note, print_json, printable
from askwell.errors import AskwellError
from askwell.readers.table import Table

_SECONDS_BETWEEN_NOTES = 10


def run_rows(
    job: Job[Any, Any],
    source: str | Table,
    *,
    output: Path | None,
    ray: str | None,
    workers: int | None,
    as_json: bool,
    show: Callable[[Any, Any], None],
) -> None:
    """`ray` is a cluster's address. `show` prints a query and its result for people."""
    if isinstance(source, str) and (ray or os.path.isdir(source)) and not output:  # noqa: PTH112
        raise AskwellError(
            "The results of a folder, or of --ray, go to a folder. Add --output DIR."
        )
    if output is None or output == Path("-"):
        tally = _print_rows(job, source, workers, as_json or bool(output), show)
    else:
        started = time.monotonic()
        tally = _write_rows(job, source, output, ray, workers)
        resumed = f", {tally.resumed:,} of them from an earlier run" if tally.resumed else ""
        note(
            f"Wrote {_rows(tally.rows)} to {output} in {time.monotonic() - started:.1f} s{resumed}."
        )
        if as_json:
            print_json({"output": str(output), **asdict(tally)})
    for remark in tally.notes:
        note(remark)
    if tally.errors:
        note(f"Errors in {tally.errors:,} of {_rows(tally.rows)}. The first: {tally.first_error}")
    if not tally.rows:
        note("The input has no rows.")


def _rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"


def _unchanged(result: Any) -> Any:
    return result


def _print_rows(
    job: Job[Any, Any],
    source: str | Table,
    workers: int | None,
    as_json: bool,
    show: Callable[[Any, Any], None],
) -> Tally:
    runner: Runner[Any] = json_runner(job, workers) if as_json else Runner(job, _unchanged, workers)
    job, table = open_table(job, source)
    tally = Tally(notes=sheet_notes(table))
    if not as_json:
        for row, result in tally.counted(runner.run(job, table)):
            if isinstance(result, RowError):
                print(printable(f"error: {result.message}"))
            else:
                show(job.query(row.values), result)
        return tally
    stdout = sys.stdout.buffer  # A progress display takes over `sys.stdout`.
    # Through a pipe, the next command is probably drawing on the same terminal.
    with _progress() if stdout.seekable() and not stdout.isatty() else nullcontext() as progress:
        stdout.writelines(lines(job, tally.counted(runner.run(job, table), progress)))
        stdout.flush()
    return tally


def _write_rows(
    job: Job[Any, Any], source: str | Table, output: Path, ray: str | None, workers: int | None
) -> Tally:
    from askwell.bulk.files import FileWriter
    from askwell.bulk.folders import write_folder

    try:
        with _progress() as progress:
            if isinstance(source, str) and ray:
                from askwell.bulk.cluster import write_folder_on_ray

                return write_folder_on_ray(job, Path(source), output, ray, workers, progress)
            if isinstance(source, str) and os.path.isdir(source):  # noqa: PTH112
                return write_folder(FileWriter(job, workers), Path(source), output, progress)
            return FileWriter(job, workers).write(source, output, progress)
    except KeyboardInterrupt:
        note(f"Stopped before {output} was complete. Run the same command to go on.")
        raise


@contextmanager
def _progress() -> Iterator[Progress]:
    """A running count in a terminal, and a line now and then in a log."""
    noted = time.monotonic()

    def now_and_then(rows: int) -> None:
        nonlocal noted
        if time.monotonic() - noted > _SECONDS_BETWEEN_NOTES:
            noted = time.monotonic()
            note(f"Rows: {rows:,}")

    with counting("Rows") as running_count:
        yield running_count if sys.stderr.isatty() else now_and_then
