"""The one place that turns a file of rows into rows."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

from askwell.errors import AskwellError
from askwell.readers.columns import (
    COMMON_NAMES,
    QUESTION_NAMES,
    find_column,
    matching_columns,
    name_key,
)
from askwell.readers.decoding import decode, flaw_in, split_lines
from askwell.readers.delimited import has_header, read_delimited
from askwell.readers.json_rows import looks_like_json, read_json
from askwell.readers.parquet import read_parquet
from askwell.readers.source import Source, Unreadable, peek, refused
from askwell.readers.table import Row, Table
from askwell.readers.workbook import read_sheets

__all__ = ["QUESTION_NAMES", "Row", "Table", "find_column", "open_rows", "read_tables"]

_JSON = (".json", ".jsonl", ".ndjson")
_USUAL_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_WORKBOOKS = (".xlsx", ".xlsm")
TABLE_SUFFIXES = (*_JSON, *_USUAL_SEPARATORS, *_WORKBOOKS, ".parquet")
_NOT_ROWS = (".xls", ".ods", ".numbers", ".doc", ".docx", ".pdf", ".zip")


def open_rows(path: str | PathLike[str], *, expect: Iterable[str | None] = ()) -> Table:
    """The rows of a file, or of stdin for `-`. A line of plain text is a row with a `text`.

    `expect` names the columns that the caller will look for. They help to tell the header from a
    title above it, and to choose a workbook's sheet.

    A bad row has an `error`. A file that cannot be read raises `AskwellError`, here or, if the
    damage comes late, while it is iterated.
    """
    wanted = [name for name in expect if name]
    with _named(path):
        source = Source.of_stdin() if path == "-" else Source.of_path(Path(path))
        tables = list(read_tables(source, wanted))
    if not tables:
        return Table((), iter(()))
    fitting = (
        table
        for name in (*wanted, *COMMON_NAMES)
        for table in tables
        if matching_columns(table.columns, [name])
    )
    chosen = next(fitting, tables[0]) if len(tables) > 1 else tables[0]
    others = tuple(table.sheet for table in tables if table.sheet and table is not chosen)

    def rows() -> Iterator[Row]:
        with _named(path):
            yield from chosen

    return replace(chosen, rows=rows(), other_sheets=others)


def read_tables(source: Source, expect: Iterable[str] = ()) -> Iterator[Table]:
    """The file's one table, or one for each sheet of a workbook."""
    names = {name_key(name) for name in (*expect, *COMMON_NAMES)}
    if source.suffix in _NOT_ROWS:
        raise Unreadable(f"Rows are not read from {source.suffix} files. Save it as xlsx or CSV.")
    if source.suffix in _WORKBOOKS:
        yield from read_sheets(source, names)
    elif source.suffix == ".parquet":
        yield read_parquet(source)
    else:
        yield _read_text(source, names)


def _read_text(source: Source, names: set[str]) -> Table:
    head, texts = peek(decode(source.chunks()), 1)
    start = "".join(head)
    if source.suffix in _USUAL_SEPARATORS:
        return read_delimited(split_lines(texts), names, usual=_USUAL_SEPARATORS[source.suffix])
    if source.suffix in _JSON or looks_like_json(start):
        return read_json(start, texts)
    if has_header(list(split_lines([start[:10_000]])), names):
        return read_delimited(split_lines(texts), names)
    return Table(("text",), _line_rows(split_lines(texts)))


def _line_rows(lines: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if flaw := flaw_in(line):
            yield Row(number, {}, flaw)
        elif text := line.strip():
            yield Row(number, {"text": text})


@contextmanager
def _named(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except (Unreadable, OSError) as error:
        cause = refused(error) if isinstance(error, OSError) else error
        raise AskwellError(f"{'stdin' if path == '-' else path}: {cause}") from error
