"""Makes a pretrained encoder smaller, keeping as much as it can of what it computes."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn import functional

from askwell.training.bases import Base
from askwell.training.examples import Batch


def with_layers(base: Base, kept: Sequence[int]) -> Base:
    weights = {}
    for name, weight in base.weights.items():
        group, _, rest = name.partition(".")
        if group != "layers":
            weights[name] = weight
        elif (index := int(rest.partition(".")[0])) in kept:
            weights[f"layers.{kept.index(index)}.{rest.partition('.')[2]}"] = weight
    return replace(base, shape=replace(base.shape, layers=len(kept)), weights=weights)


@torch.no_grad()
def with_inner(base: Base, inner: int, sample: Batch) -> Base:
    """Keep the feed-forward units that matter most on `sample`, refitted to do all the work."""
    encoder = base.encoder().eval()
    activity: list[Tensor] = []
    for layer in encoder.layers:
        layer.expand.register_forward_hook(
            lambda _layer, _input, output: activity.append(functional.gelu(output[sample["mask"]]))
        )
    encoder(sample["ids"], sample["mask"])
    weights = dict(base.weights)
    for index, units in enumerate(activity):
        expand, contract = f"layers.{index}.expand", f"layers.{index}.contract"
        old = weights[f"{contract}.weight"]
        kept = (units.std(0) * old.norm(dim=0)).topk(inner).indices.sort().values
        mean = units.mean(0)
        remaining = (units - mean)[:, kept]
        lost = (units - mean) @ old.T - remaining @ old[:, kept].T
        gram = remaining.T @ remaining
        ridge = 0.05 * gram.diagonal().mean() * torch.eye(inner)
        new = old[:, kept] + torch.linalg.solve(gram + ridge, remaining.T @ lost).T
        weights[f"{contract}.weight"] = new
        weights[f"{contract}.bias"] = weights[f"{contract}.bias"] + old @ mean - new @ mean[kept]
        for kind in ("weight", "bias"):
            weights[f"{expand}.{kind}"] = weights[f"{expand}.{kind}"][kept]
    return replace(base, shape=replace(base.shape, inner=inner), weights=weights)
