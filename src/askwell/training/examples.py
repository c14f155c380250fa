"""Encoded training rows, and batches of them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

Batch = dict[str, Tensor]
Indices = NDArray[np.intp]

_BATCHES_SORTED_TOGETHER = 40
_TOKENS_NEVER_SPLIT = 8192


@dataclass(frozen=True)
class Examples:
    """Columns with a value for each token, laid end to end, and columns with one for each row."""

    lengths: Indices
    tokens: dict[str, Tensor]
    rows: dict[str, Tensor]
    starts: Indices

    @classmethod
    def of(
        cls,
        tokens: Mapping[str, Sequence[Sequence[int]]],
        rows: Mapping[str, ArrayLike] | None = None,
    ) -> Self:
        lengths = np.array([len(row) for row in next(iter(tokens.values()))], dtype=np.intp)
        return cls(
            lengths,
            {
                name: torch.from_numpy(np.fromiter(chain.from_iterable(column), np.int32))
                for name, column in tokens.items()
            },
            {name: torch.tensor(np.asarray(column)) for name, column in (rows or {}).items()},
            lengths.cumsum() - lengths,
        )

    def __len__(self) -> int:
        return len(self.lengths)

    def to(self, device: torch.device) -> Self:
        tokens = {name: column.to(device) for name, column in self.tokens.items()}
        rows = {name: column.to(device) for name, column in self.rows.items()}
        return type(self)(self.lengths, tokens, rows, self.starts)

    def batch(self, indices: Indices) -> Batch:
        """These rows, padded with zeros. `mask` is true for their real tokens."""
        device = next(iter(self.tokens.values())).device
        layout = np.stack([indices, self.starts[indices], self.lengths[indices]])
        rows, starts, lengths = torch.from_numpy(layout).to(device, non_blocking=True)
        places = torch.arange(int(self.lengths[indices].max()), device=device)
        mask = places < lengths[:, None]
        flat = (starts[:, None] + places) * mask
        return {
            "mask": mask,
            **{name: column[flat].long() * mask for name, column in self.tokens.items()},
            **{name: column[rows] for name, column in self.rows.items()},
        }

    def shuffled(self, indices: Indices, size: int, random: np.random.Generator) -> list[Indices]:
        """The indices in random batches whose rows are of like length, to save padding."""
        indices = random.permutation(indices)
        run = size * _BATCHES_SORTED_TOGETHER
        batches = [
            batch
            for start in range(0, len(indices), run)
            for batch in self.by_length(indices[start : start + run], size)
        ]
        return [batches[index] for index in random.permutation(len(batches))]

    def by_length(self, indices: Indices, size: int) -> Iterator[Indices]:
        """Batches of `size` rows, shortest first. A batch of long rows is split to bound memory."""
        lengths = self.lengths[indices]
        ordered = indices[np.argsort(lengths, kind="stable")]
        most_tokens = max(_TOKENS_NEVER_SPLIT, 1.6 * size * lengths.mean())
        for start in range(0, len(ordered), size):
            batch = ordered[start : start + size]
            parts = math.ceil(len(batch) * self.lengths[batch[-1]] / most_tokens)
            yield from np.array_split(batch, min(parts, len(batch)))
