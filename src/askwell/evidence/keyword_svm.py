"""The judge of Veena et al. 2016 for one question, once trained. It needs only numpy."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from askwell.evidence.arrays import Array, pack_words, softmax, unpack_words
from askwell.evidence.grams import words_of
from askwell.evidence.language_judge import LanguageJudge
from askwell.evidence.pairs import Pair
from askwell.evidence.paragraph_vectors import ParagraphVectors

RELEVANCES = ("relevant", "irrelevant")


def svm_features(
    keywords: Mapping[str, int], words: Collection[str], vector: Array, given: Array
) -> Array:
    """Whether each keyword is present, the sentence vector, and what an earlier task found."""
    present = np.zeros(len(keywords))
    present[[keywords[word] for word in words if word in keywords]] = 1
    return np.concatenate([present, vector / (np.linalg.norm(vector) or 1), given])


@dataclass(frozen=True)
class TaskSvm:
    """A linear SVM with a column for each label."""

    keywords: dict[str, int]
    weights: Array
    bias: Array

    def margins(self, words: Collection[str], vector: Array, given: Array) -> Array:
        margins: Array = (
            svm_features(self.keywords, words, vector, given) @ self.weights + self.bias
        )
        return margins


@dataclass(frozen=True)
class KeywordSvm:
    vectors: ParagraphVectors
    relevance: TaskSvm  # Its columns are `RELEVANCES`.
    stance: TaskSvm  # Its columns are `STANCES`.
    temperatures: Array  # For each task, what turns margins into probabilities.

    def probabilities(self, pair: Pair, judge: LanguageJudge) -> Array:
        return self.of_sentence(pair.sentence)

    def of_sentence(self, sentence: str) -> Array:
        words = words_of(sentence)
        vector = self.vectors.infer(words)
        relevance = self.relevance.margins(words, vector, np.empty(0))
        stance = self.stance.margins(words, vector, relevance.argmax(0, keepdims=True))
        return joined(relevance, stance, self.temperatures)

    def to_arrays(self) -> dict[str, Array]:
        arrays = {**self.vectors.to_arrays(), "temperatures": self.temperatures}
        for name, task in (("relevance", self.relevance), ("stance", self.stance)):
            arrays[f"{name}_keywords"] = pack_words(task.keywords)
            arrays |= {f"{name}_weights": task.weights, f"{name}_bias": task.bias}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        relevance, stance = (
            TaskSvm(
                unpack_words(arrays[f"{name}_keywords"]),
                arrays[f"{name}_weights"],
                arrays[f"{name}_bias"],
            )
            for name in ("relevance", "stance")
        )
        return cls(ParagraphVectors.from_arrays(arrays), relevance, stance, arrays["temperatures"])


def joined(relevance: Array, stance: Array, temperatures: Array) -> Array:
    """The two tasks' margins as probabilities of the four `LABELS`."""
    relevance, stance = softmax(relevance / temperatures[0]), softmax(stance / temperatures[1])
    return np.concatenate([stance * relevance[..., :1], relevance[..., 1:]], axis=-1)
