import pytest

from askwell import ask

CLAIM = "Does zinc shorten colds?"


def test_json_is_what_python_gives(cli, samples):
    assert cli("ask", CLAIM, samples, "--json").rows == [ask(CLAIM, samples).to_dict()]


def test_people_see_the_graph_the_sides_the_tally_and_the_caution(cli, samples):
    out = cli("ask", CLAIM, samples).out
    parts = ["medicine → disease", "Support (", "Oppose (", "Documents: ", "not medical advice"]
    places = list(map(out.index, parts))
    assert places == sorted(places)


def test_a_document_cannot_drive_the_terminal(cli, tmp_path):
    (tmp_path / "a\x1b[2J.txt").write_text("Zinc [bold]did not[/bold] shorten colds.")
    out = cli("ask", CLAIM, tmp_path).out
    assert "[bold]did not[/bold]" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", CLAIM, "nowhere"], "no file or folder 'nowhere'"),
        (["ask", CLAIM], "askwell library add"),
        (["ask", " ", "."], "question is empty"),
        (["intent", "Why?", "--model", "nowhere"], "not a model folder"),
        (["search", "zinc", "--top", "0"], "from 1 to 1,000"),
        (["evaluate", "search", "."], "BEIR"),
    ],
)
def test_a_mistake_exits_2_with_one_message(cli, arguments, message):
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
