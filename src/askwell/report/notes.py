"""In words, how a log was read and which of its rows are left out."""

from collections.abc import Iterator, Mapping
from typing import Any

from askwell.report.dates import YEARS

_ORDER_NAMES = {"dmy": "day/month/year", "mdy": "month/day/year", "ymd": "year/month/day"}
_FORM_NOTES = {
    "unix_time": "Dates read as Unix times, in UTC",
    "spreadsheet_day": "Dates read as a spreadsheet's day numbers",
    "month": "Dates that give a month and no day",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def where(rows: Mapping[str, Any]) -> str:
    """Where to look in the file.

    >>> where({"count": 1, "first": [7]}), where({"count": 9, "first": [7, 1200]})
    ('row 7', 'rows 7, 1200 and 7 more')
    """
    more = rows["count"] - len(rows["first"])
    numbers = ", ".join(map(str, rows["first"])) + (f" and {more:,} more" if more else "")
    return f"{'row' if rows['count'] == 1 else 'rows'} {numbers}"


def run_notes(figures: Mapping[str, Any]) -> Iterator[str]:
    source, trend, bad = figures["source"], figures["trend"], figures["bad_rows"]
    origin = f"the column {source['column']!r}" if source["model"] else "saved results"
    sheet = f" of the sheet {source['sheet']!r}" if source["sheet"] else ""
    yield f"Counted {counted(figures['questions'], 'question')} from {origin}{sheet}."
    for rows in bad["causes"]:
        yield f"Left out {counted(rows['count'], 'bad row')} ({where(rows)}): {rows['cause']}"
    if trend:
        yield from date_notes(trend)
    else:
        yield "No column of dates was found, so there is no trend. --date-column names one."
    if figures["privacy"]["examples"]:
        yield "The report quotes questions. Share it only with people who may read the log."


def date_notes(trend: Mapping[str, Any]) -> Iterator[str]:
    order = _ORDER_NAMES.get(trend["order"])
    if order and "ordered" in trend["forms"]:
        reason = "as asked" if trend["order_given"] else "the only order that fits them all"
        yield f"Dates were read as {order}, {reason}."
    for form, meaning in _FORM_NOTES.items():
        if count := trend["forms"].get(form):
            yield f"{meaning}: {count:,}."
    if count := trend["ambiguous"]:
        yield (
            f"{_left_out(count)} the date can be read in more than one way, as 03/04/2024 can. "
            "Give --date-order dmy, mdy or ymd."
        )
    if count := trend["against_order"]:
        yield f"{_left_out(count)} the date is not {order}."
    if count := trend["unreadable"]["count"]:
        yield (
            f"{_left_out(count)} the date cannot be read, or is outside the years "
            f"{YEARS[0]} to {YEARS[-1]} ({where(trend['unreadable'])}). Write it as 2024-03-31."
        )
    if count := trend["empty"]:
        yield f"{_left_out(count)} there is no date."


def _left_out(count: int) -> str:
    return f"The trend leaves out {counted(count, 'question')} where"
