"""The systems that the reproduction compares, each giving labels for the same pairs."""

from collections.abc import Mapping, Sequence
from statistics import mode

import numpy as np

from askwell.evidence.arrays import softmax
from askwell.evidence.correction import Reading
from askwell.evidence.keyword_svm import KeywordSvm
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.model import EvidenceModel
from askwell.evidence.pairs import Pair
from askwell.evidence.results import Judgement
from askwell.training.adapt import adapt, read_pairs

Questions = Mapping[str, Sequence[LabelledPair]]


def majority(train: Questions, pairs: Sequence[Pair]) -> list[LabelledPair]:
    commonest = {
        question: (mode(row.relevance for row in rows), mode(row.stance for row in rows))
        for question, rows in train.items()
    }
    return [LabelledPair(pair, *commonest[pair.question]) for pair in pairs]


def keyword_svm(
    models: Mapping[str, KeywordSvm], judge: EvidenceModel, pairs: Sequence[Pair]
) -> list[Judgement]:
    return [
        judge.without_reading(pair)
        or Judgement.from_probabilities(models[pair.question].of_sentence(pair.sentence))
        for pair in pairs
    ]


class Adapter:
    """Adapts the judge to any part of the training rows. The network reads each pair only once."""

    def __init__(self, judge: EvidenceModel, train: Questions, pairs: Sequence[Pair]) -> None:
        self._judge, self._pairs = judge, pairs
        every = {*pairs, *(row.pair for rows in train.values() for row in rows)}
        readable = [pair for pair in every if not judge.without_reading(pair)]
        self._readings: dict[Pair, Reading] = dict(
            zip(readable, read_pairs(judge, readable), strict=True)
        )

    def judged_after(self, train: Questions) -> list[Judgement]:
        corrections = {
            question: adapt(rows, [self._readings[row.pair] for row in rows])[0]
            for question, rows in train.items()
            if rows
        }

        def probabilities(pair: Pair) -> np.ndarray:
            if correction := corrections.get(pair.question):
                return correction.corrected(pair.sentence, self._readings[pair])
            return softmax(self._readings[pair].logits)

        return [
            self._judge.without_reading(pair) or Judgement.from_probabilities(probabilities(pair))
            for pair in self._pairs
        ]
