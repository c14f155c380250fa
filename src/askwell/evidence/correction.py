"""What a user's labels add to the judge's scores for one question. It needs only numpy."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from askwell.evidence.arrays import Array, pack_words, softmax, unpack_words
from askwell.evidence.grams import part_grams, word_grams, words_of
from askwell.evidence.language_judge import LanguageJudge
from askwell.evidence.pairs import Pair
from askwell.evidence.results import LABELS
from askwell.text.terms import letters_of

_LEAST_PROBABILITY = 1e-9


class Reading(NamedTuple):
    """What the network makes of a pair."""

    logits: Array  # With a mean of zero.
    features: Array

    @classmethod
    def of(cls, pair: Pair, judge: LanguageJudge) -> "Reading":
        outputs = judge.read(pair)
        logits = np.log(np.maximum(judge.probabilities(outputs), _LEAST_PROBABILITY))
        return cls(logits - logits.mean(), np.mean([output[1] for output in outputs], axis=0))


def grams_of(sentence: str) -> tuple[set[str], set[str]]:
    words = words_of(sentence)
    return word_grams(words), {f"#{part}" for part in part_grams(words)}


def weighted_grams(
    grams: tuple[set[str], ...], rows: Mapping[str, int], rarity: Array
) -> tuple[Array, Array]:
    """The rows of a sentence's known grams, and their TF-IDF values, of unit length in each kind.

    `rarity` ends with that of an unknown gram, so one known word in a new sentence weighs little.
    """
    found = [np.sort([rows.get(gram, -1) for gram in kind]).astype(np.intp) for kind in grams]
    values = [rarity[kind] / (np.linalg.norm(rarity[kind]) or 1) for kind in found]
    places = np.concatenate(found)
    return places[places >= 0], np.concatenate(values)[places >= 0]


def tuned_judge(path: Path) -> LanguageJudge:
    return LanguageJudge(path, {"temperature": 1.0, "side_confidence": None})


def blended(corrected: Array, pair: Pair, tuned: LanguageJudge | None) -> Array:
    """The mean with a tuned copy of the network. A labelled sentence is certain, and stays so."""
    if tuned is None or corrected.max() == 1:
        return corrected
    mean: Array = (corrected + np.array(tuned.probabilities(tuned.read(pair)))) / 2
    return mean


def fingerprint(sentence: str) -> str:
    return hashlib.sha256(letters_of(sentence).encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Correction:
    """A linear function of the network's logits, its features and the sentence's grams."""

    grams: dict[str, int]
    rarity: Array
    weights: Array  # A row for the bias, each logit, each feature and each gram.
    titled: bool  # Whether the labelled sentences came with titles.
    labelled: dict[str, int]  # The label of each labelled sentence, by its fingerprint.

    def probabilities(self, pair: Pair, judge: LanguageJudge) -> Array:
        reading = Reading.of(pair, judge)
        if pair.title and not self.titled:
            # A title moves the features, so the correction gets them as they were in training.
            untitled = Reading.of(pair._replace(title=""), judge)
            reading = untitled._replace(logits=reading.logits)
        return self.corrected(pair.sentence, reading)

    def corrected(self, sentence: str, reading: Reading) -> Array:
        if (label := self.labelled.get(fingerprint(sentence))) is not None:
            exact: Array = np.eye(len(LABELS))[label]
            return exact
        dense = np.concatenate([[1], *reading])
        rows, values = weighted_grams(grams_of(sentence), self.grams, self.rarity)
        change = dense @ self.weights[: len(dense)] + values @ self.weights[len(dense) + rows]
        return softmax(reading.logits + change)

    def to_arrays(self) -> dict[str, Array]:
        return {
            "grams": pack_words(self.grams),
            "rarity": self.rarity,
            "weights": self.weights,
            "titled": np.array(self.titled),
            "fingerprints": pack_words(self.labelled),
            "labels": np.array(list(self.labelled.values()), dtype=np.int8),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        labelled = zip(unpack_words(arrays["fingerprints"]), arrays["labels"].tolist(), strict=True)
        grams, titled = unpack_words(arrays["grams"]), bool(arrays["titled"])
        return cls(grams, arrays["rarity"], arrays["weights"], titled, dict(labelled))
