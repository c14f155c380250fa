import csv
import datetime
import re
from decimal import Decimal

import pandas
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell.bulk.batches import IntentBatches, JudgeBatches
from askwell.bulk.csv_output import as_cell

FAST = ("intent", "--model", "fast")


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_is_safe_in_a_spreadsheet(cli, tmp_path, write_jsonl, fast_model):
    rows = [{"text": "头痛吃什么药？", "=name": -5}, {"text": '=SUM(1,"2")\nfever', "=name": "@x"}]
    output = tmp_path / "out.csv"
    cli(*FAST, "--input", write_jsonl(tmp_path / "in.jsonl", rows), "--output", output)
    assert output.read_bytes().startswith(b"\xef\xbb\xbftext,'=name,language,")
    first, second = read_csv(output)
    assert (first["text"], first["'=name"]) == ("头痛吃什么药？", "-5")
    assert (second["text"], second["'=name"]) == ('\'=SUM(1,"2")\nfever', "'@x")
    found = fast_model.predict(first["text"])[0].transitions
    assert first["transitions"] == " | ".join(f"{t.source}>{t.target} ({t.score})" for t in found)


@given(st.text('=+-@; \t"1a', max_size=12))
def test_no_cell_starts_a_formula(text):
    cell = as_cell(text)
    assert cell.replace("'", "") == text
    if not re.fullmatch(r"[+-]?\d+", text):
        assert not any(part.lstrip(' \t"').startswith(tuple("=+-@")) for part in cell.split(";"))


def test_a_column_that_comes_late_is_kept(cli, tmp_path, write_jsonl):
    rows = [{"text": "fever", "n": 1, "id": 2**60, "mixed": 1}] * 1_100
    rows.append({"text": "cough", "n": 1.5, "id": 1, "mixed": "a", "late": {"a": [1]}})
    path = write_jsonl(tmp_path / "in.jsonl", rows)
    for name in ("out.csv", "out.parquet"):
        assert cli(*FAST, "--input", path, "--output", tmp_path / name).status == 0
    assert read_csv(tmp_path / "out.csv")[-1]["late"] == '{"a": [1]}'
    table = pq.read_table(tmp_path / "out.parquet", columns=["n", "id", "mixed", "late"])
    assert table.to_pylist()[-2:] == [
        {"n": 1.0, "id": 2**60, "mixed": "1", "late": None},
        {"n": 1.5, "id": 1, "mixed": "a", "late": '{"a": [1]}'},
    ]


def test_each_score_has_a_csv_column(cli, tmp_path, write_jsonl):
    pair = {"question": "Does zinc help?", "sentence": "Zinc helps.", "scores.support": "mine"}
    path = write_jsonl(tmp_path / "in.jsonl", [pair])
    cli("judge", "--input", path, "--output", tmp_path / "out.csv")
    [row], [result] = read_csv(tmp_path / "out.csv"), cli("judge", "--input", path, "--json").rows
    assert float(row["scores.support"]) == result["scores"]["support"]
    assert row["input_scores.support"] == "mine"


def test_parquet_columns_keep_their_types(cli, tmp_path, fast_model):
    given = pa.table(
        {
            "query": ["头痛吃什么药？", None],
            "at": pa.array([datetime.datetime(2025, 3, 1, 8)] * 2, pa.timestamp("ms")),
            "fee": [Decimal("1.50"), None],
            "key": [b"\xff", b""],
            "health": pa.array([float("inf"), 1], pa.float32()),
        }
    )
    pq.write_table(given, tmp_path / "in.parquet")
    arguments = (*FAST, "--input", tmp_path / "in.parquet", "--all-scores")
    cli(*arguments, "--output", tmp_path / "out.parquet")
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.select(range(5)) == given.rename_columns({"health": "input_health"})
    expected = fast_model.predict("头痛吃什么药？", all_scores=True)[0].to_dict()
    assert written.select(list(expected)).to_pylist()[0] == expected
    assert [error and error[:5] for error in written["error"].to_pylist()] == [None, "Row 2"]
    first = cli(*arguments, "--json").rows[0]
    as_json = [first[name] for name in ("at", "fee", "key", "input_health")]
    assert as_json == ["2025-03-01T08:00:00", "1.50", "/w==", None]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])
def test_an_empty_input_gives_an_empty_output(cli, tmp_path, name):
    (tmp_path / "in.jsonl").touch()
    outcome = cli(*FAST, "--input", tmp_path / "in.jsonl", "--output", tmp_path / name)
    assert (outcome.status, "has no rows" in outcome.err) == (0, True)
    assert cli(*FAST, "--input", tmp_path / name, "--json")[:2] == (0, "")


@pytest.mark.parametrize("form", [pa.table, pandas.DataFrame, dict])
def test_batches_give_what_python_does(form, fast_model, questions):
    texts = questions(7)
    table = IntentBatches(model="fast")(form({"id": list(range(7)), "question": texts}))
    expected = [intent.to_dict() for intent in fast_model.predict(texts)]
    assert table.select(list(expected[0])).to_pylist() == expected
    assert table["id"].to_pylist() == list(range(7))


def test_judged_batches_share_one_schema(evidence_model):
    judge = JudgeBatches()
    table = pa.table({"question": ["Does zinc help?", ""], "sentence": ["Zinc helps."] * 2})
    good, bad, none = (judge(table.slice(start, 1)) for start in range(3))
    assert good.schema == bad.schema == none.schema
    [expected] = evidence_model.judge("Does zinc help?", "Zinc helps.")
    assert good["scores"].to_pylist() == [expected.to_dict()["scores"]]
    assert "question is empty" in bad["error"][0].as_py()
