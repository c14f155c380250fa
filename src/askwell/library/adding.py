"""Adds a stream of documents, a batch a transaction, so that a kill loses only the last batch."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from sqlite3 import Connection

from askwell.library import records, vectors
from askwell.library.database import Database
from askwell.library.encoder import SearchEncoder
from askwell.library.placing import Outcome, Placer
from askwell.readers.documents import Document, Problem
from askwell.runtime.network import map_rows

_BATCH_DOCUMENTS = 500
_BATCH_CHARACTERS = 400_000


class Addition:
    """One run of adding. Without an encoder, passages get their vectors only when searched."""

    def __init__(self, database: Database, encoder: SearchEncoder | None) -> None:
        self._database = database
        self._encoder = encoder
        self.placer = Placer()
        self.outcomes = Counter[Outcome]()
        self.problems: list[Problem] = []
        self.sources: set[str | None] = set()
        self.credits: dict[str, None] = {}

    def run(
        self, items: Iterable[Document | Problem], progress: Callable[[int], None] | None = None
    ) -> None:
        for batch in self._batches(items):
            # Placed under the lock too, or another writer could take an id in between.
            with self._database.writing() as connection:
                self._store(connection, batch)
            if progress:
                progress(self.outcomes.total())

    def _batches(self, items: Iterable[Document | Problem]) -> Iterator[list[Document]]:
        batch: list[Document] = []
        characters = 0
        for item in items:
            if isinstance(item, Problem):
                self.problems.append(item)
                continue
            batch.append(document := records.storable(item))
            self.sources.add(document.source)
            if document.credit:
                self.credits[document.credit] = None
            characters += sum(len(block.text) for block in item.blocks)
            if len(batch) >= _BATCH_DOCUMENTS or characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
        if batch:
            yield batch

    def _store(self, connection: Connection, batch: list[Document]) -> None:
        if self._encoder:
            vectors.adopt(connection, self._encoder)
        new = []
        for document in batch:
            placed = self.placer.place(connection, document)
            self.outcomes[placed.outcome] += 1
            if placed.outcome == "moved":
                move = [placed.document.id, placed.document.source, placed.former_id]
                connection.execute("UPDATE documents SET id = ?, source = ? WHERE id = ?", move)
            elif placed.outcome != "unchanged":
                new.append(placed)
        threads = None if self._encoder else 1
        indexed = map_rows(lambda p: records.index(p.document, self._encoder), new, threads)
        for placed, passages in zip(new, indexed, strict=True):
            records.delete(connection, placed.document.id)
            records.insert(connection, placed.document, placed.digest, passages)
