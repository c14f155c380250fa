"""PubMed's records, as XML."""

from collections.abc import Iterator

from lxml.etree import _Element

from askwell.readers.assembly import Details, assemble
from askwell.readers.documents import Document
from askwell.readers.markup import text_of
from askwell.readers.medline import pubmed_address
from askwell.readers.paper_parts import Part, part_named
from askwell.readers.passages import Passage
from askwell.readers.source import Source, Unreadable
from askwell.readers.standing import RETRACTION_NOTICE

# By MeSH id, since the labels have changed over the years.
_TYPES = {"D016441": "Retracted Publication", "D016440": RETRACTION_NOTICE}
_IS_FINDING = {
    "BACKGROUND": False,
    "OBJECTIVE": False,
    "METHODS": False,
    "RESULTS": True,
    "CONCLUSIONS": True,
}


def read_record(source: Source, record: _Element) -> Document:
    """A record with no abstract is a document with no blocks."""

    # Exact paths, since comments and references hold other papers' ids and titles.
    def text(*paths: str) -> str:
        return next(filter(None, (text_of(record.find(path)) for path in paths)), "")

    article, book = "MedlineCitation/Article", "BookDocument"
    pmid = text("MedlineCitation/PMID", f"{book}/PMID")
    if not pmid:
        raise Unreadable("It has no PMID. Export it from PubMed again.")
    types = [
        *record.iterfind(f"{article}/PublicationTypeList/PublicationType"),
        *record.iterfind(f"{book}/PublicationType"),
    ]
    links = record.iterfind("MedlineCitation/CommentsCorrectionsList/CommentsCorrections")
    dates = (
        f"{article}/Journal/JournalIssue/PubDate",
        f"{article}/ArticleDate",
        f"{book}/Book/PubDate",
    )
    details = Details(
        title=text(
            f"{article}/ArticleTitle",
            f"{article}/VernacularTitle",
            f"{book}/ArticleTitle",
            f"{book}/Book/BookTitle",
        ),
        url=pubmed_address(pmid),
        date=next(
            (" ".join(map(text_of, date)) for p in dates for date in record.iterfind(p)), None
        ),
        types=[_TYPES.get(kind.get("UI", "")) or text_of(kind) for kind in types],
        paper=True,
        retracted=any(link.get("RefType") == "RetractionIn" for link in links),
    )
    parts = [
        *record.iterfind(f"{article}/Abstract/AbstractText"),
        *record.iterfind(f"{book}/Abstract/AbstractText"),
    ]
    return assemble(pmid, source, (p for part in parts for p in _passages(part)), details)


def _passages(part: _Element) -> Iterator[Passage]:
    category = part.get("NlmCategory", "")
    label = part.get("Label") or (category if category in _IS_FINDING else "")
    if label and label != "UNLABELLED":
        # PubMed files "Methods and results" under methods.
        finding = part_named(label) is Part.RESULTS or _IS_FINDING.get(category)
        yield Passage(label, 1, finding=finding)
    yield Passage(text_of(part))
