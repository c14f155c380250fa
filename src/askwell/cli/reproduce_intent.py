"""`askwell reproduce intent`."""

from pathlib import Path
from typing import Annotated

import typer

from askwell.cli import intent_training_options as options
from askwell.cli.output import Json, note, print_json
from askwell.cli.training_progress import training_progress
from askwell.errors import AskwellError, require_extra


def reproduce_intent(
    data: options.Data,
    output: Annotated[
        Path, typer.Option(metavar="DIR", help="For tables and figures. Name it again to resume.")
    ],
    graph: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="Labels outside this graph are left out.")
    ] = "paper",
    method: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"Only {options.PAPER_METHODS}. Repeatable."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|DIR",
            help="Adds Askwell's transformer, trained from this BERT. A name is downloaded.",
        ),
    ] = None,
    unlabelled: options.Unlabelled = None,
    vectors: options.VectorFile = None,
    lexicon: options.LexiconFolder = None,
    epochs: options.Epochs = None,
    learning_rate: options.LearningRate = None,
    seed: options.Seed = 0,
    as_json: Json = False,
) -> None:
    """Compare the methods of Zhang et al. 2017 by five-fold cross-validation."""
    require_extra("train", "torch", "gensim", "sklearn", "matplotlib", "textblob", "safetensors")
    from askwell.intent.graph import ConceptGraph
    from askwell.intent.labelled import read_labelled_questions
    from askwell.papers.transitions.methods import METHODS

    methods = list(dict.fromkeys(map(options.check_method, method or METHODS)))
    if options.TRANSFORMER in methods and not base:
        raise AskwellError("The transformer needs a model to start from. Give --base NAME|DIR.")
    if base and not method:
        methods.append(options.TRANSFORMER)
    concept_graph = ConceptGraph.load(graph)
    labelled = [question for file in data for question in read_labelled_questions(file)]

    from askwell.papers.transitions import figures, fitting, protocol, reproduction, tables

    questions = protocol.projected(labelled, concept_graph)
    if left_out := len(labelled) - len(questions):
        note(f"Left out {left_out:,} copies and questions with no transition in the graph.")
    if not (method or lexicon or any(question.mentions for question in questions)):
        methods.remove("nnid-jm")
        note("Left out nnid-jm, which needs typed names: mentions in the data, or --lexicon.")
    schedule = fitting.PAPER_SCHEDULE.changed(epochs, learning_rate, seed)
    pretraining = fitting.Pretraining(unlabelled or (), vectors, lexicon, seed)
    comparison = reproduction.Reproduction(questions, concept_graph, pretraining, schedule, base)
    with training_progress() as report:
        results = comparison.run(methods, output, report)
    if as_json:
        for scores in results:
            print_json(scores.to_dict())
    else:
        print(tables.method_table(results))
    if figures.chinese_font() is None:
        note("No Chinese font was found for the figures. To see Chinese, install Noto Sans CJK.")
    note(f"The tables and figures are in {output}.")
