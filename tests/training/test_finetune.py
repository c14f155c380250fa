import json

import pytest
import torch
import transformers
from tokenizers import ByteLevelBPETokenizer
from training.judge_rows import PLACES, QUESTION, accuracy, rows_for, write_rows

from askwell import AskwellError, EvidenceModel
from askwell.evidence.grams import words_of
from askwell.runtime.pieces import CLS, SEP
from askwell.training import tuned_copies
from askwell.training.evidence_training import train_judge
from askwell.training.judge_starts import open_base

ROWS = rows_for([f"{one} {other}" for one in PLACES[:2] for other in PLACES[2:]])
TEST = rows_for([f"{PLACES[2]} {PLACES[3]}", f"{PLACES[4]} {PLACES[5]}"])
TEXTS = [QUESTION, *(row["sentence"] for row in ROWS)]
TINY = {
    "hidden_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "initializer_range": 0.2,
    "id2label": {0: "CONTRADICTION", 1: "NEUTRAL", 2: "ENTAILMENT"},
}


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    path = tmp_path_factory.mktemp("bert")
    words = sorted({word for text in TEXTS for word in words_of(text)})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "?", *words]
    transformers.BertTokenizer({piece: n for n, piece in enumerate(pieces)}).save_pretrained(path)
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=len(pieces), **TINY)
    transformers.BertForSequenceClassification(config).save_pretrained(path)
    return path


@pytest.fixture(scope="module")
def tuned(bert, tmp_path_factory):
    root, notes = tmp_path_factory.mktemp("tuned"), []
    data = write_rows(root / "rows.jsonl", [*ROWS, ROWS[0] | {"sentence": "green card " * 200}])
    options = {"start": str(bert), "epochs": 30, "learning_rate": 0.003, "note": notes.append}
    return root, train_judge(data, root / "judge", method="finetune", **options), notes


def test_an_nli_model_from_a_folder_learns_the_labels(tuned):
    root, [report], notes = tuned
    assert accuracy(EvidenceModel.load(root / "judge"), TEST) > 0.9
    assert report["stance_after"] > 0.9
    assert "Left out 1 of over 256 word pieces." in notes
    assert str(root.parent) not in (root / "judge/model.json").read_text()


def test_a_language_with_no_rows_keeps_the_shipped_judge(tuned, evidence_model):
    pair = "茶能降压吗？", "茶不能降压。"
    assert EvidenceModel.load(tuned[0] / "judge").judge(*pair) == evidence_model.judge(*pair)


def test_training_goes_on_from_a_judges_own_weights(tuned, tmp_path):
    options = {"start": str(tuned[0] / "judge"), "epochs": 1, "learning_rate": 1e-6}
    train_judge(tuned[0] / "rows.jsonl", tmp_path / "again", method="finetune", **options)
    assert accuracy(EvidenceModel.load(tmp_path / "again"), TEST) > 0.9


def test_many_labels_also_tune_a_copy_for_their_question_alone(tuned, tmp_path, monkeypatch):
    monkeypatch.setattr(tuned_copies, "FEWEST_A_LANGUAGE", len(ROWS))
    few, start = "Is zorbal tea green?", tuned[0] / "judge"
    data = write_rows(tmp_path / "rows.jsonl", [*ROWS, ROWS[0] | {"question": few}])
    train_judge(data, tmp_path / "judge", start=str(start))
    model = EvidenceModel.load(tmp_path / "judge")
    assert [entry["tuned"] for entry in model.folder.manifest["questions"]] == ["en-tuned", None]
    assert accuracy(model, TEST) == 1
    assert model.judge(QUESTION, ROWS[0]["sentence"])[0].scores.support == 1

    (tmp_path / "judge/en-tuned/model.onnx").unlink()
    model, other = EvidenceModel.load(tmp_path / "judge"), ("Is tea red?", TEST[0]["sentence"])
    assert model.judge(*other) == EvidenceModel.load(start).judge(*other)
    with pytest.raises(AskwellError, match="en-tuned"):
        model.judge(QUESTION, TEST[0]["sentence"])


def test_a_model_that_cannot_spell_the_language_is_refused(bert, tmp_path):
    rows = [
        {"question": "茶好吗", "sentence": f"茶很好{n}", "label": "support"} for n in range(100)
    ]
    data = write_rows(tmp_path / "rows.jsonl", rows)
    with pytest.raises(AskwellError, match=r"no piece for .* in zh"):
        train_judge(data, tmp_path / "judge", method="finetune", start=str(bert))


def test_roberta_computes_the_same_states_as_our_encoder(tmp_path):
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(
        TEXTS, 320, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    )
    model = json.loads(pieces.to_str())["model"]
    theirs = transformers.RobertaTokenizer(model["vocab"], list(map(tuple, model["merges"])))
    theirs.save_pretrained(tmp_path)
    config = transformers.RobertaConfig(vocab_size=len(theirs), **TINY)
    network = transformers.RobertaForSequenceClassification(config).eval()
    network.save_pretrained(tmp_path)

    base, text = open_base(str(tmp_path)), "zorbal tea got a red flag"
    ours, _ = base.encoder().eval()(torch.tensor([[CLS, *base.tokenizer.split(text).ids, SEP]]))
    expected = network.roberta(**theirs(f" {text}", return_tensors="pt")).last_hidden_state
    assert torch.allclose(ours, expected, atol=1e-4)
    assert torch.equal(base.nli_head["classifier.weight"][0], network.classifier.out_proj.weight[2])


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('{"model_type": "bart"}', "is a bart model. Give"),
        ('{"model_type": "bert"}', "Cannot load"),
    ],
)
def test_a_model_that_cannot_be_used_is_named(tmp_path, config, message):
    (tmp_path / "config.json").write_text(config)
    with pytest.raises(AskwellError, match=message):
        open_base(str(tmp_path))
