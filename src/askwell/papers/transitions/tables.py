"""The paper's tables, as Markdown."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from askwell.intent.graph import ConceptGraph
from askwell.intent.labelled import LabelledQuestion
from askwell.papers.transitions.protocol import frequent_concepts, frequent_graphs, is_connected
from askwell.papers.transitions.scores import MEASURES, Scores

_MOST_GRAPHS = 9
_MARKUP = re.compile(r"[\\|`*<>\[\]&]")


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(_MARKUP.sub(r"\\\g<0>", str(cell)) for cell in cells) + " |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def method_table(results: Sequence[Scores]) -> str:
    def row(scores: Scores) -> list[str]:
        title = scores.title + (" (on concepts)" if scores.scored_on == "concepts" else "")
        return [title, *(f"{scores.pooled[m]:.3f} ± {scores.spread(m):.3f}" for m in MEASURES)]

    return markdown_table(["method", *MEASURES.values()], map(row, results))


def _transition_table(
    results: Sequence[Scores], graph: ConceptGraph, questions: Sequence[LabelledQuestion]
) -> str:
    results = [scores for scores in results if scores.scored_on == "transitions"]
    columns = [scores.label_aucs() for scores in results]
    rows = []
    for index, edge in enumerate(graph.transitions):
        aucs = [column[index] for column in columns]
        cells = [
            "" if auc is None else f"{auc:.4f} ({1 + sum((a or 0) > auc for a in aucs)})"
            for auc in aucs
        ]
        rows.append([" → ".join(edge), sum(edge in q.transitions for q in questions), *cells])
    return markdown_table(["transition", "questions", *(scores.title for scores in results)], rows)


def _observations(questions: Sequence[LabelledQuestion]) -> str:
    several = [question for question in questions if len(question.transitions) > 1]
    return (
        f"{len(questions):,} questions, with {np.mean([len(q.concepts) for q in questions]):.2f} "
        f"concepts and {np.mean([len(q.transitions) for q in questions]):.2f} transitions each. "
        f"{np.mean([is_connected(q.transitions, q.concepts) for q in questions]):.1%} of their "
        "active graphs are connected, and "
        f"{np.mean([is_connected(q.transitions) for q in questions]):.1%} without the concepts "
        f"that stand outside every transition. Of the {len(several):,} with several transitions, "
        f"these are connected in {sum(is_connected(q.transitions) for q in several):,}."
    )


def all_tables(
    results: Sequence[Scores], graph: ConceptGraph, questions: Sequence[LabelledQuestion]
) -> str:
    graphs = [
        (", ".join(map(" → ".join, sorted(edges))), count)
        for edges, count in frequent_graphs(questions)[:_MOST_GRAPHS]
    ]
    parts = [
        "# Concept transitions",
        _observations(questions),
        "## Methods (Figures 5 to 7)",
        "On the pooled test parts, ± the standard deviation over the five folds.",
        method_table(results),
        "## AUC and rank for each transition (Table 3)",
        _transition_table(results, graph, questions),
        "## Frequent concepts (Table 2)",
        markdown_table(["concept", "questions"], frequent_concepts(questions)),
        "## Frequent active graphs (Figure 2)",
        markdown_table(["transitions", "questions"], graphs),
    ]
    return "\n\n".join(parts) + "\n"
