"""The judge's network: an encoder over a sentence and a question, with a four-way head."""

from collections.abc import Sequence
from typing import Self

import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.nn import functional

from askwell.evidence.pairs import TYPE_COUNT, Pair, lay_out
from askwell.evidence.results import LABELS
from askwell.runtime.pieces import PieceTokenizer
from askwell.training.bases import Base
from askwell.training.encoder import Encoder, mean_over_tokens
from askwell.training.examples import Batch, Examples
from askwell.training.loop import Trainable


class EvidenceNetwork(Trainable):
    inputs = ("ids", "types")
    outputs = ("labels", "features")

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.pooler = nn.Linear(encoder.shape.width, encoder.shape.width)
        self.classifier = nn.Linear(encoder.shape.width, len(LABELS))

    @classmethod
    def starting_from(cls, base: Base) -> Self:
        network = cls(base.encoder(types=TYPE_COUNT))
        network.load_state_dict(base.nli_head, strict=False)
        return network

    def forward(
        self, ids: Tensor, types: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The four logits, and a summary of the pair for a model adapted to one question."""
        last, before = self.encoder(ids, mask, types, first_only=True)
        logits = self.classifier(functional.gelu(self.pooler(last[:, 0])))
        return logits, torch.cat([last[:, 0], mean_over_tokens(before, mask)], dim=1)

    def loss(self, batch: Batch) -> Tensor:
        return functional.cross_entropy(self.run(batch)[0].float(), batch["labels"].float())


def evidence_examples(
    pairs: Sequence[Pair], tokenizer: PieceTokenizer, targets: ArrayLike | None = None
) -> Examples:
    """`targets` holds a probability for each of the four labels of each pair."""
    texts = list({text: None for pair in pairs for text in pair})
    ids = {text: pieces.ids for text, pieces in zip(texts, tokenizer.split_all(texts), strict=True)}
    rows = [
        lay_out(ids[question], ids[sentence], ids[title]) for question, sentence, title in pairs
    ]
    return Examples.of(
        {name: [row[name] for row in rows] for name in EvidenceNetwork.inputs},
        None if targets is None else {"labels": targets},
    )
