"""Text to the word pieces that a network reads."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from tokenizers import Tokenizer

from askwell.errors import AskwellError
from askwell.text.fold import fold

# Every vocabulary starts with these. Folded text is lower case, so it can never spell one.
SPECIAL_PIECES = ("[PAD]", "[CLS]", "[SEP]", "[UNK]")
PAD, CLS, SEP, UNK = range(4)

_SENTENCE_ENDS = frozenset(".?!。？！")


class Pieces(NamedTuple):
    ids: list[int]
    spans: list[tuple[int, int]]  # Code points of the text as given.


class PieceTokenizer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(Tokenizer.from_file(str(path)))
        except Exception as error:  # tokenizers raises no narrower type.
            raise AskwellError(
                f"{path} is missing or damaged. Copy or train the model again. ({error})"
            ) from error

    def split(self, text: str) -> Pieces:
        encoding = self.tokenizer.encode(fold(text), add_special_tokens=False)
        return Pieces(encoding.ids, encoding.offsets)

    def split_all(self, texts: Sequence[str]) -> list[Pieces]:
        """`split` for each text, on all cores."""
        encodings = self.tokenizer.encode_batch(list(map(fold, texts)), add_special_tokens=False)
        return [Pieces(encoding.ids, encoding.offsets) for encoding in encodings]


def windows(text: str, pieces: Pieces, size: int) -> Iterator[slice]:
    """Overlapping runs of at most `size` pieces that cover the text, cut at sentence ends."""

    def sentence_start(first: int, last: int) -> int:
        starts = range(last, first, -1)
        return next((i for i in starts if text[pieces.spans[i - 1][1] - 1] in _SENTENCE_ENDS), last)

    start = 0
    while start + size < len(pieces.ids):
        end = sentence_start(start + size * 3 // 4, start + size)
        yield slice(start, end)
        start = sentence_start(start + size // 2, end - size // 8)
    yield slice(start, len(pieces.ids))
