"""Keywords chosen by how often they occur under a label (Section 4 and Table 4)."""

from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

# Table 4 has no function words but "no", "not" and "less", so negations and comparisons stay.
_TELLING = "no not nor never none nothing cannot without against less least more most few"
_FUNCTION_WORDS = ENGLISH_STOP_WORDS - set(_TELLING.split())


def choose_keywords(
    sentences: Sequence[Sequence[str]], labels: Sequence[int], threshold: int
) -> dict[str, int]:
    """Words used `threshold` times under one label, with their places, most frequent first.

    >>> choose_keywords([["no", "link"], ["no", "the", "the"], ["link"]], [0, 0, 1], 2)
    {'no': 0}
    """
    uses = Counter(
        (word, label)
        for words, label in zip(sentences, labels, strict=True)
        for word in words
        if word not in _FUNCTION_WORDS and any(map(str.isalpha, word))
    )
    chosen = dict.fromkeys(word for (word, _), count in uses.most_common() if count >= threshold)
    return {word: place for place, word in enumerate(chosen)}
