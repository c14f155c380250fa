"""The paper's methods for `askwell train intent`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from askwell.papers.transitions.fitting import Pretraining, fit_method
from askwell.papers.transitions.methods import METHODS
from askwell.runtime.folder import NETWORK, TOKENIZER
from askwell.training.export import export
from askwell.training.intent_data import TrainingData
from askwell.training.intent_training import Learnt
from askwell.training.loop import Progress, Schedule

# Chosen on dev data. At the paper's rate, training takes several times as long.
_SCHEDULE = Schedule(epochs=20, learning_rate=6e-3, weight_decay=0.0, patience=8)
_DROPOUT = 0.5


@dataclass(frozen=True, kw_only=True)
class PaperLearner:
    method: str
    pretraining: Pretraining
    epochs: int | None = None
    learning_rate: float | None = None
    seed: int = 0

    def learn(self, data: TrainingData, folder: Path, report: Callable[[Progress], None]) -> Learnt:
        fitted = fit_method(
            METHODS[self.method],
            data.labels.graph,
            data.train,
            data.dev,
            self.pretraining,
            _SCHEDULE.changed(self.epochs, self.learning_rate, self.seed),
            dropout=_DROPOUT,
            report=report,
        )
        export(fitted.network, folder / NETWORK)
        fitted.tokenizer.save(folder / TOKENIZER)
        return Learnt(fitted.labels, {"method": self.method, "tokenizer": "words"})
