"""Test accuracy of the adapted judge against the number of labels a question."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from askwell.evidence.labelled import LabelledPair
from askwell.papers.chis.scores import TASKS, Labels, official_score
from askwell.papers.chis.systems import Adapter, Questions

SIZES = (10, 25, 50, 100)
DRAWS = 10

Curve = dict[str, dict[str, list[float]]]  # By task and size, the score of each draw.


def learning_curve(
    adapter: Adapter,
    train: Questions,
    test: Sequence[LabelledPair],
    with_all: Sequence[Labels],
    seed: int,
) -> Curve:
    random = np.random.default_rng(seed)

    def draw(size: int) -> Questions:
        return {
            question: [rows[i] for i in np.sort(random.permutation(len(rows))[:size])]
            for question, rows in train.items()
        }

    most = max(map(len, train.values()))
    drawn = {
        str(size): [adapter.judged_after(draw(size), seed) for _ in range(DRAWS)]
        for size in SIZES
        if size < most
    }
    judged: dict[str, Sequence[Sequence[Labels]]] = {
        "0": [adapter.judged_after({})],
        **drawn,
        "all": [with_all],
    }
    return {
        task: {
            size: [official_score(test, found[: len(test)], task) for found in draws]
            for size, draws in judged.items()
        }
        for task in TASKS
    }


def draw_curve(path: Path, curve: Curve, best_of_2016: Sequence[float] | None) -> None:
    figure = Figure(figsize=(7.5, 3), layout="constrained")
    for index, axes in enumerate(figure.subplots(1, len(TASKS))):
        task, sizes = list(curve.items())[index]
        for place, scores in enumerate(sizes.values()):
            axes.plot([place] * len(scores), scores, ".", color="#9dbfdb", markersize=5)
        axes.plot(list(map(np.mean, sizes.values())), "o-", color="#17456b", markersize=4)
        if best_of_2016:
            label = "best team of 2016, all labels"
            axes.axhline(best_of_2016[index], color="#b5651d", linestyle="--", label=label)
        axes.set_xticks(range(len(sizes)), list(sizes))
        axes.set(title=task, xlabel="labelled sentences a question", ylabel="test accuracy, %")
        axes.spines[["top", "right"]].set_visible(False)
    if best_of_2016:
        figure.legend(handles=axes.lines[-1:], loc="outside lower center", frameon=False)
    figure.savefig(path, dpi=100)
