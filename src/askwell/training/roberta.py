"""RoBERTa and XLM-RoBERTa models as Askwell's own encoder. They are BERT with shifted positions."""

import json
from typing import Any

import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from askwell.runtime.pieces import SPECIAL_PIECES, PieceTokenizer
from askwell.training.bases import MOST_POSITIONS, NLI_CLASSES, Base, encoder_weights
from askwell.training.encoder import EncoderShape
from askwell.training.vocabulary import Vocabulary

MODEL_TYPES = ("roberta", "xlm-roberta")


def roberta_base(name: str) -> Base:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    model = AutoModelForSequenceClassification.from_pretrained(
        name, dtype=torch.float32, use_safetensors=True
    )
    config = model.config
    tokenizer, rows = _tokenizer(AutoTokenizer.from_pretrained(name))
    shape = EncoderShape(
        vocabulary=len(rows),
        width=config.hidden_size,
        layers=config.num_hidden_layers,
        heads=config.num_attention_heads,
        inner=config.intermediate_size,
        positions=MOST_POSITIONS,
        epsilon=config.layer_norm_eps,
    )
    source = model.base_model.state_dict()
    positions = "embeddings.position_embeddings.weight"
    source[positions] = source[positions][config.pad_token_id + 1 :]
    classes = {label.lower(): index for index, label in config.id2label.items()}
    head = {}
    if set(NLI_CLASSES) <= set(classes):
        theirs, order = model.classifier.state_dict(), [classes[label] for label in NLI_CLASSES]
        for kind in ("weight", "bias"):
            head[f"pooler.{kind}"] = theirs[f"dense.{kind}"]
            head[f"classifier.{kind}"] = theirs[f"out_proj.{kind}"][order]
    return Base(tokenizer, shape, encoder_weights(source, shape, rows), head)


def _tokenizer(source: Any) -> tuple[PieceTokenizer, list[int]]:
    """With our special pieces first, and each piece's row in the base model's table."""
    specials = [getattr(source, f"{role}_token_id") for role in ("pad", "cls", "sep", "unk")]
    model = json.loads(source.backend_tokenizer.to_str())["model"]
    if model["type"] != "BPE":
        vocabulary = Vocabulary.of(source.backend_tokenizer, specials)
        return vocabulary.tokenizer(), vocabulary.rows
    rows = dict(zip(SPECIAL_PIECES, specials, strict=True))
    rows |= {piece: row for piece, row in model["vocab"].items() if row not in specials}
    numbered = {piece: index for index, piece in enumerate(rows)}
    tokenizer = Tokenizer(models.BPE(numbered, list(map(tuple, model["merges"]))))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFKC(), normalizers.Replace(Regex(" +"), " "), normalizers.Strip()]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    return PieceTokenizer(tokenizer), list(rows.values())
