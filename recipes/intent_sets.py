"""Sets of questions with targets: the labelled ones, and those whose labels follow from them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import numpy as np

from askwell.intent.graph import ConceptGraph
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import FLAGS, LabelSpace
from askwell.intent.results import Mention
from askwell.runtime.network import Floats
from askwell.runtime.pieces import PieceTokenizer
from askwell.training.examples import Examples
from askwell.training.intent_examples import WINDOW, intent_examples, label_targets
from recipes.intent_pool import QuestionMixer
from recipes.people import with_people
from recipes.work import Work

LABELS = LabelSpace(
    ConceptGraph.load("consumer"),
    FLAGS,
    ("department", "diet", "disease", "examine", "medicine", "surgery", "symptom", "treatment"),
)


class Rows(NamedTuple):
    texts: list[str]
    targets: Floats
    mentions: list[Sequence[Mention] | None]

    @classmethod
    def together(cls, parts: Sequence["Rows"]) -> "Rows":
        return cls(
            [text for part in parts for text in part.texts],
            np.concatenate([part.targets for part in parts]),
            [mentions for part in parts for mentions in part.mentions],
        )

    def only(self, kept: Sequence[int]) -> "Rows":
        return Rows(
            [self.texts[i] for i in kept], self.targets[kept], [self.mentions[i] for i in kept]
        )

    def drawn(self, count: int, random: Random) -> "Rows":
        """No row is repeated before all have been drawn."""
        order = random.sample(range(len(self.texts)), len(self.texts))
        return self.only(list(islice(cycle(order), count)))

    def flag(self, name: str) -> Floats:
        return self.targets[:, LABELS.groups[name].start]

    def examples(self, tokenizer: PieceTokenizer) -> Examples:
        pieces = tokenizer.split_all(self.texts)
        kept = [index for index, text in enumerate(pieces) if len(text.ids) <= WINDOW]
        _, targets, mentions = self.only(kept)
        return intent_examples([pieces[index] for index in kept], targets, mentions, LABELS)


def labelled_rows(work: Work, language: str, split: str, *, real: bool = False) -> Rows:
    questions = [
        LabelledQuestion.from_dict(row)
        for row in work.sample(f"intent-{language}-{split}")
        if row["covered"] and not (real and row.get("source") == "written")
    ]
    texts, mentions = [q.text for q in questions], [q.mentions for q in questions]
    return Rows(texts, label_targets(questions, LABELS), mentions)


def foreign_rows(texts: list[str]) -> Rows:
    targets = np.full((len(texts), len(LABELS.names)), np.nan, dtype=np.float32)
    rows = Rows(texts, targets, [None] * len(texts))
    rows.flag("covered")[:] = 0
    return rows


def _off_topic(train: Rows) -> list[str]:
    return train.only(np.flatnonzero(train.flag("health") == 0)).texts


def everyday_rows(train: Rows, everyday: list[str], mixer: QuestionMixer, count: int) -> Rows:
    """Text on other subjects, cut and spliced so that no list of topics can be learned by heart."""
    seeds = everyday * 2 + _off_topic(train)
    texts = seeds + [mixer.jumbled(seeds) for _ in range(count)]
    rows = Rows(texts, np.zeros((len(texts), len(LABELS.names)), np.float32), [()] * len(texts))
    rows.flag("covered")[:] = 1
    return rows


def _favouring_emergencies(train: Rows, mixer: QuestionMixer, count: int) -> Rows:
    weights = 1 + 3 * train.flag("emergency")
    rows = train.only(mixer.random.choices(range(len(train.texts)), weights.tolist(), k=count))
    rows.flag("claim")[rows.flag("claim") == 1] = np.nan  # Amid other text it may not be one.
    return rows


def buried_rows(
    train: Rows, mixer: QuestionMixer, count: int, everyday: Sequence[str] = ()
) -> Rows:
    """Labelled questions amid small talk, which must change none of their labels."""
    off_topic = [*_off_topic(train), *everyday]
    small_talk = [text for text in off_topic if text.endswith((".", "。"))] or off_topic
    rows = _favouring_emergencies(train, mixer, count)
    seeds = [mixer.buried(seed, small_talk) for seed in zip(rows.texts, rows.mentions, strict=True)]
    return Rows([text for text, _ in seeds], rows.targets, [mentions for _, mentions in seeds])


def joined_rows(train: Rows, mixer: QuestionMixer, count: int) -> Rows:
    """Two short questions in one message, which has the needs and the flags of both."""
    longest = 120 if mixer.space else 40
    short = train.only([index for index, text in enumerate(train.texts) if len(text) < longest])
    first, second = (_favouring_emergencies(short, mixer, count) for _ in range(2))
    rows = Rows([], np.maximum(first.targets, second.targets), [])
    for index, text in enumerate(first.texts):
        opening = mixer.ended(text) + mixer.space
        shift = len(opening)
        moved = (
            replace(m, start=m.start + shift, end=m.end + shift) for m in second.mentions[index]
        )
        rows.texts.append(opening + second.texts[index])
        rows.mentions.append([*first.mentions[index], *moved])
    return rows


def rows_with_people(train: Rows, language: str, mixer: QuestionMixer, count: int) -> Rows:
    rows = _favouring_emergencies(train, mixer, count)
    seeds = zip(rows.texts, rows.mentions, strict=True)
    named = [with_people(seed, language, mixer.random) for seed in seeds]
    return Rows([text for text, _ in named], rows.targets, [mentions for _, mentions in named])
