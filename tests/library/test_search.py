import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from library.shelf import best, document

from askwell import AskwellError, Library

TEXTS = {
    **{f"vitamin {x}": f"Vitamin {x.upper()} is found in many foods." for x in "acd"},
    **{f"type {n}": f"Type {n} diabetes raises blood sugar." for n in "12"},
    "pneumonia": "Pneumonia is an infection of the lungs.",
    "metformin": "Metformin can upset the stomach.",
    "heart": "A heart attack happens when an artery of the heart is blocked.",
    "covid": "COVID-19 spreads through the air.",
    **{f"维生素{x}": f"维生素{x.upper()}存在于多种食物中。" for x in "cd"},
    **{f"{n}型": f"{n}型糖尿病会使血糖升高。" for n in "12"},
    "头痛": "睡眠不足常常引起头痛。",
    "高血压": "高血压患者应当少吃盐。",
    "骨折": "骨折后需要固定和休息。",
    "咳嗽": "感冒以后咳嗽可以持续三周。",
    "失眠": "规律作息有助于改善失眠。",
    "russian": "Грипп передаётся по воздуху.",
}


@pytest.fixture(scope="module", params=["file", "memory"])
def filled(request, tmp_path_factory):
    documents = [document(name, text) for name, text in TEXTS.items()]
    if request.param == "memory":
        return Library.in_memory(documents)
    library = Library(tmp_path_factory.mktemp("search") / "library.db")
    library.add(documents)
    return library


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("Which foods have vitamin C?", "vitamin c"),
        ("VITAMIN-D", "vitamin d"),
        ("is vitamin a in carrots", "vitamin a"),
        ("type 1 diabetes", "type 1"),
        ("I have Type II diabetes and 1 question", "type 2"),
        ("covid-19", "covid"),
        ("pnuemonia", "pneumonia"),
        ("hi, my mum was put on metforman last week, is that ok? thanks", "metformin"),
        ("myocardial infarction", "heart"),
        ("哪些食物含维生素Ｃ？", "维生素c"),
        ("維生素D", "维生素d"),
        ("2型糖尿病", "2型"),
        ("1型糖尿病怎么办", "1型"),
        ("為什麼會頭痛", "头痛"),
        ("грипп", "russian"),
    ],
)
def test_the_right_document_comes_first(filled, query, wanted):
    assert best(filled, query) == wanted


SYNTAX = st.sampled_from([*'"*^:-+(){}_\0\ud800', "NOT", "NEAR", " OR ", "type ", "2", "型", "素c"])


@given(st.lists(SYNTAX | st.text(max_size=6)).map("".join))
@example("")
@example("vitamin c " * 10_000)
def test_any_text_is_a_query(filled, query):
    result = filled.search(query, top=3)
    scores = [hit.score for hit in result.hits]
    assert result.query == query
    assert len(scores) <= 3
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("text", "query", "held"),
    [("Gout hurts.", "痛风怎么办", "English"), ("痛风很疼。", "gout", "Chinese")],
)
def test_a_query_in_another_language_is_told_so(library, text, query, held):
    library.add([document(1, text), document(2, text)])
    result = library.search(query)
    assert result.hits == ()
    assert f"The library is in {held}" in result.note
    library.add(document(3, query))
    assert f"Most of the library is in {held}" in library.search(query).note
    assert library.search(text).note is None


@pytest.mark.parametrize(
    ("query", "top", "message"),
    [
        ("a", 0, "1 to 1,000"),
        ("a", 2.5, "whole"),
        (None, 1, "not text"),
        ("a" * 100_001, 1, "limit"),
    ],
    ids=range(4),
)
def test_a_mistake_is_named(filled, query, top, message):
    with pytest.raises(AskwellError, match=message):
        filled.search(query, top=top)
