"""Reads back what `askwell intent` wrote, as JSONL, Parquet or CSV."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from askwell.bulk.intent_job import IntentJob
from askwell.bulk.jobs import ERROR
from askwell.bulk.streams import RowError
from askwell.errors import AskwellError
from askwell.readers.columns import matching_columns
from askwell.readers.table import Row, Table
from askwell.report.questions import Question
from askwell.text.language import Language

_KEYS = tuple(IntentJob().empty_result)
_LONGEST_NAME = 200
_FLAGS = {"true": True, "false": False, "none": None, "": None}
_OWN_ERROR = re.compile(r"Row \d+: ")
_SCORE = r" \([-\d.e]+\)"
_LAST = r"(?: \| |\Z)"
_NAME = rf"[^>]{{1,{_LONGEST_NAME}}}?"
# One item of a CSV cell. An apostrophe may stand first, to keep a spreadsheet from running it.
_GUARD = r"(?:'(?=[=+\-@＝＋－＠]))?"
_ITEMS = {
    "transitions": re.compile(rf"{_GUARD}(?P<source>{_NAME})>(?P<target>{_NAME}){_SCORE}{_LAST}"),
    "concepts": re.compile(rf"{_GUARD}(?P<concept>{_NAME}){_SCORE}{_LAST}"),
    "mentions": re.compile(rf"(?s){_GUARD}(?P<text>.+?) \((?P<concept>[^()]+)\){_LAST}"),
}


def are_results(columns: Sequence[str]) -> bool:
    return all(matching_columns(columns, [key]) for key in _KEYS)


def saved_questions(table: Table) -> Iterator[tuple[Row, Question | RowError]]:
    respelt = _respelt(table.columns)
    for row in table:
        values = row.values | {key: row.values.get(name) for key, name in respelt.items()}
        if row.error:
            yield row, RowError(row.error)
        elif error := values.get(ERROR):
            # Another program's message could quote the question.
            own = _OWN_ERROR.match(str(error))
            yield row, RowError(str(error) if own else f"It has a value under {ERROR!r}.")
        else:
            try:
                yield row, _question(values)
            except AskwellError as mistake:
                yield row, RowError(str(mistake))


def _respelt(columns: Sequence[str]) -> dict[str, str]:
    """Each key's column, if a person retyped the header. Otherwise "Error" is the user's own."""
    if set(_KEYS) <= set(columns):
        return {}
    found = {key: matching_columns(columns, [key]) for key in (*_KEYS, "text", ERROR)}
    return {key: names[0] for key, names in found.items() if names}


def _question(values: Mapping[str, Any]) -> Question:
    text, language = values.get("text"), values.get("language")
    if type(text) not in (str, int, float):
        raise _changed("text")
    if language not in get_args(Language):
        raise _changed("language")
    return Question(
        text=str(text),
        language=str(language),
        health=_flag(values, "health"),
        claim=_flag(values, "claim"),
        emergency=_flag(values, "emergency"),
        transitions=[(a, b) for a, b in _items(values, "transitions", "source", "target")],
        concepts=[name for (name,) in _items(values, "concepts", "concept")],
        mentions=[(kind, name) for kind, name in _items(values, "mentions", "concept", "text")],
    )


def _flag(values: Mapping[str, Any], key: str) -> bool | None:
    try:
        return _FLAGS[str(values[key]).lower()]
    except KeyError:
        raise _changed(key) from None


def _items(values: Mapping[str, Any], key: str, *fields: str) -> list[list[str]]:
    cell = values.get(key)
    try:
        items: Any = _cell_items(key, cell) if isinstance(cell, str) else cell
        picked = [[item[field] for field in fields] for item in items]
    except (TypeError, KeyError):
        raise _changed(key) from None
    if not all(isinstance(value, str) for item in picked for value in item):
        raise _changed(key)
    return picked


def _cell_items(key: str, cell: str) -> Iterator[re.Match[str]]:
    place = 0
    while place < len(cell):
        if not (item := _ITEMS[key].match(cell, place)):
            raise _changed(key)
        yield item
        place = item.end()


def _changed(key: str) -> AskwellError:
    return AskwellError(f"Its {key!r} is not as `askwell intent` writes it. Run that again.")
