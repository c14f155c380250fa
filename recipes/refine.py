"""A short second round for students, on the kinds of text that the first leaves them weak at."""

from random import Random
from typing import NamedTuple

import numpy as np

from askwell.training.evidence_network import EvidenceNetwork
from askwell.training.loop import Schedule, fit
from recipes import evidence, intent, intent_sets
from recipes.intent_pool import QuestionMixer
from recipes.intent_sets import Rows
from recipes.work import Work, log_progress


class _Round(NamedTuple):
    """Row counts are for English. Chinese, which the students know better, gets half."""

    schedule: Schedule
    pool: int
    labelled: int
    everyday: int
    people: int
    joined: int
    buried: int


_INTENT = {
    "intent": _Round(
        Schedule(epochs=1, learning_rate=1.2e-4, batch_size=96, rounded_share=0.08, seed=1),
        pool=22_000,
        labelled=12_000,
        everyday=7_000,
        people=10_000,
        joined=3_000,
        buried=1_000,
    ),
    "fast": _Round(
        Schedule(epochs=1, learning_rate=1e-3, batch_size=384, rounded_share=0.08, seed=1),
        pool=300_000,
        labelled=40_000,
        everyday=40_000,
        people=30_000,
        joined=30_000,
        buried=10_000,
    ),
}
_JUDGE = Schedule(epochs=1, learning_rate=7e-5, batch_size=64, rounded_share=0.08, seed=1)
_SHARED_REPEATS = 2
_OTHER_PAIRS = 14_000


def refine_intent(work: Work, name: str) -> None:
    base, plan = work.base("intent"), _INTENT[name]
    parts: list[Rows] = []
    for language, share in (("en", 1), ("zh", 0.5)):
        train, mixer = (
            intent_sets.labelled_rows(work, language, "train"),
            QuestionMixer(language, [], {}),
        )
        small_talk = work.read(f"everyday-{language}-train")
        pool, labelled, everyday, people, joined, buried = (
            work.scaled(share * n) for n in plan[1:]
        )
        parts += [
            intent.pool_rows(work, language).drawn(pool, mixer.random),
            train.drawn(labelled, mixer.random),
            intent_sets.everyday_rows(train, small_talk, mixer, everyday),
            intent_sets.rows_with_people(train, language, mixer, people),
            intent_sets.joined_rows(train, mixer, joined),
            intent_sets.buried_rows(train, mixer, buried, small_talk),
        ]
    network = work.load_network(name, intent.student(base, name))
    fit(
        network,
        Rows.together(parts).examples(base.tokenizer),
        plan.schedule,
        report=log_progress(name),
    )
    intent.keep(work, f"{name}-refined", network, base)


def refine_chinese_judge(work: Work) -> None:
    """The shared rows take sides indirectly, as real pages do, and the pool has few like them."""
    base = work.base("judge-zh")
    pairs, targets = evidence.pool_pairs(work, "zh")
    labelled, groups = work.sample("evidence-zh-train"), set(work.read("evidence-zh-shared-groups"))
    places = enumerate(labelled, len(pairs) - len(labelled))
    shared = [place for place, row in places if row[4] in groups]
    weights = (1.2 - targets[:, -1].astype(np.float32)).tolist()
    others = Random(0).choices(range(len(pairs)), weights, k=work.scaled(_OTHER_PAIRS))
    kept = shared * _SHARED_REPEATS + others
    network = work.load_network("judge-zh", EvidenceNetwork.starting_from(base))
    network.encoder.words.requires_grad_(False)
    chosen = [pairs[place] for place in kept]
    evidence.fit_pairs(network, base.tokenizer, chosen, targets[kept], _JUDGE, "judge-zh")
    evidence.keep(work, "judge-zh-refined", network, base, "zh")
