"""The paper's measures (Section 4.2.2), on the pooled test parts and on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from askwell.evaluation import metrics
from askwell.papers.transitions.runs import Run
from askwell.runtime.network import Floats

MEASURES = {
    "micro_auc": "micro-AUC",
    "macro_auc": "macro-AUC",
    "coverage_error": "coverage error",
    "lrap": "LRAP",
    "f1": "micro-F1",
}
Flags = NDArray[np.bool_]


def _measures(right: Flags, logits: Floats, found: Flags) -> dict[str, float]:
    values = (
        metrics.auc(right, logits),
        metrics.macro_auc(right, logits),
        metrics.coverage_error(right, logits),
        metrics.lrap(right, logits),
        metrics.f1(right, found),
    )
    return {name: np.nan if v is None else v for name, v in zip(MEASURES, values, strict=True)}


@dataclass(frozen=True)
class Scores:
    method: str
    title: str
    scored_on: str  # "transitions" or "concepts".
    right: Flags
    logits: Floats
    pooled: dict[str, float]
    by_fold: dict[str, list[float]]
    best_epochs: list[int]

    @classmethod
    def of(
        cls, method: str, title: str, scored_on: str, rights: Sequence[Flags], runs: Sequence[Run]
    ) -> Self:
        """The scored labels are each run's first columns."""
        width = rights[0].shape[1]
        parts = [
            (right, run.logits[:, :width], run.found[:, :width])
            for right, run in zip(rights, runs, strict=True)
        ]
        right, logits, found = map(np.concatenate, zip(*parts, strict=True))
        each = [_measures(*part) for part in parts]
        return cls(
            method,
            title,
            scored_on,
            right,
            logits,
            _measures(right, logits, found),
            {name: [fold[name] for fold in each] for name in MEASURES},
            [int(run.dev_scores.argmax()) + 1 for run in runs],
        )

    def spread(self, measure: str) -> float:
        """The standard deviation over the folds."""
        return float(np.std(self.by_fold[measure], ddof=1))

    def label_aucs(self) -> list[float | None]:
        return list(map(metrics.auc, self.right.T, self.logits.T))

    def to_dict(self) -> dict[str, Any]:
        def plain(value: float) -> float | None:
            return None if np.isnan(value) else round(value, 4)

        return {
            "method": self.method,
            "scored_on": self.scored_on,
            **{name: plain(value) for name, value in self.pooled.items()},
            "folds": {name: list(map(plain, values)) for name, values in self.by_fold.items()},
            "best_epochs": self.best_epochs,
        }
