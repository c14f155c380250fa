"""PDF files that have a text layer."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from askwell.readers.assembly import Details, assemble_file
from askwell.readers.documents import Document, Problem
from askwell.readers.passages import Passage
from askwell.readers.pdf_layout import layout_passages
from askwell.readers.pdf_lines import Line, read_lines
from askwell.readers.source import MEGABYTE, Source, Unreadable, damaged
from askwell.readers.standing import is_retracted

LARGEST_PDF = 500 * MEGABYTE
MOST_PAGES = 5_000

# pdfium is not thread-safe, even across documents.
_LOCK = threading.Lock()
_OCR = "Run it through OCR, with OCRmyPDF for one."
_FEWEST_CHARACTERS = 80  # A scan may carry a stamp or a page number as text.
_PROGRAM_TITLE = re.compile(r"untitled|^Microsoft |\.\w{3,4}$|^[!-~]*$|^doi:", re.IGNORECASE)


def read_pdf(source: Source) -> Iterator[Document | Problem]:
    data = b"".join(source.bounded_chunks(LARGEST_PDF))
    pages: list[list[Line]] = []
    stamps: list[str] = []
    scanned: list[int] = []
    with _LOCK, closing(_opened(data)) as pdf:
        if len(pdf) > MOST_PAGES:
            raise Unreadable(
                f"It has {len(pdf):,} pages, and the limit is {MOST_PAGES:,}. Split it."
            )
        stored_title = pdf.get_metadata_value("Title").strip()
        for number in range(1, len(pdf) + 1):
            with closing(pdf[number - 1]) as page:
                lines, stamp = read_lines(page, number)
                if _is_scan(page, lines):
                    scanned.append(number)
            pages.append(lines)
            stamps.append(stamp)
    pages_with_text = {number for number, lines in enumerate(pages, 1) if lines}
    if scanned and pages_with_text <= set(scanned):
        raise Unreadable(f"It is scanned: its pages are pictures with no text. {_OCR}")
    text = "".join(line.text for lines in pages for line in lines)
    if not text:
        raise Unreadable(f"It has no text, so it is blank or scanned. {_OCR}")
    if len(re.findall("[\x00-\x1f\ufffd\ue000-\uf8ff]", text)) > len(text) / 4:
        raise Unreadable(f"Its fonts do not say which letters they draw. {_OCR}")
    passages = layout_passages(pages)
    # A stamp on every page is dropped as a running header, so it is looked for before that.
    marks = [*stamps[:3], *(line.text for line in pages[0][:5] + pages[0][-5:])]
    details = Details(
        title=_printed_title(passages) if _PROGRAM_TITLE.search(stored_title) else stored_title,
        retracted=is_retracted(_printed_title(passages), (), marks),
    )
    yield assemble_file(source, passages, details)
    # A few pictures, such as the covers, are usual.
    if len(scanned) > len(pages) / 4:
        yield Problem(
            source.name,
            f"{len(scanned)} of its {len(pages)} pages, from page {scanned[0]}, are scanned and "
            f"were left out. {_OCR}",
        )


def _opened(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise Unreadable("It is encrypted. Save a copy with no password.") from error
        raise damaged("a PDF", "its structure cannot be read") from error


def _is_scan(page: Any, lines: list[Line]) -> bool:
    if sum(len(line.text) for line in lines) >= _FEWEST_CHARACTERS:
        return False
    width, height = page.get_size()
    pictures = (found.get_bounds() for found in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    return bool(area > width * height / 2)


def _printed_title(passages: list[Passage]) -> str:
    """The largest heading of the first page that has text."""
    headings = (p for p in passages if p.level and p.page == passages[0].page)
    return min(headings, key=lambda heading: heading.level, default=Passage("")).text
