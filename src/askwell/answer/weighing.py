"""From judged sentences to quotes with sides, and the count of documents."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from askwell.answer.candidates import Candidate
from askwell.answer.results import Evidence, Tally
from askwell.evidence.results import Judgement, Stance
from askwell.text.terms import terms

_PASSAGE_WEIGHT = 1.0
_COPIED_SHARE = 0.7


def without_copies(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Each sentence once. A document that mostly repeats an earlier one is a copy, and is dropped.

    Retracted papers go first, so that an unmarked copy cannot bring one back into the count.
    """
    by_document = defaultdict(list)
    for candidate in candidates:
        by_document[candidate.passage.document.id].append(candidate)
    kept: dict[str, Candidate] = {}
    for own in sorted(
        by_document.values(), key=lambda own: (not own[0].passage.document.retracted, -len(own))
    ):
        if sum(candidate.key in kept for candidate in own) <= _COPIED_SHARE * len(own):
            for candidate in sorted(own, key=lambda candidate: not candidate.block.finding):
                kept.setdefault(candidate.key, candidate)
    return list(kept.values())


def off_subject(candidates: Sequence[Candidate], names: Sequence[str]) -> set[str]:
    """The keys of sentences whose title, heading and paragraph so far name nothing that was asked.

    "It spreads easily" on another disease's page reads to the judge as an answer. Where no
    sentence has the asker's names, the documents use other words, and none is singled out.
    """
    wanted = [found for name in names if (found := set(terms(name)))]

    def names_one(candidate: Candidate) -> bool:
        block, sentence = candidate.block, candidate.sentence
        before = block.text.partition(sentence)[0]
        title = candidate.passage.document.title
        said = set(terms(f"{title} {block.section or ''} {before} {sentence}"))
        return any(name <= said for name in wanted)

    keys = {candidate.key for candidate in candidates if not names_one(candidate)}
    return keys if len(keys) < len(candidates) else set()


def quote(candidate: Candidate, judgement: Judgement, side_confidence: float | None) -> Evidence:
    """With a `side_confidence`, a confident finding of a standing paper gets its side."""
    document, block = candidate.passage.document, candidate.block
    stance: Stance | None = None if side_confidence is None else "neutral"
    score = round(1 - judgement.scores.irrelevant, 4)
    if side_confidence is not None and block.finding and not document.retracted:
        side_score = getattr(judgement.scores, judgement.stance)
        if judgement.stance != "neutral" and side_score >= side_confidence:
            stance, score = judgement.stance, side_score
    return Evidence(
        candidate.sentence, stance, score, document, block.section, block.page, *candidate.context()
    )


def ranked(quotes: Sequence[tuple[Evidence, float]]) -> list[Evidence]:
    """Best first, by each quote's own score and the search score of its passage."""
    ordered = sorted(quotes, key=lambda row: -(row[0].score + _PASSAGE_WEIGHT * row[1]))
    return [item for item, _ in ordered]


def tally_of(evidence: Sequence[Evidence]) -> Tally:
    sides = defaultdict(set)
    for item in evidence:
        if not item.document.retracted:
            sides[item.document.id].add(item.stance)
    counts = Counter(("support" in found, "oppose" in found) for found in sides.values())
    return Tally(counts[True, False], counts[False, True], counts[True, True], counts[False, False])
