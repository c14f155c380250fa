import pytest

from askwell import AskwellError
from askwell.evidence.labelled import read_labelled_pairs


def read(tmp_path, text):
    (tmp_path / "rows.csv").write_text(text, encoding="utf-8")
    return read_labelled_pairs(tmp_path / "rows.csv")


def test_a_label_and_relevance_with_stance_say_the_same(tmp_path):
    one, _ = read(tmp_path, "Question;Sentence;Label\nq;a;Support\nq;b;irrelevant\n")
    two, _ = read(
        tmp_path, "query,sentence,relevance,stance\nq,a,relevant,support\nq,b,irrelevant,"
    )
    assert one == two
    assert [row.label for row in one] == ["support", "irrelevant"]


def test_fact_checking_labels_say_nothing_of_relevance(tmp_path):
    rows, _ = read(
        tmp_path, "claim,evidence,label,question\nc,a,Refutes,topic\nc,b,Neutral,topic\n"
    )
    assert [(row.pair.question, row.relevance, row.stance) for row in rows] == [
        ("c", None, "oppose"),
        ("c", None, "neutral"),
    ]


def test_rows_without_a_label_are_counted(tmp_path):
    assert read(tmp_path, "question,sentence,label\nq,a,\nq,b,oppose\n")[1] == [2]


def test_an_unknown_label_is_named_with_its_row(tmp_path):
    with pytest.raises(AskwellError, match=r"row 3.*'maybe'"):
        read(tmp_path, "question,sentence,label\nq,a,oppose\nq,b,maybe\n")
