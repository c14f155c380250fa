"""What the judge says about a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

Relevance = Literal["relevant", "irrelevant"]
Stance = Literal["support", "oppose", "neutral"]

STANCES: tuple[Stance, ...] = ("support", "oppose", "neutral")
LABELS = (*STANCES, "irrelevant")


@dataclass(frozen=True, slots=True)
class Scores:
    """Probabilities that sum to 1."""

    support: float
    oppose: float
    neutral: float
    irrelevant: float


@dataclass(frozen=True, slots=True)
class Judgement:
    """An irrelevant sentence is always neutral. `note` says why a label is withheld, if one is."""

    relevance: Relevance
    stance: Stance
    scores: Scores
    note: str | None = None

    @classmethod
    def from_probabilities(cls, probabilities: Iterable[float]) -> Self:
        """Relevant when that is likelier than not, and then the likeliest stance.

        >>> Judgement.from_probabilities([0.1, 0.3, 0.2, 0.4]).label
        'oppose'
        """
        scores = Scores(*(round(float(value), 4) for value in probabilities))
        if scores.irrelevant >= 0.5:
            return cls("irrelevant", "neutral", scores)
        return cls("relevant", max(STANCES, key=lambda stance: getattr(scores, stance)), scores)

    @property
    def label(self) -> str:
        """One of the four `LABELS`."""
        return self.stance if self.relevance == "relevant" else "irrelevant"

    def to_dict(self) -> dict[str, Any]:
        scores = {label: getattr(self.scores, label) for label in LABELS}
        result = {"relevance": self.relevance, "stance": self.stance, "scores": scores}
        return result if self.note is None else {**result, "note": self.note}
