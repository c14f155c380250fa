from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell.report.dates import ORDERS, YEARS, read_date
from askwell.report.notes import date_notes
from askwell.report.trend import Trend

DAYS = st.dates(date(YEARS[0], 1, 1), date(YEARS[-1], 12, 31))


def trend_of(cells, order=None):
    trend = Trend("date", order)
    for number, cell in enumerate(cells, 1):
        trend.add(number, {"date": cell}, ())
    return trend.figures(())


def counts(trend):
    return {period["start"]: period["questions"] for period in trend["periods"]}


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-04", " 2024/3/4 ", "2024.3.4", "20240304", "20240304233000", "2024030423"),
        *("2024-03-04T23:30:00Z", "2024-03-04T23:30:00.123456-08:00", "20240304T233000Z"),
        *("2024-03-04 23:30:00 +0800", "2024-03-04 23:30:00 UTC", "2024-03-04 23:30:00+08"),
        *("2024年3月4日", "２０２４年３月４日", "24年3月4号", "2024年3月4日 星期一 下午3:05"),
        *("2024年03月04日15時05分", "2024/3/4 上午9:05:00", "2024-03-04 9:05 a.m. CEST"),
        *("4 March 2024", "March 4th, 2024 at 5pm", "4th of Mar. 2024", "4-Mar-24", "2024 Mar 4"),
        *("Mon, 04 Mar 2024 10:00:00 GMT", "Mon Mar  4 10:00:00 EST 2024", "10:00 4 Mar 2024"),
        *("04/Mar/2024:10:00:00 +0000", "Mon Mar 04 2024 10:00:00 GMT+0800 (中国标准时间)"),
        *(1709553600, 1709553600.5, "1709553600000", 1709553600_000_000_000, 45355, "45355.75"),
        *(20240304, date(2024, 3, 4), datetime(2024, 3, 4, 23, 30, tzinfo=UTC)),
    ],
)
def test_a_date_as_people_write_it(cell):
    assert set(read_date(cell).days) == {date(2024, 3, 4)}


@pytest.mark.parametrize("cell", ["2024-03", "03/2024", "March 2024", "2024年3月"])
def test_a_month_alone_makes_the_trend_monthly(cell):
    assert counts(trend_of([cell, "2024-03-20"])) == {"2024-03-01": 2}


@pytest.mark.parametrize(
    "cell",
    [
        *("yesterday", "n/a", "10:30", "2024", "3/4", "Mar 4", "Mar 4 10:00:00", "2024-02-30"),
        *("13/13/2024", "1970-01-01", "9999-12-31", "2024-03-04 or 2024-03-05", "192.168.0.1"),
        *(0, -1, 250, True, float("nan"), [2024, 3, 4], "1" * 5000),
    ],
)
def test_what_is_not_a_date_is_not_guessed(cell):
    assert read_date(cell) is None


@given(
    DAYS,
    st.sampled_from(
        [("dmy", "%d/%m/%Y"), ("dmy", "%d.%m.%y"), ("mdy", "%m-%d-%Y"), ("ymd", "%y/%m/%d")]
    )
    | st.tuples(st.just("dmy"), st.sampled_from(["%F", "%a %d %b %Y", "%A, %B %d, %Y"])),
    st.sampled_from(["", " 07:05", " 7:05:09 PM", ", 23:59:59.999 +05:30"]),
)
def test_a_written_day_is_read_back(day, style, time):
    order, pattern = style
    assert read_date(day.strftime(pattern) + time).days[ORDERS.index(order)] == day


@given(st.text() | st.text("0123456789/-.: t年月²٣", max_size=22))
def test_any_text_gives_a_plausible_day_or_none(text):
    reading = read_date(text)
    assert reading is None or {day.year for day in reading.days if day} <= set(YEARS)


@pytest.mark.parametrize(
    ("telling", "first", "words"),
    [("13/04/2024", "2024-04-03", "day/month/year"), ("04/13/2024", "2024-03-04", "month/day/")],
)
def test_a_later_row_settles_the_order_and_that_is_said(telling, first, words):
    trend = trend_of(["03/04/2024", telling])
    assert (trend["first"], trend["dated"], trend["ambiguous"]) == (first, 2, 0)
    assert words in next(date_notes(trend))


@pytest.mark.parametrize(
    ("cells", "dated"),
    [
        (["03/04/2024", "05/05/2024"], 1),
        (["03/04/2024", "13/04/2024", "04/13/2024"], 2),
        (["15/03/24"], 0),
    ],
)
def test_an_ambiguous_date_is_left_out_and_said(cells, dated):
    trend = trend_of(cells)
    assert (trend["dated"], trend["ambiguous"]) == (dated, 1)
    assert "--date-order" in " ".join(date_notes(trend))


def test_every_row_is_accounted_for():
    trend = trend_of(["03/04/2024", "13/04/2024", "soon", "", None, 1709553600], "mdy")
    assert counts(trend) == {"2024-03-04": 2}
    assert (trend["against_order"], trend["empty"]) == (1, 2)
    assert trend["unreadable"] == {"count": 1, "first": [3]}
    assert "Dates read as Unix times, in UTC: 1." in date_notes(trend)


@pytest.mark.parametrize(
    ("days", "unit"), [(1, "day"), (62, "day"), (63, "week"), (420, "week"), (421, "month")]
)
def test_the_range_chooses_the_unit(days, unit):
    start = date(2024, 1, 1)
    assert trend_of([start, start + timedelta(days - 1)])["unit"] == unit


def test_empty_weeks_are_kept_and_cut_weeks_are_marked():
    periods = trend_of(["2024-12-31", "2025-01-05", "2025-03-09"])["periods"]
    assert periods[0] == {"start": "2024-12-30", "partial": True, "questions": 2, "counts": {}}
    assert [(p["questions"], p["partial"]) for p in periods[1:]] == [(0, False)] * 8 + [(1, False)]


@given(st.lists(DAYS, min_size=1, max_size=5))
def test_the_periods_hold_every_dated_row(days):
    assert sum(counts(trend_of(days)).values()) == len(days)
