"""A file of rows to a file of results, which appears whole or not at all."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from askwell.bulk.csv_output import write_csv
from askwell.bulk.jobs import Job
from askwell.bulk.journal import complete_journal, fingerprint
from askwell.bulk.layout import Layout
from askwell.bulk.records import json_runner
from askwell.bulk.runner import open_table
from askwell.bulk.tally import Progress, Tally, sheet_notes
from askwell.errors import AskwellError, require_extra
from askwell.readers.table import Table

_JSONL = (".jsonl", ".ndjson")
_OWNER_ONLY = 0o700


class FileWriter:
    """Writes any number of files with one model and one cache."""

    def __init__(self, job: Job[Any, Any], workers: int | None = None) -> None:
        self._runner = json_runner(job, workers)
        self.fingerprint = fingerprint(job)

    def write(
        self,
        source: str | Path | Table,
        output: Path,
        progress: Progress | None = None,
        work: Path | None = None,
    ) -> Tally:
        """Unfinished work is kept in the folder `work`, by default `OUTPUT.partial`."""
        kind = output.suffix.lower()
        source_path = None if isinstance(source, Table) or source == "-" else Path(source)
        _check_output(output, source_path)
        job, table = open_table(self._runner.job, source)
        layout = Layout(job, table.columns)
        rows = table.rows if kind in _JSONL else layout.watching(table)
        target = output.resolve()
        with _working_in(work or target.with_name(f"{target.name}.partial"), output) as folder:
            whole = journal = folder / f"askwell-{self.fingerprint}.unfinished"
            tally = complete_journal(journal, self._runner, job, rows, progress)
            if kind not in _JSONL:
                whole = folder / "askwell-table.unfinished"
                _write_table(whole, kind, job, journal, layout, source_path)
            if target.exists():
                shutil.copymode(target, whole)
            whole.replace(target)
        tally.notes += sheet_notes(table)
        return tally


def _check_output(output: Path, source: Path | None) -> None:
    if output.suffix.lower() not in (*_JSONL, ".csv", ".parquet"):
        raise AskwellError(
            f"The output '{output}' must end in .jsonl, .csv or .parquet. Rename it."
        )
    if output.suffix.lower() == ".parquet":
        require_extra("parquet", "pyarrow")
    with suppress(OSError):  # A path that cannot be examined is refused when it is opened.
        if output.exists() and not output.is_file():
            raise AskwellError(f"The output '{output}' is not a regular file. Name another.")
        if source and output.samefile(source):
            raise AskwellError(f"The output '{output}' is the input. Name another file.")


@contextmanager
def _working_in(folder: Path, output: Path) -> Iterator[Path]:
    """The folder is locked during the block, and removed only if the block succeeds."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
        with FileLock(folder / "askwell-run.lock", blocking=False):
            yield folder
            for path in folder.glob("askwell-*.unfinished"):
                path.unlink()
    except Timeout:
        raise AskwellError(
            f"Another run is writing '{output}'. Wait for it, or name another output."
        ) from None
    except OSError as error:
        raise AskwellError(
            f"Cannot write '{output}': {error.strerror or error}. Check its folder and the free "
            "space, close it if it is open, and run the command again."
        ) from error
    with suppress(OSError):
        (folder / "askwell-run.lock").unlink(missing_ok=True)
        folder.rmdir()


def _write_table(
    path: Path, kind: str, job: Job[Any, Any], journal: Path, layout: Layout, source: Path | None
) -> None:
    with journal.open(encoding="utf-8", newline="\n") as file:
        records = map(json.loads, file)
        if kind == ".csv":
            write_csv(path, job, records, list(layout.columns))
        else:
            from askwell.bulk.parquet_output import extend_parquet, write_parquet

            if source and source.suffix.lower() == ".parquet":
                extend_parquet(path, job, records, source)
            else:
                write_parquet(path, job, records, layout.columns)
    with path.open("r+b") as written:
        os.fsync(written.fileno())
