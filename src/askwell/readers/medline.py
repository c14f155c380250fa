"""PubMed's records, as the tagged text that it calls MEDLINE or PubMed format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from askwell.readers.assembly import Details, assemble
from askwell.readers.documents import Document
from askwell.readers.passages import Passage
from askwell.readers.source import Source
from askwell.readers.typography import join_lines, without_inline_tags

_START = re.compile(r"\s*PMID- *\d")
_FIELD = re.compile(r"(?=.{4}[-–])([A-Z]{2,4})\s*[-–](.*)", re.DOTALL)
_USED = {"PMID", "TI", "BTI", "TT", "AB", "DP", "PT", "RIN"}


def is_medline(start: str) -> bool:
    return _START.match(start) is not None


def pubmed_address(pmid: str) -> str:
    return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"


def read_medline(source: Source, lines: Iterable[str]) -> Iterator[Document]:
    for record in _records(lines):
        fields = {
            tag: [without_inline_tags(join_lines(value)) for value in values]
            for tag, values in record.items()
        }
        [pmid] = fields["PMID"]
        details = Details(
            title=(fields.get("TI") or fields.get("BTI") or fields.get("TT") or [""])[0],
            url=pubmed_address(pmid),
            date=fields.get("DP", [""])[0],
            types=fields.get("PT", ()),
            paper=True,
            retracted="RIN" in fields,
        )
        yield assemble(pmid, source, map(Passage, fields.get("AB", ())), details)


def _records(lines: Iterable[str]) -> Iterator[dict[str, list[list[str]]]]:
    """Each record's values by tag, a value being its lines."""
    record: dict[str, list[list[str]]] = defaultdict(list)
    value: list[str] | None = None
    for line in lines:
        if field := _FIELD.match(line.lstrip("\ufeff")):
            if field[1] == "PMID":
                if "PMID" in record:
                    yield record
                record = defaultdict(list)
            value = [field[2]] if field[1] in _USED else None
            if value:
                record[field[1]].append(value)
        elif value:
            value.append(line)
    if "PMID" in record:
        yield record
