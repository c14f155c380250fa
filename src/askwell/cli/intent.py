"""`askwell intent`."""

from dataclasses import asdict
from typing import Annotated

import typer

from askwell.cli.options import IntentModelName
from askwell.cli.output import Json, print_json
from askwell.errors import AskwellError


def intent(
    texts: Annotated[list[str] | None, typer.Argument(metavar="[TEXT]...")] = None,
    input_file: Annotated[str | None, typer.Option("--input", metavar="FILE")] = None,
    model: IntentModelName = None,
    all_scores: Annotated[
        bool, typer.Option("--all-scores", help="Give the score of every transition.")
    ] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Give each word's weight.")] = False,
    as_json: Json = False,
) -> None:
    """Map questions to graphs of concepts and transitions."""
    from askwell.cli.intent_view import print_intent
    from askwell.intent import explanation
    from askwell.intent.model import IntentModel

    if bool(texts) == bool(input_file):
        raise AskwellError("Give either questions or --input FILE.")
    if input_file:
        from askwell.readers.rows import open_rows

        texts = [row.values["text"] for row in open_rows(input_file)]
    loaded = IntentModel.load(model)
    for result in loaded.predict(texts or (), all_scores=all_scores):
        weights = explanation.explain(loaded, result) if explain else []
        if as_json:
            print_json(
                result.to_dict() | ({"words": list(map(asdict, weights))} if explain else {})
            )
        else:
            print_intent(result, weights)
