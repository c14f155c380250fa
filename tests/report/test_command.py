import csv
import gzip
import json
from pathlib import Path

import pytest

from askwell.bulk.csv_output import write_csv
from askwell.bulk.intent_job import IntentJob

LOG = """提问;日期;language
What are the side effects of metformin?;13/03/2024;x
头痛吃什么药;14/03/2024;x
;14/03/2024;x
"Fever; what can I take, and how much?";02/04/2024;x
=cheap flights to Oslo;;x
"""


def files_here():
    return sorted(path.name for path in Path().iterdir())


def without_source(outcome):
    """The figures, less the file's name and its own row numbers."""
    assert outcome.status == 0, outcome.err
    [figures] = outcome.rows
    for cause in figures["bad_rows"]["causes"]:
        del cause["first"]
    return figures | {"source": None}


def test_raw_questions_are_read_by_the_model(cli, intent_model):
    texts = ["What are the side effects of metformin?", "头痛吃什么药", "头痛吃什么药"]
    Path("logs").mkdir()
    Path("logs/march.txt.gz").write_bytes(gzip.compress("\n".join(texts).encode()))
    [figures] = cli("report", "logs/march.txt.gz", "--json").rows
    expected = [(t.source, t.target) for i in intent_model.predict(texts) for t in i.transitions]
    assert {(t["source"], t["target"]): t["count"] for t in figures["transitions"]} == {
        edge: expected.count(edge) for edge in expected
    }
    assert (figures["format"], figures["questions"]) == (1, 3)
    assert json.loads(Path("march.report.json").read_bytes()) == figures
    assert files_here() == ["logs", "march.report.html", "march.report.json"]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "parquet"])
def test_saved_results_give_the_figures_of_their_log(cli, monkeypatch, suffix):
    Path("log.csv").write_text(LOG, encoding="utf-16")
    expected = without_source(cli("report", "log.csv", "--model", "fast", "--json"))
    cli("intent", "--input", "log.csv", "--output", f"out.{suffix}", "--model", "fast")
    monkeypatch.delattr("askwell.intent.model.IntentModel.load")
    assert without_source(cli("report", f"out.{suffix}", "--json")) == expected
    assert (expected["questions"], expected["bad_rows"]["count"]) == (4, 1)
    assert (expected["trend"]["first"], expected["trend"]["empty"]) == ("2024-03-13", 1)


def test_awkward_names_survive_csv_and_a_spreadsheet(cli, report, about):
    rows = [row for name in ("B (acute)", "a | b", "-ve gout", "x\ny") for row in about(name)]
    write_csv(Path("out.csv"), IntentJob(), rows, ["text"])
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [[c.upper() if c in ("true", "false") else c for c in r] for r in csv.reader(file)]
    with Path("saved.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows([map(str.title, cells[0]), *cells[1:]])
    expected = without_source(report(rows))
    assert len(expected["mentions"][0]["top"]) == 4
    assert without_source(cli("report", "saved.csv", "--json")) == expected


def test_columns_and_the_order_can_be_named(report):
    rows = [{"said": "why am I dizzy", "when": "03/04/2024", "date": "1999-01-01"}]
    options = ["--column", "said", "--date-column", "When", "--date-order", "mdy"]
    [figures] = report(rows, *options).rows
    assert (figures["source"]["column"], figures["trend"]["first"]) == ("said", "2024-03-04")


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        ([], [], "has no rows"),
        ([{"text": None}], [], "no question that can be read. See row 1"),
        ([{"said": "a", "id": 1}], [], "--column"),
        ([{"text": "a"}], ["--date-column", "when"], "The columns are 'text'"),
        ([{"text": "a"}], ["--date-order", "dmy"], "--date-column"),
        ([{"text": "a"}], ["--examples", "11"], "0 to 10"),
        ([{"text": "a"}], ["--model", "none"], "not a model folder"),
        ([{"text": "a"}], ["--output", "page.pdf"], "must end in .html"),
        ([{"text": "a"}], ["--output", "missing/page.html"], "Cannot write"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(report, rows, options, words):
    outcome = report(rows, *options)
    assert (outcome.status, outcome.out, files_here()) == (2, "", ["log.jsonl"])
    assert words in outcome.err


def test_a_model_is_not_ignored_for_saved_results(report, result):
    outcome = report([result("a")], "--model", "fast")
    assert outcome.status == 2
    assert "not run again" in outcome.err


@pytest.mark.parametrize("name", ["index.html", "index.json"])
def test_another_kind_of_file_is_never_replaced(report, result, name):
    Path(name).write_text("mine")
    outcome = report([result("a")], "--output", "index.html")
    assert outcome.status == 2
    assert f"'{name}' exists" in outcome.err
    assert Path(name).read_text() == "mine"


def test_a_report_replaces_a_report_and_keeps_it_private(report, result):
    report([result("a")])
    Path("log.report.json").chmod(0o600)
    mode = Path("log.report.json").stat().st_mode
    report([result("a"), result("b")])
    assert json.loads(Path("log.report.json").read_bytes())["questions"] == 2
    assert Path("log.report.json").stat().st_mode == mode


def test_a_full_disk_leaves_the_old_report(report, result, monkeypatch):
    report([result("a")])
    before = {name: Path(name).read_bytes() for name in ("log.report.html", "log.report.json")}
    write_text = Path.write_text

    def failing(path, text, *options):
        if path.suffix == ".html":
            write_text(path, text[:10])
            raise OSError(28, "No space left on device")
        write_text(path, text, *options)

    monkeypatch.setattr(Path, "write_text", failing)
    assert "No space left" in report([result("a"), result("b")]).err
    assert {name: Path(name).read_bytes() for name in files_here() if "report" in name} == before
    assert len(files_here()) == 3
