"""The ways in which people write labels in a row."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from askwell.errors import AskwellError
from askwell.intent.results import Mention

_ARROW = re.compile(r"\s*(→|←|-+>|<-+|=>|>)\s*")
_BETWEEN_LABELS = re.compile(r"[|｜;；\n]")
_BETWEEN_CONCEPTS = re.compile(r"[|｜;；\n,，、]")
_YES = frozenset(("true", "yes", "y", "1", "1.0", "是"))
_NO = frozenset(("false", "no", "n", "0", "0.0", "否"))
_LONGEST_NAME = 100


def is_empty(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _items(cell: Any, between: re.Pattern[str]) -> list[Any]:
    """A list, a list written as JSON or Python in a cell, or text with separators."""
    if isinstance(cell, str) and cell.lstrip().startswith("["):
        for spelling in (cell, cell.translate(str.maketrans("'()", '"[]'))):
            try:
                return list(json.loads(spelling))
            except (ValueError, RecursionError):
                continue
        raise AskwellError(f"{cell[:60]!r} starts like a JSON list, and is not one. Mend it.")
    parts = cell if isinstance(cell, list) else between.split(cell) if type(cell) is str else [cell]
    return [part for part in parts if not is_empty(part)]


def _name(value: Any) -> str:
    if isinstance(value, Mapping):
        value = value.get("concept")
    if isinstance(value, float) and value.is_integer():  # Spreadsheets store 3 as 3.0.
        value = int(value)
    name = " ".join(str(value).split()) if isinstance(value, str | int | float) else ""
    if not 0 < len(name) <= _LONGEST_NAME or ">" in name:
        raise AskwellError(
            f"{str(value)[:60]!r} cannot name a concept. "
            f"Give 1 to {_LONGEST_NAME} characters, without '>'."
        )
    return name


def _links(item: Any) -> Iterator[tuple[str, str]]:
    if isinstance(item, Mapping):
        yield _name(item.get("source")), _name(item.get("target"))
    elif isinstance(item, list) and len(item) > 1:
        yield from pairwise(map(_name, item))
    elif isinstance(item, str) and len(parts := _ARROW.split(item)) > 1:
        for (left, right), arrow in zip(pairwise(map(_name, parts[::2])), parts[1::2], strict=True):
            yield (right, left) if arrow[0] in "←<" else (left, right)
    else:
        raise AskwellError(
            f"{str(item)[:60]!r} is not a transition. Write it as symptom > medicine, "
            'or in JSON as [["symptom", "medicine"]].'
        )


def transitions_in(cell: Any) -> frozenset[tuple[str, str]]:
    """A chain is several transitions.

    >>> sorted(transitions_in("disease ← symptom → medicine | a > b"))
    [('a', 'b'), ('symptom', 'disease'), ('symptom', 'medicine')]
    """
    return frozenset(link for item in _items(cell, _BETWEEN_CONCEPTS) for link in _links(item))


def concepts_in(cell: Any) -> frozenset[str]:
    return frozenset(map(_name, _items(cell, _BETWEEN_CONCEPTS)))


def labels_in(cell: Any) -> tuple[frozenset[tuple[str, str]], frozenset[str]]:
    """Transitions, and plain labels, which may hold commas."""
    items = _items(cell, _BETWEEN_LABELS)
    linked = [i for i in items if isinstance(i, list) or (type(i) is str and _ARROW.search(i))]
    transitions = frozenset(
        link for item in linked for link in transitions_in(item if type(item) is str else [item])
    )
    return transitions, frozenset(_name(item) for item in items if item not in linked)


def mentions_in(cell: Any, text: str) -> tuple[Mention, ...]:
    mentions = []
    for item in _items(cell, _BETWEEN_LABELS):
        start, end = (item.get("start"), item.get("end")) if isinstance(item, dict) else (0, 0)
        if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
            raise AskwellError(
                f"A mention is not a span of the text, which has {len(text)} characters. "
                'Write mentions as [{"concept": "symptom", "start": 0, "end": 5}].'
            )
        if item.get("text", text[start:end]) != text[start:end]:
            raise AskwellError(
                f"The mention from {start} to {end} is not the text that stands there. "
                "Count code points from 0, and end one past the last."
            )
        mentions.append(Mention(_name(item), start, end, text[start:end]))
    return tuple(mentions)


def flag_in(cell: Any, name: str) -> bool:
    word = str(cell).strip().lower()
    if word not in _YES | _NO:
        raise AskwellError(f"{name} is {word[:60]!r}. Give true or false, or leave it empty.")
    return word in _YES
