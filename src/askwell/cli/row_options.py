"""Options that `intent` and `judge` share."""

from pathlib import Path
from typing import Annotated

import typer

OutputFile = Annotated[
    Path | None,
    typer.Option(
        "--output",
        metavar="FILE",
        help="A .jsonl, .csv or .parquet file, or a folder for a folder. A stopped run resumes.",
    ),
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Cores to use. Default: all of them.")
]
OnRay = Annotated[
    bool,
    typer.Option(
        "--ray", help="Run a folder on Ray: here, or on the cluster whose ADDRESS follows."
    ),
]
