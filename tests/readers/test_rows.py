import csv
import gzip
import io
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from readers.making import read, texts, xlsx

from askwell.errors import AskwellError
from askwell.readers import decoding
from askwell.readers.columns import QUESTION_NAMES, find_column
from askwell.readers.json_rows import read_json
from askwell.readers.rows import open_rows, read_tables
from askwell.readers.source import Source

QUESTIONS = ["Is zinc safe, or not?", "Can I swim?"]
CSV = 'id,question\n1,"Is zinc safe, or not?"\n2,Can I swim?\n'
OBJECTS = [{"question": question} for question in QUESTIONS]
SAVED = {
    "plain.csv": CSV,
    "SHOUTED.CSV": CSV.replace("id,question", "ID, QUESTION "),
    "semicolons.csv": "id;question\r\n1;Is zinc safe, or not?\r\n2;Can I swim?",
    "declared.csv": "sep=|\nid|question\n1|Is zinc safe, or not?\n2|Can I swim?",
    "titled.csv": "Export of May,\n,\n" + CSV.replace("\n2", "\n,\n\n2"),
    "one-column.csv": "question\n" + "\n".join(QUESTIONS),
    "excel.txt": "id\tquestion\n1\tIs zinc safe, or not?\n2\tCan I swim?".encode("utf-16"),
    "lines.txt": "\r\r".join(QUESTIONS),
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "rows.jsonl": "\ufeff" + "\n\n".join(map(json.dumps, OBJECTS)),
    "array.json": json.dumps(OBJECTS, indent=2),
    "book.xlsx": xlsx(
        {
            "Cover": {"A1": "About this file"},
            "Log": {"A1": "Export", "B3": "Question", "B4": QUESTIONS[0], "B6": QUESTIONS[1]},
        }
    ),
}


@pytest.fixture
def table(tmp_path):
    def save_and_open(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return open_rows(tmp_path / name)

    return save_and_open


def questions(rows):
    column = find_column(rows.columns, QUESTION_NAMES)
    return [row.error or row.values[column] for row in rows]


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(table, name):
    assert questions(table(name, SAVED[name])) == QUESTIONS


@pytest.mark.parametrize(
    ("encoding", "question"),
    [
        *((name, "高血压患者能吃党参吗？") for name in ("utf-8-sig", "utf-16-be", "gb18030")),
        ("big5", "感冒了可以吃什麼藥？"),
        ("cp1252", "What’s a fever of 38 °C?"),
    ],
)
def test_encodings(table, encoding, question):
    assert questions(table("a.csv", f"id,text\n1,{question}\n".encode(encoding))) == [question]


def test_past_a_long_ascii_start_utf8_is_read_and_other_bytes_are_reported(table):
    start = (b"Can I swim? " * 100 + b"\n") * 1_000
    *_, good, bad = questions(table("a.txt", start + "头痛\n".encode() + "感冒".encode("gb18030")))
    assert good == "头痛" and "encoding" in bad


def test_stdin(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAVED["packed.csv.gz"])))
    assert questions(open_rows("-")) == QUESTIONS


def test_parquet(tmp_path):
    pyarrow, parquet = map(pytest.importorskip, ("pyarrow", "pyarrow.parquet"))
    parquet.write_table(pyarrow.Table.from_pylist(OBJECTS), tmp_path / "a.parquet")
    assert questions(open_rows(tmp_path / "a.parquet")) == QUESTIONS


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", 'id,text\n1,a\n2,"b\n3,c\n', "quote that is not closed"),
        ("a.csv", "id,text\n1,a\n2,b,b\n3,c\n", "column 3"),
        ("a.jsonl", '{"text":"a"}\n{"text":\n{"text":"c"}', "not valid JSON"),
        ("a.json", '[{"text":"a"},7,{"text":"c"}]', "not a JSON object"),
        ("a.txt", "a\n" + "b" * 200 + "\nc", "limit of 100 characters"),
    ],
)
def test_a_bad_row_keeps_its_place(table, monkeypatch, name, content, words):
    monkeypatch.setattr(decoding, "LONGEST_LINE", 100)
    first, error, last = questions(table(name, content))
    assert (first, last) == ("a", "c") and words in error


def test_a_cell_of_several_lines_survives_an_open_quote_above_it(table):
    _, *rest = questions(table("a.csv", 'id,text\n1,"a\n2,b\n3,"c\nd"\n'))
    assert rest == ["b", "c\nd"]


def test_rows_stream():
    file = io.BytesIO(b"id,text\n" + b"1,Can I swim?\n" * 500_000)
    [rows] = read_tables(Source("a.csv", lambda: file))
    assert next(iter(rows)).values == {"id": "1", "text": "Can I swim?"}
    assert file.tell() < len(file.getvalue()) / 4


def test_a_far_cell_is_refused_before_memory_is_taken(table):
    with pytest.raises(AskwellError, match=r"a\.xlsx: A sheet spans 9,000,000 rows"):
        table("a.xlsx", xlsx({"Log": {"A1": "text", "Z9000000": 1}}))


def test_a_missing_column_names_the_choices():
    with pytest.raises(AskwellError, match=r"'qestion'.*'id', 'note'"):
        find_column(["id", "note"], QUESTION_NAMES, "qestion")


def test_a_row_is_a_document():
    rows = [
        {
            "_id": 7,
            "title": "Zinc",
            "text": "It helps.",
            "metadata": {"url": "https://example.org"},
        },
        {"text": " "},
        {"text": "<p>Rest.</p><p>Drink.</p>", "url": "javascript:void(0)"},
    ]
    first, empty, third = read("a.jsonl", "\n".join(map(json.dumps, rows)))
    assert (first.id, first.title, first.url) == ("7", "Zinc", "https://example.org")
    assert empty.cause.startswith("Row 2: It has no text")
    assert (third.id, texts(third), third.url) == ("a.jsonl#3", ["Rest.", "Drink."], None)


CELL = st.text("ab痛,;\t|\"' \n\\[]{}", max_size=8).map(str.strip)


@given(st.lists(st.tuples(CELL.filter(bool), CELL), max_size=6), st.sampled_from(",;\t|"))
def test_what_csv_writes_is_read_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "text"), *rows])
    [found] = read_tables(Source.of_bytes("a.csv", file.getvalue().encode()))
    assert [tuple(row.values.values()) for row in found] == rows


@given(st.lists(st.dictionaries(CELL, CELL | st.lists(CELL)), max_size=4), st.integers(1, 9))
def test_a_json_array_is_read_back_wherever_it_is_cut(rows, size):
    text = json.dumps(rows)
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    assert [row.values for row in read_json(text, pieces)] == rows
