"""With many labels, `adapt` also trains a copy of the network, for their questions alone."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from askwell.evidence.correction import Reading
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.model import EvidenceModel
from askwell.text.language import language_of
from askwell.training.adapt import counted
from askwell.training.evidence_data import Note, allowed_labels

# Cross-validation showed a gain from about this many labels, and fewer were not tried.
FEWEST_A_LANGUAGE = 750
FEWEST_A_QUESTION = 100


def tune_copies(
    questions: Mapping[str, Sequence[LabelledPair]],
    readings: Mapping[str, Sequence[Reading]],
    judge: EvidenceModel,
    path: Path,
    seed: int,
    note: Note,
) -> dict[str, str]:
    """Saves the copies under `path`, and returns the folder for each question that has one."""
    counts: dict[str, dict[str, int]] = defaultdict(dict)
    for question, rows in questions.items():
        if len(rows) >= FEWEST_A_QUESTION:
            logits = np.array([reading.logits for reading in readings[question]])
            if (count := counted(logits, allowed_labels(rows))) >= FEWEST_A_QUESTION:
                counts[language_of(question)][question] = count
    folders: dict[str, str] = {}
    for language, own in counts.items():
        if sum(own.values()) >= FEWEST_A_LANGUAGE:
            from askwell.training.finetune import tune_copy  # torch is slow to load.

            rows, folder = (
                [row for question in own for row in questions[question]],
                f"{language}-tuned",
            )
            note(f"Training a copy of the network on {len(rows):,} rows in {language}")
            tune_copy(rows, judge, path / folder, seed, note)
            folders |= dict.fromkeys(own, folder)
    return folders
