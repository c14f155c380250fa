"""Searches PubMed through NCBI's E-utilities."""

import json
import os
import threading
import time
from dataclasses import replace

from askwell.errors import AskwellError
from askwell.readers.documents import Document
from askwell.readers.files import read_bytes
from askwell.sources.service import Service

_SERVICE = Service(
    "PubMed",
    "ASKWELL_PUBMED_URL",
    "https://eutils.ncbi.nlm.nih.gov/entrez/eutils",
    "Try again later, or ask without PubMed.",
)
_KEY = "NCBI_API_KEY"
_MOST_PAGES = 3
# NCBI allows 3 requests a second, or 10 with a key.
_SECONDS_APART = 0.4
_SECONDS_APART_WITH_KEY = 0.12


class _Pace:
    """Spaces the requests of all threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next = 0.0

    def wait(self) -> None:
        with self._lock:
            time.sleep(max(0, self._next - time.monotonic()))
            self._next = time.monotonic() + (_SECONDS_APART_WITH_KEY if _key() else _SECONDS_APART)


_pace = _Pace()


def search(query: str, most: int) -> list[Document]:
    """The best matches that have an abstract, best first."""
    papers: dict[str, Document] = {}
    start = 0
    for _ in range(_MOST_PAGES):
        pmids, count = _page(query, start, most)
        papers |= {paper.id: paper for paper in _records(pmids) if paper.blocks}
        start += len(pmids)
        if len(papers) >= most or start >= count or not pmids:
            break
    return list(papers.values())[:most]


def _page(query: str, start: int, size: int) -> tuple[list[str], int]:
    """Some of the matching PMIDs, and how many match."""
    page = {"retstart": str(start), "retmax": str(size)}
    body = _call("esearch", term=query, retmode="json", sort="relevance", **page)
    try:
        result = json.loads(body, strict=False)["esearchresult"]  # Errors hold raw newlines.
        if "ERROR" in result:
            cause = " ".join(_without_key(str(result["ERROR"])).split())[:200]
            raise _SERVICE.failure(f"could not search ({cause})")
        return [str(int(pmid)) for pmid in result["idlist"]], int(result["count"])
    except (ValueError, KeyError, TypeError):
        raise _SERVICE.failure("sent a reply that is not a search result") from None


def _records(pmids: list[str]) -> list[Document]:
    if not pmids:
        return []
    records = {}
    for item in read_bytes("pubmed.xml", _call("efetch", id=",".join(pmids), retmode="xml")):
        if not isinstance(item, Document):
            # A tally over the records that happened to arrive would mislead.
            raise _SERVICE.failure("sent an error or damaged records in place of its abstracts")
        records[item.id] = replace(item, source=None)
    return [records[pmid] for pmid in pmids if pmid in records]


def _call(utility: str, **parameters: str) -> bytes:
    sender = {"tool": "askwell", "api_key": _key(), "email": os.environ.get("NCBI_EMAIL")}
    form = {"db": "pubmed", **parameters, **{name: text for name, text in sender.items() if text}}
    status, body = _SERVICE.request(f"{utility}.fcgi", form, _pace.wait)
    # No body of a refusal is shown, since it repeats the key.
    if status == 400 and b"API key invalid" in body:
        raise AskwellError(f"PubMed refused the key in {_KEY}. Correct it, or unset it.")
    if status != 200:
        raise _SERVICE.failure(f"refused the request (HTTP {status})")
    return body


def _key() -> str:
    return os.environ.get(_KEY, "").strip()


def _without_key(text: str) -> str:
    return text.replace(_key(), _KEY) if _key() else text
