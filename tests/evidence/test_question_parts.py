import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell.evidence import paragraph_vectors
from askwell.evidence.arrays import pack_words, softmax, unpack_words
from askwell.evidence.correction import grams_of
from askwell.evidence.followed import question_key
from askwell.evidence.paragraph_vectors import REACH, ParagraphVectors


@given(st.text("abcXYZ+-维維? ", min_size=1), st.sampled_from(["", "?", " ？", "!?", "。", ".\n"]))
def test_case_spacing_and_final_punctuation_keep_a_questions_key(question, end):
    assert question_key(f" {question.upper().replace(' ', '  ')}{end}") == question_key(question)


def test_signs_tell_questions_apart():
    questions = ["Is HER2+ worse?", "Is HER2- worse?", "Is 2.5 mg safe?", "Is 25 mg safe?"]
    assert len(set(map(question_key, questions))) == len(questions)


@given(st.text(st.characters(), max_size=40))
def test_any_sentences_grams_survive_storage(sentence):
    grams = {gram: row for row, gram in enumerate(set().union(*grams_of(sentence)))}
    assert unpack_words(pack_words(grams)) == grams


def test_inference_descends_the_loss_of_equation_1(monkeypatch):
    random = np.random.default_rng(0)
    rows = {word: row for row, word in enumerate("abcdefgh")}
    w, t, a = random.normal(size=(8, 3)), random.normal(size=(8, 3)), random.normal(size=8)
    ids = [0, 3, 3, 1, 7, 2, 0]

    def loss(d):
        total = 0
        for place, word in enumerate(ids):
            near = [w[i] for other, i in enumerate(ids) if 0 < abs(other - place) <= REACH]
            total -= np.log(softmax(a + t @ (d + np.mean(near, axis=0)))[word])
        return total

    monkeypatch.setattr(paragraph_vectors, "_STEPS", 2_000)
    found = ParagraphVectors(rows, w, t, a).infer([*"addb", "unknown", *"hca"])
    slopes = [(loss(found + step) - loss(found - step)) / 2e-4 for step in np.eye(3) * 1e-4]
    assert slopes == pytest.approx([0, 0, 0], abs=1e-4)
