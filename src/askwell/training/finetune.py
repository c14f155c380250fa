"""Trains the whole judge on a user's labels, one language at a time."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import torch

from askwell.errors import AskwellError
from askwell.evaluation.evidence import compared
from askwell.evidence.arrays import Array
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.language_judge import LanguageJudge
from askwell.evidence.model import EvidenceModel
from askwell.runtime.network import map_rows
from askwell.runtime.pieces import UNK
from askwell.text.language import language_of
from askwell.training.bases import MOST_POSITIONS
from askwell.training.evidence_data import Note, allowed_labels
from askwell.training.evidence_network import evidence_examples
from askwell.training.examples import Examples
from askwell.training.folds import folds
from askwell.training.judge_starts import Start, open_base
from askwell.training.loop import Progress, Schedule, fit, predict
from askwell.training.saving import save_judge, save_network
from askwell.training.sides import side_confidence

FEWEST_ROWS = 100
_DEV_PARTS = 7
_MOST_DEV_ROWS = 2_000
_QUESTIONS_TO_HOLD_SOME_OUT = 30
_MOST_UNKNOWN = 0.1
_SMOOTHING = 0.03
# Our judge is small and was distilled at a high rate.
_SCHEDULE = Schedule(epochs=3, learning_rate=1.5e-4, batch_size=16, rounded_share=0.12)
_BASE_RATE = 6e-5


def finetune(
    rows: Sequence[LabelledPair],
    judge: EvidenceModel,
    path: Path,
    *,
    base_name: str | None,
    epochs: int | None,
    learning_rate: float | None,
    seed: int,
    note: Note,
) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Saves each language's network under `path`, and yields its manifest entry and dev scores.

    It starts from the model `base_name`, or else from `judge`.
    """
    languages = defaultdict(list)
    for row in rows:
        languages[language_of(row.pair.question)].append(row)
    if few := [name for name, own in languages.items() if len(own) < FEWEST_ROWS]:
        if len(few) == len(languages):
            raise _too_few(max(languages.values(), key=len))
        note(f"Left out the {len(languages.pop(few[0]))} rows in {few[0]}: it takes {FEWEST_ROWS}.")
    base = open_base(base_name) if base_name else None
    if base and not base.nli_head:
        note(f"'{base_name}' has no NLI labels. Such a model needs far more rows to learn sides.")
    torch.manual_seed(seed)
    starts = {
        name: Start.of_base(base) if base else Start.of_judge(judge, name) for name in languages
    }
    splits = {name: _split(_fitting(languages[name], starts[name], note), seed) for name in starts}
    rate = learning_rate or (_BASE_RATE if base else _SCHEDULE.learning_rate)
    schedule = replace(_SCHEDULE, epochs=epochs or _SCHEDULE.epochs, learning_rate=rate, seed=seed)
    for language, (train, dev) in splits.items():
        note(f"Training on {len(train):,} rows in {language}, with {len(dev):,} held out")
        _train(starts[language], train, dev, schedule, note)
        entry = save_judge(path / language, *starts[language], dev)
        judges = judge.judges[language], LanguageJudge(path / language, entry)
        before, after = (_probabilities(each, dev) for each in judges)
        bar = side_confidence(dev, after, None if base else judges[0].side_confidence)
        report: dict[str, Any] = {"language": language, "labels": len(train) + len(dev)}
        report |= compared(dev, before, after)
        yield entry | {"side_confidence": bar}, report | {"side_confidence": bar}


def tune_copy(
    rows: Sequence[LabelledPair], judge: EvidenceModel, path: Path, seed: int, note: Note
) -> None:
    """Saves the judge's network for these rows' language, trained on all that it reads at once."""
    start = Start.of_judge(judge, language_of(rows[0].pair.question))
    if short := _short(rows, start, note):
        _fit(start, short, replace(_SCHEDULE, seed=seed), note)
    save_network(path, *start)


def _too_few(rows: Sequence[LabelledPair]) -> AskwellError:
    return AskwellError(
        f"There are {len(rows)} usable rows in one language, and finetune needs {FEWEST_ROWS}. "
        "Label more, or use --method adapt."
    )


def _examples(rows: Sequence[LabelledPair], start: Start) -> Examples:
    allowed = allowed_labels(rows)
    targets = allowed / allowed.sum(1, keepdims=True) * (1 - _SMOOTHING) + _SMOOTHING / 4
    return evidence_examples([row.pair for row in rows], start.tokenizer, targets)


def _short(rows: Sequence[LabelledPair], start: Start, note: Note) -> list[LabelledPair]:
    """The rows that the network reads at once. A label says nothing about part of a longer one."""
    kept = list(compress(rows, _examples(rows, start).lengths <= MOST_POSITIONS))
    if len(kept) < len(rows):
        note(f"Left out {len(rows) - len(kept):,} of over {MOST_POSITIONS} word pieces.")
    return kept


def _fitting(rows: Sequence[LabelledPair], start: Start, note: Note) -> list[LabelledPair]:
    unknown = (_examples(rows, start).tokens["ids"] == UNK).float().mean().item()
    if unknown > _MOST_UNKNOWN:
        raise AskwellError(
            f"The model has no piece for {unknown:.0%} of the text in "
            f"{language_of(rows[0].pair.question)}, and the limit is {_MOST_UNKNOWN:.0%}. "
            "Give --from a model for that language."
        )
    if len(kept := _short(rows, start, note)) < FEWEST_ROWS:
        raise _too_few(kept)
    return kept


def _split(rows: list[LabelledPair], seed: int) -> tuple[list[LabelledPair], list[LabelledPair]]:
    """With many questions, whole ones are held out, so that dev scores hold for new questions."""
    groups = [row.pair.question for row in rows]
    if len(set(groups)) < _QUESTIONS_TO_HOLD_SOME_OUT:
        groups = [row.pair.sentence for row in rows]
    parts = max(_DEV_PARTS, len(rows) // _MOST_DEV_ROWS)
    for kept, held in folds(groups, parts, seed):
        if len(kept) > len(held):
            return [rows[index] for index in kept], [rows[index] for index in held]
    raise AskwellError(f"The rows repeat one sentence. Give {FEWEST_ROWS} different ones.")


def _train(
    start: Start,
    train: Sequence[LabelledPair],
    dev: Sequence[LabelledPair],
    schedule: Schedule,
    note: Note,
) -> None:
    network, dev_examples = start.network, _examples(dev, start)
    allowed = allowed_labels(dev)

    def expected_accuracy() -> float:
        """Plain accuracy ties on a small dev set, and would keep a barely trained epoch."""
        logits = predict(network, dev_examples)
        if not logits.isfinite().all():
            raise AskwellError(
                f"Training diverged at a learning rate of {schedule.learning_rate}. Lower it."
            )
        return float((logits.softmax(1).numpy() * allowed).sum(1).mean())

    _fit(start, train, schedule, note, expected_accuracy)


def _fit(
    start: Start,
    rows: Sequence[LabelledPair],
    schedule: Schedule,
    note: Note,
    dev_score: Callable[[], float] | None = None,
) -> None:
    def report(progress: Progress) -> None:
        if progress.step % math.ceil(progress.steps / 10) == 0:
            note(f"Step {progress.step:,} of {progress.steps:,}")

    start.network.encoder.words.requires_grad_(False)
    fit(start.network, _examples(rows, start), schedule, dev_score=dev_score, report=report)


def _probabilities(judge: LanguageJudge, rows: Sequence[LabelledPair]) -> Array:
    return np.array(map_rows(lambda row: judge.probabilities(judge.read(row.pair)), rows))
