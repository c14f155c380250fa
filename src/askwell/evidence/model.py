"""The judge: is a sentence relevant to a question, and which side is it on?"""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from askwell.errors import AskwellError
from askwell.evidence.pairs import Pair, check_pair, lay_out
from askwell.evidence.results import Judgement, Scores
from askwell.runtime.folder import NETWORK, TOKENIZER, ModelFolder
from askwell.runtime.network import Floats, Network, map_rows
from askwell.runtime.pieces import PieceTokenizer, windows
from askwell.text.language import language_of

_QUESTION_WINDOW = 80
_SENTENCE_WINDOW = 144
_UNDECIDED = Scores(0.25, 0.25, 0.25, 0.25)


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

    def _windows(self, text: str, size: int) -> list[list[int]]:
        pieces = self._tokenizer.split(text)
        return [pieces.ids[window] for window in windows(text, pieces, size)]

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
        parts = np.exp(logits - logits.max(1, keepdims=True))
        parts /= parts.sum(1, keepdims=True)
        irrelevant, votes = parts[:, -1].min(), parts[:, :-1].sum(0)
        return [*(votes / votes.sum() * (1 - irrelevant)), irrelevant]


class EvidenceModel:
    """Labels sentences against a question. Safe to share between threads.

    >>> [result] = EvidenceModel.load().judge("Does yoga ease back pain?", ["Yoga did not help."])
    >>> result.relevance, result.stance
    ('relevant', 'oppose')
    """

    def __init__(self, folder: ModelFolder, *, threads: int | None = None) -> None:
        self.folder = folder
        self.threads = threads
        self.judges = {
            language: LanguageJudge(folder.path / settings["folder"], settings)
            for language, settings in folder.manifest["languages"].items()
        }

    @classmethod
    def load(
        cls, model: str | os.PathLike[str] | None = None, *, threads: int | None = None
    ) -> Self:
        """The shipped judge, or the one with this name or folder. It uses every core by default."""
        return cls(ModelFolder.open(model, kind="evidence"), threads=threads)

    def side_confidence(self, question: str) -> float | None:
        """The score from which a side can be trusted, or None if none can be in this language."""
        judge = self.judges.get(language_of(question))
        return None if judge is None else judge.side_confidence

    def judge(
        self,
        question: str,
        sentences: Iterable[str] | str,
        *,
        titles: Sequence[str] | None = None,
    ) -> list[Judgement]:
        """One result for each sentence, in order. `titles` name the pages they come from."""
        sentences = [sentences] if isinstance(sentences, str) else list(sentences)
        titles = [""] * len(sentences) if titles is None else titles
        if len(titles) != len(sentences):
            raise AskwellError(
                f"There are {len(titles)} titles for {len(sentences)} sentences. Give one for each."
            )
        return self.judge_pairs(Pair(question, *row) for row in zip(sentences, titles, strict=True))

    def judge_pairs(self, pairs: Iterable[Pair]) -> list[Judgement]:
        """Like `judge`, where each row has its own question."""
        return map_rows(self._judgement, [check_pair(pair) for pair in pairs], self.threads)

    def _judgement(self, pair: Pair) -> Judgement:
        if not any(map(str.isalpha, pair.sentence)):
            return Judgement.from_probabilities([0, 0, 0, 1])
        language = language_of(pair.question)
        judge = self.judges.get(language)
        if judge is None:
            note = f"Not judged: this model reads only {' and '.join(self.judges)}."
        elif language_of(pair.sentence) != language:
            note = "Not judged: the question and the sentence are in different languages."
        else:
            title = pair.title if language_of(pair.title) == language else ""
            outputs = judge.read(pair._replace(title=title))
            return Judgement.from_probabilities(judge.probabilities(outputs))
        return Judgement("irrelevant", "neutral", _UNDECIDED, note)
