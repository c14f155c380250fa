"""`askwell reproduce chis`."""

from pathlib import Path
from typing import Annotated

import typer

from askwell.cli.options import EvidenceModelName
from askwell.cli.output import Json, note, print_json
from askwell.cli.train_evidence import ExtraText, Seed
from askwell.errors import require_extra


def reproduce_chis(
    data: Annotated[
        Path, typer.Argument(help="A folder with train.jsonl and test.jsonl, or the xlsx files.")
    ],
    output: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Labelled test rows: the xlsx have none.")
    ] = None,
    extra: ExtraText = None,
    model: EvidenceModelName = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Rerun Veena et al. 2016 on the CHIS task, beside Askwell's judge."""
    require_extra("train", "gensim", "matplotlib", "sklearn", "torch")
    from askwell.papers.chis.reproduction import reproduce

    scores = reproduce(
        data, output, answers=answers, extra=extra or (), model=model, seed=seed, note=note
    )
    for system, tasks in scores.items():
        if as_json:
            print_json({"system": system, **{task: s.to_dict() for task, s in tasks.items()}})
        else:
            print(f"{system:<14}", *(f"  {task} {s.mean:.2f}" for task, s in tasks.items()))
    note(f"Wrote {output / 'tables.md'}")
