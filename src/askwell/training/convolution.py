"""A small convolutional encoder."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from askwell.training.encoder import max_over_tokens
from askwell.training.layers import Embedding, Linear


@dataclass(frozen=True)
class ConvolutionShape:
    vocabulary: int
    width: int
    layers: int
    inner: int


class Block(nn.Module):
    """Each token sees its two neighbours, and the strongest features of the whole text."""

    def __init__(self, shape: ConvolutionShape) -> None:
        super().__init__()
        self.neighbours = Linear(3 * shape.width, shape.inner)
        self.whole_text = Linear(shape.width, shape.inner)
        self.contract = Linear(shape.inner, shape.width)
        self.norm = nn.LayerNorm(shape.width)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        padded = functional.pad(states if mask is None else states * mask[..., None], (0, 0, 1, 1))
        near = self.neighbours(torch.cat([padded[:, :-2], states, padded[:, 2:]], dim=2))
        far = self.whole_text(max_over_tokens(states, mask))[:, None]
        output: Tensor = self.norm(states + self.contract(functional.relu(near + far)))
        return output


class ConvolutionEncoder(nn.Module):
    def __init__(self, shape: ConvolutionShape) -> None:
        super().__init__()
        self.shape = shape
        self.words = Embedding(shape.vocabulary, shape.width)
        self.norm = nn.LayerNorm(shape.width)
        self.dropout = nn.Dropout(0.1)
        self.blocks = nn.ModuleList(Block(shape) for _ in range(shape.layers))

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The last block's output and its input."""
        states = before = self.dropout(self.norm(self.words(ids)))
        for block in self.blocks:
            before, states = states, block(states, mask)
        return states, before
