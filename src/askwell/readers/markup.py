"""Passages from a tree of elements. HTML, JATS and the rest differ only in their tags."""

from collections.abc import Iterator
from dataclasses import dataclass

import lxml.html
from lxml.etree import ParserError, _Element

from askwell.readers.passages import Passage, table_row
from askwell.readers.plain import paragraphs
from askwell.readers.typography import CITATION, NUMBER_LIST, raised

_BREAK = "\u2028"


@dataclass(frozen=True, slots=True)
class Tags:
    blocks: frozenset[str]
    dropped: frozenset[str]
    headings: frozenset[str]


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


# With the names that trafilatura gives to the elements it keeps.
HTML = Tags(
    blocks=_set(
        "p div section article main header aside blockquote ul ol li dl dt dd table caption "
        "figure figcaption details summary hr pre list item quote"
    ),
    dropped=_set("script style template nav footer form svg button title s del"),
    headings=_set("h1 h2 h3 h4 h5 h6 head"),
)
JATS = Tags(
    blocks=_set("p sec abstract list list-item def-item disp-quote boxed-text statement"),
    dropped=_set(
        "ref-list ack fn fn-group table-wrap table-wrap-group fig fig-group disp-formula label "
        "supplementary-material graphic media tex-math annotation object-id code preformat "
        "kwd-group glossary element-citation mixed-citation"
    ),
    headings=_set("title"),
)


def html_tree(text: str) -> _Element | None:
    """None where there is nothing to parse."""
    # As bytes, since lxml refuses text that opens by declaring an encoding.
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    try:
        root: _Element = lxml.html.document_fromstring(text.encode(errors="replace"), parser)
    except ParserError:
        return None
    return root


def html_passages(fragment: str) -> list[Passage]:
    root = html_tree(f"<body>{fragment}")
    return [] if root is None else passages_of(root, HTML)


def passages_of(element: _Element, tags: Tags) -> list[Passage]:
    passages: list[Passage] = []
    run: list[str] = []
    for piece in (*_pieces(element, tags), None):
        if isinstance(piece, str):
            run.append(piece)
            continue
        lines = [" ".join(line.split()) for line in "".join(run).split(_BREAK)]
        passages.extend(map(Passage, paragraphs(lines)))
        run = []
        if piece:
            passages.append(piece)
    return passages


def text_of(element: _Element | None, tags: Tags = JATS) -> str:
    """All of an element's text on one line."""
    if element is None:
        return ""
    return " ".join(passage.text for passage in passages_of(element, tags))


def superscript(element: _Element) -> str:
    """The marked text for a `sup`. A number that links somewhere is a citation."""
    text = "".join(map(str, element.itertext()))
    parent = element.getparent()
    links = [*element.iter("a", "xref"), *([parent] if parent is not None else [])]
    is_linked = any(link.tag in ("a", "xref") for link in links)
    if text.strip().startswith("[") or (is_linked and NUMBER_LIST.fullmatch(text.strip())):
        return CITATION
    return raised(text)


def is_citation_link(element: _Element) -> bool:
    leads_to_note = element.get("ref-type") in ("bibr", "fn") or "#" in element.get("href", "")
    return leads_to_note and bool(
        NUMBER_LIST.fullmatch("".join(map(str, element.itertext())).strip())
    )


def _pieces(element: _Element, tags: Tags) -> Iterator[str | Passage | None]:
    """Running text, finished passages, and None where a paragraph ends."""
    yield element.text or ""
    for child in element:
        tag = child.tag.rpartition("}")[2] if isinstance(child.tag, str) else None
        if tag is None or tag in tags.dropped:
            pass
        elif tag in tags.headings:
            yield Passage(text_of(child, tags), _heading_level(child))
        elif tag in ("tr", "row"):
            yield None
            yield from table_row([passages_of(cell, tags) for cell in child])
        elif tag in ("br", "lb", "break"):
            yield _BREAK
        elif tag == "sup":
            yield superscript(child)
        elif tag == "msup" and len(child) == 2:
            yield text_of(child[0], tags) + raised(text_of(child[1], tags))
        elif tag == "math":
            yield "".join(text_of(child, tags).split())
        elif tag in ("a", "xref") and is_citation_link(child):
            yield CITATION
        elif tag in tags.blocks:
            yield None
            yield from _pieces(child, tags)
            yield None
        else:
            yield from _pieces(child, tags)
        yield child.tail or ""


def _heading_level(heading: _Element) -> int:
    digit = str(heading.get("rend") or heading.tag)[-1]
    if digit in "123456":
        return int(digit)
    return max(1, sum(1 for _ in heading.iterancestors("sec", "abstract", "boxed-text", "list")))
