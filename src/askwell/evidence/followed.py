"""The questions that a folder has a model of its own for."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from askwell.errors import AskwellError
from askwell.evidence.arrays import Array, load_arrays
from askwell.evidence.correction import Correction, blended, tuned_judge
from askwell.evidence.keyword_svm import KeywordSvm
from askwell.evidence.language_judge import LanguageJudge
from askwell.evidence.pairs import Pair
from askwell.text.fold import fold

QuestionModel = Correction | KeywordSvm
METHODS: dict[str, type[QuestionModel]] = {"adapt": Correction, "keyword-svm": KeywordSvm}

_UNSEEN = dict.fromkeys(map(ord, " \u00ad\u200b\u2060\ufeff"))


def question_key(question: str) -> str:
    """What a question's spellings share. Inner punctuation stays: Rh+ is not Rh-.

    >>> question_key(" Is  Rh+ rare ?! "), question_key("維生素 C 有用嗎？")
    ('isrh+rare', '维生素c有用吗')
    """
    return fold(question).translate(_UNSEEN).rstrip("?!.。…,;:")


class FollowedQuestion:
    """An entry of the manifest's `questions`. Its model is loaded on first use."""

    def __init__(self, folder: Path, entry: dict[str, Any], tuned: LanguageJudge | None) -> None:
        self.question: str = entry["question"]
        self.side_confidence: float | None = entry["side_confidence"]
        self._tuned = tuned
        self._path = folder / entry["file"]
        if entry["method"] not in METHODS:
            raise AskwellError(
                f"'{folder}' uses the method {entry['method']!r}, and this Askwell knows "
                f"{' and '.join(METHODS)}. Upgrade Askwell."
            )
        self._kind = METHODS[entry["method"]]

    @cached_property
    def _model(self) -> QuestionModel:
        build: Callable[[Mapping[str, Array]], QuestionModel] = self._kind.from_arrays
        return load_arrays(self._path, build)

    def probabilities(self, pair: Pair, judge: LanguageJudge) -> Array:
        pair = pair._replace(question=self.question)
        return blended(self._model.probabilities(pair, judge), pair, self._tuned)


def followed_questions(
    folder: Path, entries: Sequence[dict[str, Any]]
) -> dict[str, FollowedQuestion]:
    """By their keys. Questions that name one tuned network share it."""
    tuned = {
        entry["tuned"]: tuned_judge(folder / entry["tuned"]) for entry in entries if entry["tuned"]
    }
    return {
        question_key(entry["question"]): FollowedQuestion(folder, entry, tuned.get(entry["tuned"]))
        for entry in entries
    }
