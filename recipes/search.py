"""Trains a search encoder for each language: a cut-down base, held close to the whole one."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from askwell.library.encoder import PASSAGE_LEAD, QUERY_LEAD
from askwell.runtime.pieces import CLS, PAD, SEP, PieceTokenizer
from askwell.training.bases import Base
from askwell.training.examples import Batch, Examples
from askwell.training.loop import Schedule, Trainable, best_device, fit, predict
from askwell.training.search_network import SearchNetwork
from recipes.shrink import with_inner, with_layers
from recipes.work import Work, log_progress

LAYERS = {"en": range(6), "zh": range(4)}
INNER = {"en": 1024, "zh": 768}

_SCHEDULES = {
    "en": Schedule(epochs=2, learning_rate=1.5e-4, batch_size=384, rounded_share=0.1),
    "zh": Schedule(epochs=3, learning_rate=3e-4, batch_size=384, rounded_share=0.1),
}
_ANCHOR_WEIGHT = {"en": 1.5, "zh": 4.0}
_SHARPNESS = 25
_WHOLE = 256
_CANDIDATES = 8


def _examples(texts: Sequence[str], tokenizer: PieceTokenizer, lead: int) -> Examples:
    ids = [[CLS, *pieces.ids[: lead - 2], SEP] for pieces in tokenizer.split_all(texts)]
    return Examples.of({"lead": ids, "whole": ids})


class _Contrast(Trainable):
    """Scores a batch of queries against all their passages."""

    def __init__(
        self, network: SearchNetwork, passages: Examples, vectors: Tensor, anchor: float
    ) -> None:
        super().__init__()
        self.anchor = anchor
        self.network = network
        whole = passages.batch(np.arange(len(passages)))["whole"]
        self.passages = nn.Buffer(whole.int())
        self.vectors = nn.Buffer(vectors)

    def loss(self, batch: Batch) -> Tensor:
        chosen = batch["passages"].T.flatten()
        whole = self.passages[chosen].long()
        lead = whole[:, :PASSAGE_LEAD].clone()
        lead[:, -1] = SEP * (lead[:, -1] != PAD)
        [passages], [queries] = self.network(lead, whole, lead != PAD), self.network.run(batch)
        with torch.autocast(chosen.device.type, enabled=False):
            taught = (batch["vector"] @ self.vectors[chosen].T * _SHARPNESS).softmax(1)
            right = (batch["passages"][:, :1] == chosen).float()
            trust = 0.7 * batch["known"][:, None]
            target = trust * right / right.sum(1, keepdim=True) + (1 - trust) * taught
            ranking = functional.cross_entropy(queries @ passages.T * _SHARPNESS, target)
            likeness = (queries * batch["vector"]).sum(1).mean()
            likeness = likeness + (passages * self.vectors[chosen]).sum(1).mean()
        return ranking + self.anchor * (2 - likeness)


def _nearest(queries: Tensor, passages: Tensor) -> Tensor:
    passages = passages.to(best_device())
    chunks = (chunk.to(passages.device) @ passages.T for chunk in queries.split(2048))
    return torch.cat([scores.topk(_CANDIDATES).indices.cpu() for scores in chunks])


def student(base: Base, language: str, texts: Sequence[str]) -> SearchNetwork:
    sample = _examples(texts, base.tokenizer, PASSAGE_LEAD).batch(np.arange(len(texts)))
    cut = with_layers(base, LAYERS[language])
    return SearchNetwork(
        with_inner(cut, INNER[language], {**sample, "ids": sample["lead"]}).encoder()
    )


def train(work: Work, language: str) -> None:
    name, schedule = f"search-{language}", _SCHEDULES[language]
    base = work.base(name)
    rows, texts = work.sample(f"{name}-queries"), work.sample(f"{name}-passages")
    queries = _examples([text for text, *_ in rows], base.tokenizer, QUERY_LEAD)
    passages = _examples(texts, base.tokenizer, _WHOLE)
    torch.manual_seed(schedule.seed)
    teacher = SearchNetwork(base.encoder())
    query_vectors, passage_vectors = (predict(teacher, part, 512) for part in (queries, passages))
    # Where the right passage or a near miss is unknown, one that the base ranks high stands in.
    given = torch.tensor([row[1:] for row in rows])
    known = (given >= 0) & (given < len(texts))
    ranks = torch.stack(
        [torch.randint(2, (len(rows),)), torch.randint(3, _CANDIDATES, (len(rows),))], 1
    )
    chosen = given.where(known, _nearest(query_vectors, passage_vectors).gather(1, ranks))
    queries.rows.update(passages=chosen, known=known[:, 0], vector=query_vectors)
    network = student(base, language, texts[:: max(1, len(texts) // 250)])
    fit(
        _Contrast(network, passages, passage_vectors, _ANCHOR_WEIGHT[language]),
        queries,
        schedule,
        report=log_progress(name),
    )
    work.save_network(name, network)
