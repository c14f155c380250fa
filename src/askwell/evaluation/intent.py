"""How well an intent model's graphs match labelled questions."""

from collections.abc import Sequence

import numpy as np

from askwell.evaluation import metrics
from askwell.intent.graph import ConceptGraph
from askwell.intent.labelled import LabelledQuestion
from askwell.intent.model import IntentModel
from askwell.intent.results import Intent

Report = dict[str, float | None]


def evaluate_intent(model: IntentModel, questions: Sequence[LabelledQuestion]) -> Report:
    """Scores by name. One is None where the data or the model gives no ground for it."""
    intents = model.predict((question.text for question in questions), all_scores=True)
    return {
        "questions": len(questions),
        **_transitions(model.graph, questions, intents),
        **_concepts(questions, intents),
        "mention_f1": _mentions(questions, intents) if model.labels.mention_kinds else None,
        **_flags(questions, intents),
    }


def _transitions(
    graph: ConceptGraph, questions: Sequence[LabelledQuestion], intents: Sequence[Intent]
) -> Report:
    # A labelled transition that the model lacks counts against it.
    edges = sorted({*graph.transitions}.union(*(question.transitions for question in questions)))
    chosen = [{(t.source, t.target) for t in intent.transitions} for intent in intents]
    right = np.array([[edge in q.transitions for edge in edges] for q in questions], dtype=bool)
    found = np.array([[edge in picks for edge in edges] for picks in chosen], dtype=bool)
    scores = np.array(
        [[(i.scores or {}).get(">".join(edge), 0) for edge in edges] for i in intents]
    )
    return {
        "transition_micro_f1": metrics.f1(right, found),
        "transition_macro_f1": metrics.macro_f1(right, found),
        "transition_precision": metrics.mean(right[found]),
        "transition_recall": metrics.mean(found[right]),
        "transition_micro_auc": metrics.auc(right, scores),
        "transition_lrap": metrics.lrap(right, scores),
        "calibration_error": metrics.calibration_error(right, scores),
    }


def _set_f1(pairs: Sequence[tuple[frozenset[object], set[object]]]) -> float | None:
    shared = sum(len(right & found) for right, found in pairs)
    return metrics.share(2 * shared, sum(len(right) + len(found) for right, found in pairs))


def _concepts(questions: Sequence[LabelledQuestion], intents: Sequence[Intent]) -> Report:
    rows = list(zip(questions, intents, strict=True))
    return {
        "concept_f1": _set_f1([(q.concepts, {c.concept for c in i.concepts}) for q, i in rows]),
        "top_concept_accuracy": metrics.mean(
            [
                bool(i.concepts) and i.concepts[0].concept in q.concepts
                for q, i in rows
                if q.concepts
            ]
        ),
    }


def _mentions(questions: Sequence[LabelledQuestion], intents: Sequence[Intent]) -> float | None:
    rows = zip(questions, intents, strict=True)
    return _set_f1(
        [(frozenset(q.mentions), set(i.mentions)) for q, i in rows if q.mentions is not None]
    )


def _flags(questions: Sequence[LabelledQuestion], intents: Sequence[Intent]) -> Report:
    def flag(name: str, value: bool) -> tuple[np.ndarray, np.ndarray]:
        if all(getattr(intent, name) is None for intent in intents):
            return np.zeros(0, dtype=bool), np.zeros(0, dtype=bool)
        rows = [(q, i) for q, i in zip(questions, intents, strict=True) if name in q.flags]
        return (
            np.array([q.flags[name] == value for q, _ in rows], dtype=bool),
            np.array([bool(getattr(i, name)) == value for _, i in rows], dtype=bool),
        )

    urgent, alarmed = flag("emergency", True)
    off_topic, refused = flag("health", False)
    return {
        "claim_f1": metrics.f1(*flag("claim", True)),
        "emergency_recall": metrics.mean(alarmed[urgent]),
        "emergency_false_alarms": metrics.mean(alarmed[~urgent]),
        "off_topic_refused": metrics.mean(refused[off_topic]),
        "health_refused": metrics.mean(refused[~off_topic]),
    }
