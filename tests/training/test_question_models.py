import json
import shutil
import subprocess
import sys
from dataclasses import astuple

import numpy as np
import pytest
from training.judge_rows import QUESTION, TEST, TRAIN, accuracy, write_rows

import askwell
from askwell import AskwellError, EvidenceModel, Pair
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.results import LABELS
from askwell.runtime import folder as folders
from askwell.training.evidence_training import train_judge
from askwell.training.sides import side_confidence

SENTENCE = TEST[0]["sentence"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    root = tmp_path_factory.mktemp("judges")
    data = write_rows(root / "rows.jsonl", TRAIN)
    return {
        method: (root / method, train_judge(data, root / method, method=method))
        for method in ("adapt", "keyword-svm")
    }


@pytest.fixture(params=["adapt", "keyword-svm"])
def folder(request, trained):
    return trained[request.param][0]


@pytest.fixture
def train(cli, tmp_path):
    def run(rows, *options):
        data = write_rows(tmp_path / "rows.jsonl", rows)
        return cli("train", "evidence", data, "--output", tmp_path / "judge", *options)

    return run


def test_it_learns_what_the_shipped_judge_cannot_know(folder, evidence_model):
    assert accuracy(EvidenceModel.load(folder), TEST) == 1 > accuracy(evidence_model, TEST)


def test_held_out_scores_are_reported(trained):
    [report] = trained["adapt"][1]
    assert (report["question"], report["labels"]) == (QUESTION, len(TRAIN))
    assert report["stance_after"] > 0.9 > report["stance_before"]


def test_any_spelling_of_the_question_gets_the_same_result(folder):
    model = EvidenceModel.load(folder)
    assert model.judge(" does  ZORBAL tea ease gout", SENTENCE) == model.judge(QUESTION, SENTENCE)


def test_other_questions_are_left_to_the_shipped_judge(folder, evidence_model):
    pairs = [Pair("Does zorbal tea cause gout?", SENTENCE), Pair("茶能降压吗？", "茶不能降压。")]
    model = EvidenceModel.load(folder)
    assert model.judge_pairs(pairs) == evidence_model.judge_pairs(pairs)
    assert model.side_confidence(pairs[0].question) == evidence_model.side_confidence("Is it?")


def test_odd_sentences_get_scores_that_sum_to_one(folder):
    sentences = ["qqq", "", "green card " * 700, "tea\x00\ud800\n", "茶不能降压。"]
    for result in EvidenceModel.load(folder).judge(QUESTION, sentences):
        assert sum(astuple(result.scores)) == pytest.approx(1, abs=0.001)


def test_a_moved_folder_needs_no_shipped_model(folder, tmp_path, monkeypatch):
    pairs = [Pair(QUESTION, SENTENCE), Pair("Is tea safe?", SENTENCE)]
    before = EvidenceModel.load(folder).judge_pairs(pairs)
    moved = shutil.copytree(folder, tmp_path / "moved")
    monkeypatch.setattr(folders, "SHIPPED", tmp_path)
    model = EvidenceModel.load(moved)
    assert model.judge_pairs(pairs) == before
    assert all(judge.path.is_relative_to(moved) for judge in model.judges.values())


def test_folders_load_in_the_base_install(trained):
    code = (
        "import sys, askwell\n"
        "for path in sys.argv[3:]:\n"
        "    print(askwell.EvidenceModel.load(path).judge(*sys.argv[1:3])[0].label)\n"
        "print({'torch', 'sklearn', 'scipy', 'gensim'} & set(sys.modules))"
    )
    run = [sys.executable, "-c", code, QUESTION, SENTENCE, *(path for path, _ in trained.values())]
    assert subprocess.check_output(run, text=True).split() == ["support", "support", "set()"]


def test_a_damaged_folder_is_named(trained, tmp_path):
    copy = shutil.copytree(trained["adapt"][0], tmp_path / "copy")
    (copy / "questions/1.npz").write_bytes(b"PK")
    with pytest.raises(AskwellError, match=r"1\.npz is missing or damaged"):
        EvidenceModel.load(copy).judge(QUESTION, SENTENCE)
    manifest = json.loads((copy / "model.json").read_text())
    (copy / "model.json").write_text(json.dumps(manifest | {"questions": [{}]}))
    with pytest.raises(AskwellError, match=r"model\.json is damaged"):
        EvidenceModel.load(copy)


def test_ask_puts_a_taught_sentence_on_its_side(trained, tmp_path):
    (tmp_path / "page.txt").write_text(TRAIN[2]["sentence"])
    model = EvidenceModel.load(trained["adapt"][0])
    answer = askwell.ask(QUESTION.lower(), tmp_path / "page.txt", evidence_model=model, sides=True)
    assert [item.stance for item in answer.evidence] == ["oppose"]


def test_one_wrong_label_holds_for_its_sentence_alone(train, tmp_path):
    question, taught = "Does yoga ease back pain?", "Yoga clearly eased back pain."
    outcome = train([{"question": question, "sentence": taught, "label": "oppose"}], "--json")
    assert (outcome.status, outcome.rows[0]["labels"]) == (0, 1)
    sentences = [taught.upper(), "Back pain improved greatly in people who did yoga."]
    found = EvidenceModel.load(tmp_path / "judge").judge(question, sentences)
    assert [result.stance for result in found] == ["oppose", "support"]


def test_unusable_and_disputed_rows_are_reported(train):
    disputed, chinese = TRAIN[0] | {"label": "oppose"}, TRAIN[0] | {"sentence": "茶不能降压。"}
    outcome = train([*TRAIN[:3], disputed, chinese, TRAIN[4] | {"label": ""}])
    assert "1 with no label, from row 6" in outcome.err
    assert "Left out 1, such as '茶不能降压。'" in outcome.err
    assert "2 rows give one sentence two labels" in outcome.err
    assert "4 labelled" in outcome.out


def test_labels_that_are_all_mistakes_get_a_warning(train):
    question, said = "Does yoga ease back pain?", "Yoga eased back pain in {} people."
    rows = [
        {"question": question, "sentence": said.format(n), "label": "oppose"} for n in range(20, 30)
    ]
    assert "add sentences that it gets right" in train(rows).err


def test_a_model_is_replaced_only_when_asked(train):
    assert train(TRAIN[:2]).status == 0
    assert "--overwrite" in train(TRAIN[:2]).err
    assert train(TRAIN[:2], "--overwrite").status == 0


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (TRAIN[:5], ["--method", "keyword-svm"], "5 labelled sentences, and keyword-svm needs 20"),
        (TRAIN[:5], ["--method", "finetune"], "5 usable rows in one language"),
        (TRAIN[:5], ["--epochs", "2"], "--epochs is for --method finetune"),
        (TRAIN[:5], ["--from", "nowhere"], "'nowhere' is not a judge's folder"),
        (TRAIN * 40, [], "takes up to 3,000"),
        ([TRAIN[0] | {"question": f"Is {n} odd?"} for n in range(501)], [], "501 questions"),
        ([TRAIN[0] | {"sentence": "123"}], [], "No row can be learnt from"),
    ],
)
def test_a_mistake_is_named_and_leaves_nothing(train, tmp_path, rows, options, message):
    outcome = train(rows, *options)
    assert (outcome.status, message in outcome.err) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["rows.jsonl"]


def test_training_from_an_adapted_judge_would_lose_its_questions(train, trained):
    assert "would be lost" in train(TRAIN[:2], "--from", trained["adapt"][0]).err


def test_sides_follow_the_held_out_evidence():
    rows = [LabelledPair.of(Pair("q", "s"), LABELS[n % 2]) for n in range(60)]
    right = np.eye(4)[np.arange(60) % 2]
    wrong = right[:, [1, 0, 2, 3]]
    assert side_confidence(rows, right, 0.7) == 0.7
    assert side_confidence(rows, wrong, 0.7) is None
    assert side_confidence(rows[:5], wrong[:5], 0.7) == 0.7
