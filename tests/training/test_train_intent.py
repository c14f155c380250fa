import numpy as np
import pytest
import torch
from made_questions import CHINESE, ENGLISH, graph_rows, write_rows

from askwell import ConceptGraph, IntentModel
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.labels import LabelSpace
from askwell.runtime.folder import TOKENIZER
from askwell.runtime.pieces import PieceTokenizer
from askwell.training.intent_weights import network_from
from askwell.training.intent_windows import Windows


def split_of(model):
    return PieceTokenizer.load(model.folder.path / TOKENIZER).split


def test_shipped_weights_follow_their_labels_into_another_graph(intent_model):
    graph = ConceptGraph.of([("medicine", "side_effect"), ("a", "health")])
    labels = LabelSpace(graph, ("health",))
    torch.manual_seed(0)
    network = network_from(intent_model, labels)
    short = LabelledQuestion("What are the side effects of metformin?", frozenset(), frozenset())
    long = LabelledQuestion("Hello there. " * 150 + short.text, frozenset(), frozenset())
    windows = Windows.of([long, short], labels, split_of(intent_model))
    assert len(windows.examples) > 2
    old = [intent_model.labels.names.index(name) for name in ("medicine>side_effect", "health")]
    for question, logits in zip([long, short], windows.logits(network), strict=True):
        shipped = np.max(intent_model.read(question.text)[0], axis=0)
        assert logits[[1, -1]] == pytest.approx(shipped[old], abs=0.5)


def test_plain_labels_from_a_table_give_the_same_model_twice(cli, tmp_path):
    rows = [f"How much is it to treat {name}?,billing" for name in ENGLISH]
    rows += [f"我想预约看{name},预约" for name in CHINESE]
    data, model = tmp_path / "data.csv", tmp_path / "model"
    data.write_text("\n".join(["question,label", *rows]), encoding="utf-8")
    command = ["train", "intent", data, "--from", "fast", "--output", model, "--json"]
    command += ["--epochs", 1]
    assert cli(*command).rows[0]["top_concept_accuracy"] == 1
    [intent] = IntentModel.load(model).predict("How much is it to treat gout?")
    assert ([c.concept for c in intent.concepts], intent.emergency) == (["billing"], None)
    files = {path.name: path.read_bytes() for path in model.iterdir()}
    assert set(files) == {"model.json", "model.onnx", "tokenizer.json", "README.md"}
    refused = cli(*command)
    assert refused.status == 2 and "--overwrite" in refused.err
    assert cli(*command, "--overwrite").status == 0
    assert files == {path.name: path.read_bytes() for path in model.iterdir()}


def test_corrections_are_learnt_and_the_rest_is_kept(cli, tmp_path):
    rows = [{"text": f"code blorp for {name}", "label": "symptom > department"} for name in ENGLISH]
    data, model = write_rows(tmp_path / "data.jsonl", rows), tmp_path / "model"
    assert cli("train", "intent", data, "--from", "fast", "--output", model).status == 0
    before, after = IntentModel.load("fast"), IntentModel.load(model)

    def answers(model, texts):
        return [
            ({t.target for t in intent.transitions}, intent.health, intent.emergency)
            for intent in model.predict(texts)
        ]

    corrected = [({"department"}, True, False)]
    text = "code blorp for sneezing"
    assert answers(before, text) != answers(after, text) == corrected
    others = [row["text"] for row in graph_rows()]
    kept = [a == b for a, b in zip(answers(before, others), answers(after, others), strict=True)]
    assert np.mean(kept) >= 0.9
    urgent, off_topic = after.predict(
        ["My father collapsed and is not breathing", "Who won the football last night?"]
    )
    assert (urgent.emergency, off_topic.health) == (True, False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--method", "svm"], "no method 'svm'"),
        (["--method", "cti", "--from", "shipped"], "--from needs the default method"),
        (["--vectors", "words.txt"], "--vectors needs"),
        (["--method", "nnid-jm"], "--lexicon"),
        (["--graph", "missing.json"], "Cannot read the graph"),
    ],
)
def test_a_mistake_leaves_nothing_behind(options, cause, cli, tmp_path):
    data = write_rows(tmp_path / "data.jsonl", graph_rows())
    outcome = cli("train", "intent", data, "--output", tmp_path / "model", *options)
    assert outcome.status == 2 and cause in outcome.err
    assert list(tmp_path.iterdir()) == [data]
