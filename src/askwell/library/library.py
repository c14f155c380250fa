"""A collection of documents in one SQLite file."""

import os
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from numbers import Integral
from pathlib import Path
from sqlite3 import Connection
from typing import Self

import numpy as np
import platformdirs

from askwell.errors import AskwellError
from askwell.library import origins, records
from askwell.library.adding import Addition
from askwell.library.database import Database
from askwell.library.encoder import shipped_encoder
from askwell.library.ranking import Ranker
from askwell.library.results import AddReport, DocumentInfo, Hit, Passage, SearchResult
from askwell.library.vectors import are_outdated, renew_vectors
from askwell.readers.documents import Document
from askwell.readers.files import AnyPath
from askwell.readers.given import Given
from askwell.text.language import language_of
from askwell.text.limits import check_text

MOST_HITS = 1_000

_LANGUAGE_NAMES = {"en": "English", "zh": "Chinese", "other": "other languages"}
_OUTDATED = (
    "Another version of Askwell made this library's vectors, so search is slower and finds less. "
    "Any `askwell library add` renews them."
)


def default_path() -> Path:
    chosen = os.environ.get("ASKWELL_LIBRARY")
    return Path(chosen or platformdirs.user_data_path("askwell", False) / "library.db")


class Library:
    """Documents, searched by words and meaning. Safe to share between threads and processes.

    With no path it is the user's own library. The file is created by the first `add`.
    """

    def __init__(self, path: AnyPath | None = None) -> None:
        chosen = default_path() if path is None else path
        self._open(Database(Path(os.path.expanduser(chosen))))  # noqa: PTH111 - Path can raise.

    @classmethod
    def in_memory(cls, documents: Iterable[Document]) -> Self:
        """For a few searches: only the passages that a search turns up are ever encoded."""
        library = cls.__new__(cls)
        library._open(Database(None))
        Addition(library._database, None).run(documents)
        return library

    def _open(self, database: Database) -> None:
        self.path = database.path
        self._database = database
        self._rankers: dict[str, tuple[str, Ranker]] = {}
        self._lock = threading.Lock()

    def add(
        self, given: Given, *, prune: bool = False, progress: Callable[[int], None] | None = None
    ) -> AddReport:
        """Add files, folders or `Document`s. `progress` gets the count of documents so far.

        The string "medlineplus" downloads its health topics. A `Path` is always a path.
        Documents that these files and folders once gave, and no longer do, are reported as
        `missing`. `prune` removes them.
        """
        len(self)  # A file that is no library is refused before anything is read or downloaded.
        named, items = origins.read(given)
        addition = Addition(self._database, shipped_encoder())
        addition.run(items, progress)
        with self._database.reading() as connection:
            missing = origins.missing(connection, named, addition)
        if prune:
            self._delete(missing)
        renew_vectors(self._database, shipped_encoder())
        outcomes = addition.outcomes
        return AddReport(
            outcomes["added"],
            outcomes["replaced"],
            outcomes["unchanged"] + outcomes["moved"],
            missing,
            (*addition.problems, *addition.placer.clashes),
            tuple(addition.credits),
        )

    def remove(self, names: AnyPath | Iterable[AnyPath]) -> int:
        """Remove documents by id, or by the file or folder they came from. Returns how many."""
        identifiers: set[str] = set()
        with self._database.reading() as connection:
            for name in [names] if isinstance(names, str | os.PathLike) else names:
                identifier = records.storable_text(os.fspath(name))
                if records.stored_document(connection, identifier):
                    identifiers.add(identifier)
                elif name and (found := origins.documents_from(connection, name)):
                    identifiers.update(document.id for document in found)
                else:
                    raise AskwellError(
                        f"No document in '{self.path}' has the id or the file '{identifier}', so "
                        "nothing was removed. `askwell library list` shows them all."
                    )
        return self._delete(identifiers)

    def _delete(self, identifiers: Collection[str]) -> int:
        if not identifiers:
            return 0
        with self._database.writing() as connection:
            return sum(records.delete(connection, identifier) for identifier in identifiers)

    def documents(self) -> Iterator[DocumentInfo]:
        with self._database.reading() as connection:
            yield from records.all_documents(connection)

    def __len__(self) -> int:
        with self._database.reading() as connection:
            return int(connection.execute("SELECT count(*) FROM documents").fetchone()[0])

    def languages(self) -> list[str]:
        """Those that its passages are in: `en`, `zh` or `other`. An empty library is refused."""
        query = "SELECT 1 FROM passages WHERE language = ? LIMIT 1"
        with self._database.reading() as connection:
            found = [
                code for code in _LANGUAGE_NAMES if connection.execute(query, [code]).fetchone()
            ]
        if not found:
            raise AskwellError(
                f"The library '{self.path}' is empty. Fill it with `askwell library add PATH` or "
                "`askwell library add medlineplus`, or name files to read."
            )
        return found

    def search(self, query: str, *, top: int = 10) -> SearchResult:
        """The `top` documents in the query's language, each scored by its best passage."""
        if not isinstance(top, Integral) or not 1 <= top <= MOST_HITS:
            raise AskwellError(f"top is {top!r}. Give a whole number from 1 to {MOST_HITS:,}.")
        languages, language = self.languages(), language_of(check_text(query, "query"))
        hits: dict[str, Hit] = {}
        with self._database.reading() as connection:
            for passage in self._ranked(connection, query):
                hits.setdefault(passage.document.id, Hit.of(passage))
                if len(hits) == top:
                    break
            notes = [_language_note(connection, languages, language)]
            if self.path and are_outdated(connection, shipped_encoder()):
                notes.append(_OUTDATED)
        return SearchResult(query, tuple(hits.values()), " ".join(filter(None, notes)) or None)

    def passages(self, query: str, *, top: int) -> list[Passage]:
        with self._database.reading() as connection:
            return list(islice(self._ranked(connection, query), top))

    def _ranked(self, connection: Connection, query: str) -> Iterator[Passage]:
        numbers, scores = self._ranker(connection, language_of(query)).rank(connection, query)
        for place in np.argsort(-scores, kind="stable"):
            document, blocks = records.stored_passage(connection, int(numbers[place]))
            yield Passage(document, blocks, round(float(scores[place]), 4))

    def _ranker(self, connection: Connection, language: str) -> Ranker:
        [revision] = connection.execute("SELECT revision FROM state").fetchone()
        with self._lock:
            if language not in self._rankers or self._rankers[language][0] != revision:
                self._rankers.pop(language, None)  # Frees its vectors before the new ones load.
                self._rankers[language] = revision, Ranker(connection, shipped_encoder(), language)
            return self._rankers[language][1]


def _language_note(connection: Connection, languages: list[str], language: str) -> str | None:
    """Says so when most of the library is in another language than the query."""
    if languages == [language]:
        return None
    counts = dict(connection.execute("SELECT language, count(*) FROM passages GROUP BY language"))
    if counts.get(language, 0) * 2 >= sum(counts.values()):
        return None
    held = " and ".join(_LANGUAGE_NAMES[code] for code in languages if code != language)
    return (
        f"{'Most of the' if language in counts else 'The'} library is in {held}, and the query is "
        "not. Search in the library's language: Askwell does not translate."
    )
