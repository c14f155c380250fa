from hypothesis import given
from hypothesis import strategies as st

from askwell.text.fold import fold
from askwell.text.language import language_of
from askwell.text.terms import labelled_names, letters_of, terms
from askwell.text.words import word_spans

ANY_TEXT = st.text(st.characters() | st.sampled_from("頭痛维生素ＣİßA型2 -'.\ud800"))


@given(ANY_TEXT)
def test_folding_moves_no_offset(text):
    assert len(fold(text)) == len(text)
    assert fold(text) == "".join(map(fold, text))


@given(ANY_TEXT)
def test_words_are_in_order_and_never_overlap(text):
    edges = [edge for span in word_spans(text) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


@given(ANY_TEXT)
def test_terms_hold_nothing_that_a_search_would_parse(text):
    for term in terms(text):
        assert term.replace("_", "").isalnum()
    assert all(set(found) <= set(terms(text)) for found in labelled_names(text).values())


def test_labels_keep_names_apart():
    assert "vitamin_a" in terms("Is vitamin A safe?")
    assert set(terms("type I diabetes")) == set(terms("Type 1 Diabetes"))
    assert set(terms("维生素Ｃ")) != set(terms("维生素D"))


def test_copies_share_their_letters_and_doses_do_not():
    assert letters_of("Don’t  take 2.5 mg.") == letters_of("don't take 2.5mg")
    assert letters_of("頭痛！") == letters_of("头痛")
    assert letters_of("2.5 mg") != letters_of("25 mg")


def test_language_follows_the_script():
    texts = ["β blocker dose", "ＣＯＶＩＤ－１９有哪些症状", "болит голова", "머리가 아파요", ""]
    assert list(map(language_of, texts)) == ["en", "zh", "other", "other", "en"]
