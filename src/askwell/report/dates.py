"""The days that a cell of a log could mean."""

import calendar
import re
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from askwell.text.fold import fold

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
# Outside these years a value is a placeholder, such as 1970-01-01 or 9999-12-31.
YEARS = range(1990, 2090)

_LONGEST = 100
_UNIX_START = date(1970, 1, 1)
_SPREADSHEET_START = date(1899, 12, 30)
_UNIX_TIME = re.compile(r"(\d{10})(?:\d{3}){0,3}(?:\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"(\d{5})(?:\.\d+)?")
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)(?:\d\d|\d{4}|[ t_]?\d{6}(?:\d{3})?z?|\.0)?")
_TIME = re.compile(
    r"(?:(?<=\d{4}):|(?<=\d)t|(?<![\d:]))\d\d?"
    r"(?:(?::\d\d){1,2}(?:[.,]\d+)?|[时点](?:\d\d?分)?(?:\d\d?秒)?| ?(?=[ap]\.?m))"
    r"(?: ?[ap]\.?m\.?)?(?: ?(?:z|utc|gmt|(?!oct)[a-z]{1,3}t)\b)?(?: ?[+-]\d\d?(?::?\d\d)?\b)?"
    r"(?: \(.*\))?"
)
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|at|of)\b"
    r"|(?<=\d)(?:st|nd|rd|th)\b|(?:星期|周)[一二三四五六日天]|[上中下]午|凌晨|[早晚]上|[年月日号]"
)
_TOKEN = re.compile(r"[0-9]+|[^\s0-9,./()'-]+")
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in range(3, len(name) + 1)
}


class Reading(NamedTuple):
    """`days` holds one day for each of `ORDERS`, and None where that order gives no date."""

    form: Literal["day", "month", "ordered", "unix_time", "spreadsheet_day"]
    days: tuple[date | None, ...]


def read_date(cell: object) -> Reading | None:
    """None if it is no date. A time and its zone are dropped, so the day is the one written.

    >>> [day and str(day) for day in read_date("03/04/2024 5:30 PM").days]
    ['2024-04-03', '2024-03-04', None]
    """
    text = fold(str(cell)).strip()
    if len(text) > _LONGEST:
        return None
    if (found := _PACKED.fullmatch(text)) and (day := _day(*map(int, found.groups()))):
        return _certain("day", day)
    if found := _UNIX_TIME.fullmatch(text):
        return _certain("unix_time", _UNIX_START + timedelta(seconds=int(found[1])))
    if found := _SPREADSHEET_DAY.fullmatch(text):
        return _certain("spreadsheet_day", _SPREADSHEET_START + timedelta(int(found[1])))
    return _written(_TIME.sub(" ", text, count=1))


@lru_cache(maxsize=4096)
def _written(text: str) -> Reading | None:
    tokens = _TOKEN.findall(_FILLER.sub(" ", text))
    numbers = [token for token in tokens if token.isascii() and token.isdigit()]
    words = [token for token in tokens if token not in numbers]
    if not words:
        return _numeric(numbers, year_first="年" in text)
    if len(words) > 1 or words[0] not in _MONTHS:
        return None
    month = _MONTHS[words[0]]
    match numbers:
        case [year] if len(year) == 4:
            return _certain("month", _day(int(year), month, 1))
        case [year, day] if len(year) == 4:
            return _certain("day", _day(int(year), month, int(day)))
        case [day, year] if len(year) in (2, 4):  # As a spreadsheet writes 4-Mar-24.
            return _certain("day", _day(_year(year), month, int(day)))
    return None


def _numeric(numbers: list[str], *, year_first: bool) -> Reading | None:
    match numbers:
        case [_, _]:
            month, year = sorted(numbers, key=len)
            return _certain("month", _day(int(year), int(month), 1))
        case [year, month, day] if len(year) == 4 or year_first:
            return _certain("day", _day(_year(year), int(month), int(day)))
        case [first, second, third]:
            days = (
                _day(_year(third), int(second), int(first)),
                _day(_year(third), int(first), int(second)),
                _day(_year(first), int(second), int(third)),
            )
            return Reading("ordered", days) if any(days) else None
    return None


def _year(digits: str) -> int:
    if len(digits) == 2:
        return YEARS.start + (int(digits) - YEARS.start) % 100
    return int(digits)


def _day(year: int, month: int, day: int) -> date | None:
    real = year in YEARS and 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]
    return date(year, month, day) if real else None


def _certain(
    form: Literal["day", "month", "unix_time", "spreadsheet_day"], day: date | None
) -> Reading | None:
    return Reading(form, (day,) * len(ORDERS)) if day and day.year in YEARS else None
