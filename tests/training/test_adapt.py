from dataclasses import replace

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


def test_the_stored_correction_is_the_optimum_that_training_found():
    """There, each gram's weight is in proportion to the error left on the rows that have it."""
    pairs, readings = made_up(40)
    readings = [Reading(RANDOM.normal(size=4), reading.features + 2) for reading in readings]
    right = np.eye(4)[np.arange(40) % 4]
    rows = [LabelledPair.of(pair, LABELS[n % 4]) for n, pair in enumerate(pairs)]
    correction = replace(adapt(rows, readings)[0], labelled={})
    for pair, reading, target in zip(pairs, readings, right, strict=True):
        error = target - correction.corrected(pair.sentence, reading)
        weight = correction.weights[1 + 4 + 64 + correction.grams[pair.sentence.split()[0]]]
        assert weight / np.abs(weight).sum() == pytest.approx(
            error / np.abs(error).sum(), abs=0.002
        )


def test_a_neutral_stance_alone_says_nothing_of_relevance():
    pairs, readings = made_up(31)
    rows = [LabelledPair(pair, None, "neutral") for pair in pairs[:30]]
    correction, _ = adapt(rows, readings[:30])
    found = correction.corrected(pairs[0].sentence, readings[0])
    assert found[2] == pytest.approx(found[3])
    assert found[2] > softmax(readings[0].logits)[2]


def test_mistakes_alone_do_not_turn_the_judge_round():
    pairs, readings = made_up(41)
    readings = [reading._replace(logits=np.array([2.0, -1, -1, 0])) for reading in readings]
    correction, _ = adapt([LabelledPair.of(pair, "oppose") for pair in pairs[:40]], readings[:40])
    assert correction.corrected(pairs[0].sentence, readings[0]).argmax() == 1
    assert correction.corrected(pairs[40].sentence, readings[40]).argmax() == 0
