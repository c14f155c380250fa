"""Questions of any length as training rows, read in the windows that `IntentModel` reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from askwell.evaluation import metrics
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import LabelSpace
from askwell.runtime.network import Floats
from askwell.runtime.pieces import Pieces, windows
from askwell.training.examples import Examples, Indices
from askwell.training.intent_examples import WINDOW, intent_examples, label_targets
from askwell.training.loop import Trainable, predict

Split = Callable[[str], Pieces]

_TIE_BREAK = 1e-4


@dataclass(frozen=True)
class Windows:
    """Each window of a long question carries the labels of the whole."""

    labels: LabelSpace
    targets: Floats  # A row for each question.
    examples: Examples  # A row for each window.
    owners: Indices  # The question of each window.

    @classmethod
    def of(
        cls,
        questions: Sequence[LabelledQuestion],
        labels: LabelSpace,
        split: Split,
        targets: Floats | None = None,
    ) -> Self:
        targets = label_targets(questions, labels) if targets is None else targets
        parts, owners = [], []
        for index, question in enumerate(questions):
            pieces = split(question.text)
            for window in windows(question.text, pieces, WINDOW):
                parts.append(Pieces(pieces.ids[window], pieces.spans[window]))
                owners.append(index)
        mentions = [questions[owner].mentions if labels.mention_kinds else None for owner in owners]
        examples = intent_examples(parts, targets[owners], mentions, labels)
        return cls(labels, targets, examples, np.array(owners, dtype=np.intp))

    def logits(self, network: Trainable) -> Floats:
        """For each question, the highest of its windows'."""
        firsts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        logits: Floats = np.maximum.reduceat(predict(network, self.examples).numpy(), firsts)
        return logits

    def score(self, network: Trainable) -> float:
        """LRAP of the transitions, or of the concepts if there are none. It needs no threshold."""
        group = self.labels.transitions if self.labels.graph.transitions else self.labels.concepts
        right, logits = self.targets[:, group] > 0, self.logits(network)[:, group]
        # A small dev set is soon ranked perfectly. Cross-entropy then tells the epochs apart.
        surprise = float(np.logaddexp(0, np.where(right, -logits, logits)).mean())
        return (metrics.lrap(right, logits) or 0.0) - _TIE_BREAK * surprise
