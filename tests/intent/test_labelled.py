import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_questions import write_rows

from askwell import AskwellError
from askwell.intent.labelled import LabelledQuestion, read_labelled_questions

CHAIN = {("a", "b"), ("b", "c")}


@pytest.mark.parametrize("column", ["transitions", "Concept Transition", "label"])
@pytest.mark.parametrize(
    "cell",
    [
        *("a → b → c", "a>b|b>c", "a->b; b->c", "a>b, b>c", "c ← b ← a", "a => b\nb => c"),
        *([["a", "b"], ["b", "c"]], ["a>b", "b>c"], '[["a", "b", "c"]]', "[('a', 'b', 'c')]"),
    ],
)
def test_the_spellings_of_transitions(column, cell):
    question = LabelledQuestion.from_dict({"text": "x", column: cell})
    assert (question.transitions, question.concepts) == (CHAIN, {"a", "b", "c"})


def test_the_papers_record():
    question = LabelledQuestion.from_dict(
        {
            "text": "做 leep 手术 吗",
            "pos": "v eng n y",
            "concept": "fee|a",
            "concept transition": "a → b → c",
        }
    )
    assert question == LabelledQuestion("做leep手术吗", CHAIN, {"a", "b", "c", "fee"})


def test_a_corrected_result_of_askwell_is_a_labelled_row():
    question = LabelledQuestion.from_dict(
        {
            **{"text": "my flu", "health": True, "claim": None},
            "transitions": [{"source": "a", "target": "b", "score": 0.9}],
            "concepts": [{"concept": "c", "score": 0.9}],
            "mentions": [{"concept": "d", "start": 3, "end": 6, "text": "flu"}],
        }
    )
    assert (question.transitions, question.concepts) == ({("a", "b")}, set("abcd"))
    assert (question.mentions[0].text, question.flags) == ("flu", {"health": True})


def test_a_table_of_plain_labels(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text(
        'Export\n\n问题,Intent,Emergency\n多少钱,"Fees, bills | 3",NO\n疼,pain,\n', "gb18030"
    )
    first, second = read_labelled_questions(path)
    assert (first.concepts, first.flags) == ({"Fees, bills", "3"}, {"emergency": False})
    assert (second.flags, second.mentions, second.place) == ({}, None, f"{path}, row 5")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": "x"}, "no labels"),
        ({"text": "x", "label": " "}, "label is empty"),
        ({"text": " ", "label": "a"}, "question is empty"),
        ({"claim": True, "label": "a"}, "No column is named 'text'"),
        ({"text": "x", "transitions": ["a", "b"]}, "not a transition"),
        ({"text": "x", "transitions": "a >"}, "cannot name a concept"),
        ({"text": "x", "label": "a", "health": "maybe"}, "true or false"),
        ({"text": "x", "label": "a", "mentions": [{"start": 0, "end": 2}]}, "not a span"),
    ],
)
def test_a_fault_is_named_with_its_row(row, cause, tmp_path):
    path = write_rows(tmp_path / "data.jsonl", [{"text": "fine", "label": "a"}, row])
    with pytest.raises(AskwellError, match=f"row 2: .*{cause}"):
        read_labelled_questions(path)


def test_a_line_with_no_word_and_no_label_is_passed_over(tmp_path):
    (tmp_path / "data.csv").write_text("text,transitions\nwhy,a > b\nhello,\n```\n")
    assert [q.text for q in read_labelled_questions(tmp_path / "data.csv")] == ["why", "hello"]


KEYS = st.sampled_from(["source", "target", "concept", "start", "end"])
CELLS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("ab >←|,[]'\"", max_size=8),
    lambda cells: (
        st.lists(cells, max_size=3) | st.dictionaries(KEYS, cells) | cells.map(json.dumps)
    ),
    max_leaves=6,
)


@given(st.sampled_from(["text", "transitions", "concepts", "label", "mentions", "claim"]), CELLS)
def test_any_cell_gives_usable_names_or_a_message(column, cell):
    try:
        question = LabelledQuestion.from_dict({"text": "some text", "label": "a", column: cell})
    except AskwellError:
        return
    assert all(name == name.strip() != "" and ">" not in name for name in question.concepts)
