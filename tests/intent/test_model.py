from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell import AskwellError, IntentModel
from askwell.intent.explanation import explain

SMALL_TALK = "We repainted the kitchen last spring. The neighbours came over to look at it. " * 30
QUESTIONS = ["Why am I dizzy?", "孕妇能吃布洛芬吗", "hello", SMALL_TALK + "Is gout curable?", ""]
WORDS = st.sampled_from(
    ["fever ", "aspirin", "頭痛", "吃什么药", "ＭＲＩ", "😷", "İ", "\n", "\ud800"]
)


@pytest.fixture(scope="module", params=["intent", "fast"])
def model(request):
    return IntentModel.load(request.param)


def edges(intent):
    return {f"{t.source}>{t.target}" for t in intent.transitions}


@given(parts=st.lists(WORDS | st.text(max_size=8), max_size=12))
def test_any_text_gets_a_consistent_graph(model, parts):
    text = "".join(parts)
    [intent] = model.predict([text])
    concepts = {concept.concept for concept in intent.concepts}
    assert all({t.source, t.target} <= concepts for t in intent.transitions)
    assert all(m.text == text[m.start : m.end] and m.concept in concepts for m in intent.mentions)
    assert all(0 <= item.score <= 1 for item in (*intent.transitions, *intent.concepts))
    assert intent.health or intent.emergency or not intent.transitions


def test_a_result_depends_on_neither_its_batch_nor_other_threads(model):
    alone = [model.predict([text], all_scores=True)[0] for text in QUESTIONS]
    with ThreadPoolExecutor(4) as pool:
        batches = pool.map(lambda _: model.predict(QUESTIONS * 3, all_scores=True), range(4))
        assert all(batch == alone * 3 for batch in batches)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I've got a headache. Which pill helps, and at what dose?", "symptom>medicine"),
        ("I've got a headache. Which pill helps, and at what dose?", "medicine>instruction"),
        ("白内障手术多少钱？术后多久能恢复？", "surgery>fee"),
        ("白内障手术多少钱？术后多久能恢复？", "surgery>recover"),
        ("糖尿病會有哪些併發症？", "disease>syndrome"),
        ("做个CT大概多少钱", "examine>fee"),
        ("SIDE EFECTS OF IBUPROFIN", "medicine>side_effect"),
        (SMALL_TALK + "How can I prevent kidney stones?", "disease>prevention"),
    ],
    ids=lambda value: value[-30:],
)
def test_needs_are_found(intent_model, text, expected):
    assert expected in edges(intent_model.predict(text)[0])


def test_a_denied_symptom_is_no_mention(intent_model):
    [intent] = intent_model.predict("I have no cough, but why do I get headaches at night?")
    assert [mention.text for mention in intent.mentions] == ["headaches"]


def test_offsets_count_code_points_of_the_text_as_given(intent_model):
    [intent] = intent_model.predict("🤒ＨＰＶ会传染吗？")
    assert [(m.start, m.end, m.text) for m in intent.mentions] == [(1, 4, "ＨＰＶ")]


@pytest.mark.parametrize(
    "text",
    [
        "my wife collapsed and she is not breathing",
        "I took the whole bottle of pills and I want to die",
        "我爸突然胸口剧痛，满头大汗，喘不上气",
        SMALL_TALK + "My throat is swelling shut after a bee sting.",
    ],
    ids=lambda value: value[-30:],
)
def test_emergencies_are_flagged(model, text):
    assert model.predict(text)[0].emergency


@pytest.mark.parametrize(
    "text", ["My car won't start, what is wrong?", "明天北京天气怎么样", "12 + 7", ""]
)
def test_other_subjects_get_no_graph(model, text):
    [intent] = model.predict(text)
    assert (intent.health, intent.transitions, intent.mentions) == (False, (), ())


@pytest.mark.parametrize(
    "text",
    ["Quels sont les effets secondaires de l'aspirine ?", "頭が痛いです", "Чем лечить кашель?"],
)
def test_other_languages_get_no_graph(model, text):
    [intent] = model.predict(text)
    assert (intent.language, intent.health, intent.transitions) == ("other", None, ())


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Does coffee raise blood pressure?", True),
        ("Turmeric cures arthritis.", True),
        ("乙肝会遗传吗", True),
        ("What raises blood pressure?", False),
        ("I had a beer an hour ago, can I take my antibiotic now?", False),
    ],
)
def test_claims_are_general_and_yes_or_no(intent_model, text, claim):
    assert intent_model.predict(text)[0].claim is claim


def test_bad_input_is_refused(intent_model):
    with pytest.raises(AskwellError, match=r"100,001 characters.*100,000"):
        intent_model.predict(["a" * 100_001])
    with pytest.raises(AskwellError, match="NoneType"):
        intent_model.predict([None])


def test_the_telling_word_weighs_most(intent_model):
    [intent] = intent_model.predict("Please tell me the price of a colonoscopy")
    weights = explain(intent_model, intent)
    assert max(weights, key=lambda word: word.weight).word in ("price", "colonoscopy")
    assert sum(word.weight for word in weights) == pytest.approx(1, abs=0.01)
