"""Folds for cross-validation that keep copies of a sentence together."""

from collections.abc import Iterator, Sequence

import numpy as np

from askwell.evidence.arrays import Array
from askwell.text.terms import letters_of


def folds(sentences: Sequence[str], count: int, seed: int | None) -> Iterator[tuple[Array, Array]]:
    """The rows to learn from and the rows held out, for each fold that has both.

    With no seed a fold is a run of neighbours. They tend to come from one document, so the score
    is nearer to that on new documents.

    >>> [held.tolist() for _, held in folds(["a", "b", "A.", "c", "d"], 2, None)]
    [[0, 1, 2], [3, 4]]
    """
    places: dict[str, int] = {}
    place = np.array([places.setdefault(letters_of(text), len(places)) for text in sentences])
    if seed is not None:
        place = np.random.default_rng(seed).permutation(len(places))[place]
    fold = place * count // len(places)
    for number in np.unique(fold) if len(places) > 1 else ():
        yield np.flatnonzero(fold != number), np.flatnonzero(fold == number)
