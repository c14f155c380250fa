"""A question with its right answer, for training and scoring."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from askwell.intent.labels import FLAGS
from askwell.intent.results import Mention
from askwell.readers.rows import open_rows


@dataclass(frozen=True, slots=True)
class LabelledQuestion:
    """`mentions` is None, and a flag is absent, where nobody labelled them."""

    text: str
    transitions: frozenset[tuple[str, str]]
    concepts: frozenset[str]
    mentions: tuple[Mention, ...] | None = None
    flags: Mapping[str, bool] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> Self:
        """From Askwell's JSONL. The ends of transitions and the kinds of mentions are concepts."""
        text = row["text"]
        transitions = frozenset((source, target) for source, target in row["transitions"])
        mentions = None
        if "mentions" in row:
            mentions = tuple(
                Mention(m["concept"], m["start"], m["end"], text[m["start"] : m["end"]])
                for m in row["mentions"]
            )
        concepts = frozenset(row.get("concepts", ())).union(
            *transitions, (mention.concept for mention in mentions or ())
        )
        flags = {flag: row[flag] for flag in FLAGS if row.get(flag) is not None}
        return cls(text, transitions, concepts, mentions, flags)


def read_labelled_questions(path: str | os.PathLike[str]) -> list[LabelledQuestion]:
    return [LabelledQuestion.from_dict(row.values) for row in open_rows(path)]
