"""Decides whether a document is new, known or a new version, and which id it is kept under."""

import hashlib
import os
from collections import Counter
from dataclasses import replace
from sqlite3 import Connection
from typing import Literal, NamedTuple

from askwell.library import records
from askwell.library.results import DocumentInfo
from askwell.readers.documents import Document, Problem

Outcome = Literal["added", "replaced", "unchanged", "moved"]


class Placement(NamedTuple):
    document: Document  # With the id that it is kept under.
    digest: str
    outcome: Outcome
    former_id: str | None = None  # Of one that moved.


class Placer:
    """For one run of adding, in which no document may take the place of another."""

    def __init__(self) -> None:
        self.taken: set[str] = set()
        self.clashes: list[Problem] = []
        self._seen: set[tuple[str, str]] = set()
        self._uses = Counter[tuple[str, str | None]]()

    def place(self, connection: Connection, document: Document) -> Placement:
        digest = records.digest_of(document)
        if (document.id, digest) in self._seen:
            return Placement(document, digest, "unchanged")
        self._seen.add((document.id, digest))
        self._uses[document.id, document.source] += 1
        placement = self._as_known(connection, document, digest)
        if placement is None:
            kept = replace(document, id=self._id_for(connection, document))
            stored = records.stored_document(connection, kept.id)
            placement = Placement(kept, digest, "replaced" if stored else "added")
        self.taken.add(kept_id := placement.document.id)
        if kept_id != document.id:
            cause = (
                f"A different document has the id '{document.id}' too, so "
                f"'{document.title or 'this one'}' is kept as '{kept_id}'. "
                "Give each document its own id."
            )
            self.clashes.append(Problem(document.source or document.id, cause))
        return placement

    def _as_known(
        self, connection: Connection, document: Document, digest: str
    ) -> Placement | None:
        """Where the library has this very content: under its id, a spare id or its old path."""
        own = records.stored_document(connection, document.id)
        copies = [own[0]] if own and own[1] == digest else records.copies(connection, digest)
        for known in copies:
            if known.id in self.taken:
                continue
            if document.id in (known.id, known.id.rpartition("~")[0]):
                outcome: Outcome = "unchanged" if known.source == document.source else "moved"
                return Placement(replace(document, id=known.id), digest, outcome, known.id)
            if not own and document.id not in self.taken and _has_moved(known, document):
                return Placement(document, digest, "moved", known.id)
        return None

    def _id_for(self, connection: Connection, document: Document) -> str:
        """Its own, or a spare one that the next version of the document will get as well."""
        use = (document.id, document.source)
        while (spare := _spare_id(*use, self._uses[use])) in self.taken:
            self._uses[use] += 1
        if document.id in self.taken or records.stored_document(connection, spare):
            return spare
        if (stored := records.stored_document(connection, document.id)) is None:
            return document.id
        return document.id if self._uses[use] == 1 and _is_version(stored[0], document) else spare


def _spare_id(identifier: str, source: str | None, use: int) -> str:
    return f"{identifier}~{hashlib.sha256(f'{use} {source}'.encode()).hexdigest()[:10]}"


def _is_version(known: DocumentInfo, document: Document) -> bool:
    """Two files may both number their rows from 1. A new version shares more than its id."""
    return known.source == document.source or any(
        getattr(known, name) and getattr(known, name) == getattr(document, name)
        for name in ("title", "url", "credit")
    )


def _has_moved(known: DocumentInfo, document: Document) -> bool:
    """A file, or a row with no id, is known by its path."""
    if not (known.source and document.source):
        return False
    by_path = known.id.startswith(known.source) and document.id.startswith(document.source)
    return by_path and known.source != document.source and not os.access(known.source, os.F_OK)
