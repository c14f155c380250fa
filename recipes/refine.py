"""A second round for each student, weighted towards the rows that the first gets wrong."""

from random import Random

import numpy as np

from askwell.evidence.pairs import Pair
from askwell.training.evidence_network import EvidenceNetwork
from askwell.training.loop import Schedule, fit
from recipes import evidence, intent
from recipes.intent_pool import QuestionMixer
from recipes.intent_sets import (
    Rows,
    buried_rows,
    everyday_rows,
    joined_rows,
    labelled_rows,
    rows_with_people,
)
from recipes.work import Work, log_progress

_INTENT = {
    "intent": Schedule(epochs=2, learning_rate=4e-4, batch_size=768, rounded_share=0.1, seed=1),
    "fast": Schedule(epochs=2, learning_rate=2e-3, batch_size=1536, rounded_share=0.1, seed=1),
}
_JUDGE = {
    "en": Schedule(epochs=2, learning_rate=2.5e-4, batch_size=768, rounded_share=0.1, seed=1),
    "zh": Schedule(epochs=4, learning_rate=3e-4, batch_size=768, rounded_share=0.1, seed=1),
}
_EVERYDAY = 60_000
_BURIED = 15_000
_JOINED = 30_000
_PEOPLE = {"en": 40_000, "zh": 10_000}
_PADDED = 15_000
_SURELY_IRRELEVANT = 0.9
_SURELY_IRRELEVANT_KEPT = 0.5
_SHARED_REPEATS = {"en": 3, "zh": 5}


def refine_intent(work: Work, name: str) -> None:
    base = work.base("intent")
    parts: list[Rows] = []
    for language in ("en", "zh"):
        train = labelled_rows(work, language, "train")
        mixer = QuestionMixer(language, [], {})
        everyday = work.read(f"everyday-{language}-train")
        parts += [intent.pool_rows(work, language), *[train] * intent.LABELLED_REPEATS]
        parts.append(everyday_rows(train, everyday, mixer, work.scaled(_EVERYDAY)))
        parts.append(buried_rows(train, mixer, work.scaled(_BURIED), everyday))
        parts.append(joined_rows(train, mixer, work.scaled(_JOINED)))
        parts.append(rows_with_people(train, language, mixer, work.scaled(_PEOPLE[language])))
    network = work.load_network(name, intent.student(base, name))
    examples = Rows.together(parts).examples(base.tokenizer)
    fit(network, examples, _INTENT[name], report=log_progress(name))
    intent.keep(work, f"{name}-refined", network, base)


def _padded(pairs: list[Pair], targets: np.ndarray, count: int) -> tuple[list[Pair], np.ndarray]:
    """Pairs whose sentence stands amid others on other subjects, which must change nothing."""
    random = Random(0)
    chosen = random.choices(range(len(pairs)), k=count)
    padded = []
    for pair in (pairs[index] for index in chosen):
        others = [other.sentence for other in random.choices(pairs, k=random.randint(1, 3))]
        others.insert(random.randint(0, len(others)), pair.sentence)
        padded.append(pair._replace(sentence=" ".join(others)))
    return padded, targets[chosen]


def refine_judge(work: Work, language: str) -> None:
    name = f"judge-{language}"
    base = work.base(name)
    pairs, targets = evidence.pool_pairs(work, language)
    labelled = work.sample(f"evidence-{language}-train")
    # The shared rows take sides indirectly, as real pages do, and the pool is short of those.
    repeats = np.ones(len(pairs), dtype=int)
    dropped = np.random.default_rng(0).random(len(pairs)) > _SURELY_IRRELEVANT_KEPT
    repeats[dropped & (targets[:, -1] > _SURELY_IRRELEVANT)] = 0
    shared = set(work.read(f"evidence-{language}-shared-groups"))
    repeats[-len(labelled) :] = [
        _SHARED_REPEATS[language] if r[4] in shared else 1 for r in labelled
    ]
    kept = np.arange(len(pairs)).repeat(repeats)
    padded, padded_targets = _padded(
        pairs[-len(labelled) :], targets[-len(labelled) :], work.scaled(_PADDED)
    )
    network = work.load_network(name, EvidenceNetwork.starting_from(base))
    evidence.fit_pairs(
        network,
        base.tokenizer,
        [pairs[index] for index in kept] + padded,
        np.concatenate([targets[kept], padded_targets]),
        _JUDGE[language],
        name,
    )
    evidence.keep(work, f"{name}-refined", network, base, language)
