"""`askwell judge`."""

from typing import Annotated

import typer

from askwell.cli.options import EvidenceModelName
from askwell.cli.output import Json, print_json, printable


def judge(
    input_file: Annotated[
        str, typer.Option("--input", metavar="FILE", help="Rows of question, sentence and title.")
    ],
    model: EvidenceModelName = None,
    as_json: Json = False,
) -> None:
    """Label sentences as support, oppose, neutral or irrelevant to their questions."""
    from askwell.evidence.model import EvidenceModel
    from askwell.evidence.pair_rows import PAIR_COLUMNS, pair_of
    from askwell.readers.rows import open_rows

    pairs = [pair_of(row.values) for row in open_rows(input_file, expect=PAIR_COLUMNS)]
    for pair, result in zip(pairs, EvidenceModel.load(model).judge_pairs(pairs), strict=True):
        if as_json:
            print_json(result.to_dict())
        else:
            score = getattr(result.scores, result.label)
            print(f"{result.label:<10} {score:.2f}  {printable(pair.sentence)}")
