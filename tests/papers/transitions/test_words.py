import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from askwell import AskwellError
from askwell.intent.words import MOST_WORDS, WordTokenizer, retagged, tagged_words
from askwell.papers.transitions.lexicons import english_tags, read_lexicon
from askwell.papers.transitions.vectors import Vectors
from askwell.runtime.pieces import UNK
from askwell.text.fold import fold


@given(st.text() | st.text("頭痛吃什么药 aB3.？_\n😀\ud800𠀀"))
def test_words_cover_the_text_at_their_offsets(text):
    words, folded = tagged_words(text), fold(text)
    assert all(folded.startswith(word.text, word.start) for word in words)
    assert "".join(word.text for word in words) == "".join(folded.split())


def test_ids_hold_word_and_tag_and_survive_saving(tmp_path):
    WordTokenizer(["take", "头痛"], ["VB", "n"], {"take": "VB"}, {}).save(tmp_path / "words.json")
    ids, spans = WordTokenizer.load(tmp_path / "words.json").split("Take 頭痛 zzz")
    assert [divmod(number, MOST_WORDS) for number in ids] == [(1, 4), (2, 5), (0, UNK)]
    assert spans == [(0, 4), (5, 7), (8, 11)]


def test_english_words_get_penn_tags():
    tags = english_tags(["the", "hurts", "quickly", "zorbing", "头痛", "?"])
    assert tags == {"the": "DT", "hurts": "VBZ", "quickly": "RB", "zorbing": "VBG"}


def test_the_longest_name_gives_its_type(tmp_path):
    (tmp_path / "symptom.txt").write_text("Cold\n")
    (tmp_path / "disease.txt").write_text("cold sore\n")
    words = retagged(tagged_words("cold or cold sore"), read_lexicon(tmp_path))
    assert [w.tag for w in words] == ["noun_symptom", "eng", "noun_disease", "noun_disease"]


def test_skip_gram_keeps_words_used_five_times_and_is_repeatable():
    sentences = [["often", "too"]] * 5 + [["seldom"]] * 4
    first, second = (Vectors.skip_gram(sentences, 20, seed=3) for _ in range(2))
    assert set(first.rows) == {"often", "too"}
    assert np.array_equal(first.values, second.values)
    blank, often, seldom = first.table(["often", "seldom"], 1, np.random.default_rng(0))
    assert not blank.any() and seldom.all()
    assert np.array_equal(often, first.values[first.rows["often"]])


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin"])
def test_word2vec_files_are_read_with_folded_words(name, tmp_path):
    saved = KeyedVectors(2)
    saved.add_vectors(["Fever", "fever", "頭痛"], [[1, 2], [3, 4], [5, 6]])
    saved.save_word2vec_format(str(tmp_path / name), binary=name.endswith(".bin"))
    table = Vectors.read(tmp_path / name).table(["fever", "头痛"], 0, np.random.default_rng(0))
    assert table.tolist() == [[1, 2], [5, 6]]


@pytest.mark.parametrize("content", ["", "fever 1 2\n", "2 2\nfever 1 2\n", "1 2\nfever nan 2\n"])
def test_a_damaged_vector_file_is_refused(content, tmp_path):
    (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(AskwellError, match=r"vectors\.txt"):
        Vectors.read(tmp_path / "vectors.txt")
