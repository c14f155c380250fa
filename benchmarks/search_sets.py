"""The collections that search is tuned and scored on, as documents, queries and grades."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from askwell.evaluation.search import Grades, read_grades, read_queries
from benchmarks.common import read_jsonl
from recipes.corpus import libraries
from recipes.search_rows import is_set_aside, written_messages


class SearchSet(NamedTuple):
    documents: list[dict[str, Any]]  # With `_id`, `title` and `text`.
    queries: dict[str, str]
    grades: Grades


def liveqa(data: Path) -> SearchSet:
    folder = data / "search/liveqa"
    grades = read_grades(folder, "test")
    queries = {key: text for key, text in read_queries(folder).items() if key in grades}
    return SearchSet(read_jsonl(folder / "corpus.jsonl"), queries, grades)


def scifact(data: Path, split: str) -> SearchSet:
    """As in BEIR, the papers that a claim cites are its right answers."""
    documents = [
        {"_id": str(paper["doc_id"]), "title": paper["title"], "text": " ".join(paper["abstract"])}
        for paper in read_jsonl(data / "public/scifact/corpus.jsonl")
    ]
    claims = read_jsonl(data / f"public/scifact/claims_{split}.jsonl")
    return SearchSet(
        documents,
        {str(claim["id"]): claim["claim"] for claim in claims},
        {str(c["id"]): dict.fromkeys(map(str, c["cited_doc_ids"]), 1.0) for c in claims},
    )


def set_aside_messages(data: Path) -> SearchSet:
    """Model-written messages on MedQuAD subjects that the encoder was not trained to match."""
    kept = {d["id"]: d for d in libraries(data).values() if d.get("focus") and is_set_aside(d)}
    by_focus = defaultdict(list)
    for document in kept.values():
        by_focus[document["focus"].lower()].append(document)
    messages = [row for row in written_messages() if row["document"] in kept]
    grades = {}
    for number, message in enumerate(messages):
        right = kept[message["document"]]
        siblings = by_focus[right["focus"].lower()]
        grades[str(number)] = {
            d["id"]: 3.0 if d["type"] == right["type"] else 1.0 for d in siblings
        }
    return SearchSet(
        [{"_id": d["id"], "title": d["title"], "text": d["text"]} for d in kept.values()],
        {str(number): message["text"] for number, message in enumerate(messages)},
        grades,
    )
