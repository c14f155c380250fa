import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell.text.sentences import sentence_spans

SENTENCES = [
    "She takes vitamin D.",
    "Adults can catch hepatitis B.",
    "Liver holds vitamins A, D, and K.",
    "Fever fell within 24 h.",
    "Doses reached 400 mg/d.",
    "Okafor et al. [2004] found no effect.",
    "Okafor et al. (2004) found no effect.",
    "Pain eased (see Fig. 2) in a week.",
    "Some drugs, e.g. Tylenol, lower a fever.",
    "Wounds with S. aureus heal slowly.",
    "Vaccines against S. Typhi exist.",
    "Candida spp. are yeasts.",
    "Bites of An. gambiae spread malaria.",
    "Give approx. 5 mg b.i.d. for a week.",
    "Dr. J. Okafor of the U.S. Army agreed.",
    "Histone H2A.Z was lost.",
    "Is 0.5 mg too much?",
    "(Ask a nurse about this.)",
    "每天吃0.5克。",
    "他说：“不要吃。”",
    "真的有用吗？",
]


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_sentence_is_whole_and_ends_where_it_should(sentence):
    assert split(f"Rest helps. {sentence} Children differ.") == [
        "Rest helps.",
        sentence,
        "Children differ.",
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        ["1. Wash the cut.", "2. Cover it."],
        ["i have a fever.", "it began today."],
        ["Levels fell.", "mRNA rose.", "25 patients left."],
        ["It is hard to treat.[12]", "Most recover."],
        ["It is common.1,2", "Children get it most."],
    ],
)
def test_unusual_openings(sentences):
    assert split(" ".join(sentences)) == sentences


def test_sentences_with_no_space_between():
    assert split("头痛。发烧！Rest helps.Water does too.") == [
        "头痛。",
        "发烧！",
        "Rest helps.",
        "Water does too.",
    ]


def test_a_blank_line_ends_a_sentence_and_a_line_break_does_not():
    assert split("Causes\n\nColds come\nfrom viruses.") == ["Causes", "Colds come\nfrom viruses."]


def test_a_long_quotation_is_split():
    found = split("She wrote: “" + "Rest helps a cold. " * 40 + "Water does too.” Nobody replied.")
    assert len(found) == 42
    assert found[-2:] == ["Water does too.”", "Nobody replied."]


@given(st.lists(st.sampled_from(SENTENCES[:17]), min_size=100, max_size=200))
def test_a_long_text_splits_like_its_parts(sentences):
    assert split(" ".join(sentences)) == sentences


@given(st.text(st.characters() | st.sampled_from(list('.。?! \n"()[]“”Aa1\ud800'))))
def test_spans_are_trimmed_in_order_and_lose_nothing(text):
    spans = sentence_spans(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(quote and quote == quote.strip() for quote in split(text))
    assert "".join("".join(split(text)).split()) == "".join(text.split())


@pytest.mark.parametrize("unit", ["头痛。", "Rest helps. ", "word ", ". ", "(", " ", "1", "e.g. "])
def test_time_grows_with_length_and_no_faster(unit):
    started = time.process_time()
    sentence_spans("A. " + unit * (300_000 // len(unit)))
    assert time.process_time() - started < 5
