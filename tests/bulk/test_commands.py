import gzip
import io
import json
import sys

import pytest

FAST = ("intent", "--model", "fast")
TEXTS = [
    "Can I take ibuprofen, or is it risky?",
    "我头痛发烧，应该吃什么药？高血压患者需要注意什么？",
]
TABLE = f'id,question\n1,"{TEXTS[0]}"\n2,{TEXTS[1]}\n'
SAVED = {
    "plain.csv": TABLE.encode(),
    "bom.csv": TABLE.encode("utf-8-sig"),
    "gb.csv": f"编号,问题\n1,{TEXTS[1]}\n2,{TEXTS[1]}\n".encode("gb18030"),
    "wide.tsv": f"id\tquestion\r\n1\t{TEXTS[0]}\r\n2\t{TEXTS[1]}\r\n".encode("utf-16"),
    "titled.csv": f"March;\n;\nid;question\n1;{TEXTS[0]}\n;\n2;{TEXTS[1]}\n".encode(),
    "packed.csv.gz": gzip.compress(TABLE.encode()),
    "lines.txt": f"{TEXTS[0]}\n\n{TEXTS[1]}".encode(),
}


def schema_part(row, like):
    return {key: row[key] for key in like}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(cli, tmp_path, fast_model, name):
    (tmp_path / name).write_bytes(SAVED[name])
    rows = cli(*FAST, "--input", tmp_path / name, "--json").rows
    texts = [TEXTS[1]] * 2 if name == "gb.csv" else TEXTS
    expected = [intent.to_dict() for intent in fast_model.predict(texts)]
    assert [schema_part(row, expected[0]) for row in rows] == expected


def test_typed_questions_and_stdin_give_the_schema_alone(cli, monkeypatch, fast_model):
    expected = [intent.to_dict() for intent in fast_model.predict(TEXTS, all_scores=True)]
    assert cli(*FAST, *TEXTS, "--json", "--all-scores").rows == expected
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(TEXTS).encode())))
    assert cli(*FAST, "--input", "-", "--json", "--all-scores").rows == expected


def test_a_bad_row_keeps_its_place_and_its_columns(cli, tmp_path):
    lines = ['{"id": 1, "text": "fever"}', '{"id": 2, "te', '{"id": 3}', '{"id": 4, "text": [1]}']
    lines += [json.dumps({"id": 5, "text": "a" * 100_001}), '{"id": 6, "text": 120}']
    (tmp_path / "log.jsonl").write_text("\n".join(lines))
    outcome = cli(*FAST, "--input", tmp_path / "log.jsonl", "--json")
    assert outcome.status == 0
    assert [row.get("id") for row in outcome.rows] == [1, None, 3, 4, 5, 6]
    places = [row.get("error", "")[:5] for row in outcome.rows]
    assert places == ["", "Row 2", "Row 3", "Row 4", "Row 5", ""]
    assert (outcome.rows[3]["text"], outcome.rows[3]["emergency"]) == ([1], None)
    assert outcome.rows[5]["text"] == "120"
    assert "Errors in 4 of 6 rows" in outcome.err
    assert cli(*FAST, "--input", tmp_path / "log.jsonl").out.count("error: Row") == 4


def test_clashing_columns_are_kept(cli, tmp_path, write_jsonl, fast_model):
    given = {"q": "fever", "text": "note", "transitions": ["mine"], "error": 0, "input_error": 1}
    path = write_jsonl(tmp_path / "log.jsonl", [given])
    [row] = cli(*FAST, "--input", path, "--column", "Q", "--json").rows
    assert row == {
        "q": "fever",
        "input_text": "note",
        "input_transitions": ["mine"],
        "input_input_error": 0,
        "input_error": 1,
        **fast_model.predict("fever")[0].to_dict(),
    }


def test_explained_words_come_with_the_row(cli):
    [row] = cli(*FAST, "Why am I dizzy?", "--explain", "--json").rows
    assert [word["word"] for word in row["words"]][-1] == "dizzy"


def test_judge_gives_what_python_does(cli, tmp_path, write_jsonl, read_jsonl, evidence_model):
    pair = {"question": "Does zinc help colds?", "sentence": "Zinc did not.", "title": "Zinc"}
    path = write_jsonl(tmp_path / "in.jsonl", [pair | {"stance": "mine"}, {"question": "Why?"}])
    [result] = evidence_model.judge(pair["question"], pair["sentence"], titles=["Zinc"])
    rows = cli("judge", "--input", path, "--json").rows
    assert rows[0] == pair | {"input_stance": "mine"} | result.to_dict()
    assert rows[1]["stance"] is None
    assert rows[1]["error"].startswith("Row 2: The row has no sentence")
    summary = cli("judge", "--input", path, "--output", tmp_path / "out.jsonl", "--json").rows
    assert read_jsonl(tmp_path / "out.jsonl") == rows
    assert [(line["rows"], line["errors"]) for line in summary] == [(2, 1)]
    assert f"{result.label} " in cli("judge", "--input", path).out


def test_judge_takes_columns_of_any_name(cli, tmp_path, write_jsonl, evidence_model):
    path = write_jsonl(tmp_path / "in.jsonl", [{"a": "Does zinc help?", "b": "Zinc did not."}])
    assert "--question-column" in cli("judge", "--input", path).err
    [row] = cli("judge", "--input", path, "--question-column", "a", "--column", "b", "--json").rows
    [result] = evidence_model.judge("Does zinc help?", "Zinc did not.")
    assert row["scores"] == result.to_dict()["scores"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "either questions or --input"),
        (("fever", "--input", "log.csv"), "either questions or --input"),
        (("a" * 100_001,), "limit is 100,000"),
        (("--input", "missing.csv", "--output", "out.csv"), "missing.csv: It cannot be opened"),
        (("--input", "log.csv", "--column", "asked"), "The columns are 'id', 'question'"),
        (("--input", "log.csv", "--output", "log.csv"), "is the input"),
        (("--input", "log.csv", "--output", "out.xlsx"), ".jsonl, .csv or .parquet"),
        (("--input", "log.csv", "--output", "log.csv/out.csv"), "Cannot write"),
        (("--input", "log.csv", "--ray"), "Add --output"),
        (("--input", "."), "Add --output"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named_and_leaves_nothing(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.csv").write_bytes(TABLE.encode())
    outcome = cli(*FAST, *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["log.csv"]
