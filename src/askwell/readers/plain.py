"""Plain text: wrapped lines joined into paragraphs, and headings known by their look."""

import re
from collections.abc import Iterator, Sequence

from askwell.readers.paper_parts import part_named
from askwell.readers.passages import GUESSED, Passage, could_be_heading
from askwell.readers.references import is_references_heading
from askwell.readers.typography import (
    BULLET,
    ends_sentence,
    join_lines,
    printed_width,
    starts_item,
    without_inline_tags,
)

# Text that was wrapped has lines about this wide. Longer ones are whole paragraphs.
_WRAP_WIDTHS = range(40, 133)
_LONGEST_GUESSED_HEADING = 90
_RULE = re.compile(r"[-=_*~#\s]*")


def plain_passages(text: str) -> list[Passage]:
    lines = without_inline_tags(text).splitlines()
    return with_guessed_headings([Passage(paragraph) for paragraph in paragraphs(lines)])


def paragraphs(lines: Sequence[str]) -> Iterator[str]:
    lines = ["" if _RULE.fullmatch(line) else line.strip() for line in lines]
    widths = sorted(map(printed_width, filter(None, lines))) or [0]
    wrap_width = widths[len(widths) * 9 // 10]
    paragraph: list[str] = []
    for line in (*lines, ""):
        if paragraph and not (line and _is_wrapped(paragraph[-1], line, wrap_width)):
            yield join_lines(paragraph)
            paragraph = []
        if line:
            paragraph.append(line)


def _is_wrapped(line: str, following: str, wrap_width: int) -> bool:
    if starts_item(following) or _names_section(line):
        return False
    width = printed_width(line)
    if not ends_sentence(line) and (
        line[-1] in ",，、"
        or (following[0].islower() and (width >= 25 or ends_sentence(following)))
    ):
        return True
    next_word = min(len(following.split(None, 1)[0]), 15)
    is_full = wrap_width in _WRAP_WIDTHS and width + next_word >= 0.9 * wrap_width
    return is_full and not _names_section(following)


def _names_section(text: str) -> bool:
    return could_be_heading(text) and bool(
        is_references_heading(text) or (not text[0].islower() and part_named(text))
    )


def with_guessed_headings(passages: Sequence[Passage]) -> list[Passage]:
    """A short line that stands alone above prose is a heading. One of a run is a list item."""
    guessed = list(passages)
    for place, passage in enumerate(passages[:-1]):
        text = passage.text.strip()
        if passage.level or not could_be_heading(text) or BULLET.match(text):
            continue
        above, below = guessed[place - 1], passages[place + 1].text.rstrip()
        if place == 0:
            stands_alone = not _is_short_line(below) or _names_section(below) or len(text) > 20
        else:
            stands_alone = (
                printed_width(text) <= _LONGEST_GUESSED_HEADING
                and (bool(above.level) or ends_sentence(above.text) or text[-1] in "?？")
                and not _is_short_line(below)
            )
        is_label = text.endswith((":", "：")) or text[0].islower() or " | " in text
        if _names_section(text) or (stands_alone and not is_label):
            guessed[place] = passage._replace(level=GUESSED)
    return guessed


def _is_short_line(text: str) -> bool:
    is_prose = ends_sentence(text) or text.endswith((":", "："))
    return not is_prose and printed_width(text) <= _LONGEST_GUESSED_HEADING
