"""Scores passages by the words that they share with a query."""

from collections.abc import Iterable
from sqlite3 import Connection

from rapidfuzz import process
from rapidfuzz.distance import OSA

_MOST_TERMS = 32
_MOST_MATCHES = 1_000
_MOST_POSTINGS = 60_000  # BM25 visits every passage that has a term, and common terms say little.
_HEADING_WEIGHT = 4.0
_SHORTEST_CORRECTED = 5
_SHORTEST_WITH_TWO_SLIPS = 8


class WordIndex:
    """BM25 over one revision of a library."""

    def __init__(self) -> None:
        self._counts: dict[str, dict[str, int]] = {}

    def _counts_like(self, connection: Connection, term: str) -> dict[str, int]:
        """In how many passages each term with the same first character occurs."""
        if (first := term[0]) not in self._counts:
            query = "SELECT term, doc FROM term_counts WHERE term >= ? AND term < ?"
            self._counts[first] = dict(connection.execute(query, [first, first + "\U0010ffff"]))
        return self._counts[first]

    def known(self, connection: Connection, term: str) -> str | None:
        """The term, or the library's nearest spelling of one that it lacks."""
        counts = self._counts_like(connection, term)
        if term in counts:
            return term
        if len(term) < _SHORTEST_CORRECTED or not term.isalpha():
            return None
        slips = 1 + (len(term) >= _SHORTEST_WITH_TWO_SLIPS)
        near = process.extract(term, counts.keys(), scorer=OSA.distance, score_cutoff=slips)
        return min(near, key=lambda match: (match[1], -counts[match[0]]))[0] if near else None

    def scores(self, connection: Connection, terms: Iterable[str]) -> dict[int, float]:
        """The best passages by number, with their scores."""
        known = filter(None, (self.known(connection, term) for term in dict.fromkeys(terms)))
        counts = {term: self._counts_like(connection, term)[term] for term in known}
        chosen: list[str] = []
        postings = 0
        for term in sorted(counts, key=counts.__getitem__)[:_MOST_TERMS]:
            postings += counts[term]
            if not chosen or postings <= _MOST_POSTINGS:
                chosen.append(f'"{term}"')
        if not chosen:
            return {}
        query = (
            f"SELECT rowid, -bm25(terms, {_HEADING_WEIGHT}, 1) AS score FROM terms"
            " WHERE terms MATCH ? ORDER BY score DESC LIMIT ?"
        )
        return dict(connection.execute(query, [" OR ".join(chosen), _MOST_MATCHES]))

    def having(self, connection: Connection, query: str) -> list[int]:
        rows = connection.execute("SELECT rowid FROM terms WHERE terms MATCH ?", [query])
        return [number for (number,) in rows]
