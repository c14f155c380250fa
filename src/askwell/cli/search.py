"""`askwell search`."""

from typing import TYPE_CHECKING, Annotated

import typer

from askwell.cli.options import LibraryFile
from askwell.cli.output import Json, note, print_json, printable
from askwell.errors import AskwellError

if TYPE_CHECKING:
    from askwell.library.results import SearchResult


def search(
    query: Annotated[str | None, typer.Argument(help="Any text, up to a whole message.")] = None,
    input_file: Annotated[
        str | None, typer.Option("--input", metavar="FILE", help="A query a row; - is stdin.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that holds the queries.")
    ] = None,
    library: LibraryFile = None,
    top: Annotated[int, typer.Option(metavar="N", help="Documents a query.")] = 10,
    as_json: Json = False,
) -> None:
    """Rank a library's documents by words and meaning."""
    from askwell.library.library import Library
    from askwell.readers.rows import QUESTION_NAMES, find_column, open_rows

    if (query is None) == (input_file is None):
        raise AskwellError("Give either a query or --input FILE.")
    opened = Library(library)
    noted: set[str] = set()
    first = opened.search(query or "", top=top)  # An empty library is refused before any row.
    if input_file is None:
        _print(first, as_json, noted)
        return
    rows = open_rows(input_file, expect=[column])
    name = find_column(rows.columns, QUESTION_NAMES, column)
    for row in rows:
        try:
            if row.error or row.values.get(name) is None:
                raise AskwellError(row.error or f"It has no {name!r}.")
            _print(opened.search(str(row.values[name]), top=top), as_json, noted)
        except AskwellError as error:
            note(f"Row {row.number}: {error}")
            if as_json:
                print_json({"query": None, "hits": [], "error": str(error)})


def _print(result: "SearchResult", as_json: bool, noted: set[str]) -> None:
    if result.note and result.note not in noted:
        noted.add(result.note)
        note(result.note)
    if as_json:
        print_json(result.to_dict())
        return
    print(printable(result.query))
    for hit in result.hits:
        warning = "[RETRACTED] " if hit.retracted else ""
        details = " · ".join(filter(None, (hit.title, hit.date, hit.url or hit.id)))
        print(printable(f"  {hit.score:5.2f}  {warning}{details}"))
    if not result.hits:
        print("  No document matches.")
    for credit in dict.fromkeys(hit.credit for hit in result.hits if hit.credit):
        print(printable(credit))
