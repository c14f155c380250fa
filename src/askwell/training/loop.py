"""The one training loop, and prediction with a network that is still in torch."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np
import torch
from torch import Tensor, nn

from askwell.training.examples import Batch, Examples, Indices
from askwell.training.layers import set_rounding

_WARM_UP_SHARE = 0.06


class Trainable(nn.Module):
    """A network whose `forward` takes its `inputs`, then a mask that is None for a lone row."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    def run(self, batch: Batch) -> tuple[Tensor, ...]:
        outputs: tuple[Tensor, ...] = self(*(batch[name] for name in self.inputs), batch["mask"])
        return outputs

    def loss(self, batch: Batch) -> Tensor:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Schedule:
    epochs: int
    learning_rate: float
    batch_size: int = 32
    shape: Literal["linear", "constant"] = "linear"  # Linear warms up, then falls to zero.
    weight_decay: float = 0.01
    rounded_share: float = 0.0  # The last share of the steps trains under int8 rounding.
    patience: int | None = None  # Stop after this many epochs with no better dev score.
    seed: int = 0

    def changed(self, epochs: int | None, learning_rate: float | None, seed: int) -> Self:
        """With a user's choices, where they made any."""
        rate = learning_rate or self.learning_rate
        return replace(self, epochs=epochs or self.epochs, learning_rate=rate, seed=seed)


@dataclass(frozen=True)
class Progress:
    step: int
    steps: int
    dev_scores: tuple[float, ...]  # One for each finished epoch.


def best_device() -> torch.device:
    # cuDNN's attention compiles anew for every length of batch, which takes longer than the step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    # On a processor, the fused attention's bfloat16 gradient is several times slower than plain.
    torch.backends.cuda.enable_flash_sdp(torch.cuda.is_available())
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _mixed_precision(device: torch.device) -> torch.autocast:
    # A processor without bfloat16 instructions emulates them, many times slower than float32.
    native = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def _optimizer(network: nn.Module, schedule: Schedule) -> torch.optim.Optimizer:
    trained = [weight for weight in network.parameters() if weight.requires_grad]
    groups: list[dict[str, Any]] = [
        {"params": [w for w in trained if w.dim() > 1], "weight_decay": schedule.weight_decay},
        {"params": [w for w in trained if w.dim() <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, schedule.learning_rate, fused=True)


def _rate(schedule: Schedule, done: float) -> float:
    if schedule.shape == "constant":
        return schedule.learning_rate
    return schedule.learning_rate * min(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))


def fit(
    network: Trainable,
    examples: Examples,
    schedule: Schedule,
    *,
    repeats: Indices | None = None,
    dev_score: Callable[[], float] | None = None,
    report: Callable[[Progress], None] | None = None,
) -> list[float]:
    """Train in place, keep the epoch with the highest `dev_score`, and return every epoch's.

    `repeats` says how often each row is seen in an epoch.
    """
    torch.manual_seed(schedule.seed)
    random = np.random.default_rng(schedule.seed)
    device = best_device()
    network.to(device)
    examples = examples.to(device)
    optimizer = _optimizer(network, schedule)
    indices = np.arange(len(examples)).repeat(1 if repeats is None else repeats)
    epochs = [
        examples.shuffled(indices, schedule.batch_size, random) for _ in range(schedule.epochs)
    ]
    step, steps = 0, sum(map(len, epochs))
    first_rounded = round(steps * (1 - schedule.rounded_share))
    scores: list[float] = []
    best = None
    for batches in epochs:
        network.train()
        for batch in batches:
            if step == first_rounded:
                set_rounding(network, True)
            for group in optimizer.param_groups:
                group["lr"] = _rate(schedule, (step + 0.5) / steps)
            with _mixed_precision(device):
                loss = network.loss(examples.batch(batch))
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            step += 1
            if report:
                report(Progress(step, steps, tuple(scores)))
        if dev_score:
            scores.append(dev_score())
            epochs_since_best = len(scores) - 1 - int(np.argmax(scores))
            if epochs_since_best == 0:
                best = copy.deepcopy(network.state_dict())
            elif schedule.patience and epochs_since_best >= schedule.patience:
                break
    if best:
        network.load_state_dict(best)
    network.eval()
    return scores


def predict_batches(
    network: Trainable, examples: Examples, batch_size: int = 64
) -> Iterator[tuple[Indices, tuple[Tensor, ...]]]:
    """The rows of each batch, and the network's outputs for them."""
    device = best_device()
    network.to(device).eval()
    examples = examples.to(device)
    for indices in examples.by_length(np.arange(len(examples)), batch_size):
        with torch.no_grad(), _mixed_precision(device):
            outputs = network.run(examples.batch(indices))
        yield indices, outputs


def predict(network: Trainable, examples: Examples, batch_size: int = 64) -> Tensor:
    """The network's first output for every row, in order."""
    batches = [(rows, out[0]) for rows, out in predict_batches(network, examples, batch_size)]
    order = np.concatenate([rows for rows, _ in batches]).argsort()
    return torch.cat([output for _, output in batches]).float().cpu()[torch.from_numpy(order)]
