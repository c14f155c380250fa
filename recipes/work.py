"""The folder that holds what one step of a recipe leaves for the next."""

import json
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from safetensors.torch import load_file, save_file
from torch import nn

from askwell.training.bases import Base
from askwell.training.loop import Progress

Network = TypeVar("Network", bound=nn.Module)

OWN_DATA = Path(__file__).parent / "data"
_START = time.monotonic()


def log(*message: object) -> None:
    print(f"[{time.monotonic() - _START:5.0f} s]", *message, file=sys.stderr, flush=True)


def log_progress(name: str) -> Callable[[Progress], None]:
    def report(progress: Progress) -> None:
        if progress.step % max(1, progress.steps // 5) == 0:
            scores = " ".join(f"{score:.3f}" for score in progress.dev_scores)
            log(f"{name}: step {progress.step} of {progress.steps}; dev {scores}")

    return report


def read_jsonl(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@dataclass(frozen=True)
class Work:
    path: Path
    share: float = 1.0  # Of every set of rows; a small share tries the recipe out quickly.

    def scaled(self, count: float) -> int:
        return max(1, round(count * self.share))

    def file(self, name: str) -> Path:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        return self.path / name

    def write(self, name: str, rows: Iterable[Any]) -> None:
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        self.file(f"rows/{name}.jsonl").write_text("".join(lines), encoding="utf-8")

    def read(self, name: str) -> list[Any]:
        return read_jsonl(self.file(f"rows/{name}.jsonl"))

    def sample(self, name: str) -> list[Any]:
        rows = self.read(name)
        return rows[:: max(1, min(round(1 / self.share), len(rows) // 10))]

    def base(self, name: str) -> Base:
        return Base.load(self.path / "bases" / name)

    def load_network(self, name: str, network: Network, *, refined: float = 0.0) -> Network:
        """`refined` is the share of the second round's weights in a blend with the first's."""
        weights = load_file(self.file(f"trained/{name}.safetensors"))
        if refined:
            later = load_file(self.file(f"trained/{name}-refined.safetensors"))
            weights = {key: weight.lerp(later[key], refined) for key, weight in weights.items()}
        network.load_state_dict(weights)
        return network

    def save_network(self, name: str, network: nn.Module) -> None:
        weights = {key: value.cpu().contiguous() for key, value in network.state_dict().items()}
        save_file(weights, self.file(f"trained/{name}.safetensors"))
