"""A graph for the question in each row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

from askwell.bulk.jobs import ERROR, Job, choose_column, free_names
from askwell.errors import AskwellError
from askwell.intent.explanation import MOST_EXPLAINED_CHARACTERS, WordWeight, explain
from askwell.intent.labels import LabelSpace
from askwell.intent.model import IntentModel
from askwell.intent.results import Intent
from askwell.readers.columns import QUESTION_NAMES
from askwell.text.limits import MOST_CHARACTERS, check_text

_TEXT = "text"
_FLAGS = ("language", "health", "claim", "emergency")
_LISTS = ("transitions", "concepts", "mentions")


class Reading(NamedTuple):
    intent: Intent
    words: Sequence[WordWeight] = ()


@dataclass(frozen=True, kw_only=True)
class IntentJob(Job[str, Reading]):
    kind = "intent"
    reserved = frozenset((*_FLAGS, *_LISTS, "scores", "words", ERROR))

    column: str | None = None
    all_scores: bool = False
    explain: bool = False

    @property
    def expected_columns(self) -> Sequence[str | None]:
        return [self.column]

    @property
    def empty_result(self) -> dict[str, Any]:
        result: dict[str, Any] = dict.fromkeys(_FLAGS) | {name: [] for name in _LISTS}
        if self.all_scores:
            result["scores"] = None
        if self.explain:
            result["words"] = []
        return result

    @property
    def score_names(self) -> Sequence[str]:
        if not self.all_scores:
            return ()
        labels = LabelSpace.from_dict(self.model_folder().manifest["labels"])
        return labels.names[labels.transitions]

    def for_columns(self, columns: Sequence[str]) -> Self:
        return replace(self, column=choose_column(columns, QUESTION_NAMES, self.column, "--column"))

    def query(self, values: Mapping[str, Any]) -> str:
        text = self._question(values)
        if text is None:
            raise AskwellError(f"It has no {self.column!r}. Give it a question, or remove it.")
        limit = MOST_EXPLAINED_CHARACTERS if self.explain else MOST_CHARACTERS
        return check_text(text, "question to explain" if self.explain else "question", limit)

    def _question(self, values: Mapping[str, Any]) -> Any:
        value = values.get(self.column or _TEXT)
        # A spreadsheet stores the search "120" as a number.
        return str(value) if type(value) in (int, float) else value

    def length(self, query: str) -> int:
        return len(query)

    def load(self, threads: int | None) -> Callable[[list[str]], list[Reading]]:
        model = IntentModel.load(self.model, threads=threads)

        def read(texts: list[str]) -> list[Reading]:
            return [
                Reading(intent, explain(model, intent) if self.explain else ())
                for intent in model.predict(texts, all_scores=self.all_scores)
            ]

        return read

    def to_dict(self, result: Reading) -> dict[str, Any]:
        fields = result.intent.to_dict()
        del fields[_TEXT]
        return fields | {"words": list(map(asdict, result.words))} if self.explain else fields

    def kept(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The user's columns and `text`, so that a bad row shows its question too."""
        if self.column != _TEXT and _TEXT in values:
            kept = dict(zip(self.kept_names(list(values)), values.values(), strict=True))
        else:
            kept = super().kept(values)
        kept[_TEXT] = self._question(values)
        return kept

    def kept_names(self, columns: Sequence[str]) -> list[str]:
        return free_names(
            columns, self.reserved if self.column == _TEXT else {*self.reserved, _TEXT}
        )
