import numpy as np
import pytest

from askwell import AskwellError, Pair
from askwell.evidence.labelled import LabelledPair
from askwell.papers.chis import extra_text
from askwell.papers.chis.embedding import learn_vectors
from askwell.papers.chis.keywords import choose_keywords
from askwell.papers.chis.published import LEADERBOARD, SUBJECTS
from askwell.papers.chis.scores import repeats_of, score_task
from askwell.papers.chis.svm import Sentences, cross_validate, train_keyword_svm

RANDOM = np.random.default_rng(0)


def sentences(words, labels):
    texts = np.array([f"sentence {number}" for number in range(len(words))])
    return Sentences(texts, np.fromiter(words, object), np.zeros((len(words), 1)), labels)


def test_a_keyword_must_reach_the_threshold_under_one_label():
    words = [["dose", "risk", "the", "2016"]] * 7 + [["cold"]] * 8
    assert list(choose_keywords(words, [0] * 11 + [1] * 4, 7)) == ["dose", "risk"]


def test_a_held_out_sentence_gives_no_keyword_and_no_label():
    labels = RANDOM.integers(0, 2, (100, 2))
    data = sentences([[f"word{number}"] * 7 for number in range(100)], labels)
    before = cross_validate(data, "keyword", 0)
    data.labels[0] = 1 - data.labels[0]
    for old, new in zip(before, cross_validate(data, "keyword", 0), strict=True):
        assert (old[0] == new[0]).all()
        assert (old[1:] != new[1:]).any()


def test_task_two_uses_the_prediction_of_task_one():
    labelled = [("tea helps", "support"), ("buses run", "irrelevant")]
    rows = [
        LabelledPair.of(Pair("q", f"{s} {n}"), label) for n in range(15) for s, label in labelled
    ]
    model, held_out = train_keyword_svm(rows, [], 0)
    support, _, neutral = model.stance.weights[-1]
    assert neutral > 0 > support
    assert held_out.argmax(1).tolist() == [0, 3] * 15


def test_sentence_vectors_group_by_subject_and_repeat_from_the_seed():
    subjects = [[f"{subject}{n}" for n in range(8)] for subject in "ab"]
    texts = [RANDOM.choice(words, 6).tolist() for words in subjects for _ in range(60)]
    vectors = learn_vectors(texts, 0)
    first, same, other = map(vectors.infer, (texts[0], texts[1], texts[-1]))
    assert len(first) == 100
    assert np.array_equal(first, learn_vectors(texts, 0).infer(texts[0]))
    a0, a1, b0 = (vectors.words[vectors.rows[word]] for word in ("a0", "a1", "b0"))
    assert a0 @ a1 > a0 @ b0
    assert not np.allclose(same, other)


def test_extra_sentences_are_the_closest_to_the_question(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("Tea is hot. Buses run late. Tea may ease gout. Gout hurts.")
    monkeypatch.setattr(extra_text, "MOST_A_QUESTION", 2)
    found = extra_text.on_topic_sentences([tmp_path], ["Does tea ease gout?", "Why?"], print)
    assert found == {"Does tea ease gout?": ["Tea may ease gout.", "Tea is hot."], "Why?": []}
    (tmp_path / "a.txt").write_text("")
    with pytest.raises(AskwellError, match="no text"):
        extra_text.on_topic_sentences([tmp_path], ["Why?"], print)


def test_the_official_score_weighs_questions_alike():
    rows = [LabelledPair.of(Pair(q, f"s{n}"), "support") for n, q in enumerate("aaaab")]
    found = [rows[0]._replace(stance="oppose"), *rows[1:]]
    repeats = repeats_of([LabelledPair.of(Pair("a", "S0!"), "oppose")], rows)
    score = score_task(rows, found, "stance", repeats)
    assert (score.mean, score.without_repeats) == (87.5, 100)
    assert score.by_question == {"a": 75, "b": 100}
    assert score.confusion[0] == [4, 1, 0]
    assert score.interval == (62.5, 100)  # A resample has 1 of 4 right in 4.7% of draws.


def test_the_published_rows_add_up_to_the_published_scores():
    for task in (0, 1):
        scores = np.array([subject.test[task] for subject in SUBJECTS])
        assert scores.mean() == pytest.approx(LEADERBOARD[task]["Amrita CEN"], abs=0.01)
        right = scores * [88, 64, 58, 74, 72] / 100
        assert right == pytest.approx(right.round(), abs=0.001)
