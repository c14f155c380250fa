"""Pretrained BERT and DeBERTa-v3 models, from a hub or a folder, as Askwell's own encoder."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from askwell.errors import AskwellError
from askwell.runtime.folder import TOKENIZER
from askwell.runtime.pieces import PieceTokenizer
from askwell.training.encoder import Encoder, EncoderShape
from askwell.training.vocabulary import Vocabulary

Weights = dict[str, Tensor]

MOST_POSITIONS = 256
_LAYER_PARTS = {
    "attention_output": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}
# The NLI class that each of the judge's four labels starts from.
NLI_CLASSES = ("entailment", "contradiction", "neutral", "neutral")


@dataclass(frozen=True)
class Base:
    """An encoder to start from. `nli_head` is empty unless it was trained on NLI."""

    tokenizer: PieceTokenizer
    shape: EncoderShape
    weights: Weights
    nli_head: Weights

    def encoder(self, *, types: int = 0) -> Encoder:
        encoder = Encoder(replace(self.shape, types=types))
        encoder.load_state_dict({**encoder.state_dict(), **self.weights})
        return encoder

    def save(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.tokenizer.tokenizer.save(str(path / TOKENIZER), pretty=False)
        (path / "shape.json").write_text(json.dumps(asdict(self.shape)))
        for name, weights in (("encoder", self.weights), ("head", self.nli_head)):
            tensors = {key: tensor.contiguous() for key, tensor in weights.items()}
            save_file(tensors, path / f"{name}.safetensors")

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(
            PieceTokenizer.load(path / TOKENIZER),
            EncoderShape(**json.loads((path / "shape.json").read_text())),
            load_file(path / "encoder.safetensors"),
            load_file(path / "head.safetensors"),
        )

    @classmethod
    def pretrained(
        cls, name: str, *, reach: int = 32, cut: Callable[[Vocabulary], Vocabulary] | None = None
    ) -> Self:
        """Download or open `name`. `cut` may shrink its vocabulary."""
        from transformers import AutoConfig, AutoModel, AutoTokenizer
        from transformers import AutoModelForSequenceClassification as AutoClassifier

        config = AutoConfig.from_pretrained(name)
        relative = config.model_type == "deberta-v2" and getattr(config, "share_att_key", False)
        if not (relative or config.model_type == "bert"):
            raise AskwellError(f"'{name}' is a {config.model_type}. Name a BERT or a DeBERTa-v3.")
        classes = {label.lower(): index for index, label in config.id2label.items()}
        is_nli = set(NLI_CLASSES) <= set(classes)
        model = (AutoClassifier if is_nli else AutoModel).from_pretrained(
            name, dtype=torch.float32, use_safetensors=True
        )
        source = AutoTokenizer.from_pretrained(name)
        specials = [getattr(source, f"{role}_token_id") for role in ("pad", "cls", "sep", "unk")]
        vocabulary = Vocabulary.of(source.backend_tokenizer, specials)
        vocabulary = cut(vocabulary) if cut else vocabulary
        shape = EncoderShape(
            vocabulary=len(vocabulary.rows),
            width=config.hidden_size,
            layers=config.num_hidden_layers,
            heads=config.num_attention_heads,
            inner=config.intermediate_size,
            positions=0 if relative else MOST_POSITIONS,
            reach=reach if relative else 0,
            epsilon=config.layer_norm_eps,
        )
        weights = encoder_weights(model.base_model.state_dict(), shape, vocabulary.rows)
        head = _nli_head(model, [classes[label] for label in NLI_CLASSES]) if is_nli else {}
        return cls(vocabulary.tokenizer(), shape, weights, head)


def encoder_weights(source: Weights, shape: EncoderShape, rows: list[int]) -> Weights:
    weights = {"words.weight": source["embeddings.word_embeddings.weight"][rows]}
    if shape.positions:
        weights["positions.weight"] = (
            source["embeddings.position_embeddings.weight"][: shape.positions]
            + source["embeddings.token_type_embeddings.weight"][0]
        )
    projections = [f"{part}_proj" if shape.reach else part for part in ("query", "key", "value")]
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for index in range(shape.layers):
            ours, theirs = f"layers.{index}", f"encoder.layer.{index}"
            weights[f"{ours}.query_key_value.{kind}"] = torch.cat(
                [source[f"{theirs}.attention.self.{part}.{kind}"] for part in projections]
            )
            for part, their_part in _LAYER_PARTS.items():
                weights[f"{ours}.{part}.{kind}"] = source[f"{theirs}.{their_part}.{kind}"]
    if shape.reach:
        weights |= _distance_tables(source, weights, shape)
    return weights


def _distance_tables(source: Weights, weights: Weights, shape: EncoderShape) -> Weights:
    """DeBERTa projects its distance vectors on every call. Here that is done once."""
    table = source["encoder.rel_embeddings.weight"]
    middle = len(table) // 2
    distances = functional.layer_norm(
        table[middle - shape.reach : middle + shape.reach + 1],
        [shape.width],
        source["encoder.LayerNorm.weight"],
        source["encoder.LayerNorm.bias"],
        shape.epsilon,
    )
    tables = {}
    for layer in (f"layers.{index}" for index in range(shape.layers)):
        weight, bias = (weights[f"{layer}.query_key_value.{kind}"] for kind in ("weight", "bias"))
        queries, keys, _ = functional.linear(distances, weight, bias).chunk(3, dim=1)
        tables[f"{layer}.distance_queries.weight"] = queries
        tables[f"{layer}.distance_keys.weight"] = keys
    return tables


def _nli_head(model: Any, rows: list[int]) -> Weights:
    pooler = getattr(model, "pooler", None) or model.base_model.pooler
    return {
        "pooler.weight": pooler.dense.weight.detach(),
        "pooler.bias": pooler.dense.bias.detach(),
        "classifier.weight": model.classifier.weight.detach()[rows],
        "classifier.bias": model.classifier.bias.detach()[rows],
    }
