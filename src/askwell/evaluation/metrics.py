"""Scores over arrays with a row for each example. Ties are treated as scikit-learn treats them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_CALIBRATION_BINS = 10


def share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def mean(values: ArrayLike) -> float | None:
    array = np.asarray(values, dtype=float)
    return share(array.sum(), array.size)


def f1(right: ArrayLike, found: ArrayLike) -> float | None:
    """Micro-F1 over all cells. None when nothing is right or found."""
    right, found = np.asarray(right, dtype=bool), np.asarray(found, dtype=bool)
    return share(2 * (right & found).sum(), right.sum() + found.sum())


def macro_f1(right: NDArray[Any], found: NDArray[Any]) -> float | None:
    """The mean F1 of the columns in which something is right or found."""
    scores = map(f1, right.T, found.T)
    return mean([score for score in scores if score is not None])


def auc(right: ArrayLike, scores: ArrayLike) -> float | None:
    """The area under the ROC curve over all cells. None unless both classes occur."""
    right, scores = np.asarray(right, dtype=bool).ravel(), np.asarray(scores).ravel()
    wrong = np.sort(scores[~right])
    below = wrong.searchsorted(scores[right], "left") + wrong.searchsorted(scores[right], "right")
    return share(below.sum() / 2, right.sum() * wrong.size)


def macro_auc(right: NDArray[Any], scores: NDArray[Any]) -> float | None:
    return mean([score for score in map(auc, right.T, scores.T) if score is not None])


def _ranks(right: NDArray[Any], scores: NDArray[Any]) -> list[tuple[NDArray[Any], NDArray[Any]]]:
    """For each row with a right label: their ranks among all labels, and among the right ones."""
    ranks = []
    for is_right, row in zip(right.astype(bool), scores, strict=True):
        if is_right.any():
            as_high = row >= row[is_right, None]
            ranks.append((as_high.sum(1), as_high[:, is_right].sum(1)))
    return ranks


def lrap(right: NDArray[Any], scores: NDArray[Any]) -> float | None:
    """Label ranking average precision, over the rows that have a right label."""
    return mean([(among_right / overall).mean() for overall, among_right in _ranks(right, scores)])


def coverage_error(right: NDArray[Any], scores: NDArray[Any]) -> float | None:
    """How far down the ranking the last right label is, over the rows that have one."""
    return mean([overall.max() for overall, _ in _ranks(right, scores)])


def calibration_error(right: NDArray[Any], scores: NDArray[Any]) -> float | None:
    """The gap between each row's top score and how often that label is right, in ten bins."""
    if not scores.size:
        return None
    top = scores.max(1)
    gaps = top - right[np.arange(len(right)), scores.argmax(1)]
    bins = np.minimum((top * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    return share(np.abs(np.bincount(bins, gaps)).sum(), len(top))


def ndcg(gains: list[float], all_gains: list[float], depth: int = 10) -> float | None:
    """`gains` are those of the ranked results, and `all_gains` those of every judged document."""

    def discounted(values: list[float]) -> float:
        return sum(gain / np.log2(rank + 2) for rank, gain in enumerate(values[:depth]))

    return share(discounted(gains), discounted(sorted(all_gains, reverse=True)))
