"""Text to words with part-of-speech tags, for the models of the concept-transition paper."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from askwell.errors import AskwellError
from askwell.runtime.pieces import SPECIAL_PIECES, UNK, Pieces
from askwell.text.fold import fold
from askwell.text.language import HAN

# An id is its word's row plus this many times its tag's row, which fits in 31 bits.
MOST_WORDS = 2**22
MOST_TAGS = 2**9
FOREIGN_TAG = "eng"

_TOKEN = re.compile(rf"([{HAN}]+)|(\d+(?:\.\d+)?)|([^\W_{HAN}]+)|\S")
_MOST_WORDS_IN_A_NAME = 6


class Word(NamedTuple):
    text: str  # Folded.
    tag: str
    start: int


def tagged_words(text: str) -> list[Word]:
    """Words and marks, with jieba's ICTCLAS tags.

    >>> [(word.text, word.tag) for word in tagged_words("頭痛吃Advil？")]
    [('头痛', 'n'), ('吃', 'v'), ('advil', 'eng'), ('?', 'x')]
    """
    return list(_tagged(fold(text)))


def _tagged(folded: str) -> Iterator[Word]:
    import rjieba  # Its dictionary takes a quarter of a second to load.

    for token in _TOKEN.finditer(folded):
        start = token.start()
        if token[1]:
            for word, tag in rjieba.tag(token[1]):
                yield Word(word, tag, start)
                start += len(word)
        else:
            yield Word(token[0], "m" if token[2] else FOREIGN_TAG if token[3] else "x", start)


def retagged(words: Sequence[Word], lexicon: Mapping[str, str]) -> list[Word]:
    """The longest names in `lexicon`, which are spelt without spaces, give their words a tag."""
    result: list[Word] = []
    while (first := len(result)) < len(words):
        name, found = "", [words[first]]
        for last, word in enumerate(words[first : first + _MOST_WORDS_IN_A_NAME], first):
            name += word.text
            if name in lexicon:
                found = [part._replace(tag=lexicon[name]) for part in words[first : last + 1]]
        result += found
    return result


class WordTokenizer:
    """`english` holds the tag of each known English word, so that no tagger need be installed."""

    def __init__(
        self,
        words: Sequence[str],
        tags: Sequence[str],
        english: Mapping[str, str],
        lexicon: Mapping[str, str],
    ) -> None:
        self.words = {word: row for row, word in enumerate(words, len(SPECIAL_PIECES))}
        self.tags = {tag: row for row, tag in enumerate(tags, 1)}  # Row 0 is any other tag.
        self.english = english
        self.lexicon = lexicon

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise AskwellError(
                f"{path} is missing or damaged. Copy or train the model again. ({error})"
            ) from error

    def save(self, path: Path) -> None:
        fields = {**vars(self), "words": list(self.words), "tags": list(self.tags)}
        path.write_text(json.dumps(fields, ensure_ascii=False), encoding="utf-8")

    def tag(self, text: str) -> list[Word]:
        words = [
            word._replace(tag=self.english[word.text]) if word.text in self.english else word
            for word in tagged_words(text)
        ]
        return retagged(words, self.lexicon) if self.lexicon else words

    def split(self, text: str) -> Pieces:
        words = self.tag(text)
        return Pieces(
            [self.words.get(w.text, UNK) + MOST_WORDS * self.tags.get(w.tag, 0) for w in words],
            [(word.start, word.start + len(word.text)) for word in words],
        )
