"""The network that fine-tuning starts from: one of Askwell's judges, or an NLI model."""

import os
from typing import NamedTuple, Self

from askwell.errors import AskwellError
from askwell.evidence.model import EvidenceModel
from askwell.runtime.folder import NETWORK, TOKENIZER
from askwell.runtime.pieces import PieceTokenizer
from askwell.training import roberta
from askwell.training.bases import Base
from askwell.training.encoder import Encoder, EncoderShape
from askwell.training.evidence_network import EvidenceNetwork
from askwell.training.export import load_weights

_MODEL_TYPES = ("bert", "deberta-v2", *roberta.MODEL_TYPES)


class Start(NamedTuple):
    network: EvidenceNetwork
    tokenizer: PieceTokenizer

    @classmethod
    def of_judge(cls, judge: EvidenceModel, language: str) -> Self:
        path = judge.judges[language].path
        shape = EncoderShape(**judge.folder.manifest["languages"][language]["shape"])
        network = EvidenceNetwork(Encoder(shape))
        load_weights(network, path / NETWORK)
        return cls(network, PieceTokenizer.load(path / TOKENIZER))

    @classmethod
    def of_base(cls, base: Base) -> Self:
        return cls(EvidenceNetwork.starting_from(base), base.tokenizer)


def open_base(name: str) -> Base:
    """A transformers model, from a folder or by its name on the hub."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from transformers import PreTrainedConfig, logging

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        kind = PreTrainedConfig.get_config_dict(name)[0].get("model_type")
        if kind not in _MODEL_TYPES:
            raise AskwellError(
                f"'{name}' is {f'a {kind} model' if kind else 'not a model'}. Give --from a BERT, "
                "RoBERTa, XLM-RoBERTa or DeBERTa-v3, such as cross-encoder/nli-deberta-v3-xsmall."
            )
        return roberta.roberta_base(name) if kind in roberta.MODEL_TYPES else Base.pretrained(name)
    except AskwellError:
        raise
    except Exception as error:  # transformers, the hub and safetensors share no narrower base.
        cause = str(error).strip().partition("\n")[0]
        raise AskwellError(
            f"Cannot load '{name}'. Give --from a folder written by `askwell train evidence`, or "
            f"the hub name or folder of a model with safetensors weights. ({cause})"
        ) from error
