"""What is asked of each row, and how its result stands beside the user's own columns."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

from askwell.errors import AskwellError
from askwell.readers.columns import find_column
from askwell.runtime.folder import ModelFolder

Query = TypeVar("Query")
Result = TypeVar("Result")

ERROR = "error"


@dataclass(frozen=True, kw_only=True)
class Job(ABC, Generic[Query, Result]):
    """Settings alone, so that a job can be sent to another process and loaded there."""

    kind: ClassVar[str]
    # Every key that a result can have, whatever the options. No user's column keeps these names.
    reserved: ClassVar[frozenset[str]]

    model: str | os.PathLike[str] | None = None

    def model_folder(self) -> ModelFolder:
        return ModelFolder.open(self.model, kind=self.kind)

    @property
    @abstractmethod
    def expected_columns(self) -> Sequence[str | None]: ...

    @property
    @abstractmethod
    def empty_result(self) -> dict[str, Any]:
        """The result's keys in order, as a bad row has them."""

    @property
    def result_columns(self) -> list[str]:
        """Every key that a result can have with these options, for output as a table."""
        return [*self.empty_result, ERROR]

    @property
    @abstractmethod
    def score_names(self) -> Sequence[str]:
        """The keys of a result's `scores`."""

    @abstractmethod
    def for_columns(self, columns: Sequence[str]) -> Self:
        """The job for a table with these columns, or an error that names the choices."""

    @abstractmethod
    def query(self, values: Mapping[str, Any]) -> Query:
        """What the model reads of a row. Rows with equal queries have equal results."""

    @abstractmethod
    def length(self, query: Query) -> int: ...

    @abstractmethod
    def load(self, threads: int | None) -> Callable[[list[Query]], list[Result]]: ...

    @abstractmethod
    def to_dict(self, result: Result) -> dict[str, Any]:
        """The keys that follow `kept` in a row of output."""

    def kept(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The user's columns, as they are written before the result."""
        if self.reserved.isdisjoint(values):
            return dict(values)
        return dict(zip(self.kept_names(list(values)), values.values(), strict=True))

    def kept_names(self, columns: Sequence[str]) -> list[str]:
        return free_names(columns, self.reserved)


def free_names(columns: Sequence[str], reserved: Iterable[str]) -> list[str]:
    """The columns, with `input_` before those that a result would overwrite.

    >>> free_names(["id", "stance", "input_stance"], ["stance"])
    ['id', 'input_input_stance', 'input_stance']
    """
    names = list(columns)
    clashes = set(reserved).intersection(columns)
    for place, name in enumerate(columns):
        if name in clashes:
            while name in names:
                name = f"input_{name}"
            names[place] = name
    return names


def choose_column(
    columns: Sequence[str], usual_names: Sequence[str], chosen: str | None, option: str
) -> str:
    try:
        return find_column(columns, usual_names, chosen)
    except AskwellError as error:
        if chosen is not None:
            raise
        raise AskwellError(f"{error} Or choose one with {option} NAME.") from None
