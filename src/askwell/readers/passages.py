"""The headings and paragraphs that a reader finds, before they become a document's blocks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from askwell.readers.typography import ends_sentence

# The level of a heading that is known only by its look, and so stands under every real one.
GUESSED = 50
_LONGEST_CELL = 200


class Passage(NamedTuple):
    text: str
    level: int = 0  # 0 for a paragraph, 1 for a top heading, 2 for one under it, and so on.
    page: int | None = None
    finding: bool | None = None  # On a heading, where the source itself says what it opens.


def table_row(cells: Sequence[Sequence[Passage]]) -> Iterator[Passage]:
    """A row of short cells is one passage. A table that lays out prose keeps its paragraphs."""
    passages = [passage for cell in cells for passage in cell]
    if any(len(cell) > 1 for cell in cells) or any(len(p.text) > _LONGEST_CELL for p in passages):
        yield from passages
    elif passages:
        yield Passage(" | ".join(passage.text.strip() for passage in passages))


def could_be_heading(text: str) -> bool:
    text = text.strip()
    asks = text.endswith(("?", "？"))
    return 0 < len(text) <= 150 and (asks or not (ends_sentence(text) or text[-1] in ",;，；"))
