"""A sentence as the words and word parts that a model for one question weighs."""

from itertools import pairwise

from askwell.text.fold import fold
from askwell.text.words import word_spans

_PART_SIZES = (3, 4, 5)


def words_of(sentence: str) -> list[str]:
    """
    >>> words_of("E-cigarettes aren’t SAFE.")
    ['e-cigarettes', "aren't", 'safe']
    """
    folded = fold(sentence)
    return [folded[start:end] for start, end in word_spans(sentence)]


def word_grams(words: list[str]) -> set[str]:
    """
    >>> sorted(word_grams(["no", "link"]))
    ['link', 'no', 'no link']
    """
    return {*words, *map(" ".join, pairwise(words))}


def part_grams(words: list[str]) -> set[str]:
    """
    >>> sorted(part_grams(["uv"]))
    ['<uv', '<uv>', 'uv>']
    """
    return {
        marked[start : start + size]
        for marked in {f"<{word}>" for word in words}
        for size in _PART_SIZES
        for start in range(len(marked) - size + 1)
    }
