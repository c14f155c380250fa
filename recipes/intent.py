"""Trains the intent teachers, has them label a pool of questions, and distils the students."""

from collections.abc import Sequence

import numpy as np
import torch

from askwell.intent.mentions import mentions_of
from askwell.intent.results import Mention
from askwell.runtime.network import Floats
from askwell.runtime.pieces import CLS, SEP
from askwell.training.bases import Base
from askwell.training.convolution import ConvolutionEncoder, ConvolutionShape
from askwell.training.examples import Examples
from askwell.training.intent_examples import WINDOW
from askwell.training.intent_network import IntentNetwork
from askwell.training.loop import Schedule, fit, predict, predict_batches
from recipes.intent_pool import QuestionMixer
from recipes.intent_sets import LABELS, Rows, buried_rows, foreign_rows, labelled_rows
from recipes.work import Work, log, log_progress

# Base and schedule. The first teacher of a language also marks its mentions.
_TEACHERS = {
    "en": [("large", Schedule(epochs=5, learning_rate=5e-5, batch_size=80))],
    "zh": [
        ("chinese", Schedule(epochs=6, learning_rate=1e-4, batch_size=64)),
        ("multilingual", Schedule(epochs=6, learning_rate=1.2e-4, batch_size=64)),
    ],
}
_STUDENTS = {
    "intent": Schedule(epochs=3, learning_rate=5e-4, batch_size=512, rounded_share=0.12),
    "fast": Schedule(epochs=6, learning_rate=3e-3, batch_size=1024, rounded_share=0.1),
}
_POOL = {"en": 420_000, "zh": 330_000}
_BURIED = 12_000
_FOREIGN = 8_000
LABELLED_REPEATS = 5
_FAST_WIDTH = 128


def _transition_f1(probabilities: Floats, targets: Floats) -> float:
    found, right = probabilities[:, LABELS.transitions] > 0.4, targets[:, LABELS.transitions] > 0
    return float(2 * (found & right).sum() / (found.sum() + right.sum()))


def _dev_score(network: IntentNetwork, dev: Examples) -> float:
    return _transition_f1(predict(network, dev, 256).sigmoid().numpy(), dev.rows["labels"].numpy())


class _Teacher:
    def __init__(self, base: Base, schedule: Schedule, train: Rows, dev: Rows) -> None:
        torch.manual_seed(schedule.seed)
        self.tokenizer = base.tokenizer
        self.network = IntentNetwork(base.encoder(), base.shape.width, LABELS)
        self.network.encoder.words.requires_grad_(False)
        examples = dev.examples(base.tokenizer)
        scores = fit(
            self.network,
            train.examples(base.tokenizer),
            schedule,
            dev_score=lambda: _dev_score(self.network, examples),
        )
        log("intent teacher", base.shape, np.round(scores, 3))

    def label(self, texts: list[str], *, with_mentions: bool) -> Rows:
        pieces = self.tokenizer.split_all(texts)
        examples = Examples.of({"ids": [[CLS, *text.ids, SEP] for text in pieces]})
        targets = np.empty((len(texts), len(LABELS.names)), dtype=np.float32)
        mentions: list[Sequence[Mention] | None] = [None] * len(texts)
        for rows, (logits, tags) in predict_batches(self.network, examples, 1024):
            targets[rows] = logits.sigmoid().cpu().numpy()
            for row, row_tags in zip(
                rows, tags.argmax(2).tolist() if with_mentions else (), strict=False
            ):
                spans = pieces[row].spans
                mentions[row] = mentions_of(
                    texts[row], row_tags[1 : len(spans) + 1], spans, LABELS.mention_kinds
                )
        return Rows(texts, targets, mentions)


def teach(work: Work, language: str) -> None:
    train, dev = (
        labelled_rows(work, language, "train"),
        labelled_rows(work, language, "dev", real=True),
    )
    teachers = [
        _Teacher(work.base(name), schedule, train, dev) for name, schedule in _TEACHERS[language]
    ]

    def label(texts: list[str]) -> Rows:
        texts = [text for text in texts if len(text) < (480 if language == "en" else WINDOW)]
        votes = [teacher.label(texts, with_mentions=teacher is teachers[0]) for teacher in teachers]
        return votes[0]._replace(targets=np.mean([vote.targets for vote in votes], axis=0))

    log("teachers together on dev:", _transition_f1(label(dev.texts).targets, dev.targets))
    real = label(work.sample(f"intent-{language}-texts"))
    seeds = [
        (text, mentions or ())
        for rows, weight in ((train, 4), (real, 1))
        for text, mentions in zip(rows.texts, rows.mentions, strict=True)
        for _ in range(weight)
    ]
    mixer = QuestionMixer(language, seeds, work.read(f"names-{language}")[0])
    mixed = dict.fromkeys(mixer.question() for _ in range(work.scaled(_POOL[language])))
    known = {*train.texts, *real.texts}
    parts = [real, label([text for text in mixed if text not in known])]
    parts.append(buried_rows(train, mixer, work.scaled(_BURIED)))
    if foreign := [r["text"] for r in work.read(f"intent-{language}-train") if not r["covered"]]:
        mixed_up = [mixer.foreign(foreign) for _ in range(work.scaled(_FOREIGN))]
        parts.append(foreign_rows(foreign + mixed_up))
    pool = Rows.together(parts)
    np.save(work.file(f"rows/intent-{language}-pool.npy"), pool.targets.astype(np.float16))
    spans = (
        None if ms is None else [(m.concept, m.start, m.end) for m in ms] for ms in pool.mentions
    )
    work.write(f"intent-{language}-pool", zip(pool.texts, spans, strict=True))
    log(f"{len(pool.texts)} questions labelled")


def pool_rows(work: Work, language: str) -> Rows:
    rows = work.read(f"intent-{language}-pool")
    mentions = [
        None if spans is None else [Mention(*span, "") for span in spans] for _, spans in rows
    ]
    targets = np.load(work.file(f"rows/intent-{language}-pool.npy"))
    return Rows([text for text, _ in rows], targets, mentions)


def student(base: Base, name: str) -> IntentNetwork:
    if name == "intent":
        return IntentNetwork(base.encoder(), base.shape.width, LABELS)
    encoder = ConvolutionEncoder(ConvolutionShape(base.shape.vocabulary, _FAST_WIDTH, 3, 256))
    # The base's word vectors, on their main axes, give rare words a sensible start.
    words = base.weights["words.weight"] - base.weights["words.weight"].mean(0)
    reduced = words @ torch.linalg.eigh(words.T @ words).eigenvectors[:, -_FAST_WIDTH:]
    encoder.words.weight.data = 0.5 * reduced / reduced.std()
    return IntentNetwork(encoder, _FAST_WIDTH, LABELS)


def distil(work: Work, name: str) -> None:
    base = work.base("intent")
    labelled = [labelled_rows(work, language, "train") for language in ("en", "zh")]
    rows = Rows.together(
        [pool_rows(work, "en"), pool_rows(work, "zh"), *labelled * LABELLED_REPEATS]
    )
    torch.manual_seed(_STUDENTS[name].seed)
    network = student(base, name)
    fit(network, rows.examples(base.tokenizer), _STUDENTS[name], report=log_progress(name))
    keep(work, name, network, base)


def keep(work: Work, name: str, network: IntentNetwork, base: Base) -> None:
    work.save_network(name, network)
    for language in ("en", "zh"):
        dev = labelled_rows(work, language, "dev", real=True).examples(base.tokenizer)
        log(f"{name} on {language} dev: {_dev_score(network, dev):.3f}")
