"""The sentences that are worth the judge's time."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from askwell.library.results import Passage
from askwell.readers.documents import Block
from askwell.text.language import language_of
from askwell.text.limits import MOST_CHARACTERS
from askwell.text.sentences import sentence_spans
from askwell.text.terms import letters_of, terms

_FEWEST_LETTERS = {"en": 12, "zh": 5}
_CONTEXT_CHARACTERS = 400
_PASSAGE_WEIGHT = 1.2
_CROWDING = 0.03  # Taken off for each better sentence of the same document, so that more are heard.


@dataclass(frozen=True, slots=True)
class Candidate:
    sentence: str
    key: str  # Equal for copies.
    passage: Passage
    block: Block
    offset: int  # In the passage's blocks, joined by spaces.

    def context(self) -> tuple[str, str]:
        text = " ".join(block.text for block in self.passage.blocks)
        end = self.offset + len(self.sentence)
        before = text[max(0, self.offset - _CONTEXT_CHARACTERS) : self.offset]
        return before, text[end : end + _CONTEXT_CHARACTERS]


def candidates_in(passages: Iterable[Passage], language: str) -> Iterator[Candidate]:
    """Every sentence that could say something: not a fragment, a question or another language."""
    for passage in passages:
        offset = 0
        for block in passage.blocks:
            for start, end in sentence_spans(block.text):
                sentence = block.text[start:end]
                key = letters_of(sentence)
                if (
                    _FEWEST_LETTERS[language] <= len(key)
                    and len(sentence) <= MOST_CHARACTERS
                    and sentence[-1] not in "?？"
                    and language_of(sentence) == language
                ):
                    yield Candidate(sentence, key, passage, block, offset + start)
            offset += len(block.text) + 1


def narrowed(candidates: Sequence[Candidate], question: str, most: int) -> list[Candidate]:
    """The `most` different sentences that best match the question, with all their copies."""
    if len({candidate.key for candidate in candidates}) <= most:
        return list(candidates)
    asked = set(terms(question))
    shared = [asked.intersection(terms(candidate.sentence)) for candidate in candidates]
    uses = Counter(term for found in shared for term in found)
    rarity = {term: math.log(1 + len(candidates) / count) for term, count in uses.items()}
    scores = [candidate.passage.score for candidate in candidates]
    lowest, spread, total = min(scores), max(scores) - min(scores) or 1, sum(rarity.values()) or 1
    matches = [
        sum(rarity[term] for term in sorted(found)) / total
        + _PASSAGE_WEIGHT * (score - lowest) / spread
        for found, score in zip(shared, scores, strict=True)
    ]
    best: dict[str, float] = {}
    taken = Counter[str]()
    for match, candidate in sorted(zip(matches, candidates, strict=True), key=lambda row: -row[0]):
        if candidate.key not in best:
            best[candidate.key] = match - _CROWDING * taken[candidate.passage.document.id]
            taken[candidate.passage.document.id] += 1
    chosen = set(sorted(best, key=lambda key: -best[key])[:most])
    return [candidate for candidate in candidates if candidate.key in chosen]
