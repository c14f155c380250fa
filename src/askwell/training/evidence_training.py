"""From a file of labelled sentences to a judge's folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from askwell.errors import AskwellError, require_extra
from askwell.evidence.model import EvidenceModel
from askwell.runtime.folder import MANIFEST
from askwell.training.evidence_data import Note, read_training_rows
from askwell.training.judge_folder import copy_networks, write_judge
from askwell.training.staging import staged_folder

Method = Literal["adapt", "keyword-svm", "finetune"]


def train_judge(
    data: Path,
    output: Path,
    *,
    method: Method = "adapt",
    start: str = "shipped",
    extra: Sequence[Path] = (),
    epochs: int | None = None,
    learning_rate: float | None = None,
    seed: int = 0,
    overwrite: bool = False,
    note: Note = lambda _: None,
) -> list[dict[str, Any]]:
    """Returns held-out scores for each question, or with `finetune` for each language."""
    require_extra("train", "gensim", "onnx", "onnxscript", "sklearn", "torch", "transformers")
    is_judge = start == "shipped" or (Path(start).expanduser() / MANIFEST).is_file()
    for given, option, its_method in (
        (extra, "--extra", "keyword-svm"),
        (epochs, "--epochs", "finetune"),
        (learning_rate, "--learning-rate", "finetune"),
        (not is_judge, f"'{start}' is not a judge's folder. --from with an NLI model", "finetune"),
    ):
        if given and method != its_method:
            raise AskwellError(f"{option} is for --method {its_method}, and this is {method}.")
    if learning_rate is not None and not 0 < learning_rate < 1:
        raise AskwellError(f"The learning rate is {learning_rate}. Give one between 0 and 1.")
    judge = EvidenceModel.load(start if is_judge else None)
    if judge.folder.manifest.get("questions"):
        raise AskwellError(
            f"'{start}' has models for single questions, which would be lost. "
            "Put its labels and the new ones in one file, and train from the judge it built on."
        )
    if judge.folder.manifest.get("method") == "finetune":
        note(f"If '{start}' was trained on any of these rows, the held-out scores are too high.")
    with staged_folder(output, overwrite=overwrite) as path:
        rows = read_training_rows(data, judge, note)
        made: dict[str, Any] = {"method": method, "rows": len(rows), "seed": seed}
        if method == "finetune":
            from askwell.training.finetune import finetune

            base_name = None if is_judge else start
            results = list(
                finetune(
                    rows,
                    judge,
                    path,
                    base_name=base_name,
                    epochs=epochs,
                    learning_rate=learning_rate,
                    seed=seed,
                    note=note,
                )
            )
            trained, questions = {entry["folder"]: entry for entry, _ in results}, []
            made["base"] = base_name and (Path(start).name if Path(start).exists() else start)
        else:
            from askwell.training.question_models import train_questions

            results = list(
                train_questions(rows, judge, path, method=method, extra=extra, seed=seed, note=note)
            )
            trained, questions = {}, [entry for entry, _ in results]
        copied = copy_networks(judge, [name for name in judge.judges if name not in trained], path)
        write_judge(path, judge, trained | copied, questions, **made)
    return [report for _, report in results]
