"""CSV and TSV, whatever the separator."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence, Set
from itertools import islice

from askwell.readers.decoding import LONGEST_LINE, flaw_in
from askwell.readers.grid import HEAD_ROWS, Cells, find_header, known_names, table_of
from askwell.readers.source import peek
from askwell.readers.table import Table

_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
# The default of 131,072 characters is less than an article. The setting is process-wide.
csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_LINE))


def read_delimited(lines: Iterator[str], names: Set[str], *, usual: str = ",") -> Table:
    head, lines = peek(lines, HEAD_ROWS)
    if head and (declared := _SEPARATOR_LINE.fullmatch(head[0])):
        return table_of(_records(islice(lines, 1, None), declared[1]), names)
    separator = max(usual + _SEPARATORS, key=lambda separator: _fit(head, separator, names))
    header = _header(head, separator, names)
    if header and len(header.cells) == 1:
        # With one column there is nothing to separate, so people do not quote their commas.
        separator = _NO_SEPARATOR
    return table_of(_records(lines, separator), names)


def has_header(head: Sequence[str], names: Set[str]) -> bool:
    """Whether lines of unknown format open with a header, as in Excel's tab-separated `.txt`."""
    first = next((line for line in head if line.strip()), "")
    is_prose = re.search(r"[,;] |[?？。]", first)
    return not is_prose and bool(
        _SEPARATOR_LINE.fullmatch(first) or any(_fit([first], s, names)[0] for s in _SEPARATORS)
    )


def _filled(head: Sequence[str], separator: str) -> list[Cells]:
    return [line for line in _records(iter(head), separator) if not line.is_blank]


def _header(head: Sequence[str], separator: str, names: Set[str]) -> Cells | None:
    lines = _filled(head, separator)
    return find_header(lines, names) if lines else None


def _fit(head: Sequence[str], separator: str, names: Set[str]) -> tuple[int, int]:
    """How many known names the separator reveals, and how many lines it cuts alike."""
    lines = _filled(head, separator)
    if not lines:
        return 0, 0
    header = find_header(lines, names)
    widths = Counter(len(line.cells) for line in lines if len(line.cells) > 1)
    return known_names(header, names), widths[len(header.cells)]


class _Lines:
    """Feeds the parser, and can take back the lines that an unclosed quote swallowed."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._again: deque[str] = deque()
        self.taken: list[str] = []
        self._length = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        # A quote left open among lines that were taken back would fail where the first one did.
        if self._length > LONGEST_LINE or (self.taken and self._again):
            raise StopIteration
        line = self._again.popleft() if self._again else next(self._lines)
        self.taken.append(line)
        self._length += len(line)
        return line

    def start_record(self) -> None:
        self.taken, self._length = [], 0

    def keep_only_first(self) -> str:
        self._again.extendleft(reversed(self.taken[1:]))
        return self.taken[0]


def _records(lines: Iterator[str], separator: str) -> Iterator[Cells]:
    feed = _Lines(lines)
    parser = csv.reader(feed, delimiter=separator, strict=True, skipinitialspace=True)
    number = 0
    while True:
        number += 1
        feed.start_record()
        try:
            cells = next(parser)
        except StopIteration:
            return
        except csv.Error:
            yield _badly_quoted(number, feed.keep_only_first(), separator)
            continue
        flaw = flaw_in("".join(feed.taken))
        yield Cells(number, () if flaw else cells, flaw)


def _badly_quoted(number: int, line: str, separator: str) -> Cells:
    if flaw := flaw_in(line):
        return Cells(number, (), flaw)
    cells = line.rstrip("\n").split(separator)
    # Paired quotes inside a cell are the writer's own, as in: "Keto" diet, is it safe?
    if all(cell.count('"') % 2 == 0 for cell in cells):
        return Cells(number, [_unquoted(cell) for cell in cells])
    return Cells(number, cells, 'It has a quote that is not closed. Close it, or write it as "".')


def _unquoted(cell: str) -> str:
    whole = re.fullmatch(r'\s*"([^"]*)"\s*', cell)
    return whole[1] if whole else cell
