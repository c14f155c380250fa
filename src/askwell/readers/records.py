"""Files with one document a row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from askwell.errors import AskwellError
from askwell.readers.assembly import Details, assemble
from askwell.readers.columns import (
    DATE_NAMES,
    ID_NAMES,
    TEXT_NAMES,
    TITLE_NAMES,
    URL_NAMES,
    find_column,
    matching_columns,
)
from askwell.readers.documents import Document, Problem
from askwell.readers.passages import Passage
from askwell.readers.plain import plain_passages
from askwell.readers.rows import Row, read_tables
from askwell.readers.source import Source, Unreadable
from askwell.readers.typography import tidy, without_inline_tags

_STUDY_TYPE_NAMES = ("study type", "study design", "研究类型")
_TYPE_NAMES = (
    *_STUDY_TYPE_NAMES,
    *("publication type", "publication types", "pub type", "pub types", "pt"),
    *("article type", "document type", "文献类型"),
)
_RETRACTED_NAMES = ("retracted", "is retracted", "retraction", "撤稿", "是否撤稿", "已撤稿")
_STATUS_NAMES = ("status", "publication status", "retraction status", "type", "状态")
_PAPER_NAMES = ("abstract", "pmid", "doi", "摘要")
_NO = re.compile(
    r"|0|-|f|n|no|false|none|null|nan|n/?a|unknown|not\b.*|[否无無未不].*", re.IGNORECASE
)
_HTML_PARAGRAPH = re.compile(r"</(?:p|li|div|h[1-6])>|<br ?/?>")


def read_records(source: Source) -> Iterator[Document | Problem]:
    found = False
    for place, table in enumerate(read_tables(source)):
        # Rows of the first sheet go by their number alone, so adding a sheet changes no id.
        sheet = f"{table.sheet}!" if place else ""
        try:
            find_column(table.columns, TEXT_NAMES)
        except AskwellError as error:
            found = True
            yield Problem(
                source.name, f"Sheet {table.sheet!r}: {error}" if table.sheet else str(error)
            )
            continue
        for row in table:
            found = True
            try:
                yield _document(source, row, f"{source.name}#{sheet}{row.number}")
            except Unreadable as error:
                yield Problem(source.name, f"Row {sheet}{row.number}: {error}")
    if not found:
        raise Unreadable("It has no rows. Check that it is the file you meant.")


def details_of(values: Mapping[str, Any]) -> Details:
    """The details that fields of a row, or of a page's front matter, state."""
    flags = _texts(values, _RETRACTED_NAMES)
    statuses = [text.lower() for text in _texts(values, _STATUS_NAMES)]
    return Details(
        title=without_inline_tags(_first(values, TITLE_NAMES)),
        url=_first(values, URL_NAMES),
        date=_first(values, DATE_NAMES),
        types=[kind for text in _texts(values, _TYPE_NAMES) for kind in re.split(r"[;\n] ?", text)],
        paper=bool(_texts(values, _PAPER_NAMES)),
        retracted=not all(map(_NO.fullmatch, flags))
        or any(status.startswith(("retracted", "撤稿", "已撤稿")) for status in statuses),
    )


def _document(source: Source, row: Row, place: str) -> Document:
    if row.error:
        raise Unreadable(row.error)
    # BEIR and others keep the address and the date one level down.
    nested = row.values.get("metadata")
    values = {**nested, **row.values} if isinstance(nested, dict) else row.values
    passages = _passages(_first(values, TEXT_NAMES))
    document = assemble(
        tidy(_first(values, ID_NAMES)) or place, source, passages, details_of(values)
    )
    if not document.blocks:
        raise Unreadable("It has no text. Fill it in, or remove the row.")
    stated_type = tidy(_first(values, _STUDY_TYPE_NAMES)) or None
    return replace(document, study_type=document.study_type or stated_type)


def _passages(text: str) -> list[Passage]:
    if _HTML_PARAGRAPH.search(text):
        from askwell.readers.markup import html_passages

        return html_passages(text)
    return plain_passages(text)


@lru_cache(maxsize=512)
def _columns(keys: tuple[str, ...], names: Sequence[str]) -> list[str]:
    return matching_columns(keys, names)


def _texts(values: Mapping[str, Any], names: Sequence[str]) -> list[str]:
    texts = (_as_text(values[column]) for column in _columns(tuple(values), names))
    return [text for text in texts if text]


def _first(values: Mapping[str, Any], names: Sequence[str]) -> str:
    return next(iter(_texts(values, names)), "")


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return "\n\n".join(filter(None, map(_as_text, value)))
    if isinstance(value, dict):
        return _as_text(value.get("$oid"))  # MongoDB's export of an id.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()
