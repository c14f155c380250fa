"""The concepts that a model knows, and the transitions allowed between them."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from askwell.errors import AskwellError


@dataclass(frozen=True)
class ConceptGraph:
    """A directed graph. A transition runs from what the asker has to what they want to know.

    >>> graph = ConceptGraph.load("consumer")
    >>> len(graph.concepts), len(graph.transitions), ("symptom", "medicine") in graph.transitions
    (20, 58, True)
    """

    concepts: tuple[str, ...]
    transitions: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, transitions: Iterable[tuple[str, str]], concepts: Iterable[str] = ()) -> Self:
        """The graph of these transitions, with any concepts that stand outside them."""
        edges = sorted(set(transitions))
        nodes = {*concepts, *(end for edge in edges for end in edge)}
        return cls(tuple(sorted(nodes)), tuple(edges))

    @classmethod
    def from_dict(cls, targets: Mapping[str, Iterable[str]]) -> Self:
        return cls.of(((source, end) for source in targets for end in targets[source]), targets)

    @classmethod
    def load(cls, graph: str | os.PathLike[str] = "consumer") -> Self:
        """`consumer`, `paper`, or a JSON file that maps each concept to a list of its targets."""
        named = json.loads(Path(__file__).with_name("graphs.json").read_bytes())
        if graph in named:
            return cls.from_dict(named[graph])
        remedy = (
            f"Name {' or '.join(named)}, or a JSON file such as "
            '{"symptom": ["cause", "medicine"]}.'
        )
        try:
            targets = json.loads(Path(graph).read_bytes())
        except (OSError, ValueError) as error:
            raise AskwellError(f"Cannot read the graph '{graph}' ({error}). {remedy}") from error
        if not (isinstance(targets, dict) and targets and all(map(_is_names, targets.values()))):
            raise AskwellError(f"'{graph}' does not map concepts to lists of concepts. {remedy}")
        return cls.from_dict(targets)

    def to_dict(self) -> dict[str, list[str]]:
        return {
            concept: [target for source, target in self.transitions if source == concept]
            for concept in self.concepts
        }


def _is_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)
