"""New questions made from known ones, for a teacher to label."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from askwell.intent.results import Mention

Seed = tuple[str, Sequence[Mention]]

_SWAPPED_KINDS = {
    "symptom": "disease",
    "disease": "symptom",
    "medicine": "diet",
    "diet": "medicine",
}


def misspelt(text: str, random: Random) -> str:
    for _ in range(1 + len(text) // 50):
        at = random.randrange(max(1, len(text) - 1))
        if len(pair := text[at : at + 2]) == 2 and pair.isalpha():
            letter = random.choice("aeiou" if pair[1] in "aeiou" else string.ascii_lowercase)
            slip = random.choice([pair[::-1], pair[0], pair[0] + letter, pair + pair[1]])
            text = text[:at] + slip + text[at + 2 :]
    return text


class QuestionMixer:
    def __init__(
        self, language: str, seeds: Sequence[Seed], names: Mapping[str, Sequence[str]]
    ) -> None:
        self.random = Random(0)
        self.space = " " if language == "en" else ""
        self.seeds = seeds
        # Both the rare names of the lists, and common ones as often as people use them.
        self.names = {kind: list(found) for kind, found in names.items()}
        for _, mentions in seeds:
            for mention in mentions:
                self.names[mention.concept].append(mention.text)

    def question(self) -> str:
        chance = self.random.random
        text = self._renamed()
        if chance() < 0.12:
            text = self._spliced(text, self._renamed())
        elif chance() < 0.10 and len(other := self._renamed()) + len(text) < 260:
            text = f"{text}{self.space or '，'}{other}"
        if chance() < 0.15:
            text = self._without_some_words(text)
        if self.space and chance() < 0.15:
            text = misspelt(text, self.random)
        if chance() < 0.2:
            bare = text.rstrip("?？.。 ")
            text = bare + (self.random.choice("?.") if bare == text else "")
        return text

    def _renamed(self) -> str:
        text, mentions = self.random.choice(self.seeds)
        for mention in reversed(mentions):
            if self.random.random() < 0.75:
                kind, draw = mention.concept, self.random.random()
                if draw < 0.12:
                    kind = _SWAPPED_KINDS.get(kind, kind)
                elif draw < 0.24 and "untyped" in self.names:
                    kind = "untyped"
                name = self.random.choice(self.names[kind])
                text = text[: mention.start] + name + text[mention.end :]
        return text

    def _units(self, text: str) -> list[str]:
        return text.split() if self.space else list(text)

    def _spliced(self, first: str, second: str) -> str:
        head, tail = self._units(first), self._units(second)
        cut = self.random.uniform(0.25, 0.75)
        return self.space.join(head[: int(len(head) * cut) + 1] + tail[int(len(tail) * cut) :])

    def _without_some_words(self, text: str) -> str:
        units = self._units(text)
        if len(units) > 4:
            start = self.random.randrange(len(units))
            del units[start : start + self.random.randint(1, 1 + len(units) // 4)]
        return self.space.join(units)

    def buried(self, seed: Seed, small_talk: Sequence[str]) -> Seed:
        """The same question inside a long message about something else."""
        text, mentions = seed
        talk = self.random.choices(small_talk, k=self.random.randint(1, 10))
        place = self.random.choice([len(talk), self.random.randint(0, len(talk))])
        before = "".join(sentence + self.space for sentence in talk[:place])
        after = "".join(self.space + sentence for sentence in talk[place:])
        shift = len(before)
        moved = [replace(m, start=m.start + shift, end=m.end + shift) for m in mentions]
        return before + (self.ended(text) if after else text) + after, moved

    def ended(self, text: str) -> str:
        return text if text[-1:] in "?？.。!！" else text + ("." if self.space else "。")

    def jumbled(self, texts: Sequence[str]) -> str:
        text = self._spliced(*self.random.choices(texts, k=2))
        if self.random.random() < 0.5:
            text = self._without_some_words(text)
        if self.random.random() < 0.15:
            text = self.ended(text) + self.space + self.random.choice(texts)
        return text

    def foreign(self, texts: Sequence[str]) -> str:
        """A text in another language, some of its words reordered or replaced by a drug's name."""
        words = self._spliced(*self.random.choices(texts, k=2)).split()
        if self.random.random() < 0.5:
            words = self.random.choice(texts).split()
        if len(words) > 4 and self.random.random() < 0.4:
            words[self.random.randrange(len(words))] = self.random.choice(self.names["medicine"])
        text = " ".join(words)
        return text.strip("¿?.") if self.random.random() < 0.4 else text
