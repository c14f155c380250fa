"""New pairs made from known ones and from real passages, for a teacher to label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random

import numpy as np
import rjieba
from sklearn.feature_extraction.text import TfidfVectorizer

from askwell.evidence.pairs import Pair
from recipes.corpus import CHIS_SUBJECTS
from recipes.evidence_rows import Row
from recipes.rewording import CHINESE, ENGLISH, Rewording

Passage = tuple[str, str, list[str]]

_NEIGHBOURS = 12
_LONGEST_NAME = 3  # Words.


class PairMixer:
    def __init__(
        self,
        language: str,
        rows: Sequence[Row],
        passages: Sequence[Passage],
        names: Mapping[str, Sequence[str]],
        questions: Sequence[str],
    ) -> None:
        self.random = Random(0)
        self.english = language == "en"
        self.rewording: Rewording = ENGLISH if self.english else CHINESE
        self.rows = rows
        self.relevant = [row for row in rows if row[3] != "irrelevant"]
        self.passages = passages
        self.names = names
        self.kinds = {name: kind for kind in names for name in names[kind] if len(name) > 1}
        self.groups = defaultdict(list)
        for row in rows:
            self.groups[row[4]].append(row)
        self.by_title = defaultdict(list)
        for passage in passages:
            self.by_title[passage[0] or passage[1] or passage[2][0]].append(passage)
        self.near = list(self._near_pairs(sorted({*questions, *(row[0] for row in rows)})))
        self._found: dict[str, list[str]] = {}

    def pairs(self, count: int) -> list[Pair]:
        makers = {
            self._labelled: 42,
            self._same_page: 8,
            self._near: 18,
            self._about_passage: 9 if self.english else 0,
            self._claim_from_sentence: 21,
            self._unrelated: 2,
        }
        pool: dict[Pair, None] = {}
        while len(pool) < count:
            pair = self.random.choices(list(makers), list(makers.values()))[0]()
            if self.random.random() < 0.5:
                pair = pair._replace(title="")
            fits = 0 < len(pair.sentence) < (520 if self.english else 160) and pair.question
            if fits and not CHIS_SUBJECTS.search(" ".join(pair)):
                pool[pair] = None
        return list(pool)

    def _words(self, text: str) -> list[str]:
        return re.findall(r"[\w-]+", text.lower()) if self.english else rjieba.cut(text.lower())

    def _names_in(self, text: str) -> list[str]:
        if text not in self._found:
            words, space = self._words(text), " " if self.english else ""
            found, at = [], 0
            while at < len(words):
                for size in range(_LONGEST_NAME, 0, -1):
                    if (name := space.join(words[at : at + size])) in self.kinds:
                        found.append(name)
                        break
                at += size
            self._found[text] = found
        return self._found[text]

    def _near_pairs(self, questions: list[str]) -> Iterator[Pair]:
        titles = {row[1]: row[2] for row in self.rows}
        titles |= {s: title for title, _, sentences in self.passages for s in sentences}
        sentences = list(titles)
        words = TfidfVectorizer(analyzer=self._words, max_df=0.02, sublinear_tf=True)
        index = words.fit_transform(sentences).T.tocsr()
        for start in range(0, len(questions), 2000):
            chunk = questions[start : start + 2000]
            overlap = words.transform(chunk) @ index
            for question, first, last in zip(
                chunk, overlap.indptr, overlap.indptr[1:], strict=False
            ):
                best = np.argsort(-overlap.data[first:last], kind="stable")[:_NEIGHBOURS]
                for sentence in (sentences[i] for i in overlap.indices[first:last][best]):
                    yield Pair(question, sentence, titles[sentence])

    def _labelled(self) -> Pair:
        row = self.random.choice(self.relevant if self.random.random() < 0.75 else self.rows)
        pair = self._varied(self._renamed(Pair(*row[:3])))
        other = self.random.choice(self.groups[row[4]])[1]
        if other != row[1] and self.random.random() < 0.22:
            pair = pair._replace(sentence=self.rewording.joined(row[1], other, self.random))
            pair = self._renamed(pair._replace(question=row[0], title=row[2]))
        return pair

    def _same_page(self) -> Pair:
        row = self.random.choice(self.rows)
        other = self.random.choice(self.groups[row[4]])
        question = (
            row[0] if self.random.random() < 0.5 else self.rewording.clause(row[1], self.random)
        )
        return self._varied(Pair(question, other[1], other[2]))

    def _near(self) -> Pair:
        return self._varied(self.random.choice(self.near))

    def _about_passage(self) -> Pair:
        title, question, sentences = self.random.choice(self.passages)
        if title and (not question or self.random.random() < 0.6):
            question = self.random.choice(self.rewording.about_one).format(title)
        sentences = self.random.choice(self.by_title[title or question or sentences[0]])[2]
        return Pair(question, self.random.choice(sentences), title)

    def _claim_from_sentence(self) -> Pair:
        title, _, sentences = self.random.choice(self.passages)
        if self.random.random() < (0.4 if self.english else 0.75):
            group = self.groups[self.random.choice(self.relevant)[4]]
            title, sentences = group[0][2], [row[1] for row in group]
        sentence = self.random.choice(sentences)
        names = self._names_in(f"{title} {sentence}")
        if len(set(names)) > 1 and self.random.random() < 0.65:
            pair = self.random.sample(sorted(set(names)), 2)
            question = self.random.choice(self.rewording.about_two).format(*pair)
        elif names and self.random.random() < 0.5:
            question = self.random.choice(self.rewording.about_one).format(
                self.random.choice(names)
            )
        else:
            question = self.rewording.clause(sentence, self.random)
        if self.random.random() < 0.2:
            sentence = self.random.choice(sentences)
        return self._varied(Pair(question, sentence, title))

    def _unrelated(self) -> Pair:
        return self.random.choice(self.near)._replace(
            question=self.random.choice(self.near).question
        )

    def _renamed(self, pair: Pair) -> Pair:
        """New names on both sides keep the logic and lose the topic. On one side they break it."""
        in_question = self._names_in(pair.question)
        shared = [name for name in in_question if name in pair.sentence.lower()]
        question, sentence, title = (text.lower() for text in pair)
        if shared and self.random.random() < 0.15:
            name = self.random.choice(shared)
            other = self.rewording.look_alike(name, self.random) or self._other_name(name)
            if self.random.random() < 0.5:
                return Pair(question.replace(name, other), sentence, title)
            return Pair(question, sentence.replace(name, other), title.replace(name, other))
        for name in shared:
            if self.random.random() < 0.7:
                other = self._other_name(name)
                question, sentence, title = (
                    t.replace(name, other) for t in (question, sentence, title)
                )
        return Pair(question, sentence, title)

    def _other_name(self, name: str) -> str:
        return self.random.choice(self.names[self.kinds[name]])

    def _varied(self, pair: Pair) -> Pair:
        question, sentence, title = pair
        if self.random.random() < 0.3:
            question = self.rewording.turned(question, self.random)
        if self.random.random() < 0.25:
            sentence = self.rewording.turned(sentence, self.random)
        if self.random.random() < 0.12:
            sentence = self.rewording.framed(sentence, self.random)
        elif self.random.random() < 0.06:
            sentence = self.rewording.clause(sentence, self.random)
        if self.random.random() < 0.12:
            question = question.rstrip("?？.。")
        return Pair(question, sentence, title)
