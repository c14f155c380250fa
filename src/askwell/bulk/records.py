"""A row of output as one line of JSON: the user's columns, then the result."""

import base64
import datetime
import json
import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from askwell.bulk.jobs import ERROR, Job
from askwell.bulk.runner import RowError, Runner
from askwell.readers.table import Row


def _plain(value: Any) -> str:
    """Text for the values of a Parquet file that JSON has no type for."""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_plain).encode


def to_json(value: Any) -> str:
    """Strict JSON, which has no NaN.

    >>> to_json({"dose": math.nan, "day": datetime.date(2025, 3, 1)})
    '{"dose": null, "day": "2025-03-01"}'
    """
    try:
        return _encode(value)
    except ValueError:
        return _encode(_finite(value))


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # A lone surrogate becomes its JSON escape.


def line_start(job: Job[Any, Any], row: Row) -> bytes:
    kept = job.kept(row.values)
    return _encoded(f"{to_json(kept)[:-1]}, ") if kept else b"{"


def result_end(job: Job[Any, Any], result: Any) -> bytes:
    return _encoded(f"{to_json(job.to_dict(result))[1:]}\n")


def error_end(job: Job[Any, Any], error: RowError) -> bytes:
    return _encoded(f"{to_json({ERROR: error.message, **job.empty_result})[1:]}\n")


def json_runner(job: Job[Any, Any], workers: int | None) -> Runner[bytes]:
    """A runner whose workers write the JSON of their results."""
    return Runner(job, partial(result_end, job), workers)


def lines(job: Job[Any, Any], outcomes: Iterable[tuple[Row, bytes | RowError]]) -> Iterator[bytes]:
    for row, end in outcomes:
        yield line_start(job, row) + (error_end(job, end) if isinstance(end, RowError) else end)
