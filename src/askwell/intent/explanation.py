"""Each word's weight in a result, for any model: what is lost when the word is left out."""

from dataclasses import dataclass

import numpy as np

from askwell.intent.model import IntentModel
from askwell.intent.results import Intent
from askwell.runtime.network import map_rows
from askwell.text.limits import check_text
from askwell.text.words import word_spans

# The text is read once for each of its words.
MOST_EXPLAINED_CHARACTERS = 3_000


@dataclass(frozen=True, slots=True)
class WordWeight:
    word: str
    start: int
    end: int
    weight: float


def explain(model: IntentModel, intent: Intent) -> list[WordWeight]:
    """Each word's share of the support for the transitions found, or else for the top concept."""
    text = check_text(intent.text, "question to explain", MOST_EXPLAINED_CHARACTERS)
    names = [f"{t.source}>{t.target}" for t in intent.transitions]
    names = names or [concept.concept for concept in intent.concepts[:1]]
    outputs = [model.labels.names.index(name) for name in names]
    spans = word_spans(text)

    def support(span: tuple[int, int]) -> float:
        logits, _ = model.read(text[: span[0]] + text[span[1] :])
        return float(np.max(logits, axis=0)[outputs].sum())

    losses = (support((0, 0)) - np.array(map_rows(support, spans, model.threads))).clip(min=0)
    shares = (losses / (losses.sum() or 1)).round(4).tolist()
    return [
        WordWeight(text[start:end], start, end, share)
        for (start, end), share in zip(spans, shares, strict=True)
    ]
