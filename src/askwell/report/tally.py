"""One pass over a log's intents, which gives every figure of the report."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from askwell.errors import AskwellError
from askwell.readers.table import Row
from askwell.report.frequent import Frequent, RowNumbers, ranked, share
from askwell.report.mentions import FEWEST_SHARING, Mentions
from askwell.report.questions import Examples, Question, fingerprint
from askwell.report.trend import Trend

Edge = tuple[str, str]

MOST_LABELS = 10_000
MOST_GRAPHS = 10

_TRANSITIONS_IN_TREND = 6
_MOST_CAUSES = 10
_OTHER_CAUSES = "Other causes."
_FLAGS = ("emergency", "off_topic", "claim")


class Tally:
    def __init__(self, trend: Trend | None = None, *, examples: int = 0) -> None:
        self._trend = trend
        self._examples = examples
        self._languages: Counter[str] = Counter()
        self._flags: Counter[tuple[str, bool | None]] = Counter()
        self._flagged = {flag: Examples(examples) for flag in _FLAGS}
        self._concepts: Counter[str] = Counter()
        self._transitions: Counter[Edge] = Counter()
        self._graphs: Frequent[tuple[Edge, ...], Examples] = Frequent(lambda: Examples(examples))
        self._with_transitions = 0
        self._mentions = Mentions()
        self._bad: dict[str, RowNumbers] = {}

    def add(self, row: Row, question: Question) -> None:
        mark = fingerprint(question.text)
        edges = tuple(sorted(set(question.transitions)))
        off_topic = None if question.health is None else not question.health
        flags = dict(zip(_FLAGS, (question.emergency, off_topic, question.claim), strict=True))
        raised = [flag for flag in _FLAGS if flags[flag]]
        self._languages[question.language] += 1
        self._flags.update(flags.items())
        for flag in raised:
            self._flagged[flag].add(mark, question.text)
        self._concepts.update(set(question.concepts))
        if edges:
            self._with_transitions += 1
            self._transitions.update(edges)
            self._graphs.add(edges).add(mark, question.text)
        self._mentions.add(question, mark)
        if self._trend:
            self._trend.add(row.number, row.values, (*raised, *map(">".join, edges)))
        if max(len(self._transitions), len(self._concepts), self._mentions.kinds) > MOST_LABELS:
            raise AskwellError(
                f"By row {row.number:,} the results name over {MOST_LABELS:,} different "
                "concepts or transitions, which is the limit. Give the results of one model."
            )

    def add_bad(self, row: Row, cause: str) -> None:
        if cause not in self._bad and len(self._bad) >= _MOST_CAUSES:
            cause = _OTHER_CAUSES
        self._bad.setdefault(cause, RowNumbers()).add(row.number)

    def figures(self) -> dict[str, Any]:
        questions = self._languages.total()
        bad = sum(rows.count for rows in self._bad.values())
        transitions = ranked(self._transitions)
        graphs = [
            {
                "transitions": [{"source": source, "target": target} for source, target in edges],
                **self._counted(entry.count),
                "missed": entry.missed,
                **entry.detail.figures(),
            }
            for edges, entry in self._graphs.ranked()
        ]
        flags = {flag: self._flag(flag) for flag in _FLAGS}
        series = [flag for flag in _FLAGS if flags[flag]]
        series += [">".join(edge) for edge, _ in transitions[:_TRANSITIONS_IN_TREND]]
        return {
            "privacy": {"examples": self._examples, "fewest_sharing": FEWEST_SHARING},
            "rows": questions + bad,
            "questions": questions,
            "bad_rows": {
                "count": bad,
                "causes": [{"cause": cause, **asdict(rows)} for cause, rows in self._bad.items()],
            },
            "languages": {name: self._counted(count) for name, count in ranked(self._languages)},
            **flags,
            "with_transitions": self._counted(self._with_transitions),
            "concepts": [
                {"concept": name, **self._counted(count)} for name, count in ranked(self._concepts)
            ],
            "transitions": [
                {"source": source, "target": target, **self._counted(count)}
                for (source, target), count in transitions
            ],
            "graphs": graphs[:MOST_GRAPHS],
            "compound_graphs": [g for g in graphs if len(g["transitions"]) > 1][:MOST_GRAPHS],
            "mentions": self._mentions.figures(questions),
            "trend": self._trend.figures(series) if self._trend else None,
        }

    def _counted(self, count: int) -> dict[str, Any]:
        return {"count": count, "share": share(count, self._languages.total())}

    def _flag(self, flag: str) -> dict[str, Any] | None:
        """None where the model never says, which must not read as "no emergencies"."""
        unknown = self._flags[flag, None]
        if unknown == self._languages.total():
            return None
        counted = self._counted(self._flags[flag, True])
        return {**counted, "unknown": unknown, **self._flagged[flag].figures()}
