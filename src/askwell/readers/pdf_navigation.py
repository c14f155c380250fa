"""What a PDF prints to find one's way by: running headers, page numbers and contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from askwell.readers.pdf_lines import Line, Lines

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p\.|第) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?(?: ?页.{0,8})?\W*",
    re.IGNORECASE,
)
_NUMBERED_HEADING = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.? [^\W\d].*[^.。]")
_FEWEST_CONTENTS_ENTRIES = 5


def without_navigation(pages: Sequence[Lines]) -> list[Lines]:
    return list(_without_contents(list(_without_running_text(pages))))


def _without_running_text(pages: Sequence[Lines]) -> Iterator[Lines]:
    """Drop page numbers, and what the margins repeat from page to page."""

    def key(line: Line) -> tuple[str, float]:
        return re.sub(r"[\d\W]+", "", line.text), line.size

    heights: dict[tuple[str, float], Counter[int]] = defaultdict(Counter)
    for page in pages:
        for name, height in {(key(line), round(line.baseline)) for line in page if line.in_margin}:
            heights[name].update((height - 1, height, height + 1))
    for page in pages:
        baselines = [line.baseline for line in page] or [0]
        outermost = (min(baselines), max(baselines))
        yield [
            line
            for line in page
            if not (line.in_margin and heights[key(line)][round(line.baseline)] > 1)
            and not (line.baseline in outermost and _PAGE_NUMBER.fullmatch(line.text))
        ]


def _without_contents(pages: Sequence[Lines]) -> Iterator[Lines]:
    """Drop a stretch made mostly of numbered headings that are printed again further on."""
    last_printed = {line.text.lower(): line for page in pages for line in page}
    for page in pages:
        entries = [
            place
            for place, line in enumerate(page)
            if _NUMBERED_HEADING.fullmatch(line.text)
            and last_printed[line.text.lower()] is not line
        ]
        if len(entries) >= _FEWEST_CONTENTS_ENTRIES and entries[-1] - entries[0] < 1.5 * len(
            entries
        ):
            yield page[: entries[0]] + page[entries[-1] + 1 :]
        else:
            yield page
