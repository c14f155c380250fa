"""The task's official score, in percent, with its uncertainty."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Protocol

import numpy as np

from askwell.evaluation.evidence import mean_by_question
from askwell.evidence.arrays import Array
from askwell.evidence.keyword_svm import RELEVANCES
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.results import STANCES
from askwell.text.terms import letters_of

TASKS: dict[str, Sequence[str]] = {"relevance": RELEVANCES, "stance": STANCES}
_RESAMPLES = 10_000


class Labels(Protocol):
    @property
    def relevance(self) -> str | None: ...
    @property
    def stance(self) -> str: ...


@dataclass(frozen=True)
class TaskScore:
    mean: float
    interval: tuple[float, float]  # 95%
    without_repeats: float | None
    by_question: dict[str, float]
    confusion: list[list[int]]  # A row for each right label, and a column for each found.

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def repeats_of(train: Sequence[LabelledPair], test: Sequence[LabelledPair]) -> Array:
    """Whether each test sentence is also in training, whatever its case and punctuation."""
    seen = {(row.pair.question, letters_of(row.pair.sentence)) for row in train}
    return np.array([(row.pair.question, letters_of(row.pair.sentence)) in seen for row in test])


def official_score(rows: Sequence[LabelledPair], found: Sequence[Labels], task: str) -> float:
    correct = [getattr(a, task) == getattr(b, task) for a, b in zip(rows, found, strict=True)]
    return 100 * (mean_by_question(rows, correct) or 0)


def score_task(
    rows: Sequence[LabelledPair], found: Sequence[Labels], task: str, repeats: Array
) -> TaskScore:
    names = TASKS[task]
    right, given = (
        np.array([names.index(getattr(r, task)) for r in side]) for side in (rows, found)
    )
    questions = np.array([row.pair.question for row in rows])
    correct = {q: (right == given)[questions == q] for q in dict.fromkeys(questions.tolist())}
    # The correct count in a resample of one question's sentences is exactly binomial.
    random = np.random.default_rng(0)
    resampled = [random.binomial(len(c), c.mean(), _RESAMPLES) / len(c) for c in correct.values()]
    low, high = 100 * np.quantile(np.mean(resampled, axis=0), [0.025, 0.975])
    confusion = np.zeros((len(names), len(names)), dtype=int)
    np.add.at(confusion, (right, given), 1)
    new = np.flatnonzero(~repeats).tolist()
    return TaskScore(
        official_score(rows, found, task),
        (float(low), float(high)),
        official_score([rows[i] for i in new], [found[i] for i in new], task) if new else None,
        {question: 100 * float(own.mean()) for question, own in correct.items()},
        confusion.tolist(),
    )
