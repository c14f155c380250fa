"""The questions that a folder has a model of its own for."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from askwell.errors import AskwellError
from askwell.evidence.arrays import Array, load_arrays
from askwell.evidence.correction import Correction
from askwell.evidence.keyword_svm import KeywordSvm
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

    def __init__(self, folder: Path, entry: dict[str, Any]) -> None:
        self.question: str = entry["question"]
        self.key = question_key(self.question)
        self.side_confidence: float | None = entry["side_confidence"]
        self._path = folder / entry["file"]
        if entry["method"] not in METHODS:
            raise AskwellError(
                f"'{folder}' uses the method {entry['method']!r}, and this Askwell knows "
                f"{' and '.join(METHODS)}. Upgrade Askwell."
            )
        self._kind = METHODS[entry["method"]]

    @cached_property
    def model(self) -> QuestionModel:
        build: Callable[[Mapping[str, Array]], QuestionModel] = self._kind.from_arrays
        return load_arrays(self._path, build)
