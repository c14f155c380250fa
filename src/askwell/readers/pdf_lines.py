"""The printed lines of a PDF page, with their places and sizes."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from askwell.readers.typography import BULLET, LOWER, RAISE, SYMBOL_FONT, is_wide, starts_item

# Distances are in ems. A gap this wide parts two columns or cells, where no word space would.
_COLUMN_GAP = 1.4
_SOFT_HYPHENS = "\x02\xad\ufffe"
_BOLD_NAME = re.compile(rb"bold|black|heavy|demi|medi(?:um|$)|-bd|\.b$|cmbx")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float  # Measured down from the top of the page.
    size: float
    bold: bool
    fonts: frozenset[bytes]
    in_margin: bool  # Near enough to the top or bottom to be a running header or footer.

    def is_sized_like(self, other: "Line") -> bool:
        return abs(self.size - other.size) <= 0.06 * self.size


Lines = list[Line]


class _Glyph(NamedTuple):
    character: str
    after_space: bool
    left: float
    right: float
    baseline: float
    size: float
    font: bytes
    turn: int  # The direction of writing, in degrees.


def read_lines(page: Any, number: int) -> tuple[list[Line], str]:
    """The lines in the order they were drawn, and apart from them any stamp or sidebar text."""
    text_page = page.get_textpage()
    try:
        glyphs = list(_glyphs(text_page.raw))
    finally:
        text_page.close()
    if not glyphs:
        return [], ""
    [(turn, _)] = Counter(glyph.turn for glyph in glyphs).most_common(1)
    left, bottom, right, top = page.get_bbox()
    edges = sorted(_upright(x, y, turn)[1] for x, y in ((left, bottom), (right, top)))
    runs = _runs([glyph for glyph in glyphs if glyph.turn == turn])
    stamp = "".join(" " * g.after_space + g.character for g in glyphs if g.turn != turn)
    return [_line(run, number, edges[0], edges[1]) for run in runs], stamp.strip()


def _upright(x: float, y: float, turn: int) -> tuple[float, float]:
    """Along the writing, and down across it."""
    cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return x * cosine + y * sine, x * sine - y * cosine


def _glyphs(text_page: Any) -> Iterator[_Glyph]:
    box, matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    after_space = False
    styled = None
    for index in range(pdfium.FPDFText_CountChars(text_page)):
        code = pdfium.FPDFText_GetUnicode(text_page, index)
        character = chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if character.isspace():
            # pdfium invents a line break around raised text, so only the layout can tell those.
            after_space = after_space or character not in "\r\n"
            continue
        drawn_by = ctypes.cast(pdfium.FPDFText_GetTextObject(text_page, index), ctypes.c_void_p)
        if styled is None or drawn_by.value != styled[0]:
            pdfium.FPDFText_GetMatrix(text_page, index, matrix)
            size = pdfium.FPDFText_GetFontSize(text_page, index) * math.hypot(matrix.c, matrix.d)
            turn = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 5) * 5 % 360
            styled = (drawn_by.value, max(abs(size), 1.0), turn)
            font = _font_name(text_page, index)
        _, size, turn = styled
        if b"symbol" in font:
            character = character.translate(SYMBOL_FONT)
        pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
        pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
        left, right, baseline = box.left, box.right, -y.value
        if turn:
            corners = ((box.left, box.bottom), (box.right, box.top))
            left, right = sorted(_upright(*corner, turn)[0] for corner in corners)
            baseline = _upright(x.value, y.value, turn)[1]
        character = "-" if character in _SOFT_HYPHENS else character
        yield _Glyph(character, after_space, left, right, baseline, size, font, turn)
        after_space = False


def _font_name(text_page: Any, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), ctypes.c_int())
    return name.value.lower()


def _runs(glyphs: list[_Glyph]) -> Iterator[list[_Glyph]]:
    run = [glyphs[0]]
    anchor = glyphs[0]
    for glyph in glyphs[1:]:
        em = max(anchor.size, glyph.size)
        gap = (glyph.left - run[-1].right) / em
        is_level = abs(glyph.baseline - anchor.baseline) < 0.6 * em
        if is_level and gap > -1.5 and (gap < _COLUMN_GAP or (gap < 4 and _is_marker(run))):
            run.append(glyph)
            anchor = glyph if glyph.size >= 0.9 * anchor.size else anchor
        else:
            yield run
            run, anchor = [glyph], glyph
    yield run


def _is_marker(run: list[_Glyph]) -> bool:
    """A bullet or a section's number, which a tab sets off from its text."""
    text = "".join(glyph.character for glyph in run[:7])
    return len(run) < 7 and (starts_item(text + " ") or text.replace(".", "").isdigit())


def _line(run: list[_Glyph], page: int, top: float, bottom: float) -> Line:
    words = [glyph for glyph in run if glyph.character.isalpha()] or run
    usual = sorted(words, key=lambda glyph: glyph.size)[len(words) * 2 // 3]
    pieces = []
    was_raised = False
    for before, glyph in zip([None, *run], run, strict=False):
        lift = (usual.baseline - glyph.baseline) / usual.size
        is_raised = lift > 0.15 and glyph.size < 0.9 * usual.size
        is_raised = is_raised and not BULLET.match(glyph.character)
        pieces.append(LOWER * (was_raised and not is_raised))
        pieces.append(" " * _is_spaced(before, glyph, usual.size))
        pieces.append(RAISE * (is_raised and not was_raised) + glyph.character)
        was_raised = is_raised
    text = "".join(pieces) + LOWER * was_raised
    # pdfium gives a character beyond the basic plane as two halves on some systems.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    fonts = frozenset(glyph.font for glyph in words)
    from_edge = min(usual.baseline - top, bottom - usual.baseline)
    return Line(
        text=text,
        page=page,
        left=run[0].left,
        right=run[-1].right,
        baseline=usual.baseline - top,
        size=round(usual.size, 1),
        bold=all(map(_BOLD_NAME.search, fonts)),
        fonts=fonts,
        in_margin=from_edge < 0.12 * (bottom - top),
    )


def _is_spaced(before: _Glyph | None, glyph: _Glyph, em: float) -> bool:
    if before is None:
        return False
    gap = (glyph.left - before.right) / em
    if is_wide(before.character) and is_wide(glyph.character):
        return gap > 0.45  # Justified Chinese is spread out, but has no word spaces.
    return glyph.after_space or gap > 0.2
