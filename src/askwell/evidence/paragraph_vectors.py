"""Sentence vectors by Eq. 1 of Veena et al. 2016, which is Le and Mikolov's paragraph vector."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from askwell.evidence.arrays import Array, pack_words, unpack_words

REACH = 4  # The paper's k.
# Stopping this early keeps D small, and cross-validates better than running to the optimum.
_STEPS = 20
_STEP_SIZE = 0.1
_WORDS_AT_ONCE = 512


def contexts(vectors: Array) -> Array:
    """For each word, the mean of the others within `REACH`.

    >>> contexts(np.array([[1.0], [2.0], [6.0]])).tolist()
    [[4.0], [3.5], [1.5]]
    """
    places = np.arange(len(vectors))
    first, last = np.maximum(places - REACH, 0), np.minimum(places + REACH + 1, len(vectors))
    totals = np.pad(vectors.cumsum(0), ((1, 0), (0, 0)))
    others = np.maximum(last - first - 1, 1).astype(vectors.dtype)
    means: Array = (totals[last] - totals[first] - vectors) / others[:, None]
    return means


@dataclass(frozen=True)
class ParagraphVectors:
    """y = a + T h, where h is the sentence's vector D plus the mean W of a word's neighbours."""

    rows: dict[str, int]
    words: Array  # W
    output: Array  # T
    bias: Array  # a

    def known(self, words: Sequence[str]) -> Array:
        return np.array([self.rows[word] for word in words if word in self.rows], dtype=np.intp)

    def infer(self, words: Sequence[str]) -> Array:
        """The D that best predicts these words, by gradient descent from zero, so repeatably."""
        ids = self.known(words)
        around = contexts(self.words[ids])
        parts = [
            self._descend(ids[at : at + _WORDS_AT_ONCE], around[at : at + _WORDS_AT_ONCE])
            for at in range(0, len(ids), _WORDS_AT_ONCE)
        ]
        vector: Array = np.mean(parts, axis=0) if parts else np.zeros(self.words.shape[1])
        return vector

    def _descend(self, ids: Array, around: Array) -> Array:
        # exp(y) is a factor for the neighbours times one for D, so the first is computed once.
        logits = (around @ self.output.T + self.bias).astype(float)
        fixed = np.exp(logits - logits.max(1, keepdims=True))
        output = self.output.astype(float)
        wanted, vector = output[ids].mean(0), np.zeros(output.shape[1])
        for _ in range(_STEPS):
            factor = np.exp(output @ vector)
            expected = (1 / (fixed @ factor)) @ fixed * factor / len(ids)
            vector += _STEP_SIZE * (wanted - expected @ output)
        return vector

    def to_arrays(self) -> dict[str, Array]:
        return {
            "vocabulary": pack_words(self.rows),
            "W": self.words,
            "T": self.output,
            "a": self.bias,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        return cls(unpack_words(arrays["vocabulary"]), arrays["W"], arrays["T"], arrays["a"])
