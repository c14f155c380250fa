"""From a user's checked questions to a model folder, whatever the method."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from askwell.evaluation.intent import Report, evaluate_intent
from askwell.intent.decoder import Decoder
from askwell.intent.labels import LabelSpace
from askwell.intent.model import IntentModel
from askwell.training.intent_data import TrainingData
from askwell.training.loop import Progress
from askwell.training.saving import calibrate_intent
from askwell.training.staging import staged_folder


@dataclass(frozen=True)
class Learnt:
    labels: LabelSpace
    manifest: Mapping[str, Any]
    earlier: Decoder | None = None  # For the labels that dev data is too small to calibrate.


class Learner(Protocol):
    def learn(self, data: TrainingData, folder: Path, report: Callable[[Progress], None]) -> Learnt:
        """Train, and save the network and the tokenizer in `folder`."""


def train_intent(
    data: TrainingData,
    learner: Learner,
    output: Path,
    *,
    overwrite: bool = False,
    report: Callable[[Progress], None] = lambda _: None,
) -> Report:
    """Returns the saved model's scores on the dev data, or on the corrections if there is none."""
    with staged_folder(output, overwrite=overwrite) as folder:
        learnt = learner.learn(data, folder, report)
        calibrate_intent(folder, learnt.labels, data.dev, earlier=learnt.earlier, **learnt.manifest)
        scores = evaluate_intent(IntentModel.load(folder), data.dev or data.train)
        (folder / "README.md").write_text(_card(data, learnt, scores), encoding="utf-8")
    return scores


def _card(data: TrainingData, learnt: Learnt, scores: Report) -> str:
    graph = learnt.labels.graph
    scored_on = (
        "the dev data that chose its epoch and thresholds" if data.dev else "those questions"
    )
    return "\n".join(
        [
            "# An Askwell intent model\n",
            f"Use it with `askwell intent --model DIR`. Its method is {learnt.manifest['method']}.",
            f"It has {len(graph.concepts)} concepts and {len(graph.transitions)} transitions.",
            f"Its flags: {', '.join(learnt.labels.flags) or 'none'}. Any other is null.",
            f"It was trained on {len(data.train):,} labelled questions.\n",
            f"These scores are on {scored_on}, so they flatter it.\n",
            "| score | value |\n|---|---|",
            *(
                f"| {name} | {round(value, 3)} |"
                for name, value in scores.items()
                if value is not None
            ),
            "",
        ]
    )
