"""One outcome for each row, in order, in constant memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import Any, Generic, NamedTuple, TypeVar

from askwell.bulk.cache import RecentResults
from askwell.bulk.jobs import Job
from askwell.errors import AskwellError
from askwell.readers.source import peek
from askwell.readers.table import Row, Table
from askwell.runtime.network import usable_cores

Output = TypeVar("Output")

CHUNK_ROWS = 256
# Below this, threads finish before worker processes have paid for their start.
FEWEST_ROWS_FOR_PROCESSES = 4_096
CACHE_BYTES = 32_000_000

_CHUNKS_AHEAD_A_WORKER = 3
_BYTES_AN_ENTRY = 1_000
_BYTES_A_CHARACTER = 8  # It is held in the query, and may be in the result's mentions.


@dataclass(frozen=True, slots=True)
class RowError:
    """Stands in place of a bad row's result. `message` gives the row's number and the cause."""

    message: str


class _Chunk(NamedTuple):
    rows: list[Row]
    queries: list[Any]  # Or the row's error.
    known: dict[Any, Any]
    unknown: list[Any]


def open_table(
    job: Job[Any, Any], source: str | PathLike[str] | Table
) -> tuple[Job[Any, Any], Table]:
    """The job with its columns found, and the rows of a path or of an open table."""
    if isinstance(source, Table):
        table, name = source, ""
    else:
        from askwell.readers.rows import open_rows

        table = open_rows(source, expect=job.expected_columns)
        name = "stdin: " if source == "-" else f"{source}: "
    try:
        return job.for_columns(table.columns) if table.columns else job, table
    except AskwellError as error:
        raise AskwellError(f"{name}{error}") from None


def query_or_error(job: Job[Any, Any], row: Row) -> Any:
    try:
        if not (cause := row.error):
            return job.query(row.values)
    except AskwellError as error:
        cause = str(error)
    return RowError(f"Row {row.number}: {cause}")


class Runner(Generic[Output]):
    """Keeps a model and a cache from one table to the next.

    `render` turns a result into what the caller wants. It runs in the workers, so it must be a
    module's function or a `partial` of one.
    """

    def __init__(
        self, job: Job[Any, Any], render: Callable[[Any], Output], workers: int | None = None
    ) -> None:
        if workers is not None and workers < 1:
            raise AskwellError(f"There are {workers} workers, and the least is 1. Give more.")
        job.model_folder()  # A wrong name is refused before any row is read.
        self.job = job
        self._render = render
        self._workers = workers or usable_cores()
        self._cache: RecentResults[Output] = RecentResults(CACHE_BYTES)

    @cached_property
    def _model(self) -> Callable[[list[Any]], list[Any]]:
        return self.job.load(self._workers)

    def run(
        self, job: Job[Any, Any], rows: Iterable[Row]
    ) -> Iterator[tuple[Row, Output | RowError]]:
        """`job` is this runner's, with the columns of these rows found."""
        head, rest = peek(iter(rows), FEWEST_ROWS_FOR_PROCESSES if self._workers > 1 else 0)
        in_process = len(head) < FEWEST_ROWS_FOR_PROCESSES
        del head
        chunks = self._chunks(job, rest)
        if in_process:
            for chunk in chunks:
                yield from self._finish(chunk, map(self._render, self._model(chunk.unknown)))
            return

        from askwell.bulk.workers import worker_pool

        waiting: deque[tuple[_Chunk, Future[list[Output]]]] = deque()
        with worker_pool(self.job, self._render, self._workers) as submit:
            while True:
                room = _CHUNKS_AHEAD_A_WORKER * self._workers - len(waiting)
                waiting.extend((chunk, submit(chunk.unknown)) for chunk in islice(chunks, room))
                if not waiting:
                    return
                chunk, outputs = waiting.popleft()
                yield from self._finish(chunk, outputs.result())

    def _chunks(self, job: Job[Any, Any], rows: Iterator[Row]) -> Iterator[_Chunk]:
        while part := list(islice(rows, CHUNK_ROWS)):
            queries = [query_or_error(job, row) for row in part]
            known = {
                query: query if isinstance(query, RowError) else self._cache.get(query)
                for query in queries
            }
            unknown = [query for query, output in known.items() if output is None]
            yield _Chunk(part, queries, known, unknown)

    def _finish(
        self, chunk: _Chunk, outputs: Iterable[Output]
    ) -> Iterator[tuple[Row, Output | RowError]]:
        for query, output in zip(chunk.unknown, outputs, strict=True):
            chunk.known[query] = output
            size = _BYTES_AN_ENTRY + _BYTES_A_CHARACTER * self.job.length(query)
            self._cache.put(query, output, size)
        return zip(chunk.rows, map(chunk.known.__getitem__, chunk.queries), strict=True)
