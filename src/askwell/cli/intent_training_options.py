"""Options that `train intent` and `reproduce intent` share."""

from pathlib import Path
from typing import Annotated

import typer

from askwell.errors import AskwellError

TRANSFORMER = "transformer"
PAPER_METHODS = "lr, nnid-jm, ci, cti, cocti, cocti-mtl or cocti-mtl-eq16"
_PAPER = "For the paper's methods:"

Data = Annotated[
    list[Path], typer.Argument(metavar="DATA...", help="Labelled questions: JSONL, CSV or xlsx.")
]
Unlabelled = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Questions without labels, to learn from too. Repeatable."),
]
VectorFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help=f"{_PAPER} word vectors in word2vec format.")
]
LexiconFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="For nnid-jm: TYPE.txt files of names. Default: mentions."),
]
Epochs = Annotated[
    int | None, typer.Option(min=1, max=1000, metavar="N", help="The most passes over the data.")
]
LearningRate = Annotated[
    float | None, typer.Option(min=1e-7, max=1, metavar="RATE", help="Default: the method's own.")
]
Seed = Annotated[
    int, typer.Option(min=0, max=2**31, metavar="N", help="Fixes every random choice.")
]


def check_method(name: str) -> str:
    from askwell.papers.transitions.methods import METHODS

    if name.lower() not in (TRANSFORMER, *METHODS):
        raise AskwellError(f"There is no method {name!r}. Name {TRANSFORMER}, {PAPER_METHODS}.")
    return name.lower()
