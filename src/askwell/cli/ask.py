"""`askwell ask`."""

from pathlib import Path
from typing import Annotated

import typer

from askwell.cli.options import EvidenceModelName, IntentModelName, LibraryFile
from askwell.cli.output import Json, counting, note, print_json

_QUOTES_SHOWN = 5


def ask(
    question: Annotated[str, typer.Argument(help="In English or Chinese.")],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Files and folders. Default: your library."),
    ] = None,
    library: LibraryFile = None,
    pubmed: Annotated[
        bool, typer.Option("--pubmed", help="Search PubMed too. Search terms leave this machine.")
    ] = False,
    sides: Annotated[bool, typer.Option("--sides", help="Treat any question as a claim.")] = False,
    show_all: Annotated[
        bool, typer.Option("--all", help=f"Show every quote, not the best {_QUOTES_SHOWN} a group.")
    ] = False,
    intent_model: IntentModelName = None,
    evidence_model: EvidenceModelName = None,
    as_json: Json = False,
) -> None:
    """Show what documents say about a health question."""
    from askwell.answer import asking

    with counting("Reading"):
        answer = asking.ask(
            question,
            paths or None,
            library=library,
            pubmed=pubmed,
            sides=sides,
            intent_model=intent_model,
            evidence_model=evidence_model,
        )
    if as_json:
        print_json(answer.to_dict())
    else:
        from askwell.cli.answer_view import show_answer

        show_answer(answer, None if show_all else _QUOTES_SHOWN)
    for problem in answer.problems:
        note(f"Not read: {problem.source}: {problem.cause}" if problem.source else problem.cause)
