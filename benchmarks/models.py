"""Times intent and judge beside sentence-transformers, and each command from cold."""

import os
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from sentence_transformers import CrossEncoder, SentenceTransformer

from askwell import EvidenceModel, IntentModel, Pair
from benchmarks.common import (
    ASKWELL,
    data_folder,
    process_seconds,
    read_jsonl,
    seconds,
    write_jsonl,
)

_SAMPLES = Path(__file__).parent.parent / "samples"
_COLD_RUNS = 7


def compare(job: str, count: int, peer: float, python: float, process: float) -> None:
    print(f"{job}, {count:,} rows: peer, warm {count / peer:,.0f}/s")
    for name, taken in (("Python, warm", python), ("whole process", process)):
        print(f"  {name}: {count / taken:,.0f}/s, {peer / taken:.1f} times the peer")


def time_intent(data: Path, scratch: Path) -> None:
    texts = [row["text"] for row in read_jsonl(data / "blind/questions.jsonl")]
    peer = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    model = IntentModel.load()
    peer.encode(texts[:32]), model.predict(texts[:32])
    file = write_jsonl(scratch / "questions.jsonl", ({"text": text} for text in texts))
    compare(
        "intent",
        len(texts),
        seconds(lambda: peer.encode(texts)),
        seconds(lambda: model.predict(texts)),
        process_seconds(*ASKWELL, "intent", "--input", file, "--json"),
    )


def time_judge(data: Path, scratch: Path) -> None:
    rows = read_jsonl(data / "evidence/en.test.jsonl")
    english = [Pair(row["question"], row["sentence"]) for row in rows]
    pairs = Random(0).sample(english, min(1_000, len(english)))
    peer, model = CrossEncoder("cross-encoder/nli-deberta-v3-xsmall"), EvidenceModel.load()
    premises = [(pair.sentence, pair.question) for pair in pairs]
    peer.predict(premises[:32]), model.judge_pairs(pairs[:32])
    file = write_jsonl(scratch / "pairs.jsonl", (pair._asdict() for pair in pairs))
    compare(
        "judge",
        len(pairs),
        seconds(lambda: peer.predict(premises)),
        seconds(lambda: model.judge_pairs(pairs)),
        process_seconds(*ASKWELL, "judge", "--input", file, "--json"),
    )


def time_cold_starts(scratch: Path) -> None:
    def cold(*command: object) -> float:
        return median(process_seconds(*command) for _ in range(_COLD_RUNS))

    question = "Does zinc shorten colds?"
    pair = write_jsonl(scratch / "pair.jsonl", [{"question": question, "sentence": "It does not."}])
    log = write_jsonl(scratch / "log.jsonl", [{"text": question}])
    os.environ["ASKWELL_LIBRARY"] = str(scratch / "library.db")
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    floor = cold(sys.executable, "-c", "import onnxruntime")
    print(f"cold start: import onnxruntime {floor:.2f} s")
    for name, arguments in {
        "--help": ["--help"],
        "intent": ["intent", "Why am I dizzy?"],
        "intent --model fast": ["intent", "Why am I dizzy?", "--model", "fast"],
        "judge": ["judge", "--input", pair],
        "ask, on files": ["ask", question, _SAMPLES],
        "library add": ["library", "add", _SAMPLES],
        "library list": ["library", "list"],
        "search": ["search", question],
        "ask, on a library": ["ask", question],
        "report": ["report", log, "--output", scratch / "report.html"],
    }.items():
        taken = cold(*ASKWELL, *arguments)
        print(f"  {name}: {taken:.2f} s, {taken / floor:.1f} times")


if __name__ == "__main__":
    folder = data_folder(__doc__)
    with tempfile.TemporaryDirectory() as path:
        time_intent(folder, Path(path))
        time_judge(folder, Path(path))
        time_cold_starts(Path(path))
