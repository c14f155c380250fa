"""Times `fast` from file to file beside its peers, and measures the peak memory of a long run."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np
import psutil

from askwell import ConceptGraph, IntentModel
from askwell.evaluation.metrics import f1
from askwell.text.words import word_spans
from benchmarks.common import ASKWELL, process_seconds, read_jsonl, seconds, write_jsonl

Scorer = Callable[[list[str]], np.ndarray]

_LANGUAGES = ("zh", "en")
_EDGES = ConceptGraph.load("consumer").transitions
_ROWS = 50_000
_PEER_ROWS = 1_500
_BASELINE_ROWS = 10_000
_INTENT = (*ASKWELL, "intent")
_FAST = (*_INTENT, "--model", "fast")


def questions(data: Path, count: int) -> list[str]:
    """Distinct real questions in random order. Once they run out, they return with a number."""
    files = (data / f"intent/{language}.unlabelled.txt" for language in _LANGUAGES)
    real = sorted({line.strip() for path in files for line in path.open(encoding="utf-8")} - {""})
    Random(0).shuffle(real)
    numbered = (f"{text} {number}" for number, text in enumerate(cycle(real)))
    return real[:count] + list(islice(numbered, max(0, count - len(real))))


def log_of(path: Path, texts: list[str]) -> Path:
    return write_jsonl(path, ({"id": number, "text": text} for number, text in enumerate(texts)))


def labelled(data: Path, *patterns: str) -> tuple[list[str], np.ndarray]:
    paths = sorted(path for pattern in patterns for path in data.glob(f"intent/{pattern}.jsonl"))
    rows = [row for path in paths for row in read_jsonl(path)]
    right = [[list(edge) in row["transitions"] for edge in _EDGES] for row in rows]
    return [row["text"] for row in rows], np.array(right)


def train_tfidf(texts: list[str], right: np.ndarray, _: Path) -> Scorer:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.pipeline import make_pipeline

    pipeline = make_pipeline(
        TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), min_df=2, sublinear_tf=True),
        OneVsRestClassifier(LogisticRegression(C=30, solver="liblinear", dual=True, max_iter=300)),
    )
    return pipeline.fit(texts, right).predict_proba


def train_fasttext(texts: list[str], right: np.ndarray, scratch: Path) -> Scorer:
    import fasttext

    def words(text: str) -> str:
        return " ".join(text[start:end] for start, end in word_spans(text)).lower()

    lines = [
        "".join(f"__label__{index} " for index in row.nonzero()[0]) + words(text)
        for text, row in zip(texts, right, strict=True)
    ]
    Random(0).shuffle(lines)
    (scratch / "train.txt").write_text("\n".join(lines), encoding="utf-8")
    # With under ten threads, fastText 0.9.3 leaves part of its vectors uninitialised.
    model = fasttext.train_supervised(
        str(scratch / "train.txt"),
        loss="ova",
        lr=0.5,
        epoch=40,
        wordNgrams=2,
        bucket=200_000,
        thread=12,
        verbose=0,
    )

    def scores(texts: list[str]) -> np.ndarray:
        result = np.zeros((len(texts), len(_EDGES)))
        predictions = model.predict(list(map(words, texts)), k=5)
        for row, labels, values in zip(result, *predictions, strict=True):
            row[[int(label.removeprefix("__label__")) for label in labels]] = values
        return result

    return scores


def askwell_found(model: IntentModel, texts: list[str]) -> np.ndarray:
    chosen = [{(t.source, t.target) for t in i.transitions} for i in model.predict(texts)]
    return np.array([[edge in edges for edge in _EDGES] for edges in chosen])


def speed(data: Path, scratch: Path) -> None:
    from sentence_transformers import SentenceTransformer

    texts = questions(data, _ROWS)
    tests = [labelled(data, f"{language}.test") for language in _LANGUAGES]
    peer = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    peer.encode(texts[:32])
    peer_rate = _PEER_ROWS / seconds(lambda: peer.encode(texts[:_PEER_ROWS]))
    print(f"multilingual MiniLM, warm, {_PEER_ROWS:,} rows: {peer_rate:,.0f}/s")

    def report(name: str, rate: float, found: list[np.ndarray]) -> None:
        scores = " / ".join(f"{f1(t[1], f):.3f}" for t, f in zip(tests, found, strict=True))
        print(f"{name}: {rate:,.0f}/s, {rate / peer_rate:.1f} times; F1 zh / en {scores}")

    for name, count in (("fast", _ROWS), ("intent", _BASELINE_ROWS)):
        log, model = log_of(scratch / "log.jsonl", texts[:count]), IntentModel.load(name)
        files = ("--input", log, "--output", scratch / "out.jsonl")
        rate = count / process_seconds(*_INTENT, "--model", name, *files)
        found = [askwell_found(model, test) for test, _ in tests]
        report(f"{name}, file to file, {count:,} rows", rate, found)

    dev_texts, dev_right = labelled(data, "zh.dev", "en.dev")
    for name, train in (
        ("TF-IDF + logistic regression", train_tfidf),
        ("fastText", train_fasttext),
    ):
        scorer = train(*labelled(data, "*.train"), scratch)
        dev_scores = scorer(dev_texts)
        bar = max(np.arange(0.05, 0.6, 0.05), key=lambda bar: f1(dev_right, dev_scores >= bar))
        rate = _BASELINE_ROWS / seconds(lambda score=scorer: score(texts[:_BASELINE_ROWS]))
        report(f"{name}, warm, one core", rate, [scorer(test) >= bar for test, _ in tests])


def peak_megabytes(*command: object) -> float:
    """The most resident memory of the command and its workers together."""
    peak = 0
    with psutil.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return peak / 1e6


def memory(data: Path, scratch: Path) -> None:
    peaks = []
    for count in (_ROWS, 10 * _ROWS):
        log = log_of(scratch / "log.jsonl", questions(data, count))
        start = time.perf_counter()
        peaks.append(peak_megabytes(*_FAST, "--input", log, "--output", scratch / "out.jsonl"))
        print(f"{count:,} rows: {peaks[-1]:.0f} MB, {count / (time.perf_counter() - start):,.0f}/s")
    print(f"ratio of the peaks: {peaks[1] / peaks[0]:.2f}")


def ray(data: Path, scratch: Path) -> None:
    """Two sizes tell Ray's start-up from its steady rate."""
    texts, files, taken = questions(data, 4 * _ROWS), 8, {}
    for count in (800, len(texts)):
        logs = scratch / f"logs-{count}"
        logs.mkdir()
        for part in range(files):
            log_of(logs / f"{part}.jsonl", texts[part:count:files])
        output = scratch / f"out-{count}"
        taken[count] = process_seconds(*_FAST, "--input", logs, "--output", output, "--ray")
        print(f"local Ray, {count:,} rows in {files} files: {taken[count]:.1f} s")
    print(f"after start-up: {(len(texts) - 800) / (taken[len(texts)] - taken[800]):,.0f}/s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, ray)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data")
    parser.add_argument("part", choices=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as path:
        parts[arguments.part](arguments.data, Path(path))
