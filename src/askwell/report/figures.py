"""From a log, or from its saved results, to the figures of its report."""

import re
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from askwell.bulk.jobs import choose_column
from askwell.bulk.streams import RowError, stream_intents
from askwell.errors import AskwellError
from askwell.readers.columns import QUESTION_NAMES, find_column, matching_columns
from askwell.readers.rows import open_rows
from askwell.report.dates import DateOrder
from askwell.report.notes import where
from askwell.report.questions import Question
from askwell.report.saved_results import are_results, saved_questions
from askwell.report.tally import Tally
from askwell.report.trend import Trend

KIND = "askwell report"
FORMAT_VERSION = 1
MOST_EXAMPLES = 10

_LOG_DATE_NAMES = (
    *("date", "timestamp", "@timestamp", "datetime", "asked at", "created at", "created"),
    *("event time", "event date", "query time", "ts", "time", "day", "month"),
    *("日期", "提问时间", "查询时间", "搜索时间", "创建时间", "时间", "时间戳"),
)
_ROW_NUMBER = re.compile(r"^Row \d+: ")
_ROWS_A_TICK = 256


def log_figures(
    path: str | PathLike[str],
    *,
    column: str | None = None,
    model: str | PathLike[str] | None = None,
    date_column: str | None = None,
    date_order: DateOrder | None = None,
    examples: int = 0,
    workers: int | None = None,
    progress: Callable[[int], None] = lambda rows: None,
) -> dict[str, Any]:
    """The figures of a file (`-` is stdin), ready for JSON. See `stream_intents` on `workers`."""
    if not 0 <= examples <= MOST_EXAMPLES:
        raise AskwellError(f"--examples is {examples}. Give a number from 0 to {MOST_EXAMPLES}.")
    name = "stdin" if path == "-" else Path(path).name
    table = open_rows(path, expect=[column, date_column])
    if not table.columns:
        raise AskwellError(f"{name} has no rows. Give a file with a question in each row.")
    source: dict[str, Any] = {"name": name, "sheet": table.sheet, "column": None, "model": None}
    trend = _trend(table.columns, date_column, date_order)
    if are_results(table.columns):
        if model is not None or column not in (None, "text"):
            raise AskwellError(
                f"{name} holds results of `askwell intent`, which are not run again. Leave out "
                "--model and --column, or give the log itself."
            )
        outcomes = saved_questions(table)
    else:
        source["column"] = choose_column(table.columns, QUESTION_NAMES, column, "--column")
        source["model"] = Path(model).resolve().name if model else "default"
        intents = stream_intents(table, column=source["column"], model=model, workers=workers)
        outcomes = (
            (row, outcome if isinstance(outcome, RowError) else Question.of(outcome))
            for row, outcome in intents
        )

    tally = Tally(trend, examples=examples)
    for count, (row, outcome) in enumerate(outcomes, 1):
        if isinstance(outcome, RowError):
            tally.add_bad(row, _ROW_NUMBER.sub("", outcome.message))
        elif outcome.text.strip():
            tally.add(row, outcome)
        else:
            tally.add_bad(row, "Its question is empty. Give it a question, or remove it.")
        if count % _ROWS_A_TICK == 0:
            progress(count)
    figures = tally.figures()
    if not figures["questions"]:
        causes = [f"See {where(bad)}: {bad['cause']}" for bad in figures["bad_rows"]["causes"]]
        remedy = causes[0] if causes else "Give a file with a question in each row."
        raise AskwellError(f"{name} has no question that can be read. {remedy}")
    return {"kind": KIND, "format": FORMAT_VERSION, "source": source, **figures}


def _trend(columns: Sequence[str], chosen: str | None, order: DateOrder | None) -> Trend | None:
    if chosen is not None:
        return Trend(find_column(columns, (), chosen), order)
    if order or matching_columns(columns, _LOG_DATE_NAMES):
        return Trend(choose_column(columns, _LOG_DATE_NAMES, None, "--date-column"), order)
    return None
