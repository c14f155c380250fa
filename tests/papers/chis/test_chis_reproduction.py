import json

import pytest
from readers.making import xlsx
from training.judge_rows import QUESTION, TEST, TRAIN, write_rows

from askwell import AskwellError
from askwell.papers.chis import curve
from askwell.papers.chis.task_data import read_task


def workbook(rows):
    cells = {f"{'ABC'[c]}{r}": v for r, row in enumerate(rows, 1) for c, v in enumerate(row) if v}
    return xlsx({"Sheet1": cells})


def test_the_command_writes_every_table(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(curve, "DRAWS", 2)
    write_rows(tmp_path / "train.jsonl", TRAIN[:48])
    write_rows(tmp_path / "test.jsonl", [*TEST, TRAIN[0] | {"question": QUESTION.upper()}])
    output = tmp_path / "out"
    outcome = cli("reproduce", "chis", tmp_path, "--output", output, "--json")
    scores = {row["system"]: row["stance"] for row in outcome.rows}
    assert scores["majority class"]["mean"] == pytest.approx(100 * 8 / 17)
    assert scores["majority class"]["without_repeats"] == 50
    assert scores["keyword-svm"]["mean"] == 100
    assert scores["judge, adapted"]["mean"] > scores["judge, unseen"]["mean"]

    results = json.loads((output / "results.json").read_text())
    assert "zorbal" in results["keywords"][QUESTION][0]
    assert list(results["folds"][QUESTION]) == ["embedding", "keyword", "combined"]
    points = results["curve"]["stance"]
    assert list(points) == ["0", "10", "25", "all"]
    assert points["0"] == [scores["judge, unseen"]["mean"]]
    assert points["all"] == [scores["judge, adapted"]["mean"]]
    tables = (output / "tables.md").read_text()
    assert "1 sentences repeat" in tables
    assert "Amrita" not in tables  # These are not the task's questions.
    assert len((output / "predictions.jsonl").read_text().splitlines()) == 17
    assert (output / "learning-curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_test_question_needs_training_rows(cli, tmp_path):
    write_rows(tmp_path / "train.jsonl", TRAIN)
    write_rows(tmp_path / "test.jsonl", [TEST[0] | {"question": "Is tea hot?"}])
    outcome = cli("reproduce", "chis", tmp_path, "--output", tmp_path / "out")
    assert (outcome.status, "'Is tea hot?' has no training rows" in outcome.err) == (2, True)


def test_a_folder_without_the_task_is_refused(tmp_path):
    with pytest.raises(AskwellError, match="has no CHIS training data"):
        read_task(tmp_path)


def test_workbooks_are_read_as_the_task_laid_them_out(tmp_path):
    train = [["sentences", "", ""], ["A.", "relevant", "oppose"], ["B.", "not relevant", "neutral"]]
    (tmp_path / "vitaminc_train_data.xlsx").write_bytes(workbook([*train, ["C.", "", ""]]))
    test = [["sents", "relevant", "support"], ["It\xe2\x80\x99s D.", "", ""]]
    (tmp_path / "vitaminC.xlsx").write_bytes(workbook(test))
    data = read_task(tmp_path)
    assert [(row.pair.sentence, row.label) for row in data.train] == [
        ("A.", "oppose"),
        ("B.", "irrelevant"),
    ]
    assert (data.test, data.unlabelled) == ([], 1)
    assert data.unanswered == [("Does vitamin C prevent common cold?", "It’s D.", "")]


def test_the_real_workbooks_agree_with_the_jsonl(shared_data):
    folder = shared_data / "public/chis2016"
    rows, books = read_task(folder), read_task(folder / "xlsx", folder / "test.jsonl")
    assert (len(rows.train), len(books.train), len(rows.test)) == (1536, 1534, 356)
    assert set(books.train) <= set(rows.train)
    assert books.test == rows.test
