"""Ranks passages for a query by its words and its meaning together."""

from collections.abc import Sequence
from functools import cached_property
from sqlite3 import Connection

import numpy as np

from askwell.library import records
from askwell.library.encoder import SearchEncoder
from askwell.runtime.network import Floats, map_rows
from askwell.text.terms import terms

_CANDIDATES = 100  # From each of words and meaning.
_MOST_TERMS = 24
_HEADING_WEIGHT = 3.0
_WORDS_WEIGHT = 0.15
_SHORTEST_CORRECTED = 5


class Ranker:
    """Holds in memory what every search of one revision of a library needs, for one language."""

    def __init__(self, connection: Connection, encoder: SearchEncoder, language: str) -> None:
        self._encoder = encoder
        self._language = language
        query = "SELECT number, vector FROM passages WHERE language = ? ORDER BY number"
        count = connection.execute(
            "SELECT count(*) FROM passages WHERE language = ?", [language]
        ).fetchone()[0]
        self.numbers = np.empty(count, dtype=np.int64)
        self._vectors = np.zeros((count, encoder.width), dtype=np.float32)
        rows, blank = connection.execute(query, [language]), bytes(2 * encoder.width)
        done = 0
        while chunk := rows.fetchmany(4096):
            place = slice(done, done := done + len(chunk))
            self.numbers[place] = [number for number, _ in chunk]
            self._vectors[place] = records.unpack_vectors([v or blank for _, v in chunk], encoder.width)
