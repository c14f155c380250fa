"""`askwell library add`, `remove` and `list`."""

from pathlib import Path
from typing import Annotated

import typer

from askwell.cli.options import LibraryFile
from askwell.cli.output import Json, counting, note, print_json, printable
from askwell.errors import AskwellError

app = typer.Typer(no_args_is_help=True, help="Keep a collection of documents.")


@app.command()
def add(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...", help="Files and folders. `medlineplus` downloads its health topics."
        ),
    ],
    library: LibraryFile = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove documents that these paths no longer hold.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Add documents. Unchanged ones are skipped, and changed ones replaced."""
    from askwell.library.library import Library
    from askwell.library.origins import MEDLINEPLUS

    if MEDLINEPLUS in paths and Path(MEDLINEPLUS).exists():
        note(f"Downloading MedlinePlus. For the file or folder here, add ./{MEDLINEPLUS}")
    with counting("Documents") as progress:
        report = Library(library).add(paths, prune=prune, progress=progress)
    for problem in report.problems:
        note(f"{problem.source}: {problem.cause}")
    if prune and report.problems:
        note("Nothing is pruned from a file that could not be read in full.")
    if report.missing:
        fate = "Removed" if prune else "Kept, until you add with --prune"
        note(
            f"{fate}: {len(report.missing):,} no longer in these paths, such as {report.missing[0]}"
        )
    if not (report.added or report.replaced or report.unchanged or report.missing):
        raise AskwellError("No document was read. Name files that have text.")
    if as_json:
        print_json(report.to_dict())
    else:
        print(
            f"{report.added:,} added, {report.replaced:,} replaced, {report.unchanged:,} unchanged"
        )
        for credit in report.credits:
            print(printable(credit))


@app.command()
def remove(
    names: Annotated[
        list[str], typer.Argument(metavar="ID|PATH...", help="Ids, or the paths they came from.")
    ],
    library: LibraryFile = None,
    as_json: Json = False,
) -> None:
    """Remove documents from the library. Their files are left alone."""
    from askwell.library.library import Library

    removed = Library(library).remove(names)
    if as_json:
        print_json({"removed": removed})
    else:
        print(f"{removed:,} removed")


@app.command("list")
def list_documents(library: LibraryFile = None, as_json: Json = False) -> None:
    """Print one document a line."""
    from askwell.library.library import Library

    opened = Library(library)
    for document in opened.documents():
        if as_json:
            print_json(document.to_dict())
        else:
            warning = "[RETRACTED] " if document.retracted else ""
            print(f"{printable(document.id)}\t{warning}{printable(document.title)}")
    hint = "" if (count := len(opened)) else " Fill it with `askwell library add PATH|medlineplus`."
    note(f"{count:,} in {opened.path}.{hint}")
