"""MedlinePlus's health topics."""

from lxml.etree import _Element

from askwell.readers.assembly import Details, assemble
from askwell.readers.documents import Document
from askwell.readers.markup import HTML, html_passages, passages_of
from askwell.readers.source import Source, Unreadable

CREDIT = "Courtesy of MedlinePlus from the National Library of Medicine"


def read_topic(source: Source, topic: _Element) -> Document | None:
    """None for a topic that is not in English or has no summary."""
    summary = topic.find("full-summary")
    if topic.get("language", "English") != "English" or summary is None:
        return None
    if not (number := topic.get("id")):
        raise Unreadable("It has no id. Download the file from MedlinePlus again.")
    # The summary is escaped HTML, but NLM does not promise that.
    passages = passages_of(summary, HTML) if len(summary) else html_passages(summary.text or "")
    # No date: `date-created` is the first publication, often decades before the present text.
    details = Details(title=topic.get("title", ""), url=topic.get("url"), credit=CREDIT)
    document = assemble(f"medlineplus:{number}", source, passages, details)
    return document if document.blocks else None
