"""The main job: a question and documents in, quotes and a tally out."""

import os
from dataclasses import replace
from functools import cache

from askwell.answer.finding import find_evidence
from askwell.answer.notices import notice
from askwell.answer.results import Answer, NoticeKind
from askwell.answer.shelves import DocumentShelf, LibraryShelf, Shelf
from askwell.answer.weighing import tally_of
from askwell.errors import AskwellError
from askwell.evidence.model import EvidenceModel
from askwell.intent.model import IntentModel
from askwell.intent.results import Intent
from askwell.library.library import Library
from askwell.readers.documents import Document, Problem
from askwell.readers.given import Given, read_given
from askwell.text.language import language_of
from askwell.text.limits import check_text

AnyPath = str | os.PathLike[str]

_FEW_DOCUMENTS = 2

_shipped_intent_model = cache(IntentModel.load)
_shipped_evidence_model = cache(EvidenceModel.load)


def ask(
    question: str,
    documents: Given | None = None,
    *,
    library: Library | AnyPath | None = None,
    pubmed: bool = False,
    sides: bool = False,
    intent_model: IntentModel | AnyPath | None = None,
    evidence_model: EvidenceModel | AnyPath | None = None,
) -> Answer:
    """What documents say about a question.

    It reads `documents` (files, folders or `Document`s), a `library` and PubMed, whichever are
    given, and with none of them the user's own library. `sides` treats any question as a claim.

    >>> from askwell import Block, Document
    >>> trial = Document("1", "A trial", (Block("Zinc did not shorten colds in this trial."),))
    >>> ask("Does zinc shorten colds?", trial).tally
    Tally(support=0, oppose=1, mixed=0, neutral=0)
    """
    if not check_text(question, "question").strip():
        raise AskwellError('The question is empty. Ask one, such as "Is shingles contagious?"')
    if not isinstance(intent_model, IntentModel):
        intent_model = IntentModel.load(intent_model) if intent_model else _shipped_intent_model()
    [intent] = intent_model.predict([question])
    language = language_of(question)
    try:
        if not isinstance(evidence_model, EvidenceModel):
            name = evidence_model
            evidence_model = EvidenceModel.load(name) if name else _shipped_evidence_model()
        answer = _answer(intent, evidence_model, documents, library, pubmed, sides)
    except AskwellError as error:
        if not intent.emergency:
            raise
        # No mistake in a path may keep the notice from someone who needs help.
        answer = Answer(question, intent, None, (), (), (Problem("", str(error)),))
    first = [notice("emergency", language)] if intent.emergency else []
    return replace(answer, notices=(*first, *answer.notices, notice("not_advice", language)))


def _answer(
    intent: Intent,
    model: EvidenceModel,
    documents: Given | None,
    library: Library | AnyPath | None,
    pubmed: bool,
    sides: bool,
) -> Answer:
    language = language_of(intent.text)
    _, items = read_given(() if documents is None else documents)
    if refusal := refusal_of(intent, sides):
        return Answer(intent.text, intent, None, (), (notice(refusal, language),))
    read = list(items)
    at_hand = [item for item in read if isinstance(item, Document)]
    problems = [item for item in read if isinstance(item, Problem)]
    notices = []
    if pubmed and intent.emergency:
        problems.append(Problem("", "PubMed was not searched, so as not to delay this notice."))
    elif pubmed:
        from askwell.answer.pubmed import papers_for

        searched, papers = papers_for(intent)
        at_hand += papers
        notices.append(notice("pubmed", language, terms=searched))
    shelves: list[Shelf] = [DocumentShelf(at_hand, language)] if at_hand else []
    if library is not None or (documents is None and not pubmed):
        opened = library if isinstance(library, Library) else Library(library)
        shelves.append(LibraryShelf(opened, language))
    elif not (at_hand or pubmed):
        causes = " ".join(f"{problem.source}: {problem.cause}" for problem in problems[:3])
        raise AskwellError(
            f"There is no document to read. {causes or 'Name files that have text.'}"
        )

    claim = sides or bool(intent.claim)
    confidence = model.side_confidence(intent.text) if claim else None
    evidence, judged = find_evidence(intent, claim, confidence, shelves, model)
    tally = None if confidence is None else tally_of(evidence)
    counted = len({item.document.id for item in evidence if not item.document.retracted})
    shown: dict[NoticeKind, bool] = {
        "other_language": any(shelf.has_others for shelf in shelves),
        "nothing_found": not evidence,
        "no_sides": bool(evidence) and claim and tally is None,
        "few_documents": 0 < counted <= _FEW_DOCUMENTS,
        "narrowed": judged > 0 and any(shelf.whole is None for shelf in shelves),
        "retracted": any(item.document.retracted for item in evidence),
        "ask_a_professional": not (intent.claim or intent.emergency),
    }
    counts = {"few_documents": counted, "narrowed": judged}
    notices += [notice(kind, language, count=counts.get(kind, 0)) for kind in shown if shown[kind]]
    return Answer(intent.text, intent, tally, tuple(evidence), tuple(notices), tuple(problems))


def refusal_of(intent: Intent, sides: bool) -> NoticeKind | None:
    if language_of(intent.text) == "other" or (intent.language == "other" and not sides):
        return "language"
    return "not_health" if intent.health is False and not sides else None
