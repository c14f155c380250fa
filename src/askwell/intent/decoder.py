"""From a network's outputs to a consistent graph."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from askwell.intent.labels import LabelSpace
from askwell.intent.results import Concept, Intent, Mention, Transition
from askwell.runtime.network import Floats
from askwell.text.language import language_of


@dataclass(frozen=True)
class Decoder:
    """`calibration` (slope, intercept) and `thresholds` are keyed by `LabelSpace.groups`.

    The threshold `best` is the lower bar for the best transition when none passes the usual one.
    """

    labels: LabelSpace
    calibration: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    thresholds: Mapping[str, float] = field(default_factory=dict)

    @cached_property
    def _line(self) -> Floats:
        line = np.empty((len(self.labels.names), 2), dtype=np.float32)
        for name, group in self.labels.groups.items():
            line[group] = self.calibration.get(name, (1.0, 0.0))
        return line.T.copy()

    def probabilities(self, logits: Floats) -> Floats:
        slope, intercept = self._line
        result: Floats = 0.5 + 0.5 * np.tanh(0.5 * (logits * slope + intercept))
        return result

    def threshold(self, name: str) -> float:
        return self.thresholds.get(name, 0.5)

    def flag(self, name: str, probabilities: Floats) -> bool | None:
        group = self.labels.groups.get(name)
        return None if group is None else probabilities.item(group.start) >= self.threshold(name)

    def merge(self, windows: list[Floats]) -> Floats:
        """A long text has whatever its parts about health have, and is a claim if they all are."""
        if len(windows) == 1:
            return windows[0]
        about_health = [part for part in windows if self.flag("health", part) is not False]
        merged: Floats = np.max(about_health or windows, axis=0)
        for name, combine, parts in (
            ("claim", np.min, about_health or windows),
            ("emergency", np.max, windows),
        ):
            if group := self.labels.groups.get(name):
                merged[group] = combine([part[group] for part in parts])
        return merged

    def intent(
        self, text: str, probabilities: Floats, mentions: tuple[Mention, ...], all_scores: bool
    ) -> Intent:
        language = language_of(text)
        emergency = self.flag("emergency", probabilities)
        has_words = any(map(str.isalpha, text))
        foreign = language == "en" and has_words and self.flag("covered", probabilities) is False
        if language == "other" or foreign:
            scores = self._no_scores(all_scores)
            return Intent(text, "other", None, None, emergency or None, scores=scores)
        health, claim = self.flag("health", probabilities), self.flag("claim", probabilities)
        if not emergency and (health is False or not has_words):
            scores = self._no_scores(all_scores)
            return Intent(
                text, language, health and False, claim and False, emergency, scores=scores
            )
        transitions = self._transitions(probabilities)
        return Intent(
            text,
            language,
            None if health is None else True,
            claim and not emergency,
            emergency,
            transitions,
            self._concepts(probabilities, transitions, mentions),
            mentions,
            self._scores(probabilities) if all_scores else None,
        )

    def _transitions(self, probabilities: Floats) -> tuple[Transition, ...]:
        # On a few dozen numbers, plain Python is quicker than calls into numpy.
        scores = probabilities[self.labels.transitions].tolist()
        if not scores:
            return ()
        bar = min(self.threshold("transitions"), max(max(scores), self.threshold("best")))
        edges = self.labels.graph.transitions
        found = [
            Transition(*edges[index], round(score, 4))
            for index, score in enumerate(scores)
            if score >= bar
        ]
        return tuple(sorted(found, key=lambda transition: -transition.score))

    def _concepts(
        self,
        probabilities: Floats,
        transitions: tuple[Transition, ...],
        mentions: tuple[Mention, ...],
    ) -> tuple[Concept, ...]:
        values = probabilities[self.labels.concepts].tolist()
        scores = dict(zip(self.labels.graph.concepts, values, strict=True))
        bar = self.threshold("concepts")
        found = {name: score for name, score in scores.items() if score >= bar}
        found |= {mention.concept: scores[mention.concept] for mention in mentions}
        for transition in transitions:
            for end in (transition.source, transition.target):
                found[end] = max(found.get(end, scores[end]), transition.score)
        if not (found or self.labels.graph.transitions):  # Plain labels: every text has one.
            found = dict([max(scores.items(), key=lambda item: item[1])])
        ranked = sorted(found.items(), key=lambda item: -item[1])
        return tuple(Concept(name, round(score, 4)) for name, score in ranked)

    def _scores(self, probabilities: Floats) -> dict[str, float]:
        group = self.labels.transitions
        values = probabilities[group].astype(float).round(4).tolist()
        return dict(zip(self.labels.names[group], values, strict=True))

    def _no_scores(self, all_scores: bool) -> dict[str, float] | None:
        return (
            dict.fromkeys(self.labels.names[self.labels.transitions], 0.0) if all_scores else None
        )
