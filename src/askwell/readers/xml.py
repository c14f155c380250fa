"""XML, parsed as a stream that loads nothing from outside, and handed to its format's reader."""

import html
from collections.abc import Iterator
from itertools import chain
from typing import Any

from lxml import etree

from askwell.readers.documents import Document, Problem
from askwell.readers.jats import read_article
from askwell.readers.medlineplus import read_topic
from askwell.readers.pubmed import read_record
from askwell.readers.source import MEGABYTE, Source, Unreadable, damaged, too_large

LARGEST_RECORD = 100 * MEGABYTE

_RECORDS = {
    "PubmedArticleSet": ("PubmedArticle", "PubmedBookArticle"),
    "PubmedBookArticleSet": ("PubmedBookArticle",),
    "pmc-articleset": ("article",),
    "health-topics": ("health-topic",),
}
_RECORD_TAGS = {tag for tags in _RECORDS.values() for tag in tags}
# No entity is expanded, so none can read a file, call a server or swell.
SAFE: dict[str, Any] = {"resolve_entities": False, "load_dtd": False, "no_network": True}


def read_xml(source: Source) -> Iterator[Document | Problem]:
    for record, is_whole_file in _records(source):
        _spell_out_entities(record)
        try:
            if record.tag == "article":
                yield read_article(source, record, is_whole_file=is_whole_file)
            elif record.tag != "health-topic":
                yield read_record(source, record)
            elif topic := read_topic(source, record):
                yield topic
        except Unreadable as error:
            where = "" if is_whole_file else f"Record at line {record.sourceline}: "
            yield Problem(source.name, f"{where}{error}")


def _records(source: Source) -> Iterator[tuple[etree._Element, bool]]:
    parser: Any = etree.XMLPullParser(
        ("start", "end"), remove_comments=True, remove_pis=True, **SAFE
    )
    root = None
    held = 0
    for chunk in chain(source.chunks(), [None]):
        failure = None
        try:
            if chunk is None:
                parser.close()
            else:
                held += len(chunk)
                parser.feed(chunk if held > len(chunk) or root is not None else chunk.lstrip())
        except etree.XMLSyntaxError as error:
            failure = error
        for event, element in parser.read_events():
            if root is None:
                root = element
                _check_root(root)
            elif failure and element.getnext() is None:
                continue  # The parser closes what the damage left open, and half a record misleads.
            elif event == "end" and element is root:
                if _name(root) in _RECORD_TAGS:
                    yield _without_namespace(root), True
            elif event == "end" and element.getparent() is root and _name(root) in _RECORDS:
                if _name(element) in _RECORD_TAGS:
                    yield _without_namespace(element), False
                element.clear()
                del root[: root.index(element)]
                held = 0
        if failure:
            raise damaged("well-formed XML", failure.msg)
        if held > LARGEST_RECORD:
            raise too_large("One of its records", LARGEST_RECORD)


def _name(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2]


def _check_root(root: etree._Element) -> None:
    if _name(root) not in {*_RECORDS, *_RECORD_TAGS}:
        raise Unreadable(
            f"Its XML starts with <{_name(root)[:60]}>, and only PubMed, JATS and MedlinePlus XML "
            "are read. Convert it to HTML, text or JSONL."
        )


def _without_namespace(record: etree._Element) -> etree._Element:
    if record.tag != _name(record):
        for element in record.iter("*"):
            element.tag = _name(element)
    return record


def _spell_out_entities(record: etree._Element) -> None:
    """Publishers write `&ndash;` and leave its meaning to a DTD. HTML has the same names."""
    for entity in list(record.iter(etree.Entity)):
        character = html.unescape(entity.text or "")
        entity.tail = (character if character != entity.text else "") + (entity.tail or "")
    etree.strip_elements(record, etree.Entity, with_tail=False)
