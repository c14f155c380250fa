"""Lines that only point somewhere else."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from askwell.readers.passages import Passage, could_be_heading

_ADDRESS = r"(?:(?:https?://|www\.)[!-~]+|[\w.+-]+@[!-~]+)"
_LABELLED = re.compile(rf"(?:[\w -]{{1,12}}[:：] ?|[A-Za-z-]+ )?{_ADDRESS}")
# No full stop before the address, as there would be in a claim that is followed by its source.
_TITLED = re.compile(rf"[^.?!。？！]{{1,200}} {_ADDRESS}(?<![.)])")
_FEWEST_LINKS = 3
_LONGEST_LINK = 400


def without_links(passages: Sequence[Passage]) -> Iterator[Passage]:
    """Drop `Website: https://...`, and lists of titles with their addresses."""
    for _, group in groupby(passages, key=_could_be_in_list):
        run = list(group)
        is_list = sum(_fits(_TITLED, passage) for passage in run) >= _FEWEST_LINKS
        for passage in run:
            is_link = _fits(_LABELLED, passage) or (is_list and _fits(_TITLED, passage))
            if passage.level or not is_link:
                yield passage


def _could_be_in_list(passage: Passage) -> bool:
    return _fits(_TITLED, passage) or could_be_heading(passage.text)


def _fits(pattern: re.Pattern[str], passage: Passage) -> bool:
    text = passage.text
    has_address = len(text) <= _LONGEST_LINK and ("://" in text or "www." in text or "@" in text)
    return has_address and pattern.fullmatch(text) is not None
