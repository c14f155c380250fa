"""`askwell intent`."""

from typing import Annotated

import typer

from askwell.cli.options import IntentModelName
from askwell.cli.output import Json
from askwell.cli.row_options import OnRay, OutputFile, Workers
from askwell.errors import AskwellError


def intent(
    texts: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT", help="Questions; after --ray, a cluster's address."),
    ] = None,
    input_file: Annotated[
        str | None,
        typer.Option("--input", metavar="FILE", help="A question a row, or a folder; - is stdin."),
    ] = None,
    output: OutputFile = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that holds the questions.")
    ] = None,
    model: IntentModelName = None,
    all_scores: Annotated[
        bool, typer.Option("--all-scores", help="Give the score of every transition.")
    ] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Give each word's weight.")] = False,
    workers: Workers = None,
    ray: OnRay = False,
    as_json: Json = False,
) -> None:
    """Map questions to graphs of concepts and transitions."""
    from askwell.bulk.intent_job import IntentJob
    from askwell.cli.intent_view import print_intent
    from askwell.cli.row_runs import run_rows
    from askwell.readers.table import Row, Table

    texts = texts or []
    address = (texts.pop() if texts else "local") if ray else None
    if not input_file and (ray or column):
        raise AskwellError(f"{'--ray' if ray else '--column'} is for files. Add --input FILE.")
    if bool(texts) == bool(input_file):
        raise AskwellError("Give either questions or --input FILE.")
    job = IntentJob(model=model, column=column, all_scores=all_scores, explain=explain)
    rows = [Row(number, {"text": text}) for number, text in enumerate(texts, 1)]
    for row in rows:
        job.query(row.values)  # A typed question is refused outright, unlike a file's row.
    run_rows(
        job,
        input_file or Table(("text",), iter(rows)),
        output=output,
        ray=address,
        workers=workers,
        as_json=as_json,
        show=lambda _, reading: print_intent(*reading),
    )
