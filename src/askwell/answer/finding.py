"""Has the judge read the candidate sentences for each need of a question."""

import math
from collections.abc import Sequence
from dataclasses import replace

from askwell.answer.candidates import Candidate
from askwell.answer.needs import Need, needs_of
from askwell.answer.results import Evidence
from askwell.answer.shelves import Shelf
from askwell.answer.weighing import off_subject, quote, ranked, without_copies
from askwell.evidence.model import EvidenceModel
from askwell.evidence.pairs import Pair
from askwell.evidence.results import Judgement
from askwell.intent.results import Intent

_ENOUGH_AS_ASKED = 3


def find_evidence(
    intent: Intent,
    claim: bool,
    side_confidence: float | None,
    shelves: Sequence[Shelf],
    model: EvidenceModel,
) -> tuple[list[Evidence], int]:
    """The relevant sentences, each under the need it best answers, and how many were judged."""
    needs = needs_of(intent, claim=claim)
    best: dict[str, tuple[Candidate, Judgement, str | None]] = {}
    judged: set[str] = set()
    for need in needs:
        query = need.question if need.name else intent.text
        found = [c for s in shelves for c in s.candidates(query, s.most_judged // len(needs))]
        judged.update(candidate.key for candidate in found)
        relevant = _relevant(need, found, model)
        for candidate in without_copies([c for c in found if c.key in relevant]):
            judgement, rival = relevant[candidate.key], best.get(candidate.key)
            if rival is None or judgement.scores.irrelevant < rival[1].scores.irrelevant:
                best[candidate.key] = candidate, judgement, need.name
    order = [need.name for need in needs]
    doubtful = off_subject([row[0] for row in best.values()], [m.text for m in intent.mentions])
    quotes = []
    for key, (candidate, judgement, name) in best.items():
        bar = side_confidence and (math.inf if key in doubtful else side_confidence)
        quotes.append(
            (replace(quote(candidate, judgement, bar), need=name), candidate.passage.score)
        )
    return sorted(ranked(quotes), key=lambda item: order.index(item.need)), len(judged)


def _relevant(need: Need, found: Sequence[Candidate], model: EvidenceModel) -> dict[str, Judgement]:
    """By the candidates' keys. Copies are judged once."""
    distinct = {candidate.key: candidate for candidate in reversed(found)}
    relevant: dict[str, Judgement] = {}
    for question in filter(None, dict.fromkeys((need.question, need.in_general))):
        if len(relevant) < _ENOUGH_AS_ASKED:
            pairs = (
                Pair(question, c.sentence, c.passage.document.title) for c in distinct.values()
            )
            for key, judgement in zip(distinct, model.judge_pairs(pairs), strict=True):
                if judgement.relevance == "relevant":
                    relevant.setdefault(key, judgement)
    return relevant
