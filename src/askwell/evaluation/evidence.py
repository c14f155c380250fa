"""How well a judge's labels match labelled sentences."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from askwell.evaluation import metrics
from askwell.evidence.arrays import Array
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.model import EvidenceModel
from askwell.evidence.results import LABELS, STANCES, Judgement

_OTHER_SIDE = {"support": "oppose", "oppose": "support"}


def evaluate_evidence(
    model: EvidenceModel, rows: Sequence[LabelledPair]
) -> dict[str, float | None]:
    return score_judgements(rows, model.judge_pairs(row.pair for row in rows))


def mean_by_question(rows: Sequence[LabelledPair], correct: ArrayLike) -> float | None:
    """The unweighted mean of each question's accuracy, which is CHIS's official score."""
    _, question = np.unique([row.pair.question for row in rows], return_inverse=True)
    return metrics.mean(np.bincount(question, np.asarray(correct)) / np.bincount(question))


def score_judgements(
    rows: Sequence[LabelledPair], judgements: Sequence[Judgement]
) -> dict[str, float | None]:
    """Scores by name. Those about relevance are None for data that labels only stance."""
    both = list(zip(rows, judgements, strict=True))
    stance_right = [row.stance == found.stance for row, found in both]
    sided = [(row, found) for row, found in both if row.stance in _OTHER_SIDE]
    report: dict[str, float | None] = {
        "sentences": len(rows),
        "stance_accuracy": metrics.mean(stance_right),
        "stance_by_question": mean_by_question(rows, stance_right),
        "stance_macro_f1": metrics.macro_f1(
            _one_hot([row.stance for row in rows], STANCES),
            _one_hot([found.stance for found in judgements], STANCES),
        ),
        "wrong_side": metrics.mean([f.stance == _OTHER_SIDE[row.stance] for row, f in sided]),
        "likelier_side_right": metrics.mean(
            [(f.scores.support > f.scores.oppose) == (row.stance == "support") for row, f in sided]
        ),
    }
    if any(row.relevance is None for row in rows):
        return report
    relevance_right = [row.relevance == found.relevance for row, found in both]
    right = _one_hot([row.label for row in rows], LABELS)
    scores = np.array([[getattr(found.scores, label) for label in LABELS] for found in judgements])
    return report | {
        "relevance_accuracy": metrics.mean(relevance_right),
        "relevance_by_question": mean_by_question(rows, relevance_right),
        "four_way_macro_f1": metrics.macro_f1(
            right, _one_hot([f.label for f in judgements], LABELS)
        ),
        "calibration_error": metrics.calibration_error(right, scores),
    }


def compared(rows: Sequence[LabelledPair], before: Array, after: Array) -> dict[str, float | None]:
    """Two judges' accuracies on the same rows, from their probabilities for the `LABELS`."""
    scores = {
        when: score_judgements(rows, list(map(Judgement.from_probabilities, found)))
        for when, found in (("before", before), ("after", after))
    }
    return {
        f"{task}_{when}": scores[when].get(f"{task}_accuracy")
        for task in ("relevance", "stance")
        for when in scores
    }


def _one_hot(labels: Sequence[str], names: Sequence[str]) -> np.ndarray:
    return np.array([[label == name for name in names] for label in labels])
