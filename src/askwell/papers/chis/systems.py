"""The systems that the reproduction compares, each giving labels for the same pairs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mode
from tempfile import TemporaryDirectory

from askwell.evidence.arrays import Array, softmax
from askwell.evidence.correction import Reading, blended, tuned_judge
from askwell.evidence.keyword_svm import KeywordSvm
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.model import EvidenceModel, as_read
from askwell.evidence.pairs import Pair
from askwell.evidence.results import Judgement
from askwell.training.adapt import adapt, read_pairs
from askwell.training.tuned_copies import tune_copies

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

    def judged_after(self, train: Questions, seed: int = 0) -> list[Judgement]:
        readings = {q: [self._readings[row.pair] for row in rows] for q, rows in train.items()}
        corrections = {q: adapt(rows, readings[q])[0] for q, rows in train.items()}
        with TemporaryDirectory() as scratch:
            folders = tune_copies(train, readings, self._judge, Path(scratch), seed, lambda _: None)
            copies = {folder: tuned_judge(Path(scratch, folder)) for folder in folders.values()}

            def probabilities(pair: Pair) -> Array:
                if pair.question not in corrections:
                    return softmax(self._readings[pair].logits)
                found = corrections[pair.question].corrected(pair.sentence, self._readings[pair])
                return blended(found, as_read(pair), copies.get(folders.get(pair.question, "")))

            return [
                self._judge.without_reading(pair)
                or Judgement.from_probabilities(probabilities(pair))
                for pair in self._pairs
            ]
