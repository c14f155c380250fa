"""`askwell library add`, `remove` and `list`."""

from typing import Annotated

import typer

from askwell.cli.options import LibraryFile
from askwell.cli.output import Json, counting, note, print_json, printable
from askwell.errors import AskwellError

app = typer.Typer(no_args_is_help=True, help="Keep a collection of documents.")


@app.command()
def add(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files and folders.")],
    library: LibraryFile = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove documents that these paths no longer hold.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Add documents. Unchanged ones are skipped, and changed ones replaced."""
    from askwell.library.library import Library

    with counting("Documents") as progress:
        report = Library(library).add(paths, prune=prune, progress=progress)
    for problem in report.problems:
        note(f"{problem.source}: {problem.cause}")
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
    note(f"{len(opened):,} in {opened.path}. `askwell library add PATH` adds documents.")
