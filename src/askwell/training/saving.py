"""Trained networks to model folders, calibrated on the exported files themselves."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from askwell.evidence.arrays import softmax
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.model import LanguageJudge
from askwell.evidence.results import LABELS
from askwell.intent.decoder import Decoder
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import LabelSpace
from askwell.intent.model import IntentModel
from askwell.runtime.folder import NETWORK, TOKENIZER, write_manifest
from askwell.runtime.network import map_rows
from askwell.runtime.pieces import PieceTokenizer
from askwell.training.calibration import fit_decoder, fit_side_confidence, fit_temperature
from askwell.training.evidence_network import EvidenceNetwork
from askwell.training.export import export
from askwell.training.intent_examples import WINDOW, label_targets
from askwell.training.loop import Trainable


def save_network(path: Path, network: Trainable, tokenizer: PieceTokenizer) -> None:
    path.mkdir(parents=True, exist_ok=True)
    export(network, path / NETWORK)
    tokenizer.tokenizer.save(str(path / TOKENIZER), pretty=False)


def calibrate_intent(
    path: Path,
    labels: LabelSpace,
    dev: Sequence[LabelledQuestion],
    *,
    earlier: Decoder | None = None,
    **fields: Any,
) -> None:
    """Write the manifest for the network saved at `path`. `fields` describe how it was made.

    What `dev` is too small to fit stays as `earlier` has it.
    """
    kept = earlier or Decoder(labels)

    def write(decoder: Decoder) -> None:
        write_manifest(
            path,
            kind="intent",
            **fields,
            window=WINDOW,
            calibration={**kept.calibration, **decoder.calibration},
            thresholds={**kept.thresholds, **decoder.thresholds},
            labels=labels.to_dict(),
        )

    write(Decoder(labels))
    if not dev:
        return
    model = IntentModel.load(path)
    logits = map_rows(lambda question: np.max(model.read(question.text)[0], axis=0), dev)
    write(fit_decoder(labels, np.array(logits), label_targets(dev, labels)))


def save_judge(
    path: Path,
    network: EvidenceNetwork,
    tokenizer: PieceTokenizer,
    dev: Sequence[LabelledPair],
    hard: Sequence[LabelledPair] = (),
) -> dict[str, Any]:
    """Save one language's network, and return its entry in the manifest's `languages`."""
    save_network(path, network, tokenizer)
    usual, dev = len(dev), [*dev, *hard]
    judge = LanguageJudge(path, {"temperature": 1.0, "side_confidence": None})
    logits = np.log(map_rows(lambda row: judge.probabilities(judge.read(row.pair)), dev))
    right = [LABELS.index(row.label) for row in dev]
    temperature = fit_temperature(logits, right)
    return {
        "folder": path.name,
        "shape": asdict(network.encoder.shape),
        "temperature": temperature,
        "side_confidence": fit_side_confidence(softmax(logits / temperature), right, usual),
    }
