"""Search beside bm25s and all-MiniLM-L6-v2: ranking, adding, and `ask` on a large library."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import bm25s
import Stemmer
from sentence_transformers import CrossEncoder, SentenceTransformer

from askwell import Library
from askwell.evaluation.search import score_rankings
from benchmarks.common import (
    ASKWELL,
    data_folder,
    process_seconds,
    read_jsonl,
    seconds,
    write_jsonl,
)
from benchmarks.search_sets import SearchSet, liveqa, scifact

_PEER_SAMPLE_EVERY = 20  # The peer would take a quarter of an hour over all of MedQuAD.
_COPIES = 10
_ASKING = """
import json, re, statistics, sys, time, askwell
library, taken = askwell.Library(sys.argv[1]), []
for question in json.loads(sys.argv[2]):
    start = time.perf_counter()
    askwell.ask(question, library=library)
    taken.append(time.perf_counter() - start)
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(statistics.median(taken[1:]), max(taken[1:]), int(peak) / 1000)
"""


def texts_of(documents: list[dict[str, str]]) -> list[str]:
    return [f"{document['title']} {document['text']}" for document in documents]


def compare_rankings(name: str, found: SearchSet, peer: SentenceTransformer, scratch: Path) -> None:
    texts, queries = texts_of(found.documents), list(found.queries.values())
    words, options = bm25s.BM25(), {"stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    words.index(bm25s.tokenize(texts, **options), show_progress=False)
    by_words, _ = words.retrieve(bm25s.tokenize(queries, **options), k=10, show_progress=False)
    by_meaning = (-peer.encode(queries) @ peer.encode(texts).T).argsort(1)[:, :10]
    library = Library(scratch / f"{name}.db")
    library.add(write_jsonl(scratch / f"{name}.jsonl", found.documents))
    ids = [document["_id"] for document in found.documents]
    for system, rankings in {
        "Askwell": [[hit.id for hit in library.search(query).hits] for query in queries],
        "bm25s": [[ids[place] for place in row] for row in by_words],
        "MiniLM": [[ids[place] for place in row] for row in by_meaning],
    }.items():
        report = score_rankings(dict(zip(found.queries, rankings, strict=True)), found.grades)
        print(f"{name}, {system}: nDCG@10 {report['ndcg_at_10']:.3f}", flush=True)


def time_adding(data: Path, peer: SentenceTransformer, library: Path) -> None:
    file = data / "search/medquad.jsonl"
    texts = texts_of(read_jsonl(file))
    sample = texts[::_PEER_SAMPLE_EVERY]
    theirs = len(sample) / seconds(lambda: peer.encode(sample))
    ours = len(texts) / process_seconds(*ASKWELL, "library", "add", file, "--library", library)
    print(f"adding: {ours:.0f} documents/s, MiniLM {theirs:.0f}/s, {ours / theirs:.1f} times")


def multiply(library: Library) -> None:
    """Ten times the rows in every table, without the time that encoding them would take."""
    with library._database.writing() as connection:
        [step] = connection.execute("SELECT max(number) FROM passages").fetchone()
        for table, key in (("documents", "number"), ("passages", "number"), ("terms", "rowid")):
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            names = ", ".join(dict.fromkeys([key, *columns]))
            values = re.sub(r"\b(number|rowid|document)\b", r"\1 + :shift", names)
            values = re.sub(r"\bid\b", "id || '-' || :shift", values)
            # Copies of a sentence are judged once, so each copy's sentences are made to differ.
            values = values.replace("blocks", "replace(blocks, '.', ' ' || :shift || '.')")
            copy = (
                f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {key} <= :step"
            )
            for shift in range(step, _COPIES * step, step):
                connection.execute(copy, {"shift": shift, "step": step})


def time_asking(data: Path, library: Path) -> None:
    rows = read_jsonl(data / "evidence/en.test.jsonl")[::50][:30]
    pairs = [(row["sentence"], row["question"]) for row in rows]
    peer = CrossEncoder("cross-encoder/nli-deberta-v3-xsmall")
    print(
        f"peer on 30 pairs: {median(seconds(lambda: peer.predict(pairs)) for _ in range(5)):.2f} s"
    )
    questions = [row["text"] for row in read_jsonl(data / "intent/en.test.jsonl")[::20]]
    for size in ("MedQuAD", f"{_COPIES} times MedQuAD"):
        command = [sys.executable, "-c", _ASKING, library, json.dumps(questions)]
        middle, worst, memory = map(float, subprocess.check_output(command).split())
        print(f"warm ask, {size}: median {middle:.2f} s, worst {worst:.2f} s, {memory:.0f} MB")
        if size == "MedQuAD":
            multiply(Library(library))


if __name__ == "__main__":
    folder = data_folder(__doc__)
    minilm = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    with tempfile.TemporaryDirectory() as path:
        time_adding(folder, minilm, Path(path, "medquad.db"))
        time_asking(folder, Path(path, "medquad.db"))
        compare_rankings("LiveQA", liveqa(folder), minilm, Path(path))
        compare_rankings("SciFact", scifact(folder, "dev"), minilm, Path(path))
