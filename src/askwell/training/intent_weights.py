"""A trainable intent network from a saved model, with heads for any labels."""

from collections.abc import Hashable, Sequence

import torch
from torch import nn

from askwell.errors import AskwellError
from askwell.intent.labels import LabelSpace
from askwell.intent.model import IntentModel
from askwell.runtime.folder import NETWORK
from askwell.training.convolution import ConvolutionEncoder, ConvolutionShape
from askwell.training.encoder import Encoder, EncoderShape
from askwell.training.export import load_weights
from askwell.training.intent_network import IntentNetwork


def check_trainable(model: IntentModel) -> None:
    if "shape" not in model.folder.manifest:
        raise AskwellError(
            f"'{model.folder.path}' is a {model.folder.manifest.get('method')} model, whose words "
            "are fixed, so it cannot be continued. Train it again on the old and new rows together."
        )


def network_from(model: IntentModel, labels: LabelSpace) -> IntentNetwork:
    """A label that `model` has too keeps its weights. The others start afresh."""
    shape = model.folder.manifest["shape"]
    encoder = (
        Encoder(EncoderShape(**shape))
        if "heads" in shape
        else ConvolutionEncoder(ConvolutionShape(**shape))
    )
    old = IntentNetwork(encoder, shape["width"], model.labels)
    load_weights(old, model.folder.path / NETWORK)
    new = IntentNetwork(encoder, shape["width"], labels)
    new.cues = old.cues
    _copy_rows(old.head, new.head, *shared(_head_keys(model.labels), _head_keys(labels)))
    _copy_rows(old.tagger, new.tagger, *shared(_tag_keys(model.labels), _tag_keys(labels)))
    return new


def shared(old: Sequence[Hashable], new: Sequence[Hashable]) -> tuple[list[int], list[int]]:
    """Where the keys that both have stand in each."""
    places = {key: place for place, key in enumerate(old)}
    kept = [place for place, key in enumerate(new) if key in places]
    return [places[new[place]] for place in kept], kept


def output_keys(labels: LabelSpace) -> list[tuple[str, str]]:
    """With their groups, since a concept may have a flag's name."""
    return [(group, name) for group, part in labels.groups.items() for name in labels.names[part]]


def _head_keys(labels: LabelSpace) -> list[tuple[str, str]]:
    ends = [(end, name) for end in ("source", "target") for name in labels.graph.concepts]
    return output_keys(labels) + ends


def _tag_keys(labels: LabelSpace) -> list[Hashable]:
    return [None, *((kind, starts) for kind in labels.mention_kinds for starts in (True, False))]


@torch.no_grad()
def _copy_rows(old: nn.Linear, new: nn.Linear, old_rows: list[int], new_rows: list[int]) -> None:
    new.weight[new_rows] = old.weight[old_rows]
    new.bias[new_rows] = old.bias[old_rows]
