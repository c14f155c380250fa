"""How far a run has come."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from askwell.bulk.runner import CHUNK_ROWS, RowError
from askwell.readers.table import Row, Table

Output = TypeVar("Output")
Progress = Callable[[int], None]


@dataclass(slots=True)
class Tally:
    rows: int = 0
    errors: int = 0
    resumed: int = 0  # Rows that an earlier run had finished.
    first_error: str | None = None
    notes: list[str] = field(default_factory=list)

    def count(self, outcome: object, progress: Progress | None) -> None:
        self.rows += 1
        if isinstance(outcome, RowError):
            self.errors += 1
            self.first_error = self.first_error or outcome.message
        if progress and self.rows % CHUNK_ROWS == 0:
            progress(self.rows)

    def counted(
        self, outcomes: Iterable[tuple[Row, Output]], progress: Progress | None = None
    ) -> Iterator[tuple[Row, Output]]:
        for outcome in outcomes:
            self.count(outcome[1], progress)
            yield outcome

    def add(self, other: "Tally", name: str) -> None:
        """Take in the tally of the file with this name."""
        self.rows += other.rows
        self.errors += other.errors
        self.resumed += other.resumed
        self.first_error = self.first_error or (
            other.first_error and f"{name}: {other.first_error}"
        )
        self.notes += [f"{name}: {note}" for note in other.notes]


def sheet_notes(table: Table) -> list[str]:
    others = ", ".join(map(repr, table.other_sheets))
    return [f"Only the sheet {table.sheet!r} was read, and not {others}."] if others else []
