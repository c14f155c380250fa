"""Trains the judge's teachers, has them label a pool of pairs, and distils the students."""

from collections.abc import Sequence

import numpy as np
import torch

from askwell.evidence.pairs import Pair
from askwell.evidence.results import LABELS
from askwell.runtime.network import Floats
from askwell.runtime.pieces import PieceTokenizer
from askwell.training.bases import MOST_POSITIONS, Base
from askwell.training.evidence_network import EvidenceNetwork, evidence_examples
from askwell.training.loop import Schedule, fit, predict
from recipes.evidence_pool import PairMixer
from recipes.evidence_rows import Row
from recipes.work import Work, log, log_progress

# Base, schedule, weight in the vote, and English rows mixed in.
_TEACHERS = {
    "en": [("large", Schedule(epochs=2, learning_rate=2.5e-5, batch_size=160), 1.0, 0)],
    "zh": [
        ("multilingual", Schedule(epochs=2, learning_rate=6e-5, batch_size=160), 0.6, 25_000),
        ("chinese", Schedule(epochs=2, learning_rate=7e-5, batch_size=160), 0.4, 0),
    ],
}
_STUDENTS = {
    "en": Schedule(epochs=3, learning_rate=3.5e-4, batch_size=768, rounded_share=0.12),
    "zh": Schedule(epochs=3, learning_rate=3.5e-4, batch_size=768, rounded_share=0.12),
}
_POOL = {"en": 650_000, "zh": 420_000}
# The Chinese student's base knows no NLI, and learns some of it from English.
_ENGLISH_FOR_CHINESE_STUDENT = 70_000
_TEACHER_TEMPERATURE = 1.5


def _pairs(rows: Sequence[Row]) -> list[Pair]:
    return [Pair(*row[:3]) for row in rows]


def _targets(rows: Sequence[Row], smoothing: float = 0.0) -> Floats:
    exact = np.eye(len(LABELS), dtype=np.float32)[[LABELS.index(row[3]) for row in rows]]
    return exact * (1 - smoothing) + smoothing / len(LABELS)


def _english(work: Work, count: int) -> list[Row]:
    rows = work.sample("evidence-en-train")
    return [rows[index] for index in np.random.default_rng(0).permutation(len(rows))[:count]]


def _logits(network: EvidenceNetwork, tokenizer: PieceTokenizer, pairs: list[Pair]) -> torch.Tensor:
    return predict(network, evidence_examples(pairs, tokenizer), 1024)


def _summary(scores: torch.Tensor, rows: Sequence[Row]) -> str:
    found, right = scores.argmax(1).numpy(), _targets(rows).argmax(1)
    f1 = [
        2 * ((found == k) & (right == k)).sum() / max(1, (found == k).sum() + (right == k).sum())
        for k in range(len(LABELS))
    ]
    wrong_side = (found[right < 2] == 1 - right[right < 2]).mean()
    return f"macro-F1 {np.mean(f1):.3f}, wrong side {wrong_side:.3f}"


def fit_pairs(
    network: EvidenceNetwork,
    tokenizer: PieceTokenizer,
    pairs: list[Pair],
    targets: Floats,
    schedule: Schedule,
    name: str,
) -> None:
    examples = evidence_examples(pairs, tokenizer, targets)
    fits = (examples.lengths <= MOST_POSITIONS).astype(np.intp)
    fit(network, examples, schedule, repeats=fits, report=log_progress(name))


def mix(work: Work, language: str) -> None:
    mixer = PairMixer(
        language,
        work.sample(f"evidence-{language}-train"),
        work.sample(f"passages-{language}"),
        work.read(f"names-{language}")[0],
        [
            row["text"]
            for row in work.sample(f"intent-{language}-train")
            if row.get("health") and len(row["text"]) < (200 if language == "en" else 60)
        ],
    )
    work.write(f"evidence-{language}-pool", mixer.pairs(work.scaled(_POOL[language])))


def teach(work: Work, language: str) -> None:
    train = work.sample(f"evidence-{language}-train")
    checks = {name: work.sample(f"evidence-{language}-{name}") for name in ("dev", "own-dev")}
    votes: dict[str, torch.Tensor | float] = dict.fromkeys(("pool", "train", *checks), 0.0)
    for name, schedule, weight, english in _TEACHERS[language]:
        base, rows = work.base(name), train + _english(work, english)
        torch.manual_seed(schedule.seed)
        network = EvidenceNetwork.starting_from(base)
        network.encoder.words.requires_grad_(False)
        fit_pairs(network, base.tokenizer, _pairs(rows), _targets(rows, 0.03), schedule, name)
        for part in reversed(votes):
            rows = (
                work.read(f"evidence-{language}-pool")
                if part == "pool"
                else checks.get(part, train)
            )
            logits = _logits(network, base.tokenizer, _pairs(rows))
            votes[part] += weight * (logits / _TEACHER_TEMPERATURE).softmax(1)
            if part in checks:
                log(name, part, _summary(logits, rows), "| so far:", _summary(votes[part], rows))
    targets = np.concatenate(
        [votes["pool"], 0.6 * np.asarray(votes["train"]) + 0.4 * _targets(train)]
    )
    np.save(work.file(f"rows/evidence-{language}-pool.npy"), targets.astype(np.float16))
    log(f"{len(targets)} pairs labelled")


def pool_pairs(work: Work, language: str) -> tuple[list[Pair], Floats]:
    """The pairs that the teachers labelled, ending with those that have labels of their own."""
    rows = work.read(f"evidence-{language}-pool") + work.sample(f"evidence-{language}-train")
    return _pairs(rows), np.load(work.file(f"rows/evidence-{language}-pool.npy"))


def distil(work: Work, language: str) -> None:
    name = f"judge-{language}"
    base = work.base(name)
    pairs, targets = pool_pairs(work, language)
    if language == "zh":
        english = _english(work, _ENGLISH_FOR_CHINESE_STUDENT)
        pairs, targets = pairs + _pairs(english), np.concatenate([targets, _targets(english, 0.1)])
    torch.manual_seed(_STUDENTS[language].seed)
    network = EvidenceNetwork.starting_from(base)
    fit_pairs(network, base.tokenizer, pairs, targets, _STUDENTS[language], name)
    keep(work, name, network, base, language)


def keep(work: Work, name: str, network: EvidenceNetwork, base: Base, language: str) -> None:
    work.save_network(name, network)
    for part in ("dev", "own-dev"):
        rows = work.sample(f"evidence-{language}-{part}")
        log(name, part, _summary(_logits(network, base.tokenizer, _pairs(rows)), rows))
