"""`askwell train evidence`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from askwell.cli.output import Json, note, print_json, printable

ExtraText = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="Documents for keyword-svm's word vectors. Repeatable."),
]
Seed = Annotated[int, typer.Option(min=0, max=2**31, metavar="N", help="Makes a run repeatable.")]


def train_evidence(
    data: Annotated[Path, typer.Argument(help="Rows of question, sentence and label.")],
    output: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write.")],
    method: Annotated[
        Literal["adapt", "keyword-svm", "finetune"],
        typer.Option(help="A correction for each question, the paper's SVM, or the whole network."),
    ] = "adapt",
    start: Annotated[
        str,
        typer.Option(
            "--from",
            metavar="shipped|DIR|NAME",
            help="The judge to build on. For finetune, also an NLI model's folder or hub name.",
        ),
    ] = "shipped",
    extra: ExtraText = None,
    epochs: Annotated[int | None, typer.Option(min=1, metavar="N", help="For finetune.")] = None,
    learning_rate: Annotated[float | None, typer.Option(metavar="X", help="For finetune.")] = None,
    seed: Seed = 0,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a model in DIR.")] = False,
    as_json: Json = False,
) -> None:
    """Teach the judge from your own labelled sentences."""
    from askwell.training.evidence_training import train_judge

    reports = train_judge(
        data,
        output,
        method=method,
        start=start,
        extra=extra or (),
        epochs=epochs,
        learning_rate=learning_rate,
        seed=seed,
        overwrite=overwrite,
        note=note,
    )
    for report in reports:
        (print_json if as_json else _print_for_people)(report)
    note(f"Accuracies are on held-out labels, before and after. Wrote {output}")


def _print_for_people(report: dict[str, Any]) -> None:
    scores = [
        f"{task} {report[f'{task}_before']:.0%} to {report[f'{task}_after']:.0%}"
        for task in ("relevance", "stance")
        if report[f"{task}_after"] is not None
    ]
    bar = report["side_confidence"]
    sides = "ask takes no sides" if bar is None else f"ask takes a side from a score of {bar}"
    print(printable(report.get("question") or report["language"]))
    print(f"  {report['labels']:,} labelled; {'; '.join(scores)}; {sides}")
