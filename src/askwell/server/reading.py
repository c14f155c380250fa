"""One document with every sentence judged, by the rules of `ask`."""

from dataclasses import asdict, dataclass
from typing import Any

from askwell.answer.asking import _refusal
from askwell.answer.candidates import Candidate, candidates_in
from askwell.answer.needs import needs_of
from askwell.answer.notices import notice
from askwell.answer.results import Notice, NoticeKind
from askwell.answer.shelves import DocumentShelf
from askwell.answer.weighing import quote
from askwell.errors import AskwellError
from askwell.evidence.model import EvidenceModel
from askwell.evidence.results import Judgement, Relevance, Stance
from askwell.intent.results import Intent
from askwell.library.results import DocumentInfo, Passage
from askwell.readers.documents import Document
from askwell.server.limits import MOST_SENTENCES_READ
from askwell.text.language import language_of


@dataclass(frozen=True, slots=True)
class Sentence:
    """`start` and `end` count code points of its paragraph. `stance` and `score` are as in ask."""

    start: int
    end: int
    relevance: Relevance
    stance: Stance | None
    score: float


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
    refusal = _refusal(intent, sides)
    claim = sides or bool(intent.claim)
    confidence = model.side_confidence(intent.text) if claim and not refusal else None
    by_block = [
        [] if refusal else list(candidates_in([Passage(info, (block,))], language))
        for block in document.blocks
    ]
    texts = list(dict.fromkeys(c.sentence for candidates in by_block for c in candidates))
    if len(texts) > MOST_SENTENCES_READ:
        raise AskwellError(
            f"The document has {len(texts):,} sentences, and at most {MOST_SENTENCES_READ:,} are "
            "judged one by one. Give a part of it, or ask for its evidence, which searches it all."
        )
    titles = [document.title] * len(texts)
    by_need = [
        model.judge(need.question, texts, titles=titles) for need in needs_of(intent, claim=claim)
    ]
    best = {
        text: min(judgements, key=lambda judgement: judgement.scores.irrelevant)
        for text, *judgements in zip(texts, *by_need, strict=True)
    }
    paragraphs = tuple(
        Paragraph(
            block.text,
            block.section,
            block.page,
            tuple(_sentence(c, best[c.sentence], confidence) for c in candidates),
        )
        for block, candidates in zip(document.blocks, by_block, strict=True)
    )
    found = any(judgement.relevance == "relevant" for judgement in best.values())
    shown: dict[NoticeKind, bool] = {"emergency": bool(intent.emergency)}
    if refusal:
        shown[refusal] = True
    else:
        shown["other_language"] = DocumentShelf([document], language).has_others
        shown["nothing_found"] = not found
        shown["no_sides"] = found and claim and confidence is None
        shown["retracted"] = document.retracted
        shown["ask_a_professional"] = not intent.claim
    shown["not_advice"] = True
    notices = tuple(notice(kind, language) for kind in shown if shown[kind])
    return Reading(intent.text, notices, confidence is not None, info, paragraphs)


def _sentence(candidate: Candidate, judgement: Judgement, confidence: float | None) -> Sentence:
    relevant = judgement.relevance == "relevant"
    quoted = quote(candidate, judgement, confidence if relevant else None)
    end = candidate.offset + len(candidate.sentence)
    return Sentence(candidate.offset, end, judgement.relevance, quoted.stance, quoted.score)
