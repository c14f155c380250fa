"""Lays out the concept graph as bands from what askers have to what they want to know."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from askwell.report.frequent import ranked

MOST_BANDS = 60

# In pixels. Only the width is stretched, so that labels keep their size on a phone.
_ALL_BANDS = 400
_LABEL = 20
_GAP = 5
_THINNEST = 0.5


@dataclass(frozen=True, slots=True)
class Node:
    concept: str
    rank: int
    top: float
    height: float


@dataclass(frozen=True, slots=True)
class Band:
    transition: Mapping[str, Any]
    rank: int  # Of its source.
    path: str  # 100 units wide.


@dataclass(frozen=True, slots=True)
class Flow:
    height: float
    sources: list[Node]
    targets: list[Node]
    bands: list[Band]


def flow_of(transitions: Sequence[Mapping[str, Any]]) -> Flow:
    """`transitions` come with the commonest first."""
    drawn = transitions[:MOST_BANDS]
    scale = _ALL_BANDS / sum(transition["count"] for transition in drawn)
    sources, targets = Counter[str](), Counter[str]()
    for transition in drawn:
        sources[transition["source"]] += transition["count"]
        targets[transition["target"]] += transition["count"]
    height = max(_needed(sources, scale), _needed(targets, scale))
    left, right = _stack(sources, scale, height), _stack(targets, scale, height)
    next_left = {name: node.top for name, node in left.items()}
    next_right = {name: node.top for name, node in right.items()}
    bands = []
    for transition in sorted(
        drawn, key=lambda t: (left[t["source"]].rank, right[t["target"]].rank)
    ):
        source, target = transition["source"], transition["target"]
        thickness = transition["count"] * scale
        path = _band(next_left[source], next_right[target], max(thickness, _THINNEST))
        bands.append(Band(transition, left[source].rank, path))
        next_left[source] += thickness
        next_right[target] += thickness
    return Flow(round(height, 1), list(left.values()), list(right.values()), bands)


def _needed(counts: Counter[str], scale: float) -> float:
    return sum(max(count * scale, _LABEL) + _GAP for count in counts.values())


def _stack(counts: Counter[str], scale: float, height: float) -> dict[str, Node]:
    """Each node in the middle of a slot that has room for its label."""
    gap = _GAP + (height - _needed(counts, scale)) / len(counts)
    nodes, top = {}, 0.0
    for rank, (concept, count) in enumerate(ranked(counts)):
        thickness = max(count * scale, _THINNEST)
        slot = max(thickness, _LABEL) + gap
        middle = top + slot / 2
        nodes[concept] = Node(concept, rank, round(middle - thickness / 2, 1), round(thickness, 1))
        top += slot
    return nodes


def _band(start: float, end: float, thickness: float) -> str:
    low_start, low_end = start + thickness, end + thickness
    return (
        f"M0 {start:.1f}C50 {start:.1f} 50 {end:.1f} 100 {end:.1f}V{low_end:.1f}"
        f"C50 {low_end:.1f} 50 {low_start:.1f} 0 {low_start:.1f}Z"
    )
