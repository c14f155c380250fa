"""An earlier model's own answers as training rows, so that corrections do not make it forget."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import expit

from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import LabelSpace
from askwell.intent.model import IntentModel
from askwell.runtime.network import Floats, map_rows
from askwell.text.terms import letters_of
from askwell.training.intent_data import Questions
from askwell.training.intent_examples import label_targets
from askwell.training.intent_weights import output_keys, shared

# Model-written, in both languages: rare transitions, emergencies, and text not about health.
_QUESTIONS = Path(__file__).with_name("rehearsal.txt")


def rehearsal_texts() -> list[str]:
    return _QUESTIONS.read_text("utf-8").splitlines()


def with_rehearsal(
    model: IntentModel, labels: LabelSpace, train: Questions, texts: Sequence[str]
) -> tuple[Questions, Floats]:
    """`train` and then `texts`, with their targets. `model` fills in whatever nobody labelled."""
    labelled = {letters_of(question.text) for question in train}
    others = [text for text in texts if letters_of(text) not in labelled]
    rows = [*train, *(LabelledQuestion(text, frozenset(), frozenset()) for text in others)]
    answers = map_rows(lambda row: model.read(row.text), rows)
    for index, (row, (_, mentions)) in enumerate(zip(rows, answers, strict=True)):
        if row.mentions is None:
            mentions = tuple(m for m in mentions if m.concept in labels.mention_kinds)
            concepts = row.concepts | {mention.concept for mention in mentions}
            row = replace(row, mentions=mentions, concepts=concepts)
        if row.transitions:  # Either flag, if false, would hide the corrected transitions.
            row = replace(row, flags={"health": True, "covered": True, **row.flags})
        rows[index] = row
    targets = label_targets(rows, labels)
    old, new = shared(output_keys(model.labels), output_keys(labels))
    scores = expit(np.array([np.max(logits, axis=0) for logits, _ in answers]))[:, old]
    unlabelled = np.isnan(targets[:, new])
    unlabelled[len(train) :] = True
    targets[:, new] = np.where(unlabelled, scores, targets[:, new])
    return rows, targets
