"""One method on one fold, and the folder that keeps finished runs through an interruption."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askwell.errors import AskwellError
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import LabelSpace
from askwell.runtime.network import Floats
from askwell.training.calibration import fit_decoder
from askwell.training.intent_windows import Split, Windows
from askwell.training.loop import Trainable

_FORMAT_VERSION = 1
_SETTINGS = "settings.json"


class Run(NamedTuple):
    """A row for each test question, and a column for each label that the method scores."""

    logits: Floats
    found: NDArray[np.bool_]  # With thresholds fitted on the fold's dev part.
    dev_scores: NDArray[np.float64]
    word_scores: Floats  # Of the example questions, padded. Empty without a concept encoder.


def tested(
    network: Trainable,
    labels: LabelSpace,
    split: Split,
    dev: Sequence[LabelledQuestion],
    test: Sequence[LabelledQuestion],
) -> tuple[Floats, NDArray[np.bool_]]:
    held_out = Windows.of(dev, labels, split)
    decoder = fit_decoder(labels, held_out.logits(network), held_out.targets)
    logits = Windows.of(test, labels, split).logits(network)
    found = []
    for row in decoder.probabilities(logits):
        intent = decoder.intent("any text", row, (), all_scores=False)
        names = {f"{t.source}>{t.target}" for t in intent.transitions}
        names |= {concept.concept for concept in intent.concepts}
        found.append([name in names for name in labels.names])
    return logits, np.array(found)


class RunFolder:
    def __init__(self, path: Path, settings: Mapping[str, Any]) -> None:
        """Refuses a folder that holds anything but runs with these settings."""
        self.path = path.expanduser()
        settings = {"format": _FORMAT_VERSION, **settings}
        file = self.path / _SETTINGS
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if not any(self.path.iterdir()):
                file.write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")
            earlier = dict(json.loads(file.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise AskwellError(
                f"'{path}' is neither a new folder nor one from `reproduce intent` ({error}). "
                "Name a new folder."
            ) from error
        if changed := [name for name, value in settings.items() if earlier.get(name) != value]:
            raise AskwellError(
                f"'{path}' holds runs with other settings: {', '.join(changed)}. "
                "Repeat that command to resume it, or name a new folder."
            )

    def run(self, name: str, make: Callable[[], Run]) -> Run:
        """The stored run of this name, which is made first if there is none."""
        file = self.path / "runs" / f"{name}.npz"
        if not file.exists():
            run = make()
            file.parent.mkdir(exist_ok=True)
            partial = file.with_suffix(".partial.npz")
            np.savez_compressed(partial, **run._asdict())
            partial.replace(file)
        with np.load(file) as arrays:
            return Run(**arrays)
