"""From a PDF's lines to its headings and paragraphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from askwell.readers.paper_parts import part_named
from askwell.readers.passages import GUESSED, Passage, could_be_heading
from askwell.readers.pdf_lines import Line
from askwell.readers.references import is_references_heading
from askwell.readers.typography import (
    BULLET,
    ends_sentence,
    is_wide,
    join_lines,
    starts_item,
)
from askwell.text.sentences import sentence_spans

Lines = list[Line]

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p\.|第) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?(?: ?页.{0,8})?\W*",
    re.IGNORECASE,
)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){6}|…{3}")
_RULE = re.compile(r"[-_=]{4,}")
_CAPTION = re.compile(r"(?:Table|Fig(?:ure|\.)?|Box|[表图圖]) ?\d+[.:： ]")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
# Words that keep their hyphen when a line happens to end on it.
_COMPOUND_START = re.compile(r"(?:self|non|well|long|short|high|low|all|half|double|follow|cross)")
_COMPOUND_END = re.compile(
    r"based|related|associated|induced|controlled|specific|dependent|resistant|free|term|blind"
    r"|risk|old|like|up|acting|containing|threatening"
)
# How many captions, notes or cells may stand between the two halves of a sentence.
_MOST_INTERRUPTIONS = 60
_MOST_BOXES = 500  # More than this is a map or a chart, and sorting takes quadratic time.
_CELL_BREAK = " | "


class _Area(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    def is_over(self, other: "_Area") -> bool:
        return self.top < other.top and min(self.right, other.right) > max(self.left, other.left)

    def precedes(self, other: "_Area") -> bool:
        is_level = min(self.bottom, other.bottom) > max(self.top, other.top)
        return self.is_over(other) or (is_level and self.right <= other.left)


def layout_passages(pages: Sequence[Lines]) -> list[Passage]:
    pages = list(_without_running_text(pages))
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
    if not sizes:
        return []
    [(body_size, _)] = sizes.most_common(1)
    words = Counter(_WORD.findall(" ".join(line.text for page in pages for line in page).lower()))
    boxes = (box for page in pages for box in _in_reading_order(_boxes(_with_table_rows(page))))
    paragraphs = _rejoined(
        [paragraph for box in boxes for paragraph in _paragraphs(box)], body_size
    )
    larger = sorted({p[0].size for p in paragraphs if p[0].size > 1.12 * body_size}, reverse=True)
    levels = {size: min(level, GUESSED - 2) for level, size in enumerate(larger, 1)}
    passages: list[Passage] = []
    for paragraph in paragraphs:
        text = _RULE.sub(" ", _text(paragraph, words)).strip()
        if _CONTENTS_ENTRY.search(text):
            continue
        if _is_heading(paragraph, text, body_size):
            passages.append(
                Passage(text, levels.get(paragraph[0].size, GUESSED), paragraph[0].page)
            )
        else:
            passages.extend(_by_page(paragraph, words))
    return passages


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


def _boxes(page: Iterable[Line]) -> list[Lines]:
    """Lines that stand close under one another in one size: a stretch of a column, or a cell."""
    boxes: list[Lines] = []
    for line in page:
        box = next((box for box in reversed(boxes[-12:]) if _follows(box[-1], line)), None)
        if box is None:
            boxes.append([line])
        else:
            box.append(line)
    return boxes


def _in_reading_order(boxes: list[Lines]) -> list[Lines]:
    """The order of drawing, but with no box after one that is under it or to its right."""
    if len(boxes) > _MOST_BOXES:
        return boxes
    ordered: list[tuple[_Area, Lines]] = []
    for box in boxes:
        area = _Area(
            min(line.left for line in box),
            max(line.right for line in box),
            box[0].baseline - box[0].size,
            box[-1].baseline,
        )
        places = range(len(ordered))
        earliest = max((i + 1 for i in places if ordered[i][0].is_over(area)), default=0)
        later = (i for i in places[earliest:] if area.precedes(ordered[i][0]))
        ordered.insert(next(later, len(ordered)), (area, box))
    return [box for _, box in ordered]


def _follows(above: Line, line: Line) -> bool:
    overlaps = min(above.right, line.right) > max(above.left, line.left)
    drop = (line.baseline - above.baseline) / line.size
    return overlaps and _same_size(above, line) and 0.6 < drop < 2.6


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.06 * one.size


def _paragraphs(box: Lines) -> Iterator[Lines]:
    right = sorted(line.right for line in box)[len(box) * 4 // 5]
    leading = min((below.baseline - above.baseline for above, below in pairwise(box)), default=0)
    paragraph = [box[0]]
    for above, line in pairwise(box):
        is_set_off = line.baseline - above.baseline > leading + 0.25 * line.size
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
                if _same_size(before[-1], first) and not _CAPTION.match(before[0].text)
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
    is_full = last.right >= max(line.right for line in earlier) - 5 * last.size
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
    texts = [lines[0].text]
    for line in lines[1:]:
        if _is_hyphenation(texts[-1], line.text, words):
            texts[-1] = texts[-1][:-1] + line.text
        else:
            texts.append(line.text)
    return join_lines(texts)


def _is_hyphenation(before: str, after: str, words: Counter[str]) -> bool:
    """Whether the typesetter added the hyphen. The document's other spellings decide first."""
    start = re.search(r"(\S*?)([A-Z]?[a-z]+)-\Z", before[-60:]) if before[-1] == "-" else None
    end = re.match(r"[a-z]+", after)
    if not start or not end or "/" in start[1] or end[0] in ("and", "or", "to"):
        return False
    head, tail = start[2].lower(), end[0]
    solid, hyphenated = words[head + tail], words[f"{head}-{tail}"]
    if solid != hyphenated:
        return solid > hyphenated
    # Each half was counted once from this very break.
    are_both_words = words[head] > 1 and words[tail] > 1 and min(len(head), len(tail)) > 3
    return not (are_both_words or _COMPOUND_START.fullmatch(head) or _COMPOUND_END.fullmatch(tail))


def _by_page(paragraph: Lines, words: Counter[str]) -> Iterator[Passage]:
    """One passage for each page. A sentence belongs to the page that it starts on."""
    text = _text(paragraph, words)
    page, start = paragraph[0].page, 0
    for place, line in enumerate(paragraph):
        if line.page == page:
            continue
        turn = len(_text(paragraph[:place], words))
        cut = next((begin for begin, _ in sentence_spans(text) if begin >= turn), len(text))
        yield Passage(text[start:cut], page=page)
        page, start = line.page, cut
    yield Passage(text[start:], page=page)
