"""The numbers behind the trend's bar charts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from askwell.report.frequent import share

# A share of fewer questions is mostly chance, and would set the scale for all the rest.
FEWEST_FOR_SHARE = 20


@dataclass(frozen=True, slots=True)
class Chart:
    values: list[float | None]
    top: float


def count_chart(periods: Sequence[Mapping[str, Any]]) -> Chart:
    counts = [period["questions"] for period in periods]
    return Chart(counts, round_above(max(counts)))


def share_charts(periods: Sequence[Mapping[str, Any]]) -> dict[str, Chart]:
    charts = {}
    for name in periods[0]["counts"]:
        shares = [
            share(period["counts"][name], period["questions"])
            if period["questions"] >= FEWEST_FOR_SHARE
            else None
            for period in periods
        ]
        if known := [value for value in shares if value is not None]:
            charts[name] = Chart(shares, round_above(max(*known, 0.01)))
    return charts


def round_above(value: float) -> float:
    """The round number that tops an axis.

    >>> [round_above(value) for value in (1, 7, 1100, 0.23)]
    [1, 8, 2000, 0.3]
    """
    power = 10 ** math.floor(math.log10(value))
    tops: list[float] = [round(step * power, 6) for step in (1, 2, 3, 4, 5, 6, 8, 10)]
    return next(top for top in tops if top >= value)
