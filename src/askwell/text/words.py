"""Where the words of a text are."""

import re

from askwell.text.fold import fold
from askwell.text.language import HAN

_RUN = re.compile(rf"([{HAN}]+)|[^\W_{HAN}]+(?:['.-][^\W_{HAN}]+)*")


def word_spans(text: str) -> list[tuple[int, int]]:
    """In code points of the text as given.

    >>> [word_spans(text) for text in ("It's COVID-19", "頭痛吃什麼")]
    [[(0, 4), (5, 13)], [(0, 2), (2, 3), (3, 5)]]
    """
    spans = []
    for run in _RUN.finditer(fold(text)):
        start = run.start()
        for word in _chinese_words(run[1]) if run[1] else [run[0]]:
            spans.append((start, start := start + len(word)))
    return spans


def _chinese_words(run: str) -> list[str]:
    import rjieba  # Its dictionary takes a quarter of a second to load.

    return list(rjieba.cut(run))
