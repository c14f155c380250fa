"""The transformer under Askwell's networks. It takes BERT's weights or DeBERTa-v3's."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from askwell.training.layers import Embedding, Linear


@dataclass(frozen=True)
class EncoderShape:
    vocabulary: int
    width: int
    layers: int
    heads: int
    inner: int
    positions: int = 0  # BERT: the longest input.
    reach: int = 0  # DeBERTa: the greatest distance between two tokens that it tells apart.
    types: int = 0
    epsilon: float = 1e-12


class Layer(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.shape = shape
        self.query_key_value = Linear(shape.width, 3 * shape.width)
        self.attention_output = Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.expand = Linear(shape.width, shape.inner)
        self.contract = Linear(shape.inner, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.dropout = nn.Dropout(0.1)
        # DeBERTa sums three kinds of score, and scales them to match.
        self.scale = float((shape.width / shape.heads * (3 if shape.reach else 1)) ** -0.5)
        if shape.reach:
            self.distance_keys = Embedding(2 * shape.reach + 1, shape.width)
            self.distance_queries = Embedding(2 * shape.reach + 1, shape.width)

    def forward(
        self, states: Tensor, distances: Tensor | None, padding: Tensor | None, first_only: bool
    ) -> Tensor:
        query, key, value = self.query_key_value(states).chunk(3, dim=-1)
        if first_only:
            states, query = states[:, :1], query[:, :1]
            distances = None if distances is None else distances[..., :1, :]
        bias = padding
        if distances is not None:
            bias = self._distance_scores(query, key, distances)
            bias = bias if padding is None else bias + padding.to(bias.dtype)
        attended = self.attention_output(self._attend(query, key, value, bias))
        states = self.attention_norm(states + self.dropout(attended))
        changed = self.contract(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(states + self.dropout(changed))
        return output

    def _by_head(self, states: Tensor) -> Tensor:
        size = self.shape.width // self.shape.heads
        return states.view(states.shape[0], -1, self.shape.heads, size).transpose(1, 2)

    def _distance_scores(self, query: Tensor, key: Tensor, distances: Tensor) -> Tensor:
        every = torch.arange(2 * self.shape.reach + 1, device=query.device)[None]
        keys = self._by_head(self.distance_keys(every) * self.scale)
        queries = self._by_head(self.distance_queries(every) * self.scale)
        from_query = (self._by_head(query) @ keys.mT).gather(3, distances)
        return from_query + (queries @ self._by_head(key).mT).gather(2, distances)

    def _attend(self, query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            return torch.onnx.ops.symbolic(
                "com.microsoft::MultiHeadAttention",
                [query, key, value, None, None, bias],
                {"num_heads": self.shape.heads, "scale": self.scale},
                dtype=query.dtype,
                shape=query.shape,
                version=1,
            )
        query, key, value = map(self._by_head, (query, key, value))
        attended = functional.scaled_dot_product_attention(
            query, key, value, bias, scale=self.scale
        )
        return attended.transpose(1, 2).flatten(2)


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.shape = shape
        self.words = Embedding(shape.vocabulary, shape.width)
        if shape.positions:
            self.positions = Embedding(shape.positions, shape.width)
        if shape.types:
            self.types = nn.Embedding(shape.types, shape.width)
            nn.init.zeros_(self.types.weight)
        self.norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.dropout = nn.Dropout(0.1)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def forward(
        self,
        ids: Tensor,
        mask: Tensor | None = None,
        types: Tensor | None = None,
        first_only: bool = False,
    ) -> tuple[Tensor, Tensor]:
        """The last layer's output and its input. `first_only` finishes the first token alone."""
        places = torch.arange(ids.shape[1], device=ids.device)
        states = self.words(ids)
        if self.shape.positions:
            states = states + self.positions(places)
        if types is not None:
            states = states + self.types(types)
        states = before = self.dropout(self.norm(states))
        distances = None
        if reach := self.shape.reach:
            distances = (places[:, None] - places).clamp(-reach, reach) + reach
            distances = distances.expand(ids.shape[0], self.shape.heads, -1, -1)
        padding = None if mask is None else (~mask[:, None, None]) * -1e4
        for layer in self.layers:
            before = states
            states = layer(states, distances, padding, first_only and layer is self.layers[-1])
        return states, before


def mean_over_tokens(states: Tensor, mask: Tensor | None) -> Tensor:
    if mask is None:
        return states.mean(1)
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def max_over_tokens(states: Tensor, mask: Tensor | None) -> Tensor:
    return (states if mask is None else states.masked_fill(~mask[..., None], -1e4)).amax(1)
