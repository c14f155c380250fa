"""The papers that PubMed has on a question."""

from askwell.answer.search_terms import need_terms, subject_terms
from askwell.errors import AskwellError
from askwell.intent.results import Intent
from askwell.readers.documents import Document
from askwell.sources import pubmed
from askwell.text.language import language_of

_MOST_PAPERS = 20
_ENOUGH_PAPERS = 5


def papers_for(intent: Intent) -> tuple[str, list[Document]]:
    """Every term that was sent, to be shown to the user, and the abstracts that they found."""
    if language_of(intent.text) != "en":
        raise AskwellError(
            "PubMed 只能用英文检索，Askwell 不做翻译，因此没有发送任何内容。"
            "请用英文提问，或不使用 PubMed。 PubMed is searched in English only, so nothing was "
            "sent. Ask in English, or without PubMed."
        )
    if not (subjects := subject_terms(intent)):
        raise AskwellError(
            "The question names nothing to search PubMed for, so nothing was sent. "
            "Name the condition, symptom or treatment."
        )
    needs = need_terms(intent)
    every = [f"({term})" for term in subjects]
    # PubMed wants every term to match, so a search that finds little is widened. A claim joins
    # two things, and papers on one of them do not bear on it.
    queries = [
        [*every, f"({' OR '.join(needs)})"] if needs else every,
        every,
        every[: 2 if intent.claim else 1],
    ]
    papers: dict[str, Document] = {}
    for query in dict.fromkeys(map(" AND ".join, queries)):
        papers |= {paper.id: paper for paper in pubmed.search(query, _MOST_PAPERS)}
        if len(papers) >= _ENOUGH_PAPERS:
            break
    return ", ".join([*subjects, *needs]), list(papers.values())[:_MOST_PAPERS]
