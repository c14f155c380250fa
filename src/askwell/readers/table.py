"""What every reader makes of a file of rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple


class Row(NamedTuple):
    # Where a person finds it, from 1: the line of a text or JSONL file, the row that a
    # spreadsheet shows, or the place in a JSON array or Parquet file.
    number: int
    values: dict[str, Any]
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """Iterate over it once for its rows."""

    columns: tuple[str, ...]  # For JSON, the keys of the first rows; later ones may have more.
    rows: Iterator[Row]
    sheet: str | None = None
    other_sheets: tuple[str, ...] = ()  # Those of the workbook that have rows too.

    def __iter__(self) -> Iterator[Row]:
        return self.rows
