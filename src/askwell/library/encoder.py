"""Texts to vectors that lie close when their meanings do."""

from functools import cache, cached_property
from pathlib import Path

from askwell.runtime.folder import NETWORK, TOKENIZER, ModelFolder
from askwell.runtime.network import Floats, Network
from askwell.runtime.pieces import CLS, SEP, PieceTokenizer

# Pieces that the transformer reads. The rest of a text counts through its word vectors.
PASSAGE_LEAD = 72
QUERY_LEAD = 192


class _LanguageEncoder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._network = Network(path / NETWORK)

    @cached_property
    def _tokenizer(self) -> PieceTokenizer:
        return PieceTokenizer.load(self._path / TOKENIZER)

    def encode(self, text: str, lead: int) -> Floats:
        ids = self._tokenizer.split(text).ids
        inputs = {"lead": [CLS, *ids[: lead - 2], SEP], "whole": [CLS, *ids, SEP]}
        return self._network.run(inputs)[0]


class SearchEncoder:
    """One network a language. Vectors of different languages cannot be compared."""

    def __init__(self, folder: ModelFolder) -> None:
        self.name: str = folder.manifest["name"]
        self.width: int = folder.manifest["width"]
        self._encoders = {
            language: _LanguageEncoder(folder.path / language)
            for language in folder.manifest["languages"]
        }

    def passage(self, text: str, language: str) -> Floats | None:
        encoder = self._encoders.get(language)
        return encoder.encode(text, PASSAGE_LEAD) if encoder else None

    def query(self, text: str, language: str) -> Floats | None:
        encoder = self._encoders.get(language)
        return encoder.encode(text, QUERY_LEAD) if encoder else None


@cache
def shipped_encoder() -> SearchEncoder:
    return SearchEncoder(ModelFolder.open(None, kind="search"))
