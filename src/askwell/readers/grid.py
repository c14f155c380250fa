"""From the cells of a CSV file or a sheet to named columns, past titles and empty space."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import Any, NamedTuple

from askwell.readers.columns import name_key
from askwell.readers.source import Unreadable, peek
from askwell.readers.table import Row, Table

HEAD_ROWS = 100
_LATEST_HEADER = 20
_LONGEST_NAME = 100


class Cells(NamedTuple):
    number: int
    cells: Sequence[Any]
    error: str | None = None

    @property
    def filled(self) -> list[int]:
        return [place for place, cell in enumerate(self.cells) if _is_filled(cell)]

    @property
    def is_blank(self) -> bool:
        return not self.error and not any(map(_is_filled, self.cells))


def _trimmed(cell: Any) -> Any:
    return cell.strip() if isinstance(cell, str) else cell


def _is_filled(cell: Any) -> bool:
    return bool(_trimmed(cell) != "")


def table_of(grid: Iterator[Cells], names: Set[str]) -> Table:
    """`names` are the keys of the column names to expect; they tell the header from a title."""
    grid = (line for line in grid if not line.is_blank)
    head, grid = peek(grid, HEAD_ROWS)
    if not head:
        return Table((), iter(()))
    header = find_header(head, names)
    if header.error:
        raise Unreadable(f"Row {header.number}, the header: {header.error}")
    columns = _name_columns(header, [line for line in head if line.number > header.number])
    rows = (_row(line, columns) for line in grid if line.number > header.number)
    return Table(tuple(columns.values()), rows)


def find_header(head: Sequence[Cells], names: Set[str]) -> Cells:
    """The header among the first lines that are not blank."""
    candidates = [head[0]]
    widest = len(head[0].filled)
    for before, line in pairwise(head[:_LATEST_HEADER]):
        # What stands above a header is narrower than it, or set off by an empty row.
        if len(line.filled) > widest or line.number > before.number + 1:
            candidates.append(line)
        widest = max(widest, len(line.filled))
    best = max(candidates, key=lambda line: (known_names(line, names), _short_width(line)))
    if known_names(best, names):
        return best
    [(usual_width, _)] = Counter(len(line.filled) for line in reversed(head)).most_common(1)
    first_column = min((place for line in head for place in line.filled), default=0)
    for line in candidates:
        # A title starts at the left edge; the header over an unnamed index column does not.
        if len(line.filled) + (first_column not in line.filled) > usual_width / 2:
            return line
    return head[0]


def known_names(line: Cells, names: Set[str]) -> int:
    cells = (cell for cell in line.cells if isinstance(cell, str) and len(cell) <= _LONGEST_NAME)
    return len(names & set(map(name_key, cells)))


def _short_width(line: Cells) -> int:
    return sum(len(str(line.cells[place])) <= _LONGEST_NAME for place in line.filled)


def _name_columns(header: Cells, below: Sequence[Cells]) -> dict[int, str]:
    used = {place for line in (header, *below) for place in line.filled}
    columns: dict[int, str] = {}
    repeats: Counter[str] = Counter()
    taken: set[str] = set()
    for place, cell in enumerate(header.cells):
        if place not in used:
            continue
        name = first = " ".join(str(cell).split()) or f"column {place + 1}"
        while name in taken:
            repeats[first] += 1
            name = f"{first} {repeats[first] + 1}"
        taken.add(name)
        columns[place] = name
    return columns


def _row(line: Cells, columns: dict[int, str]) -> Row:
    cells, error = line.cells, line.error
    # Some programs leave out a row's last cells when they are empty.
    values = {
        name: _trimmed(cells[place]) if place < len(cells) else ""
        for place, name in columns.items()
    }
    if not error and (stray := [place for place in line.filled if place not in columns]):
        error = (
            f"It has a value in column {stray[0] + 1}, which has no header. "
            "Name the column, or put quotes around a value that holds the separator."
        )
    return Row(line.number, values, error)
