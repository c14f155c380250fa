"""A question and a sentence with their right label, for training and scoring."""

from typing import NamedTuple

from askwell.evidence.pairs import Pair


class LabelledPair(NamedTuple):
    pair: Pair
    label: str  # One of `LABELS`.
