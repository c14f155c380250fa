"""Models whose answers are written down, so that a test of the service hangs on no network."""

import threading

from askwell import ConceptGraph, EvidenceModel, Intent, IntentModel, Judgement
from askwell.intent.results import Concept, Mention, Transition
from askwell.text.language import language_of

CLAIM = "Does zinc shorten colds?"
CHAIN = "😷 I have a fever. What can I take, and how much?"
OWN_CASE = "Can I take zinc tonight?"
EMERGENCY = "I have crushing chest pain and cannot breathe"
NOT_HEALTH = "How do I mend a bicycle?"
CHINESE = "喝骨头汤能补钙吗？"
SLOW = "Hold this until the test lets it go."
FAULT = "This private question breaks the model."

_WORDS = {"zinc": "medicine", "colds": "disease", "fever": "symptom", "骨头汤": "diet"}
_GRAPHS = {
    CHAIN: [("symptom", "medicine"), ("medicine", "instruction")],
    CHINESE: [("diet", "disease")],
    EMERGENCY: [("symptom", "treatment")],
    NOT_HEALTH: [],
}
# The first of these that a sentence has decides: support, oppose, neutral, irrelevant.
_SCORES = {
    "did not shorten": (0.02, 0.95, 0.02, 0.01),
    "不能补钙": (0.02, 0.95, 0.02, 0.01),
    "days sooner": (0.95, 0.02, 0.02, 0.01),
    "a little sooner": (0.55, 0.05, 0.35, 0.05),
    "uncertain": (0.05, 0.05, 0.85, 0.05),
}


class ScriptedIntents(IntentModel):
    graph = ConceptGraph.load()

    def __init__(self):
        self.release = threading.Event()

    def predict(self, texts, *, all_scores=False):
        return [self._scripted(text) for text in ([texts] if isinstance(texts, str) else texts)]

    def _scripted(self, text):
        if text == FAULT:
            raise ValueError(text)
        if text == SLOW:
            assert self.release.wait(30)
        edges = _GRAPHS.get(text, [("medicine", "disease")])
        mentions = sorted(
            (text.index(word), word, concept) for word, concept in _WORDS.items() if word in text
        )
        return Intent(
            text,
            language_of(text),
            health=text != NOT_HEALTH,
            claim=text not in (CHAIN, OWN_CASE, EMERGENCY, NOT_HEALTH),
            emergency=text == EMERGENCY,
            transitions=tuple(Transition(*edge, 0.9) for edge in edges),
            concepts=tuple(Concept(name, 0.9) for name in dict.fromkeys(sum(edges, ()))),
            mentions=tuple(Mention(c, at, at + len(word), word) for at, word, c in mentions),
        )


class ScriptedJudge(EvidenceModel):
    def __init__(self):
        self.confidence = 0.8

    def side_confidence(self, question):
        return self.confidence

    def judge_pairs(self, pairs):
        return list(map(self._scripted, pairs))

    def _scripted(self, pair):
        scores = (scores for words, scores in _SCORES.items() if words in pair.sentence)
        return Judgement.from_probabilities(next(scores, (0.01, 0.01, 0.01, 0.97)))
