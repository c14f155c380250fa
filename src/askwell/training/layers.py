"""Layers that are stored and run as 8-bit integers once exported."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# Without VNNI, onnxruntime adds two products of an unsigned 8-bit input and a signed weight in
# 16 bits, and saturates there. 2 * 255 * 63 fits, so every processor gets the exact sum.
LARGEST_WEIGHT = 63
_LARGEST_ENTRY = 127


def quantise_rows(weight: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    """Whole numbers within ±`largest`, and the scale of each row."""
    scale = weight.abs().amax(1, keepdim=True).clamp_min(1e-8) / largest
    return (weight / scale).round(), scale


class Linear(nn.Linear):
    """A layer that exports as int8. With `rounding` on, it trains under the same rounding."""

    rounding = False

    def forward(self, input: Tensor) -> Tensor:
        if not self.rounding:
            return super().forward(input)
        with torch.no_grad():
            whole, scale = quantise_rows(self.weight, LARGEST_WEIGHT)
            weight_error = whole * scale - self.weight
            low, high = input.flatten(1).aminmax(dim=1)
            step = (high.float().clamp_min(1e-8) - low.clamp_max(0)) / 255
            step = step.view(-1, *[1] * (input.dim() - 1))
            input_error = ((input / step).round_() * step - input).to(input.dtype)
        return functional.linear(input + input_error, self.weight + weight_error, self.bias)


class Embedding(nn.Embedding):
    """A table that exports as int8."""


class Int8Linear(nn.Module):
    """The exported form of `Linear`."""

    def __init__(self, layer: Linear) -> None:
        super().__init__()
        whole, scale = quantise_rows(layer.weight.detach(), LARGEST_WEIGHT)
        self.weight_columns = nn.Buffer(whole.T.contiguous().to(torch.int8))
        self.weight_scale = nn.Buffer(scale.flatten())
        self.bias = layer.bias

    def forward(self, input: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            [input, self.weight_columns, self.weight_scale, None, self.bias],
            dtype=input.dtype,
            shape=(*input.shape[:-1], self.weight_columns.shape[1]),
            version=1,
        )


class Int8Embedding(nn.Module):
    """The exported form of `Embedding`."""

    def __init__(self, table: Embedding) -> None:
        super().__init__()
        whole, scale = quantise_rows(table.weight.detach(), _LARGEST_ENTRY)
        self.weight_rows = nn.Buffer(whole.to(torch.int8))
        self.weight_scale = nn.Buffer(scale)

    def forward(self, ids: Tensor) -> Tensor:
        rows = functional.embedding(ids, self.weight_rows)
        return rows.float() * functional.embedding(ids, self.weight_scale)


def set_rounding(network: nn.Module, rounding: bool) -> None:
    for module in network.modules():
        if isinstance(module, Linear):
            module.rounding = rounding
