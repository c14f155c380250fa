"""Labelled questions as the numbers that an intent network trains on."""

from collections.abc import Sequence

import numpy as np

from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import LabelSpace
from askwell.intent.mentions import tags_of
from askwell.intent.results import Mention
from askwell.runtime.network import Floats
from askwell.runtime.pieces import CLS, SEP, Pieces
from askwell.training.examples import Examples
from askwell.training.intent_network import UNKNOWN_TAG

WINDOW = 192  # Pieces read at once.


def label_targets(questions: Sequence[LabelledQuestion], labels: LabelSpace) -> Floats:
    """1 or 0 for each label of each question, and NaN where it is unknown."""
    targets = np.empty((len(questions), len(labels.names)), dtype=np.float32)
    for target, question in zip(targets, questions, strict=True):
        target[:] = [
            *(edge in question.transitions for edge in labels.graph.transitions),
            *(concept in question.concepts for concept in labels.graph.concepts),
            *(question.flags.get(flag, np.nan) for flag in labels.flags),
        ]
    return targets


def intent_examples(
    pieces: Sequence[Pieces],
    targets: Floats,
    mentions: Sequence[Sequence[Mention] | None],
    labels: LabelSpace,
) -> Examples:
    """One row for each text, which must fit in `WINDOW`."""

    def tags(text: Pieces, found: Sequence[Mention] | None) -> list[int]:
        if found is None:
            return [UNKNOWN_TAG] * (len(text.ids) + 2)
        return [UNKNOWN_TAG, *tags_of(found, text.spans, labels.mention_kinds), UNKNOWN_TAG]

    return Examples.of(
        {
            "ids": [[CLS, *text.ids, SEP] for text in pieces],
            "tags": [tags(*row) for row in zip(pieces, mentions, strict=True)],
        },
        {"labels": targets},
    )
