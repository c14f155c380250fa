"""The things that questions name, and what is asked about each."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from askwell.report.frequent import Counted, Frequent, ranked, share
from askwell.report.questions import Question
from askwell.text.fold import fold

# A mention can be a whole short question, or a person's name taken for a disease.
FEWEST_SHARING = 5
LONGEST_MENTION = 80
MOST_LISTED = 15
MAIN_KINDS = ("disease", "symptom", "medicine")

_MOST_SPELLINGS = 8


@dataclass(slots=True)
class _Named:
    askers: set[bytes] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)
    asked: Counter[tuple[str, str]] = field(default_factory=Counter)


class Mentions:
    def __init__(self) -> None:
        self._named: Frequent[tuple[str, str], _Named] = Frequent(_Named)
        self._naming: Counter[str] = Counter()

    @property
    def kinds(self) -> int:
        return len(self._naming)

    def add(self, question: Question, mark: bytes) -> None:
        """A question counts once for each thing, however often it names it."""
        spellings = {
            (kind, " ".join(fold(words).split())): words for kind, words in question.mentions
        }
        self._naming.update({kind for kind, _ in spellings})
        for (kind, name), spelling in spellings.items():
            if not name or len(spelling) > LONGEST_MENTION:
                continue
            named = self._named.add((kind, name))
            if len(named.askers) < FEWEST_SHARING:
                named.askers.add(mark)
            if spelling in named.spellings or len(named.spellings) < _MOST_SPELLINGS:
                named.spellings[spelling] += 1
            for edge in set(question.transitions):
                if kind in edge:
                    named.asked[edge] += 1

    def figures(self, questions: int) -> list[dict[str, Any]]:
        others = [kind for kind, _ in ranked(self._naming) if kind not in MAIN_KINDS]
        listed: dict[str, list[dict[str, Any]]] = {
            kind: [] for kind in (*MAIN_KINDS, *others) if kind in self._naming
        }
        for (kind, _), entry in self._named.ranked():
            if len(entry.detail.askers) >= FEWEST_SHARING and len(listed[kind]) < MOST_LISTED:
                listed[kind].append(_figures_of(entry, questions))
        return [
            {"concept": kind, "count": self._naming[kind], "top": top}
            for kind, top in listed.items()
        ]


def _figures_of(entry: Counted[_Named], questions: int) -> dict[str, Any]:
    spelling, _ = ranked(entry.detail.spellings)[0]
    return {
        "text": " ".join(spelling.split()),
        "count": entry.count,
        "missed": entry.missed,
        "share": share(entry.count, questions),
        "asked": [
            {"source": source, "target": target, "count": count, "share": share(count, entry.count)}
            for (source, target), count in ranked(entry.detail.asked)
        ],
    }
