"""The list of commands, and what happens to a user's mistake."""

import io
import sys
from typing import Annotated

import typer

from askwell.cli import (
    ask,
    evaluate,
    intent,
    judge,
    library,
    report,
    reproduce_chis,
    reproduce_intent,
    search,
    serve,
    train_evidence,
    train_intent,
)
from askwell.cli.output import note
from askwell.errors import AskwellError

_MISTAKE = 2

# Plain help and tracebacks: rich's are slow to load, and would print the user's question.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(ask.ask)
app.command()(intent.intent)
app.command()(judge.judge)
app.command()(search.search)
app.command()(report.report)
app.command()(serve.serve)
app.add_typer(library.app, name="library")
app.add_typer(evaluate.app, name="evaluate")

train = typer.Typer(no_args_is_help=True, help="Train a model on your own labels.")
train.command("intent")(train_intent.train_intent)
train.command("evidence")(train_evidence.train_evidence)
app.add_typer(train, name="train")

reproduce = typer.Typer(no_args_is_help=True, help="Write a paper's tables and figures.")
reproduce.command("intent")(reproduce_intent.reproduce_intent)
reproduce.command("chis")(reproduce_chis.reproduce_chis)
app.add_typer(reproduce, name="reproduce")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"askwell {version('askwell')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Understand health questions in English and Chinese, and see what documents say."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # JSON is UTF-8 in any locale, and a lone surrogate comes out as its JSON escape.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="askwell")
    except AskwellError as error:
        note(f"askwell: {error}")
        sys.exit(_MISTAKE)
