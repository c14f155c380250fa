"""JSONL, JSON arrays and indented JSON objects, one value at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from askwell.readers.decoding import LONGEST_LINE, flaw_in, split_lines
from askwell.readers.grid import HEAD_ROWS
from askwell.readers.source import Unreadable, peek
from askwell.readers.table import Row, Table

_ARRAY_START = re.compile(r'\s*\[\s*["{\]]')
_INDENTED_START = re.compile(r"\s*\{[ \t]*[\r\n]+[ \t]*\"")
_OBJECT_START = re.compile(r'\s*\{\s*["}]')
# A string ends with its line at the latest, so that one lost quote spoils only its own row.
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.?)*+"?|[\[\]{},]')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


def looks_like_json(start: str) -> bool:
    return bool(_ARRAY_START.match(start) or _OBJECT_START.match(start))


def read_json(start: str, texts: Iterator[str]) -> Table:
    """`start` is a copy of how the text begins, which tells its layout."""
    if _ARRAY_START.match(start) or _INDENTED_START.match(start):
        values = _values(texts)
    else:
        values = split_lines(texts)
    rows = (_row(number, value) for number, value in enumerate(values, 1) if value.strip())
    head, all_rows = peek(rows, HEAD_ROWS)
    if head and all(row.error for row in head):
        raise Unreadable(
            f"None of its first rows can be read. Row {head[0].number}: {head[0].error}"
        )
    return Table(tuple(dict.fromkeys(key for row in head for key in row.values)), all_rows)


def _row(number: int, text: str) -> Row:
    if flaw := flaw_in(text):
        return Row(number, {}, flaw)
    try:
        # Files that were joined end to end have a byte-order mark at each seam.
        value = _DECODER.decode(text.lstrip("\ufeff"))
        if _SURROGATE_ESCAPE.search(text):
            value = _without_half_characters(value)
    except (ValueError, RecursionError) as error:
        reason = error.msg if isinstance(error, json.JSONDecodeError) else "too long or too deep"
        return Row(number, {}, f"It is not valid JSON ({reason}). Mend or remove it.")
    if isinstance(value, str):
        return Row(number, {"text": value})
    if not isinstance(value, dict):
        return Row(number, {}, 'It is not a JSON object. Write it as {"text": "..."}.')
    return Row(number, value)


def _without_half_characters(value: Any) -> Any:
    """A log that cuts an emoji in two leaves a surrogate, which cannot be written out."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def _values(texts: Iterator[str]) -> Iterator[str]:
    """The text of each outermost value, or of each item where that value is an array."""
    pending = ""
    scanned = depth = 0
    in_array = False
    for text in texts:
        pending += text
        start = 0
        for token in _TOKEN.finditer(pending, scanned):
            mark = token[0][0]
            if mark == '"' and token.end() == len(pending):
                scanned = token.start()  # The string may go on in the next piece of text.
                break
            if depth == 0 and mark in "[],":
                if (value := pending[start : token.start()]).strip():
                    yield value
                start = token.end()
                in_array = in_array if mark == "," else mark == "["
            elif mark in "[{":
                depth += 1
            elif mark in "]}" and depth:
                depth -= 1
                if depth == 0:
                    yield pending[start : token.end()]
                    start = token.end()
        else:
            scanned = len(pending)
        pending, scanned = pending[start:], scanned - start
        if len(pending) > LONGEST_LINE:
            raise Unreadable(
                f"One of its JSON values is over the limit of {LONGEST_LINE:,} characters, or "
                "lacks a closing bracket. Save it as JSONL, one row a line."
            )
    if in_array or pending.strip():
        raise Unreadable(
            "Its JSON lacks a closing bracket, so it is damaged or was cut short. "
            "Save or download it again."
        )
