"""A collection of documents in one SQLite file."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Self

import numpy as np
import platformdirs

from askwell.errors import AskwellError
from askwell.library import records
from askwell.library.adding import Addition, renew_vectors
from askwell.library.database import Database
from askwell.library.encoder import shipped_encoder
from askwell.library.ranking import Ranker
from askwell.library.results import AddReport, DocumentInfo, Hit, Passage, SearchResult
from askwell.readers.documents import Document
from askwell.readers.given import Given, read_given
from askwell.text.language import language_of
from askwell.text.limits import check_text

MOST_HITS = 1_000

_LANGUAGE_NAMES = {"en": "English", "zh": "Chinese", "other": "other languages"}


def default_path() -> Path:
    chosen = os.environ.get("ASKWELL_LIBRARY")
    return Path(chosen or platformdirs.user_data_path("askwell", False) / "library.db")


class Library:
    """Documents, searched by words and meaning. Safe to share between threads and processes.

    With no path it is the user's own library. The file is created by the first `add`.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._open(Database((default_path() if path is None else Path(path)).expanduser()))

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

        Documents that these files and folders once gave, and no longer do, are reported as
        `missing`. `prune` removes them.
        """
        paths, items = read_given(given)
        renew_vectors(self._database, shipped_encoder())
        addition = Addition(self._database, shipped_encoder())
        addition.run(items, progress)
        # A file that cannot be read today has not lost its documents.
        unread = {problem.source for problem in addition.problems}
        missing = tuple(
            document.id
            for document in self._from(paths)
            if document.id not in addition.digests and document.source not in unread
        )
        if prune and missing:
            self.remove(missing)
        outcomes = addition.outcomes
        unchanged = outcomes["unchanged"] + outcomes["moved"]
        problems = tuple(addition.problems)
        return AddReport(outcomes["added"], outcomes["replaced"], unchanged, missing, problems)

    def _from(self, paths: Iterable[str | os.PathLike[str]]) -> Iterator[DocumentInfo]:
        roots = {os.path.realpath(Path(path).expanduser()) for path in paths}
        inside = tuple(root.rstrip(os.sep) + os.sep for root in roots)
        for document in self.documents() if roots else ():
            if document.source and (document.source in roots or document.source.startswith(inside)):
                yield document

    def remove(self, names: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> int:
        """Remove documents by id, or by the file or folder they came from. Returns how many."""
        identifiers: set[str] = set()
        with self._database.reading() as connection:
            for name in map(os.fspath, [names] if isinstance(names, str | os.PathLike) else names):
                if records.stored_document(connection, name):
                    identifiers.add(name)
                elif name and (found := {document.id for document in self._from([name])}):
                    identifiers |= found
                else:
                    raise AskwellError(
                        f"No document in '{self.path}' has the id or the file '{name}', so nothing "
                        "was removed. `askwell library list` shows them all."
                    )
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
        if not 1 <= top <= MOST_HITS:
            raise AskwellError(f"top is {top}. Give a number from 1 to {MOST_HITS:,}.")
        languages, language = self.languages(), language_of(check_text(query, "query"))
        hits: dict[str, Hit] = {}
        with self._database.reading() as connection:
            for passage in self._ranked(connection, query):
                hits.setdefault(passage.document.id, Hit.of(passage))
                if len(hits) == top:
                    break
        note = None
        if language not in languages:
            held = " and ".join(_LANGUAGE_NAMES[code] for code in languages)
            note = (
                f"The library is in {held}, and the query is not. "
                "Search in the library's language: Askwell does not translate."
            )
        return SearchResult(query, tuple(hits.values()), note)

    def passages(self, query: str, *, top: int) -> list[Passage]:
        with self._database.reading() as connection:
            return list(islice(self._ranked(connection, query), top))

    def _ranked(self, connection: Connection, query: str) -> Iterator[Passage]:
        numbers, scores = self._ranker(connection, language_of(query)).rank(connection, query)
        for place in np.argsort(-scores):
            document, blocks = records.stored_passage(connection, int(numbers[place]))
            yield Passage(document, blocks, round(float(scores[place]), 4))

    def _ranker(self, connection: Connection, language: str) -> Ranker:
        [revision] = connection.execute("SELECT revision FROM state").fetchone()
        with self._lock:
            if language not in self._rankers or self._rankers[language][0] != revision:
                self._rankers.pop(language, None)  # Frees its vectors before the new ones load.
                self._rankers[language] = revision, Ranker(connection, shipped_encoder(), language)
            return self._rankers[language][1]
