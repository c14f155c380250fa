"""A question with its right answer, for training and scoring."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self, TypeVar

from askwell.errors import AskwellError
from askwell.intent import label_cells
from askwell.intent.labels import FLAGS
from askwell.intent.results import Mention
from askwell.readers.columns import QUESTION_NAMES, find_column, matching_columns
from askwell.readers.rows import open_rows
from askwell.text.language import HAN
from askwell.text.limits import check_text

Value = TypeVar("Value")

_LABEL_NAMES = {
    "transitions": ("transitions", "transition", "concept transition", "concept transitions"),
    "concepts": ("concepts", "concept", "概念"),
    "labels": (
        *("label", "labels", "intent", "intents", "category", "class", "question type", "qt"),
        *("标签", "意图", "类别", "分类"),
    ),
}
_NAMES = {**_LABEL_NAMES, **{name: (name,) for name in ("mentions", "pos", *FLAGS)}}
_SPACE_BESIDE_HAN = re.compile(f"(?<=[{HAN}]) | (?=[{HAN}])")


@lru_cache(maxsize=256)
def _columns(columns: tuple[str, ...]) -> dict[str, str]:
    found = {role: matching_columns(columns, names) for role, names in _NAMES.items()}
    if found["transitions"] or found["concepts"]:
        del found["labels"]  # Beside a graph, a column such as `category` is something else.
    return {role: names[0] for role, names in found.items() if names}


@lru_cache(maxsize=256)
def _text_column(columns: tuple[str, ...]) -> str:
    # In labelled data, `claim` is a flag.
    return find_column(columns, [name for name in QUESTION_NAMES if name not in FLAGS])


def _text(row: Mapping[str, Any]) -> str:
    text = row[_text_column(tuple(row))]
    return check_text(str(text) if type(text) in (int, float) else text or "", "question")


@dataclass(frozen=True, slots=True)
class LabelledQuestion:
    """`mentions` is None, and a flag is absent, where nobody labelled them."""

    text: str
    transitions: frozenset[tuple[str, str]]
    concepts: frozenset[str]
    mentions: tuple[Mention, ...] | None = None
    flags: Mapping[str, bool] = field(default_factory=dict)
    place: str = field(default="", compare=False)  # Its file and row.

    @classmethod
    def from_dict(cls, row: Mapping[str, Any], place: str = "") -> Self:
        """The ends of transitions and the kinds of mentions are concepts too."""
        text, columns = _text(row), _columns(tuple(row))
        if not columns.keys() & _LABEL_NAMES.keys():
            raise AskwellError(
                f"It has no labels: its columns are {', '.join(map(repr, list(row)[:20]))}. "
                "Name one of them 'transitions', 'concepts' or 'label'."
            )
        cells = {r: row[name] for r, name in columns.items() if not label_cells.is_empty(row[name])}
        if "labels" in columns and "labels" not in cells:
            raise AskwellError("Its label is empty. Give it one, or remove the row.")
        mentions = label_cells.mentions_in(cells["mentions"], text) if "mentions" in cells else None
        if "pos" in cells and mentions is None:  # The paper's records come split into words.
            text = _SPACE_BESIDE_HAN.sub("", text)
        transitions, plain = label_cells.labels_in(cells.get("labels"))
        transitions |= label_cells.transitions_in(cells.get("transitions"))
        concepts = label_cells.concepts_in(cells.get("concepts")).union(
            plain, *transitions, (mention.concept for mention in mentions or ())
        )
        flags = {flag: label_cells.flag_in(cells[flag], flag) for flag in FLAGS if flag in cells}
        return cls(text, transitions, concepts, mentions, flags, place)


def read_labelled_questions(path: str | os.PathLike[str]) -> list[LabelledQuestion]:
    """From Askwell's JSONL, the paper's records or a table, with a graph or with plain labels."""

    def labelled(row: Mapping[str, Any], place: str) -> LabelledQuestion:
        question = LabelledQuestion.from_dict(row, place)
        if not question.text.strip():
            raise AskwellError("Its question is empty. Give it one, or remove the row.")
        return question

    expected = [name for names in _LABEL_NAMES.values() for name in names]
    rows = _read(path, labelled, expected)
    # A rule or a code fence, with no word and no label, is not a question.
    questions = [q for q in rows if q.concepts or q.flags or any(map(str.isalnum, q.text))]
    if not any(question.concepts or question.flags for question in questions):
        raise AskwellError(
            f"{path} has no labelled row. Give rows of 'text' with 'transitions' or 'label'."
        )
    return questions


def read_texts(path: str | os.PathLike[str]) -> list[str]:
    """Unlabelled questions or names, from lines of text or from rows."""
    texts = [text for text in _read(path, lambda row, _: _text(row), []) if text.strip()]
    if not texts:
        raise AskwellError(f"{path} is empty. Give a file with one entry a line.")
    return texts


def _read(
    path: str | os.PathLike[str],
    make: Callable[[Mapping[str, Any], str], Value],
    expected: list[str],
) -> Iterator[Value]:
    for row in open_rows(path, expect=expected):
        place = f"{path}, row {row.number}"
        try:
            if row.error:
                raise AskwellError(row.error)
            yield make(row.values, place)
        except AskwellError as error:
            raise AskwellError(f"{place}: {error}") from error
