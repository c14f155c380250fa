import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from askwell import ConceptGraph
from askwell.intent.decoder import Decoder
from askwell.intent.labels import LabelSpace
from askwell.intent.mentions import mentions_of, tags_of
from askwell.intent.results import Mention

GRAPH = ConceptGraph.from_dict({"a": ["b", "c"]})
KINDS = ("symptom", "medicine")


def decode(probabilities, flags=()):
    decoder = Decoder(LabelSpace(GRAPH, flags), thresholds={"best": 0.2})
    return decoder.intent("text", np.array(probabilities, dtype=np.float32), (), False)


def test_a_transition_brings_its_ends():
    intent = decode([0.9, 0.1, 0, 0, 0])
    assert [(c.concept, c.score) for c in intent.concepts] == [("a", 0.9), ("b", 0.9)]


def test_the_best_transition_has_a_lower_bar():
    assert [t.target for t in decode([0.25, 0.3, 0, 0, 0]).transitions] == ["c"]
    assert decode([0.1, 0.15, 0, 0, 0]).transitions == ()


def test_an_untrained_flag_is_not_false():
    intent = decode([0.9, 0.1, 0, 0, 0])
    assert (intent.health, intent.claim, intent.emergency) == (None, None, None)


def test_an_emergency_is_about_health_and_never_a_claim():
    intent = decode([0.9, 0.1, 0, 0, 0, 0.1, 0.9, 0.9], ("health", "claim", "emergency"))
    assert (intent.health, intent.claim, intent.emergency) == (True, False, True)


@given(st.lists(st.tuples(st.integers(1, 4), st.sampled_from([None, *KINDS])), max_size=8))
def test_mentions_survive_tagging(runs):
    text, mentions = "", []
    for length, kind in runs:
        if kind:
            mentions.append(Mention(kind, len(text), len(text) + length, "痛" * length))
        text += "痛" * length
    spans = [(index, index + 1) for index in range(len(text))]
    assert list(mentions_of(text, tags_of(mentions, spans, KINDS), spans, KINDS)) == mentions
