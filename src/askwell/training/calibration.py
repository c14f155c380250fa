"""Scores that mean what they say, and the thresholds on them, fitted on dev data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from askwell.evaluation import metrics
from askwell.evidence.arrays import softmax
from askwell.intent.decoder import Decoder
from askwell.intent.labels import LabelSpace
from askwell.runtime.network import Floats

_FEWEST_OF_A_CLASS = 10
_THRESHOLDS = np.arange(0.2, 0.71, 0.025).round(3)
# These flags cost far more one way than the other, so each spends a budget of mistakes:
# false alarms for an emergency, and wrongly refused questions for the other two.
_FALSE_ALARMS = 0.02
_REFUSED = {"health": 0.008, "covered": 0.001}
_LOWEST_THRESHOLD = 0.05

_MOST_WRONG_SIDE = 0.10
_MOST_REVERSED_WHEN_CONFIDENT = 0.035
_LEAST_SIDE_PRECISION = 0.88


def fit_decoder(labels: LabelSpace, logits: Floats, targets: Floats) -> Decoder:
    """`targets` are 0, 1 or NaN. A group with too few examples keeps its raw scores."""
    calibration = {}
    for name, group in labels.groups.items():
        known = ~np.isnan(targets[:, group])
        values, right = logits[:, group][known], targets[:, group][known] > 0
        if min(right.sum(), (~right).sum()) >= _FEWEST_OF_A_CLASS:
            line = LogisticRegression().fit(values[:, None], right)
            calibration[name] = (round(line.coef_.item(), 4), round(line.intercept_.item(), 4))
    decoder = Decoder(labels, calibration)
    probabilities = decoder.probabilities(logits)
    thresholds = {}
    for name in calibration:
        group = labels.groups[name]
        rows = ~np.isnan(targets[:, group]).any(1)
        scores, right = probabilities[rows, group], targets[rows, group] > 0
        thresholds[name] = _threshold(name, scores, right)
        if name == "transitions":
            is_best = scores == scores.max(1, keepdims=True)
            thresholds["best"] = max(
                (float(bar) for bar in np.arange(0.05, thresholds[name] + 0.01, 0.05).round(2)),
                key=lambda bar: (
                    metrics.f1(
                        right, (scores >= thresholds["transitions"]) | (is_best & (scores >= bar))
                    )
                    or 0
                ),
            )
    return replace(decoder, thresholds=thresholds)


def _threshold(name: str, scores: Floats, right: NDArray[np.bool_]) -> float:
    if name == "emergency":
        bar = np.quantile(scores[~right], 1 - _FALSE_ALARMS)
    elif name in _REFUSED:
        bar = np.quantile(scores[right], _REFUSED[name])
    else:
        f1 = [metrics.f1(right, scores >= bar) or 0 for bar in _THRESHOLDS]
        smooth = np.convolve(np.pad(f1, 2, "edge"), np.ones(5), "valid")  # A lone peak is luck.
        return float(_THRESHOLDS[smooth.argmax()])
    return round(float(np.clip(bar, _LOWEST_THRESHOLD, 0.5)), 4)


def fit_temperature(logits: Floats, right: Sequence[int]) -> float:
    def loss(temperature: float) -> float:
        return float(-np.log(softmax(logits / temperature)[np.arange(len(right)), right]).mean())

    return min((float(value) for value in np.arange(0.4, 3, 0.02).round(2)), key=loss)


def fit_side_confidence(
    probabilities: NDArray[np.floating], right: Sequence[int], usual: int | None = None
) -> float | None:
    """The lowest score from which sides are seldom wrong. None if the judge is unfit for sides.

    Columns and `right` follow `LABELS`, so 0 and 1 are the two sides. Fitness is judged on the
    first `usual` rows; harder ones after them can only raise the score.
    """
    labels = np.asarray(right)
    stance = np.where(probabilities[:, 3] < 0.5, probabilities[:, :3].argmax(1), 2)
    reversed_ = (stance < 2) & (labels == 1 - stance)
    if not (labels < 2).any() or reversed_[:usual][labels[:usual] < 2].mean() > _MOST_WRONG_SIDE:
        return None
    for bar in np.arange(0.5, 0.97, 0.01).round(2):
        confident = (stance < 2) & (probabilities[:, :2].max(1) >= bar)
        if (
            confident.any()
            and reversed_[confident].mean() <= _MOST_REVERSED_WHEN_CONFIDENT
            and (stance == labels)[confident].mean() >= _LEAST_SIDE_PRECISION
        ):
            return float(bar)
    return None
