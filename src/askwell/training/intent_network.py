"""The default intent network: an encoder with heads for the graph, the flags and mentions."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from askwell.intent.labels import LabelSpace
from askwell.training.encoder import max_over_tokens, mean_over_tokens
from askwell.training.examples import Batch
from askwell.training.layers import Linear
from askwell.training.loop import Trainable

UNKNOWN_TAG = -100


def label_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy summed over a row's labels. A NaN target is unknown, and teaches nothing."""
    known = ~targets.isnan()
    losses = functional.binary_cross_entropy_with_logits(
        logits.float(), targets.float().nan_to_num(), reduction="none"
    )
    return (losses * known).sum(1).mean()


class IntentNetwork(Trainable):
    inputs = ("ids",)
    outputs = ("labels", "tags")

    def __init__(self, encoder: nn.Module, width: int, labels: LabelSpace) -> None:
        super().__init__()
        self.encoder = encoder
        self.cues = Linear(width, width)
        self.head = nn.Linear(2 * width, len(labels.names) + 2 * len(labels.graph.concepts))
        self.tagger = nn.Linear(width, labels.tag_count)
        self.sharing = nn.Buffer(_sharing(labels), persistent=False)
        with torch.no_grad():
            self.head.bias[: labels.concepts.stop] = -3.0  # Most labels are off.

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        states, _ = self.encoder(ids, mask)
        # The maximum keeps a few telling words from drowning in a long message.
        cues = max_over_tokens(functional.gelu(self.cues(states)), mask)
        pooled = torch.cat([mean_over_tokens(states, mask), cues], dim=1)
        with torch.autocast(ids.device.type, enabled=False):
            return self.head(pooled.float()) @ self.sharing, self.tagger(states.float())

    def loss(self, batch: Batch) -> Tensor:
        logits, tags = self.run(batch)
        targets = batch["tags"].masked_fill(~batch["mask"], UNKNOWN_TAG)
        tag_losses = functional.cross_entropy(tags.mT, targets, reduction="none")
        return label_loss(logits, batch["labels"]) + 0.25 * tag_losses.sum(1).mean()


def _sharing(labels: LabelSpace) -> Tensor:
    """A transition's logit is its own term, plus one for its source and one for its target."""
    count, concepts = len(labels.names), labels.graph.concepts
    sharing = torch.eye(count + 2 * len(concepts), count)
    for index, (source, target) in enumerate(labels.graph.transitions):
        sharing[count + concepts.index(source), index] = 1
        sharing[count + len(concepts) + concepts.index(target), index] = 1
    return sharing
