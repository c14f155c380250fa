"""The judge: is a sentence relevant to a question, and which side is it on?"""

import os
from collections.abc import Iterable, Sequence
from typing import Self

from askwell.errors import AskwellError
from askwell.evidence.followed import FollowedQuestion, followed_questions, question_key
from askwell.evidence.language_judge import LanguageJudge
from askwell.evidence.pairs import Pair, check_pair
from askwell.evidence.results import Judgement, Scores
from askwell.runtime.folder import MANIFEST, ModelFolder
from askwell.runtime.network import map_rows
from askwell.text.language import language_of

__all__ = ["EvidenceModel", "LanguageJudge", "as_read"]

_UNDECIDED = Scores(0.25, 0.25, 0.25, 0.25)


def as_read(pair: Pair) -> Pair:
    """Without a title that is in another language than the question."""
    same = language_of(pair.title) == language_of(pair.question)
    return pair if same else pair._replace(title="")


class EvidenceModel:
    """Labels sentences against a question. Safe to share between threads.

    >>> [result] = EvidenceModel.load().judge("Does yoga ease back pain?", ["Yoga did not help."])
    >>> result.relevance, result.stance
    ('relevant', 'oppose')
    """

    def __init__(self, folder: ModelFolder, *, threads: int | None = None) -> None:
        self.folder = folder
        self.threads = threads
        try:
            self.judges = {
                language: LanguageJudge(folder.path / settings["folder"], settings)
                for language, settings in folder.manifest["languages"].items()
            }
            self._followed = followed_questions(folder.path, folder.manifest.get("questions", []))
        except (KeyError, TypeError, AttributeError) as error:
            raise AskwellError(
                f"{folder.path / MANIFEST} is damaged. Copy or train the model again. ({error!r})"
            ) from error

    @classmethod
    def load(
        cls, model: str | os.PathLike[str] | None = None, *, threads: int | None = None
    ) -> Self:
        """The shipped judge, or the one with this name or folder. It uses every core by default."""
        return cls(ModelFolder.open(model, kind="evidence"), threads=threads)

    def side_confidence(self, question: str) -> float | None:
        """The score from which a side can be trusted, or None if none can be for this question."""
        if followed := self._following(question):
            return followed.side_confidence
        judge = self.judges.get(language_of(question))
        return None if judge is None else judge.side_confidence

    def judge(
        self,
        question: str,
        sentences: Iterable[str] | str,
        *,
        titles: Sequence[str] | None = None,
    ) -> list[Judgement]:
        """One result for each sentence, in order. `titles` name the pages they come from."""
        sentences = [sentences] if isinstance(sentences, str) else list(sentences)
        titles = [""] * len(sentences) if titles is None else titles
        if len(titles) != len(sentences):
            raise AskwellError(
                f"There are {len(titles)} titles for {len(sentences)} sentences. Give one for each."
            )
        return self.judge_pairs(Pair(question, *row) for row in zip(sentences, titles, strict=True))

    def judge_pairs(self, pairs: Iterable[Pair]) -> list[Judgement]:
        """Like `judge`, where each row has its own question."""
        return map_rows(self._judgement, [check_pair(pair) for pair in pairs], self.threads)

    def without_reading(self, pair: Pair) -> Judgement | None:
        """The result for a pair that no network can read, or None for any other."""
        if not any(map(str.isalpha, pair.sentence)):
            return Judgement.from_probabilities([0, 0, 0, 1])
        language = language_of(pair.question)
        if language not in self.judges:
            note = f"Not judged: this model reads only {' and '.join(self.judges)}."
        elif language_of(pair.sentence) != language:
            note = "Not judged: the question and the sentence are in different languages."
        else:
            return None
        return Judgement("irrelevant", "neutral", _UNDECIDED, note)

    def _following(self, question: str) -> FollowedQuestion | None:
        return self._followed.get(question_key(question)) if self._followed else None

    def _judgement(self, pair: Pair) -> Judgement:
        if unread := self.without_reading(pair):
            return unread
        judge, pair = self.judges[language_of(pair.question)], as_read(pair)
        if followed := self._following(pair.question):
            return Judgement.from_probabilities(followed.probabilities(pair, judge))
        return Judgement.from_probabilities(judge.probabilities(judge.read(pair)))
