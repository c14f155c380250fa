"""The paper's figures."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from sklearn.metrics import roc_curve

from askwell.papers.transitions.protocol import Edges
from askwell.papers.transitions.scores import MEASURES, Scores

_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK", "Noto Sans SC", "Source Han Sans", "PingFang"),
    *("Hiragino Sans GB", "Microsoft YaHei", "SimHei", "WenQuanYi", "Noto Serif CJK"),
)


def chinese_font() -> str | None:
    installed = sorted({font.name for font in font_manager.fontManager.ttflist})
    return next((n for start in _CHINESE_FONTS for n in installed if n.startswith(start)), None)


@contextmanager
def _figure(path: Path, width: float, height: float) -> Iterator[Figure]:
    fonts = ["DejaVu Sans", *filter(None, [chinese_font()])]
    # A dollar sign in a user's text must not start a formula.
    with matplotlib.rc_context({"font.family": fonts, "text.parse_math": False}):
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # The command says so once.
            figure.savefig(path, dpi=110, bbox_inches="tight")


def draw_roc(path: Path, results: Sequence[Scores]) -> None:
    """Figure 5."""
    with _figure(path, 6, 4.5) as figure:
        axes = figure.subplots()
        for scores in results:
            false, true, _ = roc_curve(scores.right.ravel(), scores.logits.ravel())
            axes.plot(false, true, label=f"{scores.title} ({scores.pooled['micro_auc']:.4f})")
        axes.set(xlabel="false positive rate", ylabel="true positive rate")
        axes.legend(title="micro-AUC", loc="lower right")


def draw_bars(path: Path, results: Sequence[Scores], measures: Sequence[str]) -> None:
    """Figures 6 and 7, with a dot for each fold."""
    with _figure(path, 2 + 2.7 * len(measures), 0.8 + 0.36 * len(results)) as figure:
        panels = figure.subplots(1, len(measures), sharey=True, squeeze=False)[0]
        titles = [s.title + " (on concepts)" * (s.scored_on == "concepts") for s in results]
        for axes, measure in zip(panels, measures, strict=True):
            bars = axes.barh(titles, [s.pooled[measure] for s in results], color="#b5d1e8")
            axes.bar_label(bars, fmt="%.3f", label_type="center")
            for place, scores in enumerate(results):
                values = scores.by_fold[measure]
                axes.plot(values, [place] * len(values), ".", color="#17456b", markersize=4)
            axes.set_title(MEASURES[measure] + (" ↓" if measure == "coverage_error" else " ↑"))
            axes.spines[["top", "right"]].set_visible(False)
        panels[0].invert_yaxis()


def draw_graphs(path: Path, graphs: Sequence[tuple[Edges, int]]) -> None:
    """Figure 2: the first nine."""
    with _figure(path, 9, 5) as figure:
        panels = figure.subplots(3, 3).ravel()
        for axes in panels:
            axes.set_axis_off()
        for axes, (edges, count) in zip(panels, graphs, strict=False):
            axes.set_title(f"{count:,} questions", fontsize=10, y=0.8)
            _draw_graph(axes, edges)


def _draw_graph(axes: Axes, edges: Edges) -> None:
    concepts = list(dict.fromkeys(end for edge in sorted(edges) for end in edge))
    angles = np.pi - np.linspace(0, 2 * np.pi, len(concepts), endpoint=False)
    box = {"boxstyle": "round", "facecolor": "#dceaf5", "edgecolor": "#17456b"}
    nodes = {
        name: axes.text(
            0.5 + 0.27 * np.cos(angle), 0.45 + 0.27 * np.sin(angle), name, ha="center", bbox=box
        )
        for name, angle in zip(concepts, angles, strict=True)
    }
    for source, target in edges:
        start, end = nodes[source], nodes[target]
        arrow = {
            "arrowstyle": "->",
            "patchA": start.get_bbox_patch(),
            "patchB": end.get_bbox_patch(),
        }
        axes.annotate(
            "", (0.5, 0.5), (0.5, 0.5), xycoords=end, textcoords=start, arrowprops=arrow, zorder=4
        )


def draw_confidences(path: Path, questions: Sequence[Sequence[tuple[str, float]]]) -> None:
    """Figure 8: a darker word has a higher share of its question's confidence."""
    with _figure(path, 7, 0.5 * len(questions)) as figure:
        axes = figure.subplots()
        axes.set_axis_off()
        for line, words in enumerate(questions):
            before: Text = axes.text(0, 1 - (line + 0.5) / len(questions), " ")
            highest = max((score for _, score in words), default=0) or 1
            for word, score in words:
                colour = matplotlib.colormaps["Oranges"](0.65 * score / highest)
                before = axes.annotate(
                    word,
                    (1, 0.5),
                    (9, 0),
                    xycoords=before,
                    textcoords="offset points",
                    va="center",
                    fontsize=12,
                    bbox={"facecolor": colour, "edgecolor": "none", "pad": 3},
                    annotation_clip=False,
                )
