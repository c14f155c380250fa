"""A label for the question and the sentence in each row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from askwell.bulk.jobs import ERROR, Job, choose_column
from askwell.evidence.model import EvidenceModel
from askwell.evidence.pair_rows import (
    PAIR_COLUMNS,
    PAIR_QUESTION_NAMES,
    PAIR_SENTENCE_NAMES,
    pair_of,
)
from askwell.evidence.pairs import Pair
from askwell.evidence.results import LABELS, Judgement

_FIELDS = ("relevance", "stance", "scores")


@dataclass(frozen=True, kw_only=True)
class JudgeJob(Job[Pair, Judgement]):
    kind = "evidence"
    reserved = frozenset((*_FIELDS, "note", ERROR))

    column: str | None = None  # That of the sentence.
    question_column: str | None = None

    @property
    def expected_columns(self) -> Sequence[str | None]:
        return [self.column, self.question_column, *PAIR_COLUMNS]

    @property
    def empty_result(self) -> dict[str, Any]:
        return dict.fromkeys(_FIELDS)

    @property
    def result_columns(self) -> list[str]:
        return [*_FIELDS, "note", ERROR]

    @property
    def score_names(self) -> Sequence[str]:
        return LABELS

    def for_columns(self, columns: Sequence[str]) -> Self:
        choose_column(columns, PAIR_QUESTION_NAMES, self.question_column, "--question-column")
        choose_column(columns, PAIR_SENTENCE_NAMES, self.column, "--column")
        return self

    def query(self, values: Mapping[str, Any]) -> Pair:
        return pair_of(values, self.question_column, self.column)

    def length(self, query: Pair) -> int:
        return sum(map(len, query))

    def load(self, threads: int | None) -> Callable[[list[Pair]], list[Judgement]]:
        return EvidenceModel.load(self.model, threads=threads).judge_pairs

    def to_dict(self, result: Judgement) -> dict[str, Any]:
        return result.to_dict()
