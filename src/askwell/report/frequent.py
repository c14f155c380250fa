"""Counts the commonest of endlessly many things in bounded memory."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Detail = TypeVar("Detail")

CAPACITY = 10_000
_ROWS_NAMED = 5


@dataclass(slots=True)
class Counted(Generic[Detail]):
    """The true count lies between `count` and `count + missed`."""

    detail: Detail
    missed: int
    count: int = 0


class Frequent(Generic[Key, Detail]):
    """Lossy counting: exact until it is full, when the rarer half is forgotten."""

    def __init__(self, new_detail: Callable[[], Detail], capacity: int = CAPACITY) -> None:
        self._new_detail = new_detail
        self._capacity = capacity
        self._entries: dict[Key, Counted[Detail]] = {}
        self._most_forgotten = 0

    def add(self, key: Key) -> Detail:
        entry = self._entries.get(key)
        if entry is None:
            if len(self._entries) >= self._capacity:
                self._forget()
            entry = self._entries[key] = Counted(self._new_detail(), self._most_forgotten)
        entry.count += 1
        return entry.detail

    def ranked(self) -> list[tuple[Key, Counted[Detail]]]:
        """The commonest first. Ties go by key, so that the order of rows does not matter."""
        return sorted(self._entries.items(), key=lambda item: (-item[1].count, item[0]))

    def _forget(self) -> None:
        bounds = {key: entry.count + entry.missed for key, entry in self._entries.items()}
        self._most_forgotten = sorted(bounds.values())[len(bounds) // 2]
        for key, bound in bounds.items():
            if bound <= self._most_forgotten:
                del self._entries[key]


@dataclass(slots=True)
class RowNumbers:
    """Rows of one kind: how many there are, and where to find the first."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, number: int) -> None:
        self.count += 1
        if len(self.first) < _ROWS_NAMED:
            self.first.append(number)


def ranked(counts: Counter[Key]) -> list[tuple[Key, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def share(count: int, total: int) -> float:
    return round(count / total, 8) if total else 0.0
