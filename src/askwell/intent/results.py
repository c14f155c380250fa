"""What the intent model says about a question."""

from dataclasses import dataclass
from typing import Any

from askwell.text.language import Language


@dataclass(frozen=True, slots=True)
class Transition:
    source: str
    target: str
    score: float


@dataclass(frozen=True, slots=True)
class Concept:
    concept: str
    score: float


@dataclass(frozen=True, slots=True)
class Mention:
    """Words that name a concept. `start` and `end` count code points of the text as given."""

    concept: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Intent:
    """A question's graph and flags. A flag is None when the model cannot tell."""

    text: str
    language: Language
    health: bool | None
    claim: bool | None
    emergency: bool | None
    transitions: tuple[Transition, ...] = ()
    concepts: tuple[Concept, ...] = ()
    mentions: tuple[Mention, ...] = ()
    scores: dict[str, float] | None = None  # Every transition, when asked for.

    def to_dict(self) -> dict[str, Any]:
        # Spelt out, since dataclasses.asdict takes longer than the small model itself.
        result = {
            "text": self.text,
            "language": self.language,
            "health": self.health,
            "claim": self.claim,
            "emergency": self.emergency,
            "transitions": [
                {"source": t.source, "target": t.target, "score": t.score} for t in self.transitions
            ],
            "concepts": [{"concept": c.concept, "score": c.score} for c in self.concepts],
            "mentions": [
                {"concept": m.concept, "start": m.start, "end": m.end, "text": m.text}
                for m in self.mentions
            ],
        }
        return result if self.scores is None else {**result, "scores": dict(self.scores)}
