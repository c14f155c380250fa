"""Results for the rows of a file, as Python objects."""

from collections.abc import Iterator
from operator import attrgetter
from os import PathLike

from askwell.bulk.intent_job import IntentJob
from askwell.bulk.runner import RowError, Runner, open_table
from askwell.intent.results import Intent
from askwell.readers.table import Row, Table

__all__ = ["RowError", "stream_intents"]


def stream_intents(
    source: str | PathLike[str] | Table,
    *,
    column: str | None = None,
    model: str | PathLike[str] | None = None,
    all_scores: bool = False,
    workers: int | None = None,
) -> Iterator[tuple[Row, Intent | RowError]]:
    """Each row of a file (`-` is stdin) or of an open table, with its intent or its error.

    Rows come in order and in constant memory. A long file is shared among worker processes, so a
    script must make this call under `if __name__ == "__main__":`, or give `workers=1`.
    """
    job = IntentJob(model=model, column=column, all_scores=all_scores)
    runner: Runner[Intent] = Runner(job, attrgetter("intent"), workers)
    return runner.run(*open_table(job, source))
