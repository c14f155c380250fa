"""`askwell judge`."""

from typing import TYPE_CHECKING, Annotated

import typer

from askwell.cli.options import EvidenceModelName
from askwell.cli.output import Json, printable
from askwell.cli.row_options import OnRay, OutputFile, Workers
from askwell.errors import AskwellError

if TYPE_CHECKING:
    from askwell.evidence.pairs import Pair
    from askwell.evidence.results import Judgement


def judge(
    input_file: Annotated[
        str,
        typer.Option(
            "--input",
            metavar="FILE",
            help="Rows of question, sentence and title, or a folder; - is stdin.",
        ),
    ],
    address: Annotated[
        str | None, typer.Argument(metavar="ADDRESS", help="After --ray, a cluster's address.")
    ] = None,
    output: OutputFile = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that holds the sentences.")
    ] = None,
    question_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that holds the questions.")
    ] = None,
    model: EvidenceModelName = None,
    workers: Workers = None,
    ray: OnRay = False,
    as_json: Json = False,
) -> None:
    """Label sentences as support, oppose, neutral or irrelevant to their questions."""
    from askwell.bulk.judge_job import JudgeJob
    from askwell.cli.row_runs import run_rows

    if address and not ray:
        raise AskwellError(f"{address!r} is not expected. Give the rows with --input FILE alone.")
    shown: Pair | None = None

    def show(pair: "Pair", result: "Judgement") -> None:
        nonlocal shown
        if shown is None or shown.question != pair.question:
            print(printable(pair.question))
        shown = pair
        if result.note:
            print(f"  {'':<15}  {printable(pair.sentence)}\n  {'':<15}  {result.note}")
        else:
            score = getattr(result.scores, result.label)
            print(f"  {result.label:<10} {score:.2f}  {printable(pair.sentence)}")

    run_rows(
        JudgeJob(model=model, column=column, question_column=question_column),
        input_file,
        output=output,
        ray=(address or "local") if ray else None,
        workers=workers,
        as_json=as_json,
        show=show,
    )
