"""Keeps a library's vectors those of one model."""

from sqlite3 import Connection

from askwell.library import records
from askwell.library.database import Database
from askwell.library.encoder import SearchEncoder
from askwell.runtime.network import map_rows

_WAITING = """SELECT number, language FROM passages
    WHERE vector IS NULL AND language != 'other' AND number > ? ORDER BY number LIMIT ?"""
_BATCH_PASSAGES = 500


def are_outdated(connection: Connection, encoder: SearchEncoder) -> bool:
    if records.encoder_name(connection) not in (None, encoder.name):
        return True
    return bool(connection.execute(_WAITING, [0, 1]).fetchall())


def adopt(connection: Connection, encoder: SearchEncoder) -> None:
    """Drop another model's vectors. Every transaction that stores one starts with this."""
    if records.encoder_name(connection) != encoder.name:
        connection.execute("UPDATE passages SET vector = NULL")
        connection.execute("UPDATE state SET encoder = ?", [encoder.name])


def renew_vectors(database: Database, encoder: SearchEncoder) -> None:
    """Replace the vectors that another model made. An interrupted run goes on where it stopped."""
    with database.reading() as connection:
        if not are_outdated(connection, encoder):
            return
    last = 0
    while True:
        with database.writing() as connection:
            adopt(connection, encoder)
            if not (batch := connection.execute(_WAITING, [last, _BATCH_PASSAGES]).fetchall()):
                return
            stored = [(*records.stored_passage(connection, n), language) for n, language in batch]
            vectors = map_rows(lambda p: records.vector_of(encoder, p[0].title, *p[1:]), stored)
            rows = zip(vectors, (number for number, _ in batch), strict=True)
            connection.executemany("UPDATE passages SET vector = ? WHERE number = ?", rows)
            last = batch[-1][0]
