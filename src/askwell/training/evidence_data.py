"""A user's labelled sentences, checked before any training."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from askwell.errors import AskwellError
from askwell.evidence.arrays import Array
from askwell.evidence.followed import question_key
from askwell.evidence.labelled import LabelledPair, read_labelled_pairs
from askwell.evidence.model import EvidenceModel, as_read
from askwell.evidence.results import LABELS
from askwell.text.terms import letters_of

Note = Callable[[str], None]


def read_training_rows(path: Path, judge: EvidenceModel, note: Note) -> list[LabelledPair]:
    rows, unlabelled = read_labelled_pairs(path)
    if unlabelled:
        note(f"Left out {len(unlabelled):,} with no label, from row {unlabelled[0]}.")
    return usable_rows(rows, judge, note)


def usable_rows(
    rows: Sequence[LabelledPair], judge: EvidenceModel, note: Note
) -> list[LabelledPair]:
    """The rows that the judge reads, as it reads them, each question in its first spelling."""
    usable, unread, spellings = [], [], dict[str, str]()
    labels = defaultdict(set)
    for row in rows:
        if judge.without_reading(row.pair):
            unread.append(row.pair.sentence)
            continue
        question = spellings.setdefault(question_key(row.pair.question), row.pair.question.strip())
        usable.append(row._replace(pair=as_read(row.pair._replace(question=question))))
        labels[question, letters_of(row.pair.sentence)].add(row.label)
    rule = f"words in their question's language, which must be {' or '.join(judge.judges)}"
    if not usable:
        raise AskwellError(f"No row can be learnt from. Give sentences with {rule}.")
    if unread:
        note(f"Left out {len(unread):,}, such as {unread[0][:60]!r}. Sentences need {rule}.")
    disputed = [
        row.pair.sentence
        for row in usable
        if len(labels[row.pair.question, letters_of(row.pair.sentence)]) > 1
    ]
    if disputed:
        note(f"{len(disputed):,} rows give one sentence two labels, such as {disputed[0][:60]!r}.")
    return usable


def by_question(rows: Iterable[LabelledPair]) -> dict[str, list[LabelledPair]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.pair.question].append(row)
    return dict(groups)


def allowed_labels(rows: Sequence[LabelledPair]) -> Array:
    """Which of the `LABELS` each row may have: neutral with no relevance may be irrelevant."""
    allowed = np.array([[row.label == label for label in LABELS] for row in rows])
    allowed[:, -1] |= [row.relevance is None and row.stance == "neutral" for row in rows]
    return allowed
