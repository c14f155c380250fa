"""How well a library ranks the documents of a folder in BEIR's layout."""

import csv
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from askwell.errors import AskwellError
from askwell.evaluation import metrics
from askwell.library.library import Library
from askwell.readers.rows import open_rows

Grades = dict[str, dict[str, float]]  # By query id, then by document id.

_DEPTH = 10


def evaluate_search(
    folder: Path, *, split: str = "test", progress: Callable[[int], None] | None = None
) -> dict[str, float | None]:
    """`folder` holds corpus.jsonl, queries.jsonl and qrels/SPLIT.tsv or qrels.tsv."""
    grades, queries = read_grades(folder, split), read_queries(folder)
    if unknown := sorted(grades.keys() - queries.keys()):
        raise AskwellError(
            f"Query '{unknown[0]}' is judged but not in queries.jsonl. Add it there."
        )
    with tempfile.TemporaryDirectory() as scratch:
        library = Library(Path(scratch, "library.db"))
        report = library.add(folder / "corpus.jsonl", progress=progress)
        rankings = {
            query: [hit.id for hit in library.search(queries[query], top=_DEPTH).hits]
            for query in grades
        }
    return {
        "documents": report.added,
        "documents_unread": len(report.problems),
        **score_rankings(rankings, grades),
    }


def score_rankings(
    rankings: Mapping[str, Sequence[str]], grades: Grades
) -> dict[str, float | None]:
    """Grades are gains. Queries with no useful document are left out."""
    useful = {query: judged for query, judged in grades.items() if max(judged.values()) > 0}
    gains = {
        query: [judged.get(document, 0) for document in rankings[query][:_DEPTH]]
        for query, judged in useful.items()
    }
    return {
        "queries": len(useful),
        "ndcg_at_10": metrics.mean(
            [metrics.ndcg(gains[query], list(useful[query].values())) or 0 for query in useful]
        ),
        "mrr_at_10": metrics.mean(
            [
                max((1 / r for r, g in enumerate(row, 1) if g > 0), default=0)
                for row in gains.values()
            ]
        ),
    }


def read_queries(folder: Path) -> dict[str, str]:
    rows = [row.values for row in open_rows(folder / "queries.jsonl")]
    return {str(row.get("_id", row.get("id"))): row["text"] for row in rows if "text" in row}


def read_grades(folder: Path, split: str) -> Grades:
    path = folder / "qrels" / f"{split}.tsv"
    if split == "test" and not path.is_file() and (folder / "qrels.tsv").is_file():
        path = folder / "qrels.tsv"
    if not path.is_file():
        splits = ", ".join(sorted(found.stem for found in folder.glob("qrels/*.tsv")))
        remedy = f"Choose a split from: {splits}." if splits else "Name a folder in BEIR's layout."
        raise AskwellError(f"There is no '{path}'. {remedy}")
    grades: Grades = defaultdict(dict)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for number, row in enumerate(filter(None, csv.reader(file, delimiter="\t")), 1):
            try:
                query, document, grade = row
                grades[query][document] = max(float(grade), grades[query].get(document, 0))
            except ValueError as error:
                if number > 1:  # The first row may be a header.
                    raise AskwellError(
                        f"{path}, row {number}: give a query id, a document id and a grade."
                    ) from error
    return {query: judged for query, judged in grades.items() if judged}
