"""Word documents."""

import re
import zipfile
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element

from askwell.readers.assembly import Details, assemble_file
from askwell.readers.documents import Document
from askwell.readers.passages import GUESSED, Passage, could_be_heading, table_row
from askwell.readers.plain import paragraphs, with_guessed_headings
from askwell.readers.source import MEGABYTE, Source, damaged, too_large
from askwell.readers.typography import SYMBOL_FONT, raised
from askwell.readers.xml import SAFE

LARGEST_PART = 100 * MEGABYTE

_KIND = "a Word document"
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved-away revisions, and the second copy that Word keeps of each text box.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback")
_NOT_PROSE = re.compile(r"toc ?\d|toc heading|.*bibliography|table of figures|source code")
_PROGRAM_TITLE = re.compile(r"word document|untitled|document\d*", re.IGNORECASE)


def read_docx(source: Source) -> Document:
    with source.archive(_KIND) as archive:
        body = _part(archive, r"word/document\d?\.xml")
        styles = _part(archive, r"word/styles\.xml")
        properties = _part(archive, r"docProps/core\.xml")
    if body is None:
        raise damaged(_KIND, "it has no word/document.xml")
    etree.strip_elements(body, *_UNSEEN)
    # Style ids are translated with Word's menus; style names are not.
    names = {
        _attribute(style, "styleId"): _setting(style, "{*}name").lower()
        for style in (() if styles is None else styles.iterfind("{*}style"))
    }
    passages = list(_passages(body, names))
    if not any(1 < passage.level < GUESSED for passage in passages):
        passages = with_guessed_headings(passages)
    title = next((passage.text for passage in passages if passage.level == 1), "")
    if not title and properties is not None and not (passages and passages[0].level):
        stored = properties.findtext("{*}title") or ""
        title = "" if _PROGRAM_TITLE.fullmatch(stored) else stored
    return assemble_file(source, passages, Details(title=title))


def _part(archive: zipfile.ZipFile, pattern: str) -> _Element | None:
    member = next((m for m in archive.infolist() if re.fullmatch(pattern, m.filename)), None)
    if member is None:
        return None
    if member.file_size > LARGEST_PART:
        raise too_large("Unpacked, its text", LARGEST_PART)
    try:
        with archive.open(member) as part:
            return etree.fromstring(part.read(member.file_size), etree.XMLParser(**SAFE))
    except etree.XMLSyntaxError as error:
        raise damaged(_KIND, error.msg) from error


def _attribute(element: _Element, name: str) -> str:
    """By its local name, since Word has two namespaces for the same elements."""
    return element.get(element.tag.rpartition("}")[0] + "}" + name, "")


def _setting(element: _Element, path: str) -> str:
    """The value of a setting, `on` for one that is only present, or nothing."""
    found = element.find(path)
    value = "" if found is None else _attribute(found, "val") or "on"
    return "" if value in ("false", "off") or (value == "0" and "Lvl" not in path) else value


def _passages(parent: _Element, styles: dict[str, str]) -> Iterator[Passage]:
    for child in parent.iterchildren("*"):
        if child.tag.endswith("}p"):
            yield from _paragraph(child, styles)
        if child.tag.endswith("}tr"):
            yield from table_row([list(_passages(cell, styles)) for cell in child])
        else:
            # Tables, content controls and text boxes hold paragraphs of their own.
            yield from _passages(child, styles)


def _paragraph(paragraph: _Element, styles: dict[str, str]) -> Iterator[Passage]:
    style_id = _setting(paragraph, "{*}pPr/{*}pStyle")
    style = styles.get(style_id) or style_id.lower()
    if _NOT_PROSE.fullmatch(style):
        return
    runs = [
        (run, _run_text(run))
        for run in paragraph.iter("{*}r")
        if next(run.iterancestors("{*}p")) is paragraph and not _setting(run, "{*}rPr/{*}vanish")
    ]
    text = "".join(text for _, text in runs)
    if not text.strip():
        return
    outline = _setting(paragraph, "{*}pPr/{*}outlineLvl")
    is_item = style.startswith("list") or paragraph.find("{*}pPr/{*}numPr") is not None
    if style == "title":
        yield Passage(text, 1)
    elif heading := re.fullmatch(r"heading ?(\d)", style):
        yield Passage(text, int(heading[1]) + 1)
    elif re.fullmatch("[0-8]", outline) and could_be_heading(text):
        yield Passage(text, int(outline) + 2)
    elif is_item:
        yield Passage(f"• {text}")
    elif could_be_heading(text) and all(
        _setting(run, "{*}rPr/{*}b") for run, text in runs if text.strip()
    ):
        yield Passage(text, GUESSED)
    else:
        yield from map(Passage, paragraphs(text.split("\n")))


def _run_text(run: _Element) -> str:
    text = "".join(map(_characters, run.iterchildren("*")))
    return raised(text) if _setting(run, "{*}rPr/{*}vertAlign") == "superscript" else text


def _characters(element: _Element) -> str:
    name = element.tag.rpartition("}")[2]
    if name == "sym" and _attribute(element, "font") == "Symbol":
        return SYMBOL_FONT.get(0xF000 | int(_attribute(element, "char"), 16), "")
    return (element.text or "") if name == "t" else _CHARACTERS.get(name, "")
