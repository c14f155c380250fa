import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from askwell import Judgement, Pair
from askwell.evaluation import metrics
from askwell.evaluation.evidence import score_judgements
from askwell.evaluation.search import score_rankings
from askwell.evidence.labelled import LabelledPair


@given(st.integers(0, 1000))
def test_scores_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    right = np.eye(5, dtype=bool)[np.arange(30) % 5] | (random.random((30, 5)) < 0.2)
    scores = random.random((30, 5)).round(1)  # With ties.
    found = scores > 0.5
    assert [
        metrics.f1(right, found),
        metrics.macro_f1(right, found),
        metrics.auc(right, scores),
        metrics.macro_auc(right, scores),
        metrics.lrap(right, scores),
        metrics.coverage_error(right, scores),
    ] == pytest.approx(
        [
            reference.f1_score(right, found, average="micro"),
            reference.f1_score(right, found, average="macro"),
            reference.roc_auc_score(right, scores, average="micro"),
            reference.roc_auc_score(right, scores, average="macro"),
            reference.label_ranking_average_precision_score(right, scores),
            reference.coverage_error(right, scores),
        ]
    )


def test_calibration_error_is_the_gap_between_score_and_accuracy():
    right = np.array([[1, 0], [0, 1], [1, 0], [0, 1]])
    assert metrics.calibration_error(right, np.tile([0.9, 0.1], (4, 1))) == pytest.approx(0.4)


def test_each_question_counts_equally_in_the_official_score():
    rows = [LabelledPair.of(Pair(question, "s"), "support") for question in "aaab"]
    support, oppose = map(Judgement.from_probabilities, ([1, 0, 0, 0], [0, 1, 0, 0]))
    report = score_judgements(rows, [support, support, support, oppose])
    assert (report["stance_accuracy"], report["stance_by_question"]) == (0.75, 0.5)
    assert report["wrong_side"] == 0.25


def test_ndcg_takes_grades_as_gains_and_skips_hopeless_queries():
    report = score_rankings(
        {"q": ["x", "b", "a"], "r": ["a"]}, {"q": {"a": 3, "b": 1}, "r": {"a": 0}}
    )
    expected = (1 / np.log2(3) + 3 / 2) / (3 + 1 / np.log2(3))
    assert report == {"queries": 1, "ndcg_at_10": pytest.approx(expected), "mrr_at_10": 0.5}
