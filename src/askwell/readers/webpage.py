"""Saved web pages: the main text, and what the page says about itself."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from lxml import etree

from askwell.readers.assembly import Details, assemble_file
from askwell.readers.documents import Document
from askwell.readers.markup import (
    HTML,
    html_tree,
    is_citation_link,
    passages_of,
    superscript,
    text_of,
)
from askwell.readers.passages import Passage
from askwell.readers.source import Source, Unreadable
from askwell.readers.standing import is_retracted, iso_date, web_address
from askwell.readers.typography import CITATION, tidy

with warnings.catch_warnings():
    # Its downloader, which is never used here, warns of a missing proxy library.
    warnings.simplefilter("ignore")
    import trafilatura

_NOT_PROSE = (
    "//body//*[self::script or self::style or self::nav or self::template or self::pre[code]"
    " or @role='navigation' or @role='doc-bibliography' or @role='doc-endnotes' or @role='dialog']"
)
_REFERENCE_LIST = re.compile(r"(?:^|\s)(?:references|ref-?list|bibliography|footnotes)(?:\s|$)")
_DATE_NAMES = (
    *("citation_publication_date", "citation_date", "article:published_time", "dc.date"),
    *("dc.date.issued", "dcterms.issued", "dcterms.date", "date", "pubdate", "publishdate"),
)
_SETTLED = "askwell-settled"
_TITLE_SEPARATOR = re.compile(r" [|·•–—-] |[|_｜]")


def read_webpage(source: Source, text: str) -> Document:
    page: Any = html_tree(text)
    if page is None:
        raise Unreadable("It is empty. Save the page again.")
    details = _details(page)
    _prepare(page)
    passages = _main_text(page)
    if not any(not passage.level for passage in passages):
        raise Unreadable(
            "No main text was found; a script may draw the page. Print it to PDF from the browser."
        )
    return assemble_file(source, passages, details)


def _details(page: Any) -> Details:
    meta: dict[str, list[str]] = {}
    for tag in page.iter("meta"):
        name = (tag.get("name") or tag.get("property") or "").lower()
        meta.setdefault(name, []).append(tag.get("content") or "")

    def stated(*names: str) -> list[str]:
        return [value for name in names for value in meta.get(name, ()) if value.strip()]

    headings = [tidy(text_of(heading, HTML)) for heading in page.iter("h1")]
    tab = tidy(page.findtext(".//title") or "")
    # The tab's text adds the site's name, and a page's first h1 may name only its section.
    agreed = sorted((heading for heading in headings if heading in tab), key=len, reverse=True)
    lead = max(_TITLE_SEPARATOR.split(tab), key=len)
    titles = [*stated("citation_title", "og:title"), *agreed[:1], lead, *headings]
    canonical = page.xpath("//link[@rel='canonical']/@href")
    # Only dates that the page declares: a guess from its text is often another article's.
    linked_data = " ".join(page.xpath("//script[@type='application/ld+json']/text()"))
    dates = [
        *stated(*_DATE_NAMES),
        *re.findall(r'"datePublished"\s*:\s*"([^"]+)', linked_data),
        *page.xpath("//*[@itemprop='datePublished']/@*[name()='content' or name()='datetime']"),
        *page.xpath("//article//time/@datetime"),
    ]
    banners = page.xpath("//*[contains(@class, 'retract') or contains(@role, 'alert')]")
    return Details(
        title=next(filter(None, titles), ""),
        url=next(filter(None, map(web_address, [*map(str, canonical), *stated("og:url")])), None),
        date=next(filter(None, map(iso_date, dates)), None),
        types=stated("citation_article_type", "dc.type", "prism.section"),
        paper=bool(stated("citation_journal_title", "citation_pmid")),
        # The main text leaves out banners, and a site may update only one of its titles.
        retracted=any(is_retracted(title, (), ()) for title in (tab, *headings[:3], *titles[:2]))
        or is_retracted("", (), (p.text for b in banners[:20] for p in passages_of(b, HTML))),
    )


def _prepare(page: Any) -> None:
    """Settle what trafilatura would flatten, and drop what it would take for prose."""
    lists = [
        element
        for element in page.xpath("//body//*[@class or @id]")
        if _REFERENCE_LIST.search(f"{element.get('class', '')} {element.get('id', '')}".lower())
        and element.tag in ("ol", "ul", "div", "section")
    ]
    for element in (*page.xpath(_NOT_PROSE), *lists):
        element.drop_tree()
    marks = [(element, superscript(element)) for element in page.iter("sup")]
    marks += [(element, CITATION) for element in page.iter("a") if is_citation_link(element)]
    for element, mark in marks:
        element.clear(keep_tail=True)
        element.text = "".join(filter(str.isprintable, mark))
        element.tag = _SETTLED
    etree.strip_tags(page, _SETTLED)


def _main_text(page: Any) -> list[Passage]:
    everything = passages_of(next(page.iter("body"), page), HTML)
    found: Any = trafilatura.bare_extraction(page, include_comments=False, favor_precision=True)
    return [] if found is None else list(_with_headings(passages_of(found.body, HTML), everything))


def _with_headings(kept: list[Passage], everything: list[Passage]) -> Iterator[Passage]:
    """trafilatura loses some headings, and they say which paragraphs are methods or references."""
    above: dict[str, list[Passage]] = {}
    headings: list[Passage] = []
    for passage in everything:
        if passage.level:
            headings.append(passage)
        else:
            above.setdefault(passage.text, headings)
            headings = []
    levels = {passage.text: passage.level for passage in everything if passage.level}
    headings = []
    for passage in kept:
        if passage.text in levels and passage.text not in above:
            headings.append(passage._replace(level=levels[passage.text]))
        else:
            yield from above.get(passage.text) or headings
            yield passage
            headings = []
