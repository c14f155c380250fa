"""Journal articles in JATS, as PubMed Central serves them."""

from collections.abc import Iterator

from lxml.etree import _Element

from askwell.readers.assembly import Details, assemble, assemble_file
from askwell.readers.documents import Document
from askwell.readers.markup import JATS, passages_of, text_of
from askwell.readers.medline import pubmed_address
from askwell.readers.paper_parts import part_named
from askwell.readers.passages import Passage
from askwell.readers.source import Source, Unreadable

_META = "front/article-meta"


def read_article(source: Source, article: _Element, *, is_whole_file: bool) -> Document:
    ids = {
        element.get("pub-id-type"): text_of(element)
        for element in article.iterfind(f"{_META}/article-id")
    }
    doi, pmid = ids.get("doi"), ids.get("pmid")
    related = article.iterfind(f"{_META}/related-article")
    marks = article.iterfind(f"{_META}/custom-meta-group/custom-meta")
    subjects = article.iterfind(f"{_META}/article-categories//subject")
    details = Details(
        title=text_of(article.find(f"{_META}/title-group/article-title")),
        url=f"https://doi.org/{doi}" if doi else pmid and pubmed_address(pmid),
        date=_date(article),
        types=[article.get("article-type", ""), *map(text_of, subjects)],
        paper=True,
        retracted=any(link.get("related-article-type") == "retraction-forward" for link in related)
        or any(
            text_of(mark.find("meta-name")).endswith("is-retracted")
            and text_of(mark.find("meta-value")) == "yes"
            for mark in marks
        ),
    )
    if is_whole_file:
        return assemble_file(source, _passages(article), details)
    if not (name := pmid or doi or next(iter(ids.values()), None)):
        raise Unreadable("It has no article-id. Save it as a file of its own.")
    return assemble(name, source, _passages(article), details)


def _date(article: _Element) -> str | None:
    dates = [
        " ".join(text_of(date.find(part)) for part in ("year", "month", "day")).strip()
        for date in article.iterfind(f"{_META}/pub-date")
        if "release" not in date.get("pub-type", "")
    ]
    return max(dates, key=lambda date: len(date.split()), default=None)


def _passages(article: _Element) -> Iterator[Passage]:
    for abstract in article.iterfind(f"{_META}/abstract"):
        yield Passage("Abstract", 1)
        yield from passages_of(abstract, JATS)
    body = article.find("body")
    passages = [] if body is None else passages_of(body, JATS)
    if passages and not passages[0].level:
        # Many journals print no heading over the introduction.
        has_parts = any(part_named(passage.text) for passage in passages if passage.level)
        yield Passage("Introduction" if has_parts else "Main text", 1)
    yield from passages
