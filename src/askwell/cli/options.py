"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

LibraryFile = Annotated[
    Path | None,
    typer.Option("--library", metavar="FILE", help="A library file. Default: your own library."),
]
IntentModelName = Annotated[
    str | None,
    typer.Option(metavar="fast|DIR", help="The small model, or a folder from `train intent`."),
]
EvidenceModelName = Annotated[
    str | None, typer.Option(metavar="DIR", help="A folder from `train evidence`.")
]
