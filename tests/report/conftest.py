import json

import pytest

from askwell.text.language import language_of


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def result():
    """A row as `askwell intent` writes it. `named` maps words of the text to their concepts."""

    def make(text, transitions="", named=None, **others):
        edges = [name.split(">") for name in transitions.split()]
        concepts = sorted({*(end for edge in edges for end in edge), *(named or {}).values()})
        return {
            "text": text,
            "language": language_of(text),
            "health": True,
            "claim": False,
            "emergency": False,
            "transitions": [{"source": a, "target": b, "score": 0.9} for a, b in edges],
            "concepts": [{"concept": concept, "score": 0.9} for concept in concepts],
            "mentions": [
                {"concept": kind, "start": at, "end": at + len(words), "text": words}
                for words, kind in (named or {}).items()
                for at in [text.index(words)]
            ],
        } | others

    return make


@pytest.fixture
def report(cli, tmp_path):
    """Writes the rows to log.jsonl and reports on it. A string is written as it is."""

    def run(rows, *options):
        lines = [row if isinstance(row, str) else json.dumps(row) for row in rows]
        (tmp_path / "log.jsonl").write_text("\n".join(lines))
        return cli("report", "log.jsonl", "--json", *options)

    return run


@pytest.fixture
def page(tmp_path):
    return lambda: (tmp_path / "log.report.html").read_text(encoding="utf-8")


@pytest.fixture
def about(result):
    """Different questions that all name one thing."""
    openings = ["help with", "what about", "my son has", "curing", "advice on", "living with"]

    def make(name, kind="disease", transitions="disease>treatment", count=5):
        return [result(f"{start} {name}", transitions, {name: kind}) for start in openings[:count]]

    return make
