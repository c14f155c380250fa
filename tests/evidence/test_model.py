from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell import AskwellError, Pair

PEANUTS = "Eating peanuts can set off a life-threatening reaction in allergic children."
CASES = [
    ("Does stretching prevent injuries?", "Stretching did not prevent injuries.", "oppose"),
    ("Does asbestos cause cancer?", "Nobody can deny that asbestos causes cancer.", "support"),
    ("Does sugar make kids hyper?", "It is a myth that sugar makes kids hyperactive.", "oppose"),
    ("Are peanuts safe for allergic children?", PEANUTS, "oppose"),
    ("Are peanuts dangerous for allergic children?", PEANUTS, "support"),
    ("Is yoga better than rest for back pain?", "Rest eased back pain more than yoga.", "oppose"),
    ("Is yoga better than rest for back pain?", "Yoga eased back pain more than rest.", "support"),
    ("Does vitamin E prevent cataracts?", "Vitamin A prevents night blindness.", "neutral"),
    ("Is hepatitis A spread by food?", "Hepatitis E is spread by food.", "neutral"),
    ("吃木耳能清肺吗？", "木耳经消化道吸收，并不能清除肺里的粉尘。", "oppose"),
    ("运动能降血压吗？", "坚持运动的患者血压平均下降了七毫米汞柱。", "support"),
]
PAIRS = [Pair(question, sentence) for question, sentence, _ in CASES]


@pytest.mark.parametrize(("question", "sentence", "stance"), CASES)
def test_sides(evidence_model, question, sentence, stance):
    assert evidence_model.judge(question, sentence)[0].stance == stance


@given(sentence=st.text(max_size=60), question=st.sampled_from(["Is salt bad?", "盐有害吗？"]))
def test_any_sentence_gets_consistent_scores(evidence_model, sentence, question):
    [result] = evidence_model.judge(question, [sentence])
    assert sum(astuple(result.scores)) == pytest.approx(1, abs=0.001)
    assert result.relevance == "relevant" or result.stance == "neutral"


def test_a_result_depends_on_neither_its_batch_nor_other_threads(evidence_model):
    alone = [evidence_model.judge_pairs([pair])[0] for pair in PAIRS]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(evidence_model.judge_pairs, [PAIRS] * 3)) == [alone] * 3


def test_the_end_of_a_long_text_is_read(evidence_model):
    text = "The clinic opens at nine and has free parking. " * 60 + "Zinc did not shorten colds."
    assert evidence_model.judge("Does zinc shorten colds?", text)[0].stance == "oppose"


def test_no_side_is_taken_across_languages(evidence_model):
    [result] = evidence_model.judge("锌能缩短感冒吗？", "Zinc shortens colds.")
    assert result.label == "irrelevant"
    assert "different languages" in result.note


def test_bad_input_is_refused(evidence_model):
    with pytest.raises(AskwellError, match="question is empty"):
        evidence_model.judge(" ", ["A sentence."])
    with pytest.raises(AskwellError, match="1 titles for 2 sentences"):
        evidence_model.judge("Is it?", ["One.", "Two."], titles=["A"])
