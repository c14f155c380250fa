"""A torch network to an ONNX file, and its weights back again."""

import copy
import logging
import warnings
from pathlib import Path
from typing import Any

import onnx
import onnxscript.ir
import onnxscript.optimizer
import torch
from onnx import numpy_helper
from torch import nn

from askwell.training.layers import Embedding, Int8Embedding, Int8Linear, Linear
from askwell.training.loop import Trainable

_OPSET = 20


def export(network: Trainable, path: Path) -> None:
    """Write a graph that takes one row of any length, with its large layers as int8."""
    network = copy.deepcopy(network).cpu().eval()
    _quantise(network)
    row = tuple(torch.ones(1, 8, dtype=torch.int64) for _ in network.inputs)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network,
            row,
            input_names=network.inputs,
            output_names=network.outputs,
            dynamic_shapes=[{1: torch.export.Dim.DYNAMIC}] * len(row),
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    # Shapes alone are folded: the full optimizer renames weights, or widens them back to floats.
    onnxscript.optimizer.inline(program.model)
    onnxscript.optimizer.fold_constants(program.model, should_fold=_is_shape_arithmetic)
    onnxscript.optimizer.remove_unused_nodes(program.model)
    model = program.model_proto
    _strip_metadata(model)
    onnx.save(model, path)


def load_weights(network: nn.Module, path: Path) -> None:
    """Fill a network from the file that `export` wrote for one of the same shape."""
    stored = {
        tensor.name: torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(path).graph.initializer
    }

    def weight(name: str) -> torch.Tensor:
        if f"{name}_rows" in stored:
            return stored[f"{name}_rows"] * stored[f"{name}_scale"]
        if f"{name}_columns" in stored:
            return (stored[f"{name}_columns"] * stored[f"{name}_scale"]).T
        return stored[name]

    network.load_state_dict({name: weight(name) for name in network.state_dict()})


def _is_shape_arithmetic(node: onnxscript.ir.Node) -> bool:
    constants = (value.const_value for value in node.inputs if value is not None)
    return all(
        tensor is None or tensor.dtype == onnxscript.ir.DataType.INT64 for tensor in constants
    )


def _quantise(module: nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, Linear):
            setattr(module, name, Int8Linear(child))
        elif isinstance(child, Embedding):
            setattr(module, name, Int8Embedding(child))
        else:
            _quantise(child)


def _strip_metadata(model: onnx.ModelProto) -> None:
    """The exporter records stack traces, which hold paths of the machine that trained."""
    graph = model.graph
    parts: list[Any] = [model, graph, *graph.node, *graph.initializer, *graph.input, *graph.output]
    for part in parts:
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    graph.ClearField("value_info")
