import pytest
from lxml import html

from askwell.report.questions import LONGEST_EXAMPLE


def test_nothing_of_a_question_is_shown_by_default(report, result, page):
    rows = [
        result("Quenby is choking", "symptom>treatment", {"Quenby": "symptom"}, emergency=True),
        result("where does Quenby live", health=False),
        result("ok", date="Quenby wrote this", user="Quenby"),
        result("ok", error="could not handle 'Quenby has gout'"),
        '{"text": "Quenby has',
    ]
    outcome = report(rows)
    assert outcome.status == 0
    assert "Quenby" not in page() + outcome.out + outcome.err


@pytest.mark.parametrize(("count", "listed"), [(4, False), (5, True)])
def test_a_name_needs_five_different_questions(report, about, page, count, listed):
    outcome = report(about("Quenby fever", count=count) * 10)
    assert ("Quenby" in outcome.out) is ("Quenby" in page()) is listed


def test_one_question_typed_again_is_not_another(report, result):
    texts = ["Quenby rash", "QUENBY RASH?", "ｑｕｅｎｂｙ rash", "Quenby  rash!!"]
    texts += [f"Quenby rash #{ticket}" for ticket in range(9)]
    outcome = report([result(text, "symptom>cause", {text[:6]: "symptom"}) for text in texts])
    assert outcome.rows[0]["mentions"] == [{"concept": "symptom", "count": 13, "top": []}]


def test_examples_are_quoted_when_asked_for(report, result, about, page):
    rows = [*about("gout") * 3, result("help " * 100, emergency=True)]
    outcome = report(rows, "--examples", 2)
    [figures] = outcome.rows
    examples = figures["graphs"][0]["examples"]
    assert len(set(examples)) == 2
    assert all(example in page() for example in examples)
    assert figures["emergency"]["examples"] == [("help " * 100)[:LONGEST_EXAMPLE] + "…"]
    assert "quotes questions" in page() and "quotes questions" in outcome.err
    assert report(rows[::-1], "--examples", 2).rows == [figures]


def test_text_from_the_log_stays_text(report, about, page):
    markup = '"><img/src=x></svg><script>{{7*7}}</script>&amp;'
    rows = about(f"{markup}\u202e\x00", "<b>")
    rows[0]["transitions"].append({"source": markup, "target": markup, "score": 1})
    rows = [row | {markup: "2024-03-04"} for row in rows * 5]
    assert report(rows, "--examples", 1, "--date-column", markup).status == 0
    tree = html.fromstring(page())
    assert not tree.xpath("//script | //img | //b | //*[@src]")
    assert tree.xpath("//strong/bdi/text()") == [f"{markup}  "]
