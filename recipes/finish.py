"""Exports the trained networks into the package, and calibrates them there on dev data."""

import hashlib
from dataclasses import asdict, replace

from sklearn.linear_model import LogisticRegression

from askwell.evidence.labelled import LabelledPair
from askwell.evidence.pairs import Pair
from askwell.intent.labelled import LabelledQuestion
from askwell.runtime.folder import NETWORK, SHIPPED, write_manifest
from askwell.runtime.pieces import PieceTokenizer
from askwell.training.encoder import Encoder
from askwell.training.evidence_network import EvidenceNetwork, evidence_examples
from askwell.training.loop import predict
from askwell.training.saving import calibrate_intent, save_judge, save_network
from askwell.training.search_network import SearchNetwork
from recipes import intent, search
from recipes.intent_sets import LABELS
from recipes.work import Work

_LANGUAGES = ("en", "zh")
# On dev data, a blend keeps most of what the second round teaches and undoes what it forgets.
_REFINED = {"intent": 0.55, "fast": 0.5, "judge-en": 0.0, "judge-zh": 0.7}


def ship_intent(work: Work, name: str) -> None:
    base = work.base("intent")
    network = work.load_network(name, intent.student(base, name), refined=_REFINED[name])
    save_network(SHIPPED / name, network, base.tokenizer)
    rows = (row for language in _LANGUAGES for row in work.sample(f"intent-{language}-dev"))
    calibrate_intent(
        SHIPPED / name,
        LABELS,
        [LabelledQuestion.from_dict(row) for row in rows],
        method="transformer" if name == "intent" else "convolution",
        shape=asdict(network.encoder.shape),
    )


def _fit_relevance_bias(
    network: EvidenceNetwork, tokenizer: PieceTokenizer, dev: list[LabelledPair]
) -> None:
    """The pool's share of irrelevant pairs is an accident of its mixing, so dev data sets it."""
    logits = predict(network, evidence_examples([row.pair for row in dev], tokenizer))
    odds = logits[:, -1] - logits[:, :-1].logsumexp(1)
    line = LogisticRegression().fit(odds[:, None], [row.label == "irrelevant" for row in dev])
    network.classifier.bias.data[-1] += line.intercept_.item() / line.coef_.item()


def ship_judge(work: Work) -> None:
    languages = {}
    for language in _LANGUAGES:
        base = work.base(f"judge-{language}")
        network = work.load_network(
            f"judge-{language}",
            EvidenceNetwork.starting_from(base),
            refined=_REFINED[f"judge-{language}"],
        )
        # The shared rows have few near misses and our own have many. Real pages have both.
        dev, hard = (
            [LabelledPair.of(Pair(*row[:3]), row[3]) for row in work.sample(name)[::step]]
            for name, step in ((f"evidence-{language}-dev", 1), (f"evidence-{language}-own-dev", 3))
        )
        _fit_relevance_bias(network, base.tokenizer, dev + hard)
        path = SHIPPED / "evidence" / language
        languages[language] = save_judge(path, network, base.tokenizer, dev, hard)
    write_manifest(SHIPPED / "evidence", kind="evidence", languages=languages)


def ship_search(work: Work) -> None:
    digest = hashlib.sha256()
    for language in _LANGUAGES:
        base, path = work.base(f"search-{language}"), SHIPPED / "search" / language
        shape = replace(
            base.shape, layers=len(search.LAYERS[language]), inner=search.INNER[language]
        )
        save_network(
            path,
            work.load_network(f"search-{language}", SearchNetwork(Encoder(shape))),
            base.tokenizer,
        )
        digest.update((path / NETWORK).read_bytes())
    # Libraries record this name, so it changes whenever the vectors do.
    name = f"askwell-search-{digest.hexdigest()[:12]}"
    write_manifest(
        SHIPPED / "search", kind="search", name=name, width=shape.width, languages=_LANGUAGES
    )
