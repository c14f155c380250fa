"""`askwell evaluate intent`, `evidence` and `search`."""

from pathlib import Path
from typing import Annotated

import typer

from askwell.cli.options import EvidenceModelName, IntentModelName
from askwell.cli.output import Json, counting, note, print_report

app = typer.Typer(no_args_is_help=True, help="Score a model on labelled data.")

Files = Annotated[list[Path], typer.Argument(metavar="DATA...", help="Labelled files, pooled.")]


@app.command()
def intent(files: Files, model: IntentModelName = None, as_json: Json = False) -> None:
    """Score an intent model on labelled questions."""
    from askwell.evaluation.intent import evaluate_intent
    from askwell.intent.labelled import read_labelled_questions
    from askwell.intent.model import IntentModel

    questions = [question for file in files for question in read_labelled_questions(file)]
    print_report(evaluate_intent(IntentModel.load(model), questions), as_json)


@app.command()
def evidence(files: Files, model: EvidenceModelName = None, as_json: Json = False) -> None:
    """Score a judge on labelled sentences."""
    from askwell.evaluation.evidence import evaluate_evidence
    from askwell.evidence.labelled import read_labelled_pairs
    from askwell.evidence.model import EvidenceModel

    rows = []
    for file in files:
        labelled, unlabelled = read_labelled_pairs(file)
        rows += labelled
        if unlabelled:
            note(f"{file}: left out {len(unlabelled):,} with no label, from row {unlabelled[0]}.")
    print_report(evaluate_evidence(EvidenceModel.load(model), rows), as_json)


@app.command()
def search(
    folder: Annotated[Path, typer.Argument(help="With corpus.jsonl, queries.jsonl and qrels.")],
    split: Annotated[str, typer.Option(metavar="NAME", help="Reads qrels/NAME.tsv.")] = "test",
    as_json: Json = False,
) -> None:
    """Score search on a folder in BEIR's layout."""
    from askwell.evaluation.search import evaluate_search

    with counting("Documents") as progress:
        report = evaluate_search(folder, split=split, progress=progress)
    print_report(report, as_json)
