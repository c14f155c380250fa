"""One document with every sentence judged, by the rules of `ask`."""

from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from askwell.answer.asking import refusal_of
from askwell.answer.candidates import Candidate, candidates_in
from askwell.answer.finding import find_evidence
from askwell.answer.notices import notice
from askwell.answer.results import Evidence, Notice, NoticeKind
from askwell.answer.shelves import DocumentShelf
from askwell.errors import AskwellError
from askwell.evidence.model import EvidenceModel
from askwell.evidence.results import Relevance, Stance
from askwell.intent.results import Intent
from askwell.library.results import DocumentInfo, Passage
from askwell.readers.documents import Document
from askwell.server.limits import MOST_SENTENCES_READ
from askwell.text.language import language_of
from askwell.text.terms import letters_of


@dataclass(frozen=True, slots=True)
class Sentence:
    """`start` and `end` count code points of its paragraph. `stance` and `score` are as in ask."""

    start: int
    end: int
    relevance: Relevance
    stance: Stance | None
    score: float | None


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Fragments, questions and sentences in another language are not among `sentences`."""

    text: str
    section: str | None
    page: int | None
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Reading:
    """`sides` says whether sentences were put on sides."""

    question: str
    notices: tuple[Notice, ...]
    sides: bool
    document: DocumentInfo
    paragraphs: tuple[Paragraph, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def read(intent: Intent, document: Document, model: EvidenceModel, *, sides: bool) -> Reading:
    language, info = language_of(intent.text), DocumentInfo.of(document)
    refusal = refusal_of(intent, sides)
    claim = sides or bool(intent.claim)
    confidence = model.side_confidence(intent.text) if claim and not refusal else None
    by_block = [
        [] if refusal else list(candidates_in([Passage(info, (block,))], language))
        for block in document.blocks
    ]
    shelf = DocumentShelf([document], language)
    shelf.whole = list(chain.from_iterable(by_block))  # However long, it is not narrowed.
    if (count := len({candidate.key for candidate in shelf.whole})) > MOST_SENTENCES_READ:
        raise AskwellError(
            f"The document has {count:,} sentences, and at most {MOST_SENTENCES_READ:,} are "
            "judged one by one. Give a part of it, or ask for its evidence, which searches it all."
        )
    evidence, _ = find_evidence(intent, claim, confidence, [shelf], model)
    quotes = {letters_of(item.sentence): item for item in evidence}
    paragraphs = tuple(
        Paragraph(
            block.text,
            block.section,
            block.page,
            tuple(_sentence(candidate, quotes.get(candidate.key)) for candidate in candidates),
        )
        for block, candidates in zip(document.blocks, by_block, strict=True)
    )
    shown: dict[NoticeKind, bool] = {"emergency": bool(intent.emergency)}
    if refusal:
        shown[refusal] = True
    else:
        shown["other_language"] = shelf.has_others
        shown["nothing_found"] = not evidence
        shown["no_sides"] = bool(evidence) and claim and confidence is None
        shown["retracted"] = document.retracted
        shown["ask_a_professional"] = not (intent.claim or intent.emergency)
    shown["not_advice"] = True
    notices = tuple(notice(kind, language) for kind in shown if shown[kind])
    return Reading(intent.text, notices, confidence is not None, info, paragraphs)


def _sentence(candidate: Candidate, quote: Evidence | None) -> Sentence:
    span = candidate.offset, candidate.offset + len(candidate.sentence)
    if quote is None:
        return Sentence(*span, "irrelevant", None, None)
    return Sentence(*span, "relevant", quote.stance, quote.score)
