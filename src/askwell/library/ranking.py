"""Ranks passages for a query by its words and its meaning together."""

from sqlite3 import Connection

import numpy as np
from numpy.typing import NDArray

from askwell.library import records
from askwell.library.encoder import SearchEncoder
from askwell.library.words import WordIndex
from askwell.runtime.network import Floats, map_rows
from askwell.text.terms import labelled_names, terms

_WORDS_WEIGHT = 0.2
_OTHER_LABEL_PENALTY = 0.2
_MOST_ENCODED_A_QUERY = 120
_ROWS_A_FETCH = 4096


class Ranker:
    """Holds in memory what every search of one revision of a library needs, for one language."""

    def __init__(self, connection: Connection, encoder: SearchEncoder, language: str) -> None:
        self._encoder = encoder
        self._language = language
        self._words = WordIndex()
        query = "SELECT number FROM passages WHERE language = ? ORDER BY number"
        self._numbers = np.array(connection.execute(query, [language]).fetchall(), int).ravel()
        self._vectors = np.zeros((len(self._numbers), encoder.width), dtype=np.float32)
        self._encoded = np.zeros(len(self._numbers), dtype=bool)
        if records.encoder_name(connection) == encoder.name:
            query = "SELECT number, vector FROM passages WHERE language = ? AND vector NOT NULL"
            rows = connection.execute(query, [language])
            while chunk := rows.fetchmany(_ROWS_A_FETCH):
                self._store(*zip(*chunk, strict=True))

    def _store(self, numbers: tuple[int, ...], vectors: tuple[bytes, ...]) -> None:
        places = self._numbers.searchsorted(numbers)
        self._vectors[places] = records.unpack_vectors(vectors, self._encoder.width)
        self._encoded[places] = True

    def rank(self, connection: Connection, query: str) -> tuple[NDArray[np.intp], Floats]:
        """The numbers of the passages that can be compared with the query, and their scores."""
        if not len(self._numbers) or not any(map(str.isalnum, query)):
            return self._numbers[:0], np.zeros(0, dtype=np.float32)
        words = self._spread(self._words.scores(connection, terms(query)))
        scores = _WORDS_WEIGHT * words / max(words.max(), 1e-9)
        compared = words > 0
        if (vector := self._encoder.query(query, self._language)) is not None:
            compared = self._with_vectors(connection, words)
            # einsum stays on this thread, where BLAS would spin on the cores that the judge needs.
            scores += np.einsum("pw,w->p", self._vectors, vector)
        for name, labels in labelled_names(query).items():
            any_label = f'"{name}_"*' if labels[0].startswith(name) else f'"{name}"'
            wanted = " OR ".join(f'"{label}"' for label in labels)
            others = self._words.having(connection, f"{any_label} NOT ({wanted})")
            scores -= self._spread(dict.fromkeys(others, _OTHER_LABEL_PENALTY))
        return self._numbers[compared], scores[compared]

    def _spread(self, scores: dict[int, float]) -> Floats:
        """A value for each passage of this language, and 0 where there is none."""
        numbers = np.fromiter(scores, int, len(scores))
        places = self._numbers.searchsorted(numbers).clip(max=len(self._numbers) - 1)
        ours = self._numbers[places] == numbers
        spread = np.zeros(len(self._numbers), dtype=np.float32)
        spread[places[ours]] = np.fromiter(scores.values(), np.float32, len(scores))[ours]
        return spread

    def _with_vectors(self, connection: Connection, words: Floats) -> NDArray[np.bool_]:
        """Passages stored without a vector get one when their words rank them high enough."""
        if self._encoded.all():
            return self._encoded
        best = np.argsort(-words, kind="stable")[:_MOST_ENCODED_A_QUERY]
        numbers = tuple(self._numbers[best[~self._encoded[best]]].tolist())
        passages = [records.stored_passage(connection, number) for number in numbers]
        vectors = map_rows(
            lambda row: records.vector_of(self._encoder, row[0].title, row[1], self._language),
            passages,
        )
        self._store(numbers, tuple(filter(None, vectors)))
        return self._encoded.copy()
