"""From a PDF's lines to its headings and paragraphs."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from askwell.readers.hyphenation import count_words, unwrapped
from askwell.readers.paper_parts import part_named
from askwell.readers.passages import GUESSED, Passage, could_be_heading
from askwell.readers.pdf_lines import Line, Lines
from askwell.readers.pdf_navigation import without_navigation
from askwell.readers.pdf_order import boxes_in_reading_order
from askwell.readers.references import is_references_heading
from askwell.readers.typography import (
    BULLET,
    ends_sentence,
    is_wide,
    starts_item,
)
from askwell.text.sentences import sentence_spans

_CONTENTS_ENTRY = re.compile(r"(?:\. ?){6}|…{3}")
_TICK_BOXES = re.compile(r"(?:[^\w.]*(?:Yes|No|N/A|Not [Aa]pplicable)\b)+")
_RULE = re.compile(r"[-_=]{4,}")
_CAPTION = re.compile(r"(?:Table|Fig(?:ure|\.)?|Box|[表图圖]) ?\d+[.:： ]")
# How many captions, notes or cells may stand between the two halves of a sentence.
_MOST_INTERRUPTIONS = 60
_CELL_BREAK = " | "


def layout_passages(pages: Sequence[Lines]) -> list[Passage]:
    pages = without_navigation(pages)
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
    if not sizes:
        return []
    [(body_size, _)] = sizes.most_common(1)
    words = count_words(line.text for page in pages for line in page)
    boxes = (box for page in pages for box in boxes_in_reading_order(_with_table_rows(page)))
    paragraphs = _rejoined(
        [paragraph for box in boxes for paragraph in _paragraphs(box)], body_size
    )
    larger = sorted({p[0].size for p in paragraphs if p[0].size > 1.12 * body_size}, reverse=True)
    levels = {size: min(level, GUESSED - 2) for level, size in enumerate(larger, 1)}
    passages: list[Passage] = []
    for paragraph in paragraphs:
        text = _RULE.sub(" ", _text(paragraph, words)).strip()
        if _CONTENTS_ENTRY.search(text) or _TICK_BOXES.fullmatch(text):
            continue
        if _is_heading(paragraph, text, body_size):
            passages.append(
                Passage(text, levels.get(paragraph[0].size, GUESSED), paragraph[0].page)
            )
        else:
            passages.extend(_by_page(paragraph, words))
    return passages


def _with_table_rows(page: Lines) -> Iterator[Line]:
    """A label and the short figures beside it as one line, since apart they mean nothing."""
    for _, group in groupby(page, key=lambda line: round(line.baseline)):
        label, *cells = level = list(group)
        are_short = all(cell.right - cell.left < 10 * cell.size for cell in cells)
        are_figures = any(re.search(r"\d", cell.text) for cell in cells)
        if are_short and are_figures and not any(ends_sentence(cell.text) for cell in level):
            yield replace(label, text=_CELL_BREAK.join(cell.text for cell in level))
        else:
            yield from level


def _paragraphs(box: Lines) -> Iterator[Lines]:
    right = sorted(line.right for line in box)[len(box) * 4 // 5]
    leading = min((below.baseline - above.baseline for above, below in pairwise(box)), default=0)
    paragraph = [box[0]]
    for above, line in pairwise(box):
        gap = (line.baseline - above.baseline - leading) / line.size
        is_heading = above is box[0] and line.text[0].isupper() and not above.fonts & line.fonts
        # Leading can be uneven, so it takes a wider gap to part a sentence.
        is_set_off = is_heading or gap > (0.25 if ends_sentence(above.text) else 0.4)
        if _starts_paragraph(above, line, right, is_set_off=is_set_off):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _starts_paragraph(above: Line, line: Line, right: float, *, is_set_off: bool) -> bool:
    if BULLET.match(line.text) or _RULE.search(above.text + " " + line.text):
        return True
    if _names_section(above.text) or _CONTENTS_ENTRY.search(above.text):
        return True
    ended = ends_sentence(above.text) or above.text.endswith((":", "："))
    if not ended and line.text[0].islower() and not starts_item(line.text):
        return False
    first_word = 1 if is_wide(line.text[0]) else len(line.text.split(" ", 1)[0])
    room_needed = (first_word + 2) * (line.right - line.left) / len(line.text) + line.size
    if not ended and above.bold == line.bold:
        # A number and its unit move down together, so a line can end early in mid-sentence.
        room_needed = max(room_needed, 0.3 * (right - above.left))
    if is_set_off or right - above.right > room_needed or _CELL_BREAK in line.text + above.text:
        return True
    is_indented = line.left - above.left > 0.7 * line.size and not starts_item(above.text)
    return ended and (is_indented or starts_item(line.text) or (line.bold and not above.bold))


def _names_section(text: str) -> bool:
    return (
        not text[0].islower()
        and not ends_sentence(text)
        and bool(is_references_heading(text) or part_named(text))
    )


def _rejoined(paragraphs: Sequence[Lines], body_size: float) -> list[Lines]:
    """Join the halves of a sentence that a column, a page, a figure or a footnote parted."""
    joined: list[Lines] = []
    for paragraph in paragraphs:
        first = paragraph[0]
        earlier = next(
            (
                before
                for before in reversed(joined[-_MOST_INTERRUPTIONS:])
                if before[-1].is_sized_like(first) and not _CAPTION.match(before[0].text)
            ),
            None,
        )
        if earlier and _runs_into(earlier, paragraph, body_size, is_next=earlier is joined[-1]):
            earlier.extend(paragraph)
        else:
            joined.append(paragraph)
    return joined


def _runs_into(earlier: Lines, later: Lines, body_size: float, *, is_next: bool) -> bool:
    last, first = earlier[-1], later[0]
    if ends_sentence(last.text) or starts_item(first.text) or first.page - last.page > 2:
        return False
    if last.bold != first.bold or _CAPTION.match(first.text) or _names_section(last.text):
        return False
    is_beside = last.page == first.page and abs(first.baseline - last.baseline) < last.size
    is_prose = last.right - last.left > 12 * last.size
    if first.text[0].islower():
        return (is_prose or len(earlier) > 1) and not is_beside and (is_next or is_prose)
    # A capital, a digit or Chinese could start anything, so the line before must be full.
    has_turned = first.page > last.page or first.baseline < last.baseline
    is_full = last.right >= max(line.right for line in earlier[-10:]) - 5 * last.size
    return (
        has_turned
        and is_prose
        and is_full
        and last.size <= 1.12 * body_size
        and not last.text.endswith((":", "："))
        and not re.search(r"[./]\w+/?\Z| \| ", last.text)  # An address or a table's row.
        and not _names_section(first.text)
        and (len(earlier) > 1 or not starts_item(last.text))
        and any(
            ends_sentence(line.text) or ". " in line.text or "。" in line.text for line in later
        )
    )


def _is_heading(paragraph: Lines, text: str, body_size: float) -> bool:
    if not could_be_heading(text) or len(paragraph) > 4 or BULLET.match(text):
        return False
    if not any(map(str.isalpha, text)):
        return False
    if _names_section(text) or paragraph[0].size > 1.12 * body_size:
        return True
    is_marked = all(line.bold for line in paragraph) or bool(_RULE.search(paragraph[0].text))
    return is_marked and len(paragraph) < 3 and not text[0].islower()


def _text(lines: Lines, words: Counter[str]) -> str:
    return unwrapped([line.text for line in lines], words)


def _by_page(paragraph: Lines, words: Counter[str]) -> Iterator[Passage]:
    """One passage for each page. A sentence belongs to the page that it starts on."""
    text = _text(paragraph, words)
    pages = [list(lines) for _, lines in groupby(paragraph, key=lambda line: line.page)]
    starts = [start for start, _ in sentence_spans(text)] if len(pages) > 1 else []
    starts.append(len(text))
    start = turn = 0
    for lines in pages[:-1]:
        turn += len(_text(lines, words))
        cut = starts[bisect_left(starts, min(turn, len(text)))]
        yield Passage(text[start:cut], page=lines[0].page)
        start, turn = cut, turn + 1
    yield Passage(text[start:], page=pages[-1][0].page)
