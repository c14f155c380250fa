"""Adds a stream of documents, a batch a transaction, so that a kill loses only the last batch."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from sqlite3 import Connection

from askwell.library import records
from askwell.library.database import Database
from askwell.library.encoder import SearchEncoder
from askwell.readers.documents import Document, Problem
from askwell.runtime.network import map_rows

_BATCH_DOCUMENTS = 500
_BATCH_CHARACTERS = 400_000


def renew_vectors(database: Database, encoder: SearchEncoder) -> None:
    """Replace the vectors that another model made. An interrupted run goes on where it stopped."""
    with database.reading() as connection:
        outdated = records.encoder_name(connection) != encoder.name
    if outdated:
        with database.writing() as connection:
            connection.execute("UPDATE passages SET vector = NULL")
            connection.execute("UPDATE state SET encoder = ?", [encoder.name])
    query = "SELECT number, language FROM passages WHERE vector IS NULL AND language != 'other'"
    with database.reading() as connection:
        waiting = connection.execute(query).fetchall()
    for _ in range(0, len(waiting), _BATCH_DOCUMENTS):
        with database.writing() as connection:
            batch = connection.execute(f"{query} LIMIT ?", [_BATCH_DOCUMENTS]).fetchall()
            stored = [(*records.stored_passage(connection, n), language) for n, language in batch]
            vectors = map_rows(lambda p: records.vector_of(encoder, p[0].title, *p[1:]), stored)
            rows = zip(vectors, (number for number, _ in batch), strict=True)
            connection.executemany("UPDATE passages SET vector = ? WHERE number = ?", rows)


class Addition:
    """One run of adding. Without an encoder, passages get their vectors only when searched."""

    def __init__(self, database: Database, encoder: SearchEncoder | None) -> None:
        self._database = database
        self._encoder = encoder
        self.digests: dict[
            str, str
        ] = {}  # Of every document given, by the id that it is kept under.
        self.outcomes = Counter[str]()
        self.problems: list[Problem] = []

    def run(
        self, items: Iterable[Document | Problem], progress: Callable[[int], None] | None = None
    ) -> None:
        for batch in self._batches(items):
            with self._database.reading() as connection:
                placed = [self._place(connection, document) for document in batch]
            new = [document for document, outcome in placed if outcome in ("added", "replaced")]
            moved = [(doc.source, doc.id) for doc, outcome in placed if outcome == "moved"]
            indexed = map_rows(
                lambda document: records.index(document, self._encoder),
                new,
                None if self._encoder else 1,
            )
            if new or moved:
                with self._database.writing() as connection:
                    connection.executemany("UPDATE documents SET source = ? WHERE id = ?", moved)
                    for document, passages in zip(new, indexed, strict=True):
                        records.delete(connection, document.id)
                        records.insert(connection, document, self.digests[document.id], passages)
            self.outcomes.update(outcome for _, outcome in placed)
            if progress:
                progress(self.outcomes.total())

    def _batches(self, items: Iterable[Document | Problem]) -> Iterator[list[Document]]:
        batch: list[Document] = []
        characters = 0
        for item in items:
            if isinstance(item, Problem):
                self.problems.append(item)
                continue
            batch.append(item)
            characters += sum(len(block.text) for block in item.blocks)
            if len(batch) >= _BATCH_DOCUMENTS or characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
        if batch:
            yield batch

    def _place(self, connection: Connection, document: Document) -> tuple[Document, str]:
        """The document under an id that no different document has, and what befalls it."""
        digest = records.digest_of(document)
        spare = replace(document, id=f"{document.id}~{digest[:8]}")
        outcome = self._outcome(connection, document, digest)
        spare_outcome = self._outcome(connection, spare, digest) or "replaced"
        if outcome is None or spare_outcome != "added":
            cause = (
                f"A different document has the id '{document.id}' too, so '{document.title}' is "
                f"kept as '{spare.id}'. Give each document its own id."
            )
            self.problems.append(Problem(document.source or document.id, cause))
            document, outcome = spare, spare_outcome
        self.digests[document.id] = digest
        return document, outcome

    def _outcome(self, connection: Connection, document: Document, digest: str) -> str | None:
        """None when the id belongs to a different document."""
        if document.id in self.digests:
            return "unchanged" if self.digests[document.id] == digest else None
        if (stored := records.stored_document(connection, document.id)) is None:
            return "added"
        known, known_digest = stored
        if known_digest == digest:
            return "unchanged" if known.source == document.source else "moved"
        # Two files may both number their rows from 1. A new version shares more than its id.
        same_title = known.title and known.title == document.title
        same_address = known.url and known.url == document.url
        return "replaced" if same_title or same_address or known.source == document.source else None
