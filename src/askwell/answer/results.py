"""What `ask` returns."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from askwell.evidence.results import Stance
from askwell.intent.results import Intent
from askwell.library.results import DocumentInfo
from askwell.readers.documents import Problem

NoticeKind = Literal[
    "emergency",
    "language",
    "not_health",
    "other_language",
    "nothing_found",
    "no_sides",
    "few_documents",
    "narrowed",
    "retracted",
    "ask_a_professional",
    "pubmed",
    "not_advice",
]


@dataclass(frozen=True, slots=True)
class Notice:
    """A message for the reader, in the question's language."""

    kind: NoticeKind
    text: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """An exact quote. `score` is that of its side or, where it has none, of its relevance."""

    sentence: str
    stance: Stance | None  # None unless the answer takes sides.
    score: float
    document: DocumentInfo
    section: str | None = None
    page: int | None = None
    before: str = ""  # The text on either side of it.
    after: str = ""
    need: str | None = None  # The transition that it answers, where the question has several.


@dataclass(frozen=True, slots=True)
class Tally:
    """Documents by the sides that their sentences take. Copies count once, retractions never."""

    support: int
    oppose: int
    mixed: int
    neutral: int

    @property
    def total(self) -> int:
        return self.support + self.oppose + self.mixed + self.neutral


@dataclass(frozen=True, slots=True)
class Answer:
    """An emergency notice is always the first of `notices`. `problems` are unread files."""

    question: str
    intent: Intent
    tally: Tally | None
    evidence: tuple[Evidence, ...]
    notices: tuple[Notice, ...]
    problems: tuple[Problem, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "notices": list(map(asdict, self.notices)),
            "intent": self.intent.to_dict(),
            "tally": self.tally and asdict(self.tally),
            "evidence": list(map(asdict, self.evidence)),
            "problems": list(map(asdict, self.problems)),
        }
