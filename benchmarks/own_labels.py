"""Scores `askwell train intent` on public labels, beside TF-IDF and logistic regression."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, stdev

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union

from askwell import IntentModel
from askwell.intent.labelled import LabelledQuestion, read_labelled_questions
from askwell.training.folds import folds
from benchmarks.common import ASKWELL, data_folder, write_jsonl

Questions = Sequence[LabelledQuestion]


def label(question: LabelledQuestion) -> str:
    [name] = question.concepts
    return name


def tf_idf(train: Questions, texts: list[str]) -> list[str]:
    kind, sizes = ("char", (1, 3)) if not train[0].text.isascii() else ("char_wb", (2, 5))
    features = make_union(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2),
        TfidfVectorizer(analyzer=kind, ngram_range=sizes, sublinear_tf=True, min_df=2),
    )
    search = GridSearchCV(LogisticRegression(max_iter=300), {"C": [3, 10, 30]}, cv=3)
    model = make_pipeline(features, search).fit([q.text for q in train], list(map(label, train)))
    return list(model.predict(texts))


def askwell(train: Questions, texts: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        rows = ({"text": question.text, "label": label(question)} for question in train)
        data, model = write_jsonl(Path(scratch, "train.jsonl"), rows), Path(scratch, "model")
        command = [*ASKWELL, "train", "intent", data, "--output", model]
        subprocess.run(command, check=True, capture_output=True)
        intents = IntentModel.load(model).predict(texts)
    return [intent.concepts[0].concept if intent.concepts else "" for intent in intents]


def main() -> None:
    public = data_folder(__doc__) / "public"
    kuake = [public / f"kuake-qic/KUAKE-QIC_{split}.json" for split in ("train", "dev")]
    gard = read_labelled_questions(public / "gard/GARD.tsv")
    splits = {
        "KUAKE-QIC dev": [list(map(read_labelled_questions, kuake))],
        "GARD, five folds": [
            [[gard[row] for row in part] for part in fold]
            for fold in folds([question.text for question in gard], 5, seed=0)
        ],
    }
    for name, parts in splits.items():
        for system in (tf_idf, askwell):
            accuracies = []
            for train, test in parts:
                found = system(train, [question.text for question in test])
                accuracies.append(mean(label(q) == f for q, f in zip(test, found, strict=True)))
            spread = f" ± {stdev(accuracies):.3f}" if len(parts) > 1 else ""
            print(f"{name}, {system.__name__}: {mean(accuracies):.3f}{spread}", flush=True)


if __name__ == "__main__":
    main()
