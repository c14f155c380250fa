"""Counts by day, week or month, and an account of the rows that have no sure date."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import date, timedelta
from typing import Any, Literal

from askwell.report.dates import ORDERS, DateOrder, Reading, read_date
from askwell.report.frequent import RowNumbers

Unit = Literal["day", "week", "month"]

_MOST_DAYS = 62
_MOST_WEEKS = 60
_QUESTIONS = "questions"


class Trend:
    """Keeps every reading of each date, since only the whole column can tell their order."""

    def __init__(self, column: str, order: DateOrder | None) -> None:
        self._column = column
        self._given_order = order
        self._counts: defaultdict[Reading, Counter[str]] = defaultdict(Counter)
        self._empty = 0
        self._unreadable = RowNumbers()

    def add(self, number: int, values: dict[str, Any], series: Iterable[str]) -> None:
        cell = values.get(self._column)
        if cell is None or cell == "":
            self._empty += 1
        elif reading := read_date(cell):
            self._counts[reading].update((_QUESTIONS, *series))
        else:
            self._unreadable.add(number)

    def figures(self, series: Sequence[str]) -> dict[str, Any]:
        orders = [self._given_order] if self._given_order else self._fitting_orders()
        by_day: defaultdict[date, Counter[str]] = defaultdict(Counter)
        forms: Counter[str] = Counter()
        ambiguous = against_order = 0
        for reading, counts in self._counts.items():
            days = [day for order in orders if (day := reading.days[ORDERS.index(order)])]
            if len(set(days)) == 1:
                by_day[days[0]].update(counts)
                forms[reading.form] += counts[_QUESTIONS]
            elif days:
                ambiguous += counts[_QUESTIONS]
            else:
                against_order += counts[_QUESTIONS]
        unit = _unit(by_day, has_months="month" in forms) if by_day else None
        return {
            "column": self._column,
            "dated": forms.total(),
            "forms": dict(sorted(forms.items())),
            "order": orders[0] if len(orders) == 1 else None,
            "order_given": self._given_order is not None,
            "ambiguous": ambiguous,
            "against_order": against_order,
            "empty": self._empty,
            "unreadable": asdict(self._unreadable),
            "first": str(min(by_day)) if by_day else None,
            "last": str(max(by_day)) if by_day else None,
            "unit": unit,
            "periods": list(_periods(by_day, unit, series, "month" in forms)) if unit else [],
        }

    def _fitting_orders(self) -> list[DateOrder]:
        """Those that fit every date, or all of them where the column mixes orders."""
        fitting = [
            order
            for place, order in enumerate(ORDERS)
            if all(reading.days[place] for reading in self._counts)
        ]
        return fitting or list(ORDERS)


def _unit(by_day: dict[date, Counter[str]], *, has_months: bool) -> Unit:
    days = (max(by_day) - min(by_day)).days + 1
    if has_months or days > 7 * _MOST_WEEKS:
        return "month"
    return "week" if days > _MOST_DAYS else "day"


def _period_of(day: date, unit: Unit) -> tuple[date, date]:
    """Its first and last day. A week starts on Monday."""
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return monday, monday + timedelta(6)
    if unit == "month":
        next_month = (day.replace(day=1) + timedelta(31)).replace(day=1)
        return day.replace(day=1), next_month - timedelta(1)
    return day, day


def _periods(
    by_day: dict[date, Counter[str]], unit: Unit, series: Sequence[str], has_months: bool
) -> Iterator[dict[str, Any]]:
    """Every period from the first day to the last, the empty ones too."""
    totals: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for day, counts in by_day.items():
        totals[_period_of(day, unit)[0]].update(counts)
    first, last = min(by_day), max(by_day)
    day = first
    while day <= last:
        start, end = _period_of(day, unit)
        yield {
            "start": str(start),
            "partial": not has_months and (start < first or end > last),
            "questions": totals[start][_QUESTIONS],
            "counts": {name: totals[start][name] for name in series},
        }
        day = end + timedelta(1)
