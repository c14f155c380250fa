"""The search encoder: a text to a unit vector."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from askwell.runtime.pieces import PAD
from askwell.training.encoder import Encoder, mean_over_tokens
from askwell.training.loop import Trainable


class SearchNetwork(Trainable):
    """The transformer reads a text's `lead`. All its pieces add a weighted mean of their vectors.

    The mean costs almost nothing, so a passage is covered whole at the price of its opening.
    """

    inputs = ("lead", "whole")
    outputs = ("vector",)

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        width = encoder.shape.width
        self.encoder = encoder
        self.importance = nn.Linear(width, 1)
        self.projection = nn.Linear(2 * width, width, bias=False)
        with torch.no_grad():
            self.projection.weight.copy_(torch.eye(width, 2 * width))

    def forward(self, lead: Tensor, whole: Tensor, mask: Tensor | None = None) -> tuple[Tensor]:
        states, _ = self.encoder(lead, mask)
        words = self.encoder.words(whole)
        weights = functional.softplus(self.importance(words) * 10) * (whole != PAD)[..., None]
        bag = functional.normalize((words * weights).sum(1), dim=1) * 4
        joined = torch.cat([mean_over_tokens(states, mask), bag], dim=1)
        return (functional.normalize(self.projection(joined).float(), dim=1),)
