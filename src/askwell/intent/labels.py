"""What each output of an intent network means."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from askwell.intent.graph import ConceptGraph

# `covered` is false for a language that the model was not trained on.
FLAGS = ("health", "claim", "emergency", "covered")


@dataclass(frozen=True)
class LabelSpace:
    """A network scores the transitions, then the concepts, then the flags, in one vector.

    It also tags each token: 0 is outside a mention, 2k + 1 starts one of the k-th kind, and
    2k + 2 continues it.
    """

    graph: ConceptGraph
    flags: tuple[str, ...] = ()
    mention_kinds: tuple[str, ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        transitions = (f"{source}>{target}" for source, target in self.graph.transitions)
        return (*transitions, *self.graph.concepts, *self.flags)

    @cached_property
    def transitions(self) -> slice:
        return slice(0, len(self.graph.transitions))

    @cached_property
    def concepts(self) -> slice:
        return slice(self.transitions.stop, self.transitions.stop + len(self.graph.concepts))

    @cached_property
    def groups(self) -> dict[str, slice]:
        """The runs of outputs that share a calibration and a threshold."""
        flags = enumerate(self.flags, self.concepts.stop)
        return {
            "transitions": self.transitions,
            "concepts": self.concepts,
            **{flag: slice(index, index + 1) for index, flag in flags},
        }

    @property
    def tag_count(self) -> int:
        return 2 * len(self.mention_kinds) + 1

    def to_dict(self) -> dict[str, Any]:
        return {
            "graph": self.graph.to_dict(),
            "flags": list(self.flags),
            "mention_kinds": list(self.mention_kinds),
        }

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Self:
        graph = ConceptGraph.from_dict(fields["graph"])
        return cls(graph, tuple(fields["flags"]), tuple(fields["mention_kinds"]))
