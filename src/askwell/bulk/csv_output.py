"""Results as CSV that opens right in a spreadsheet."""

import csv
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from askwell.bulk.jobs import Job, free_names
from askwell.bulk.records import to_json

# Where a spreadsheet would start a formula. In many countries it also cuts cells at semicolons.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]{0,99}+[=+\-@＝＋－＠])|^(?=[\t\r]|\s{100})')
_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")
_ITEMS: dict[str, Callable[[Mapping[str, Any]], str]] = {
    "transitions": "{source}>{target} ({score})".format_map,
    "concepts": "{concept} ({score})".format_map,
    "mentions": "{text} ({concept})".format_map,
    "words": "{word} ({weight})".format_map,
}


def as_cell(value: Any) -> str:
    """Text that no spreadsheet runs as a formula.

    >>> [as_cell(value) for value in ("=1+1", "-5", "a;@b", True, None)]
    ["'=1+1", '-5', "a;'@b", 'true', '']
    """
    if not isinstance(value, str):
        if value is None:
            return ""
        if isinstance(value, int | float):
            return str(value).lower()
        value = to_json(value)
    return value if _NUMBER.fullmatch(value) else _FORMULA_START.sub("'", value)


def write_csv(
    path: Path, job: Job[Any, Any], records: Iterable[Mapping[str, Any]], kept: Sequence[str]
) -> None:
    """`kept` names the user's columns. Each score gets a column of its own."""
    results, score_names = job.result_columns, job.score_names
    result_columns = [
        column
        for key in results
        for column in ([f"scores.{name}" for name in score_names] if key == "scores" else [key])
    ]
    # Without the byte-order mark, Excel reads the file in the system's old encoding.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(as_cell, [*free_names(kept, result_columns), *result_columns]))
        for record in records:
            cells = list(map(record.get, kept))
            for key in results:
                value = record.get(key)
                if key == "scores":
                    cells += map((value or {}).get, score_names)
                elif key in _ITEMS:
                    cells.append(" | ".join(map(_ITEMS[key], record[key])))
                else:
                    cells.append(value)
            writer.writerow(map(as_cell, cells))
