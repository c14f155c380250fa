import numpy as np
import pytest

from askwell import Pair
from askwell.evidence.arrays import softmax
from askwell.evidence.correction import Reading
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.results import LABELS
from askwell.training.adapt import adapt

RANDOM = np.random.default_rng(0)


def made_up(count):
    """Sentences of random letters, with random features that the judge finds undecided."""
    words = RANDOM.choice(list("abcdefghijklmnop"), (count, 4, 6))
    pairs = [Pair("q", " ".join(map("".join, sentence))) for sentence in words]
    return pairs, [Reading(np.zeros(4), RANDOM.normal(size=64)) for _ in pairs]


def test_held_out_rows_are_not_learnt_from():
    pairs, readings = made_up(100)
    labels = RANDOM.integers(0, 4, 100)
    rows = [LabelledPair.of(pair, LABELS[label]) for pair, label in zip(pairs, labels, strict=True)]
    _, held_out = adapt(rows * 3, readings * 3)
    assert (held_out[:100].argmax(1) == labels).mean() < 0.4


def test_the_stored_correction_computes_what_training_did():
    pairs, readings = made_up(2)
    rows = [LabelledPair.of(pairs[0], "support"), LabelledPair.of(pairs[1], "oppose")]
    readings[1] = readings[1]._replace(features=readings[0].features)
    _, held_out = adapt(rows, readings)
    from_first, _ = adapt(rows[:1], readings[:1])
    found = from_first.corrected(pairs[1].sentence, readings[1])
    assert found == pytest.approx(held_out[1], abs=0.002)
    assert found[0] > 0.26


def test_a_neutral_stance_alone_says_nothing_of_relevance():
    pairs, readings = made_up(31)
    rows = [LabelledPair(pair, None, "neutral") for pair in pairs[:30]]
    correction, _ = adapt(rows, readings[:30])
    found = correction.corrected(pairs[0].sentence, readings[0])
    assert found[2] == pytest.approx(found[3])
    assert found[2] > softmax(readings[0].logits)[2]
