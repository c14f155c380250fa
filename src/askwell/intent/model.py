"""The intent model: questions in, graphs out."""

import os
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from askwell.intent.decoder import Decoder
from askwell.intent.graph import ConceptGraph
from askwell.intent.labels import LabelSpace
from askwell.intent.mentions import mentions_of
from askwell.intent.results import Intent, Mention
from askwell.intent.words import WordTokenizer
from askwell.runtime.folder import NETWORK, TOKENIZER, ModelFolder
from askwell.runtime.network import Floats, Network, map_groups
from askwell.runtime.pieces import CLS, SEP, Pieces, PieceTokenizer, windows
from askwell.text.limits import check_text


class IntentModel:
    """Maps questions to graphs. Safe to share between threads.

    >>> [intent] = IntentModel.load().predict(["What are the side effects of metformin?"])
    >>> [(t.source, t.target) for t in intent.transitions], intent.mentions[0].text
    ([('medicine', 'side_effect')], 'metformin')
    """

    def __init__(self, folder: ModelFolder, *, threads: int | None = None) -> None:
        manifest = folder.manifest
        self.folder = folder
        self.threads = threads
        self.labels = LabelSpace.from_dict(manifest["labels"])
        self.decoder = Decoder(self.labels, manifest["calibration"], manifest["thresholds"])
        self._window: int = manifest["window"]
        tokenizer = WordTokenizer if manifest.get("tokenizer") == "words" else PieceTokenizer
        self._tokenizer = tokenizer.load(folder.path / TOKENIZER)
        self._network = Network(folder.path / NETWORK)

    @classmethod
    def load(
        cls, model: str | os.PathLike[str] | None = None, *, threads: int | None = None
    ) -> Self:
        """The shipped model, or the one with this name or folder. It uses every core by default."""
        return cls(ModelFolder.open(model, kind="intent"), threads=threads)

    @property
    def graph(self) -> ConceptGraph:
        return self.labels.graph

    def predict(self, texts: Iterable[str] | str, *, all_scores: bool = False) -> list[Intent]:
        """One result for each text, in order. A lone string is one text."""
        rows = [texts] if isinstance(texts, str) else texts
        checked = [check_text(text, "question") for text in rows]
        return map_groups(lambda group: self._intents(group, all_scores), checked, self.threads)

    def _intents(self, texts: Sequence[str], all_scores: bool) -> list[Intent]:
        readings = self._read_all(texts)
        every_window = np.array([window for logits, _ in readings for window in logits])
        probabilities = iter(self.decoder.probabilities(every_window))
        return [
            self.decoder.intent(
                text, self.decoder.merge([next(probabilities) for _ in logits]), named, all_scores
            )
            for text, (logits, named) in zip(texts, readings, strict=True)
        ]

    def read(self, text: str) -> tuple[list[Floats], tuple[Mention, ...]]:
        """The uncalibrated logits of each window of the text, and its mentions."""
        return self._read_all([text])[0]

    def _read_all(self, texts: Sequence[str]) -> list[tuple[list[Floats], tuple[Mention, ...]]]:
        # Each step takes all the texts, so that its tables stay in the processor's cache.
        split = list(map(self._tokenizer.split, texts))
        outputs = list(map(self._run, texts, split))
        return [
            (logits, mentions_of(text, tags, pieces.spans, self.labels.mention_kinds))
            for text, pieces, (logits, tags) in zip(texts, split, outputs, strict=True)
        ]

    def _run(self, text: str, pieces: Pieces) -> tuple[list[Floats], list[int]]:
        logits: list[Floats] = []
        tags: list[int] = []
        for window in windows(text, pieces, self._window):
            labels, tag_logits = self._network.run({"ids": [CLS, *pieces.ids[window], SEP]})
            logits.append(labels)
            tags[window.start :] = tag_logits.argmax(1).tolist()[1:-1]
        return logits, tags
