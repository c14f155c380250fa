"""Unlabelled sentences on each question's subject, like those of Table 3."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from askwell.errors import AskwellError
from askwell.readers.documents import Problem
from askwell.readers.files import read_documents
from askwell.text.sentences import sentence_spans
from askwell.text.terms import terms

MOST_A_QUESTION = 1_000


def on_topic_sentences(
    paths: Sequence[Path], questions: Sequence[str], note: Callable[[str], None]
) -> dict[str, list[str]]:
    """For each question, the sentences of these documents that share its rarest terms."""
    asked = {question: set(terms(question)) for question in questions}
    wanted = set().union(*asked.values())
    shared: dict[str, set[str]] = {}
    for document in read_documents(paths):
        if isinstance(document, Problem):
            note(f"Left out {document.source}: {document.cause}")
            continue
        for text in (block.text for block in document.blocks):
            for sentence in (text[start:end] for start, end in sentence_spans(text)):
                shared[sentence] = wanted.intersection(terms(sentence))
    if paths and not shared:
        raise AskwellError(f"There is no text in {paths[0]}. Give --extra some documents.")
    uses = Counter(term for found in shared.values() for term in found)
    rarity = {term: math.log1p(len(shared) / count) for term, count in uses.items()}

    def closest(own: set[str]) -> list[str]:
        scores = {
            sentence: math.fsum(rarity[term] for term in common)
            for sentence, found in shared.items()
            if (common := own & found)
        }
        return heapq.nlargest(MOST_A_QUESTION, scores, key=scores.__getitem__)

    return {question: closest(own) for question, own in asked.items()}
