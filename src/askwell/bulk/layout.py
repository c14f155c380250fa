"""The columns of a table of output, which are known only once every row has been seen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from askwell.bulk.jobs import Job
from askwell.readers.table import Row

ColumnType = Literal["bool", "int64", "float64", "string"]

_EXACT_AS_FLOAT = 2**53
# The first type that holds every value is a column's type.
_HOLDS: dict[ColumnType, set[type | str]] = {
    "bool": {bool},
    "int64": {int, "long"},
    "float64": {int, float},
}


class Layout:
    """The user's columns, in the order met, with the kinds of value in each."""

    def __init__(self, job: Job[Any, Any], columns: Iterable[str]) -> None:
        self._job = job
        self._kinds: defaultdict[str, set[type | str]] = defaultdict(set)
        self._note(dict.fromkeys(columns))

    def watching(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self._note(row.values)
            yield row

    def _note(self, values: dict[str, Any]) -> None:
        for name, value in self._job.kept(values).items():
            kinds = self._kinds[name]
            if type(value) is int and abs(value) > _EXACT_AS_FLOAT:
                kinds.add("long" if value.bit_length() < 64 else str)
            elif value is not None:
                kinds.add(type(value))

    @property
    def columns(self) -> dict[str, ColumnType]:
        return {
            name: next((kind for kind in _HOLDS if kinds and kinds <= _HOLDS[kind]), "string")
            for name, kinds in self._kinds.items()
        }
