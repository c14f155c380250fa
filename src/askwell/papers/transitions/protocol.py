"""The paper's data and folds (Section 4.2.3), and what its Section 2.3 observes in the data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from askwell.errors import AskwellError
from askwell.intent.graph import ConceptGraph
from askwell.intent.labelled import LabelledQuestion
from askwell.text.terms import letters_of
from askwell.training.examples import Indices

FOLDS = 5
_FEWEST_QUESTIONS = 20

Edges = frozenset[tuple[str, str]]


class Fold(NamedTuple):
    train: Indices
    dev: Indices
    test: Indices


def projected(questions: Sequence[LabelledQuestion], graph: ConceptGraph) -> list[LabelledQuestion]:
    """One copy of each question that has a transition in `graph`, with that graph's labels only."""
    kept: dict[str, LabelledQuestion] = {}
    for question in questions:
        if transitions := question.transitions.intersection(graph.transitions):
            concepts = question.concepts.intersection(graph.concepts)
            mentions = tuple(m for m in question.mentions or () if m.concept in concepts)
            kept.setdefault(
                letters_of(question.text),
                replace(question, transitions=transitions, concepts=concepts, mentions=mentions),
            )
    if len(kept) < _FEWEST_QUESTIONS:
        raise AskwellError(
            f"{len(kept)} different questions have a transition in the graph, and five folds need "
            f"{_FEWEST_QUESTIONS}. Give more, or name their graph with --graph."
        )
    return list(kept.values())


def folds(count: int, seed: int) -> list[Fold]:
    """Five splits of 70/10/20, whose test parts hold every question once."""
    tenths = np.array_split(np.random.default_rng(seed).permutation(count), 2 * FOLDS)
    turned = (tenths[2 * fold :] + tenths[: 2 * fold] for fold in range(FOLDS))
    return [Fold(np.concatenate(t[3:]), t[2], np.concatenate(t[:2])) for t in turned]


def is_connected(edges: Edges, concepts: frozenset[str] = frozenset()) -> bool:
    """Whatever the directions. Each of `concepts` must be reached as well."""
    nodes = concepts.union(*edges)
    reached = {min(nodes)}
    while more := {end for edge in edges if reached & set(edge) for end in edge} - reached:
        reached |= more
    return reached == nodes


def frequent_concepts(questions: Sequence[LabelledQuestion]) -> list[tuple[str, int]]:
    return Counter(name for q in questions for name in sorted(q.concepts)).most_common()


def frequent_graphs(questions: Sequence[LabelledQuestion]) -> list[tuple[Edges, int]]:
    return Counter(question.transitions for question in questions).most_common()
