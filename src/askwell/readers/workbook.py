"""The sheets of an xlsx file."""

import datetime
import re
import zipfile
from collections.abc import Iterator, Set
from dataclasses import replace
from typing import Any

from askwell.readers.grid import Cells, table_of
from askwell.readers.source import MEGABYTE, Source, Unreadable, damaged, too_large
from askwell.readers.table import Table

LARGEST_UNPACKED = 2_000 * MEGABYTE
MOST_CELLS = 50_000_000

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Z]{1,7})(\d{1,10})[^<>]*(?<!/)>""")


def read_sheets(source: Source, names: Set[str]) -> Iterator[Table]:
    """A table for each visible sheet that is not empty."""
    import python_calamine as calamine

    with source.archive("an xlsx workbook") as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise too_large("Unpacked, it", LARGEST_UNPACKED)
        for member in archive.infolist():
            _check_extent(archive, member)
    try:
        with source.open() as file:
            workbook = calamine.CalamineWorkbook.from_filelike(file)
        for about in workbook.sheets_metadata:
            if about.visible != calamine.SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.start is None:
                continue
            grid = (
                Cells(number, [_plain(cell) for cell in cells])
                for number, cells in enumerate(sheet.iter_rows(), 1)
            )
            if (table := table_of(grid, names)).columns:
                yield replace(table, sheet=about.name)
    except calamine.CalamineError as error:
        raise damaged("an xlsx workbook", error) from error


def _check_extent(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> None:
    """calamine allots memory for the whole rectangle, and one far cell would end the process."""
    rows = columns = 0
    with archive.open(member) as part:
        chunk = b""
        while more := part.read(MEGABYTE):
            chunk = chunk[-1000:] + more
            if cells := _FILLED_CELL.findall(chunk):
                rows = max(rows, *(int(row) for _, row in cells))
                columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
    if rows * columns > MOST_CELLS:
        raise Unreadable(
            f"A sheet spans {rows:,} rows and {columns:,} columns, over the limit of "
            f"{MOST_CELLS:,} cells. Delete stray cells far from the table, or save it as CSV."
        )


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(reversed(letters)))


def _plain(cell: Any) -> Any:
    """The value as JSON can hold it. A sheet keeps 7 as 7.0."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return cell
