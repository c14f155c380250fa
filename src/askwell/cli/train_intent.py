"""`askwell train intent`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from askwell.cli import intent_training_options as options
from askwell.cli.output import Json, note, print_report
from askwell.cli.training_progress import training_progress
from askwell.errors import AskwellError, require_extra


def train_intent(
    data: options.Data,
    output: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write.")],
    method: Annotated[
        str, typer.Option(metavar="NAME", help=f"Or the paper's {options.PAPER_METHODS}.")
    ] = options.TRANSFORMER,
    graph: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="consumer, paper, a JSON file or infer. Default: infer, or --from's graph.",
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="shipped|DIR", help="Correct this model, and keep what it knows."
        ),
    ] = None,
    dev: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For stopping and thresholds. Default: a tenth of DATA."),
    ] = None,
    unlabelled: options.Unlabelled = None,
    vectors: options.VectorFile = None,
    lexicon: options.LexiconFolder = None,
    epochs: options.Epochs = None,
    learning_rate: options.LearningRate = None,
    seed: options.Seed = 0,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a model that is in DIR.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Train an intent model on your own labelled questions."""
    require_extra("train", "torch", "onnx", "onnxscript", "sklearn", "safetensors")
    from askwell.intent.labelled import read_labelled_questions, read_texts
    from askwell.intent.model import IntentModel
    from askwell.training.intent_data import TrainingData

    method = options.check_method(method)
    by_paper = method != options.TRANSFORMER
    for option, given, fits, need in (
        ("--from", start, not by_paper, "the default method"),
        ("--vectors", vectors, by_paper, "one of the paper's methods"),
        ("--lexicon", lexicon, method == "nnid-jm", "--method nnid-jm"),
        ("--unlabelled", unlabelled, by_paper or start, "--from or one of the paper's methods"),
    ):
        if given and not fits:
            raise AskwellError(f"{option} needs {need}. Choose that, or leave out {option}.")
    earlier = IntentModel.load(start) if start else None
    checked = TrainingData.checked(
        [question for file in data for question in read_labelled_questions(file)],
        read_labelled_questions(dev) if dev else (),
        graph=graph,
        earlier=earlier.labels if earlier else None,
        seed=seed,
        note=note,
    )

    from askwell.training import intent_training

    learner: intent_training.Learner
    if by_paper:
        require_extra("train", "gensim", "textblob")
        from askwell.papers.transitions.fitting import Pretraining
        from askwell.papers.transitions.learner import PaperLearner

        if checked.labels.flags or checked.labels.mention_kinds:
            note("The paper's methods learn no flags or mentions. The flags will be null.")
        learner = PaperLearner(
            method=method,
            pretraining=Pretraining(unlabelled or (), vectors, lexicon, seed),
            epochs=epochs,
            learning_rate=learning_rate,
            seed=seed,
        )
    else:
        from askwell.training.intent_transformer import TransformerLearner

        learner = TransformerLearner(
            start=earlier or IntentModel.load(),
            unlabelled=[text for file in unlabelled or () for text in read_texts(file)],
            epochs=epochs,
            learning_rate=learning_rate,
            seed=seed,
        )
    with training_progress() as report:
        scores = intent_training.train_intent(
            checked, learner, output, overwrite=overwrite, report=partial(report, method)
        )
    scored_on = "the dev questions" if checked.dev else "the corrections, which were all trained on"
    note(f"Saved in {output}. Scores on {scored_on}:")
    print_report(scores, as_json)
