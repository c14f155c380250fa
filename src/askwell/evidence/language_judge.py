"""The judge's network for one language."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from askwell.evidence.arrays import softmax
from askwell.evidence.pairs import Pair, lay_out
from askwell.runtime.folder import NETWORK, TOKENIZER
from askwell.runtime.network import Floats, Network
from askwell.runtime.pieces import PieceTokenizer, windows

_QUESTION_WINDOW = 80
_SENTENCE_WINDOW = 144


class LanguageJudge:
    """The network for one language, with the settings chosen for it on dev data."""

    def __init__(self, path: Path, settings: dict[str, Any]) -> None:
        self.path = path
        self.temperature: float = settings["temperature"]
        self.side_confidence: float | None = settings["side_confidence"]
        self._network = Network(path / NETWORK)

    @cached_property
    def _tokenizer(self) -> PieceTokenizer:
        return PieceTokenizer.load(self.path / TOKENIZER)

    def _windows(self, text: str, size: int) -> list[tuple[int, ...]]:
        pieces = self._tokenizer.split(text)
        # A repeated passage gets one vote.
        parts = (tuple(pieces.ids[window]) for window in windows(text, pieces, size))
        return list(dict.fromkeys(parts))

    def read(self, pair: Pair) -> list[list[Floats]]:
        """The network's outputs for each window of the sentence with each of the question."""
        title = self._tokenizer.split(pair.title).ids if pair.title else []
        sentences = self._windows(pair.sentence, _SENTENCE_WINDOW)
        return [
            self._network.run(lay_out(question, sentence, title))
            for question in self._windows(pair.question, _QUESTION_WINDOW)
            for sentence in sentences
        ]

    def probabilities(self, outputs: list[list[Floats]]) -> list[float]:
        """A long text is as relevant as its most relevant part, and its relevant parts vote."""
        logits = np.array([output[0] for output in outputs], dtype=float) / self.temperature
        parts = softmax(logits)
        irrelevant, votes = parts[:, -1].min(), parts[:, :-1].sum(0)
        return [*(votes / votes.sum() * (1 - irrelevant)), irrelevant]
