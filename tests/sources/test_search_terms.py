import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources.intents import intent_of

from askwell.answer.search_terms import need_terms, subject_terms
from askwell.intent.results import Intent, Mention


@pytest.mark.parametrize(
    ("marked", "sent"),
    [
        ("Does [medicine vitamin A] help [disease Type 2 diabetes]?", "vitamin a|type 2 diabetes"),
        ("Does sun exposure cause [disease skin cancer]?", "skin cancer|sun exposure"),
        ("Sun exposure causes [disease moles] or [disease acne].", "moles|sun exposure|acne"),
        ("Does [disease diabetes] often lead to [disease blindness]?", "diabetes|blindness"),
        ("Does [diet kombucha] cure [disease gout]?", "gout|kombucha"),
        ("Does HRT cause [disease cancer]?", "cancer|hrt"),
        ("Do mobile phones harm sleep?", "mobile phones|sleep"),
        ("Do dogs or loud bright busy rooms cause [symptom rash]?", "rash|dogs OR loud bright"),
        ("Tom says wifi causes [symptom headaches]. Is it true?", "headaches|wifi"),
        ("tom told me that wifi causes [symptom headaches]", "headaches|wifi"),
        ("Tom Reed caused [symptom headaches]", "headaches"),
        ("Does smog in los angeles cause [disease asthma]?", "asthma|smog"),
        ("Does Reed's Tom dust cause [disease asthma] at 45?", "asthma|dust"),
        ("Could my neighbour tom cause [disease asthma]?", "asthma"),
        ("Does mould cause [disease asthma]? thanks, tom reed, leeds", "asthma|mould"),
        ("DOES TOM CAUSE [disease ASTHMA]?", "asthma"),
    ],
)
def test_a_claim_sends_its_mentions_and_only_the_words_that_they_miss(marked, sent):
    assert "|".join(subject_terms(intent_of(marked, claim=True))) == sent


@pytest.mark.parametrize(
    ("marked", "sent"),
    [
        ("Rosa works nights and has [symptom migraines]", "migraines"),
        ("[medicine metformin 850mg] and [medicine 2.5 mg warfarin]", "metformin|warfarin"),
        ("[disease 47-year-old diabetic] [symptom fever 102] [disease F47]", "diabetic|fever"),
        ("[symptom rash for twenty-two days]", "rash"),
        ("[medicine B12 5mg], [examine HbA1c], [disease SARS-CoV-2]", "b12|hba1c|sars-cov-2"),
        ("[disease Ménière’s disease]", "meniere's disease"),
        ("Dr. [medicine Lyrica Jones] wrote. My name is [disease Addison].", ""),
        ("[symptom pain]@example.org, 12 [disease Lyme] Road, [medicine B12] 4AB", ""),
        ("I am [disease Rosa Quill], with [disease gout]", "gout"),
        ("[symptom Ear pain]. It is for [disease Nora], who is 71.", "ear pain"),
        ("I had [disease MRSA] and a [disease TIA].", "mrsa|tia"),
        ("my son [disease ahmed] takes [medicine Ritalin]", "ritalin"),
        ("I gave my son [medicine Tylenol]. I'm [disease HIV] positive", "tylenol|hiv"),
        ("[disease Fatima Fischer] has [disease Kawasaki disease]", "kawasaki disease"),
        ("what causes [disease acne]?\n[disease olga novak]\n[disease leeds]", "acne"),
        ('[disease gout" OR (flu*) NOT cold]', "gout flu cold"),
    ],
)
def test_mentions_are_sent_without_anything_personal(marked, sent):
    assert "|".join(subject_terms(intent_of(marked))) == sent


def test_a_need_is_a_word_or_two_and_a_claim_is_not_steered_to_one_side():
    needs = ("medicine>instruction", "medicine>side_effect", "medicine>fee")
    assert need_terms(intent_of("[medicine zinc]", *needs)) == ["dosage", "adverse effects"]
    assert need_terms(intent_of("[medicine zinc]", *needs, claim=True)) == []


WORDS = st.sampled_from(["type", "zinc", "causes", "Dr", "in", "5550199", "4.5", "a@b.org", ","])


@given(st.lists(WORDS | st.text(max_size=8), max_size=30), st.data(), st.booleans())
def test_whatever_the_model_marks_few_plain_words_are_sent(words, data, claim):
    text = " ".join(words)
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    mentions = [Mention("disease", a, b, text[a:b]) for a, b in data.draw(st.lists(span))]
    sent = subject_terms(Intent(text, "en", True, claim, False, mentions=tuple(mentions)))
    assert len(sent) <= 4
    for term in sent:
        assert re.fullmatch(r"[a-z0-9'-]+(?: (?:OR )?[a-z0-9'-]+){0,4}", term)
        assert not re.search(r"\d{3}", term)
