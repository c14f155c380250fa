"""Trains a model for each question, by `adapt` or `keyword-svm`, and says what to expect of it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from askwell.errors import AskwellError
from askwell.evaluation.evidence import compared
from askwell.evidence.arrays import Array, save_arrays, softmax
from askwell.evidence.followed import QuestionModel
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.model import EvidenceModel
from askwell.training.adapt import adapt, agreeing, read_pairs
from askwell.training.evidence_data import Note, allowed_labels, by_question
from askwell.training.sides import side_confidence
from askwell.training.tuned_copies import tune_copies

MOST_QUESTIONS = 500
MOST_LABELS_A_QUESTION = 3_000
FEWEST_FOR_SVM = 20
_FEWEST_TO_WARN = 10
_LEAST_AGREEMENT = 0.25

Report = dict[str, Any]


def checked_questions(rows: Sequence[LabelledPair], method: str) -> dict[str, list[LabelledPair]]:
    questions = by_question(rows)
    if len(questions) > MOST_QUESTIONS:
        raise AskwellError(
            f"There are {len(questions):,} questions, and {method} takes up to {MOST_QUESTIONS}. "
            "Use --method finetune."
        )
    for question, own in questions.items():
        found = f"{question[:80]!r} has {len(own):,} labelled sentences, and {method}"
        if len(own) > MOST_LABELS_A_QUESTION:
            raise AskwellError(
                f"{found} takes up to {MOST_LABELS_A_QUESTION:,}. Use --method finetune."
            )
        if method == "keyword-svm" and len(own) < FEWEST_FOR_SVM:
            raise AskwellError(f"{found} needs {FEWEST_FOR_SVM}. Label more, or use adapt.")
    return questions


def train_questions(
    rows: Sequence[LabelledPair],
    start: EvidenceModel,
    path: Path,
    *,
    method: str,
    extra: Sequence[Path],
    seed: int,
    note: Note,
) -> Iterator[tuple[dict[str, Any], Report]]:
    """Saves each question's model under `path`, and yields its manifest entry and its scores."""
    questions = checked_questions(rows, method)
    if method == "keyword-svm":  # It alone needs torch and gensim, which are slow to load.
        from askwell.papers.chis.extra_text import on_topic_sentences
        from askwell.papers.chis.svm import train_keyword_svm

        unlabelled = on_topic_sentences(extra, list(questions), note)
    note(f"Judging {len(rows):,} labelled sentences")
    readings = {q: read_pairs(start, [row.pair for row in own]) for q, own in questions.items()}
    tuned = tune_copies(questions, readings, start, path, seed, note) if method == "adapt" else {}
    (path / "questions").mkdir()
    for number, (question, own) in enumerate(questions.items(), 1):
        note(f"Question {number} of {len(questions)}: {len(own):,} labelled")
        model: QuestionModel
        if method == "adapt":
            model, held_out = adapt(own, readings[question])
            confidence = side_confidence(own, held_out, start.side_confidence(question))
        else:
            model, held_out = train_keyword_svm(own, unlabelled[question], seed)
            confidence = side_confidence(own, held_out, None)
        file = f"questions/{number}.npz"
        save_arrays(path / file, model.to_arrays())
        entry = {"question": question, "method": method, "file": file, "tuned": tuned.get(question)}
        before = softmax(np.array([reading.logits for reading in readings[question]]))
        scores = compared(own, before, held_out)
        if method == "adapt" and len(own) >= _FEWEST_TO_WARN and _mostly_wrong(own, before):
            note(
                "The judge had most of these wrong. If they were picked as its mistakes, "
                "add sentences that it gets right: it learns little from mistakes alone."
            )
        report = {"question": question, "labels": len(own), **scores}
        yield entry | {"side_confidence": confidence}, report | {"side_confidence": confidence}


def _mostly_wrong(rows: Sequence[LabelledPair], probabilities: Array) -> bool:
    return agreeing(probabilities, allowed_labels(rows)) < _LEAST_AGREEMENT * len(rows)
