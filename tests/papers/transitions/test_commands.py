import subprocess
import sys

import numpy as np
import pytest
from made_questions import graph_rows, write_rows

from askwell import ConceptGraph, IntentModel
from askwell.intent.labelled import LabelledQuestion
from askwell.papers.transitions import reproduction
from askwell.papers.transitions.fitting import Pretraining, fit_method
from askwell.papers.transitions.methods import METHODS
from askwell.papers.transitions.protocol import folds, is_connected, projected
from askwell.training.loop import Schedule


def test_folds_are_70_10_20_and_test_every_question_once():
    splits = folds(100, seed=0)
    assert [tuple(map(len, fold)) for fold in splits] == [(70, 10, 20)] * 5
    assert all(sorted(np.concatenate(fold)) == list(range(100)) for fold in splits)
    assert sorted(np.concatenate([fold.test for fold in splits])) == list(range(100))


def test_projection_drops_copies_and_what_the_graph_lacks():
    extra = [
        {"text": "WHAT causes fever", "transitions": "symptom > cause"},
        {"text": "outside", "transitions": "disease > prevention"},
        {"text": "partly", "transitions": "disease > prevention | disease > cause"},
    ]
    rows = list(map(LabelledQuestion.from_dict, graph_rows() + extra))
    [partly] = projected(rows, ConceptGraph.load("paper"))[40:]
    assert (partly.transitions, partly.concepts) == ({("disease", "cause")}, {"disease", "cause"})


def test_connection_ignores_direction():
    assert is_connected({("a", "b"), ("c", "b"), ("c", "d")})
    assert not is_connected({("a", "b"), ("c", "d")})
    assert not is_connected({("a", "b")}, frozenset("c"))


def test_an_interrupted_reproduction_resumes(cli, tmp_path, monkeypatch):
    data, output = write_rows(tmp_path / "data.jsonl", graph_rows()), tmp_path / "out"
    command = ["reproduce", "intent", data, "--output", output, "--json", "--epochs", 2]
    command += ["--method", "lr", "--method", "ci"]
    started = []

    def interrupted_once(method, *arguments, **options):
        started.append(method.title)
        if len(started) == 3:
            raise KeyboardInterrupt
        return fit_method(method, *arguments, **options)

    monkeypatch.setattr(reproduction, "fit_method", interrupted_once)
    assert cli(*command).status == 130
    lr, ci = cli(*command).rows
    assert started == ["LR"] * 6 + ["CI"] * 5
    assert (lr["scored_on"], ci["scored_on"]) == ("transitions", "concepts")
    assert len(lr["folds"]["lrap"]) == 5
    figures = {"roc", "auc", "ranking", "active-graphs", "confidence-ci"}
    assert {path.stem for path in output.glob("*.png")} == figures
    assert "| symptom → cause | 20 |" in (output / "tables.md").read_text("utf-8")
    refused = cli(*command, "--seed", 1)
    assert refused.status == 2 and "other settings: seed" in refused.err


def test_a_folder_of_other_files_is_left_alone(cli, tmp_path):
    data = write_rows(tmp_path / "data.jsonl", graph_rows())
    outcome = cli("reproduce", "intent", data, "--output", tmp_path)
    assert outcome.status == 2 and "Name a new folder" in outcome.err
    assert list(tmp_path.iterdir()) == [data]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_learns_plain_labels(method):
    rows = [
        LabelledQuestion.from_dict(
            {
                "text": row["text"],
                "label": row["transitions"].split()[2],
                "mentions": [{"concept": "symptom", "start": 0, "end": 1}],
            }
        )
        for row in graph_rows()
    ]
    graph = ConceptGraph.of([], ["cause", "medicine"])
    schedule = Schedule(epochs=12, learning_rate=0.01, batch_size=8)
    fitted = fit_method(METHODS[method], graph, rows[::2], rows[1::2], Pretraining(), schedule)
    assert max(fitted.dev_scores) > 0.85  # Chance is 0.75.


def test_a_trained_model_answers_without_the_training_packages(cli, tmp_path):
    data, model = write_rows(tmp_path / "data.jsonl", graph_rows()), tmp_path / "model"
    options = ["--method", "coCTI-MTL"]
    assert cli("train", "intent", data, "--output", model, *options).status == 0
    english, chinese, empty = IntentModel.load(model).predict(
        ["What causes gout?", "感冒吃什麼藥，一次吃多少", ""]
    )
    assert [(t.source, t.target) for t in english.transitions] == [("symptom", "cause")]
    assert {t.target for t in chinese.transitions} == {"medicine", "instruction"}
    assert (english.health, english.claim, english.emergency) == (None, None, None)
    assert not empty.transitions
    script = (
        "import sys, askwell; askwell.IntentModel.load(sys.argv[1]).predict('Why?');"
        "assert not {'torch', 'gensim', 'textblob', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, model], check=True)
    [explained] = cli("intent", "What causes acne?", "--model", model, "--explain", "--json").rows
    assert [word["word"] for word in explained["words"]] == ["What", "causes", "acne"]
    refused = cli("train", "intent", data, "--from", model, "--output", tmp_path / "next")
    assert refused.status == 2 and "cannot be continued" in refused.err
