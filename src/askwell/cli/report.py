"""`askwell report`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from askwell.cli.options import IntentModelName
from askwell.cli.output import Json, counting, note, print_json


def report(
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="Questions, or results of `intent`; - is stdin."),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="PAGE",
            help="The .html file; a .json is written beside it. Default: NAME.report.html here.",
        ),
    ] = None,
    model: IntentModelName = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of questions.")
    ] = None,
    date_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of dates, for the trend.")
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        typer.Option(help="How to read a date such as 03/04/2024."),
    ] = None,
    examples: Annotated[
        int,
        typer.Option(metavar="N", help="Quote up to N questions for each graph and flag."),
    ] = 0,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Cores to use. Default: all.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what a log of questions asks, as one HTML page."""
    from askwell.report.figures import log_figures
    from askwell.report.files import ReportFiles
    from askwell.report.notes import run_notes

    files = ReportFiles.for_log(file, output)
    with counting("Rows read") as progress:
        figures = log_figures(
            file,
            column=column,
            model=model,
            date_column=date_column,
            date_order=date_order,
            examples=examples,
            workers=workers,
            progress=progress,
        )
    files.write(figures)
    for line in run_notes(figures):
        note(line)
    note(f"Wrote {files.page} and {files.figures}.")
    if as_json:
        print_json(figures)
