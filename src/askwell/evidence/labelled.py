"""A question and a sentence with their right label, for training and scoring."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from askwell.errors import AskwellError
from askwell.evidence.pair_rows import PAIR_COLUMNS, cell, pair_of
from askwell.evidence.pairs import Pair
from askwell.evidence.results import LABELS, STANCES
from askwell.readers.rows import open_rows

# What public data sets call the same labels.
_OTHER_NAMES = {
    **dict.fromkeys(("supports", "supported", "entailment"), "support"),
    **dict.fromkeys(("opposes", "refute", "refutes", "contradict", "contradiction"), "oppose"),
    "not relevant": "irrelevant",
}
_STANCE_ONLY = {"supports", "refutes", "entailment", "contradiction"}


class LabelledPair(NamedTuple):
    pair: Pair
    relevance: str | None  # None where the data labels only stance.
    stance: str

    @classmethod
    def of(cls, pair: Pair, label: str) -> "LabelledPair":
        if label == "irrelevant":
            return cls(pair, "irrelevant", "neutral")
        return cls(pair, "relevant", label)

    @property
    def label(self) -> str:
        """One of the four `LABELS`."""
        return "irrelevant" if self.relevance == "irrelevant" else self.stance


def read_labelled_pairs(path: str | os.PathLike[str]) -> tuple[list[LabelledPair], list[int]]:
    """The rows that have a label, and the numbers of those that have none."""
    rows, unlabelled, stance_only = [], [], False
    for row in open_rows(path, expect=PAIR_COLUMNS):
        try:
            if row.error:
                raise AskwellError(row.error)
            labelled = labelled_of(row.values)
        except AskwellError as error:
            raise AskwellError(f"{path}, row {row.number}: {error}") from error
        if labelled is None:
            unlabelled.append(row.number)
        else:
            rows.append(labelled)
            stance_only |= _word(row.values, "label") in _STANCE_ONLY
    if not rows:
        raise AskwellError(
            f"{path} has no labelled row. Give rows of question, sentence and label "
            f"({', '.join(LABELS)}), or relevance and stance in place of label."
        )
    if stance_only and all(row.relevance != "irrelevant" for row in rows):
        rows = [row._replace(relevance=None) for row in rows]
    return rows, unlabelled


def _word(values: Mapping[str, Any], column: str) -> str:
    return str(cell(values, (column,)) or "").strip().lower()


def _choice(values: Mapping[str, Any], column: str, choices: tuple[str, ...]) -> str | None:
    word = _word(values, column)
    word = _OTHER_NAMES.get(word, word)
    if word and word not in choices:
        raise AskwellError(f"The {column} is {word!r}. Give one of {', '.join(choices)}.")
    return word or None


def labelled_of(values: Mapping[str, Any]) -> LabelledPair | None:
    pair = pair_of(values)
    if label := _choice(values, "label", LABELS):
        return LabelledPair.of(pair, label)
    relevance = _choice(values, "relevance", ("relevant", "irrelevant"))
    stance = _choice(values, "stance", STANCES) or (
        "neutral" if relevance == "irrelevant" else None
    )
    return LabelledPair(pair, relevance, stance) if stance else None
