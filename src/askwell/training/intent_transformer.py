"""Fine-tunes the default intent network."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch

from askwell.intent.model import IntentModel
from askwell.runtime.folder import TOKENIZER
from askwell.runtime.pieces import PieceTokenizer
from askwell.text.terms import letters_of
from askwell.training.convolution import ConvolutionEncoder
from askwell.training.examples import Indices
from askwell.training.intent_data import TrainingData
from askwell.training.intent_network import IntentNetwork
from askwell.training.intent_training import Learnt
from askwell.training.intent_weights import check_trainable, network_from
from askwell.training.intent_windows import Windows
from askwell.training.loop import Progress, Schedule, fit
from askwell.training.rehearsal import rehearsal_texts, with_rehearsal
from askwell.training.saving import save_network

SCHEDULE = Schedule(epochs=5, learning_rate=2e-4, patience=3)
_CORRECTING = Schedule(epochs=3, learning_rate=5e-5, patience=3)
_SMALL_MODEL_RATE = 10  # Times the transformer's, which barely moves `fast`.
_FEWEST_ROWS_AN_EPOCH = 1_000  # Small data is repeated: learning takes steps, not passes.
_CORRECTED_ROWS_AN_EPOCH = 300
_MOST_REHEARSED = 5_000  # Of a user's unlabelled questions.


def fine_tune(
    network: IntentNetwork,
    train: Windows,
    dev: Windows | None,
    schedule: Schedule,
    *,
    repeats: Indices | None = None,
    report: Callable[[Progress], None] | None = None,
) -> list[float]:
    # Fixed word vectors train faster, and keep their place beside words that the data lacks.
    network.encoder.get_submodule("words").requires_grad_(False)
    dev_score = (lambda: dev.score(network)) if dev else None
    return fit(
        network, train.examples, schedule, repeats=repeats, dev_score=dev_score, report=report
    )


@dataclass(frozen=True, kw_only=True)
class TransformerLearner:
    """Starts from the weights of `start`, and rehearses its answers if the data continues it."""

    start: IntentModel
    unlabelled: Sequence[str] = ()
    epochs: int | None = None
    learning_rate: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_trainable(self.start)

    def learn(self, data: TrainingData, folder: Path, report: Callable[[Progress], None]) -> Learnt:
        torch.manual_seed(self.seed)
        network = network_from(self.start, data.labels)
        tokenizer = PieceTokenizer.load(self.start.folder.path / TOKENIZER)
        rows, targets = data.train, None
        if data.continues:
            rows, targets = with_rehearsal(self.start, data.labels, rows, self._rehearsed(data))
        train = Windows.of(rows, data.labels, tokenizer.split, targets)
        dev = Windows.of(data.dev, data.labels, tokenizer.split) if data.dev else None
        wanted = _CORRECTED_ROWS_AN_EPOCH if data.continues else _FEWEST_ROWS_AN_EPOCH
        repeats = np.where(train.owners < len(data.train), math.ceil(wanted / len(data.train)), 1)
        usual = _CORRECTING if data.continues else SCHEDULE
        small = isinstance(network.encoder, ConvolutionEncoder)
        rate = self.learning_rate or usual.learning_rate * (_SMALL_MODEL_RATE if small else 1)
        schedule = usual.changed(self.epochs, rate, self.seed)
        fine_tune(network, train, dev, schedule, repeats=repeats, report=report)
        save_network(folder, network, tokenizer)
        manifest = {name: self.start.folder.manifest[name] for name in ("method", "shape")}
        return Learnt(data.labels, manifest, self.start.decoder if data.continues else None)

    def _rehearsed(self, data: TrainingData) -> list[str]:
        own = Random(self.seed).sample(self.unlabelled, min(len(self.unlabelled), _MOST_REHEARSED))
        held_out = {letters_of(question.text) for question in data.dev}
        return [text for text in rehearsal_texts() + own if letters_of(text) not in held_out]
