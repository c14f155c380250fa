"""What is counted of a question, what makes two differ, and a fair sample of them."""

import hashlib
import re
from typing import NamedTuple, Self

from askwell.intent.results import Intent
from askwell.text.fold import fold

LONGEST_EXAMPLE = 300

_NOT_LETTERS = re.compile(r"[\W\d_]+")


class Question(NamedTuple):
    """An intent without its scores and offsets, which a CSV of results does not all keep."""

    text: str
    language: str
    health: bool | None
    claim: bool | None
    emergency: bool | None
    transitions: list[tuple[str, str]]
    concepts: list[str]
    mentions: list[tuple[str, str]]  # A concept and its words.

    @classmethod
    def of(cls, intent: Intent) -> Self:
        return cls(
            intent.text,
            intent.language,
            intent.health,
            intent.claim,
            intent.emergency,
            [(transition.source, transition.target) for transition in intent.transitions],
            [concept.concept for concept in intent.concepts],
            [(mention.concept, mention.text) for mention in intent.mentions],
        )


def fingerprint(text: str) -> bytes:
    """The same for one question typed again, or logged again under another number.

    >>> fingerprint("#17 頭痛怎麼辦？") == fingerprint("#18 头痛 怎么办")
    True
    """
    return hashlib.blake2b(_NOT_LETTERS.sub("", fold(text)).encode(), digest_size=8).digest()


class Examples:
    """The different questions with the lowest fingerprints: as if by lot, yet repeatable."""

    __slots__ = ("_most", "_texts")

    def __init__(self, most: int) -> None:
        self._most = most
        self._texts: dict[bytes, str] = {}

    def add(self, mark: bytes, text: str) -> None:
        if not self._most or mark in self._texts:
            return
        self._texts[mark] = text if len(text) <= LONGEST_EXAMPLE else f"{text[:LONGEST_EXAMPLE]}…"
        if len(self._texts) > self._most:
            del self._texts[max(self._texts)]

    def figures(self) -> dict[str, list[str]]:
        texts = [text for _, text in sorted(self._texts.items())]
        return {"examples": texts} if self._most else {}
