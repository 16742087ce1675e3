from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate.periods import find_period

TODAY = date(2025, 5, 8)  # a Thursday


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("What did I say last March?", "2025-03-01", "2025-03-31"),
        ("last May", "2024-05-01", "2024-05-31"),
        ("two weeks ago", "2025-04-21", "2025-04-27"),
        ("on 3rd of June, 2023", "2023-06-03", "2023-06-03"),
        ("Oct 13, 2023", "2023-10-13", "2023-10-13"),
        ("in August 2023", "2023-08-01", "2023-08-31"),
        ("March last year", "2024-03-01", "2024-03-31"),
        ("2024-02-29", "2024-02-29", "2024-02-29"),
        ("last summer", "2024-06-01", "2024-08-31"),
        ("last Friday", "2025-05-02", "2025-05-02"),
        ("last weekend", "2025-05-03", "2025-05-04"),
        ("yesterday", "2025-05-07", "2025-05-07"),
        ("in 2018", "2018-01-01", "2018-12-31"),
        ("我上周说了什么", "2025-04-28", "2025-05-04"),
        ("上週三", "2025-04-30", "2025-04-30"),
        ("去年三月", "2024-03-01", "2024-03-31"),
        ("2023年10月二十三号", "2023-10-23", "2023-10-23"),
        ("上個月", "2025-04-01", "2025-04-30"),
        ("两个月前", "2025-03-01", "2025-03-31"),
        ("三天前", "2025-05-05", "2025-05-05"),
        ("明天", "2025-05-09", "2025-05-09"),
        ("the day after tomorrow", "2025-05-10", "2025-05-10"),
        ("大前天", "2025-05-05", "2025-05-05"),
        ("大後天", "2025-05-11", "2025-05-11"),
        ("前年", "2023-01-01", "2023-12-31"),
    ],
)
def test_a_named_time_gives_its_days(text, first, last):
    period = find_period(text, TODAY)
    assert (period.first.isoformat(), period.last.isoformat()) == (first, last)


@pytest.mark.parametrize("text", ["May I ask something?", "We march on", "room 2019", "一个月的房租", "31 June"])
def test_other_text_gives_none(text):
    assert find_period(text, TODAY) is None


def test_a_month_without_a_year_matches_every_year():
    period = find_period("in December", TODAY)
    assert [period.distance(date(*day)) for day in [(2019, 12, 9), (2021, 1, 3), (2021, 11, 29)]] == [0, 3, -2]


@given(st.lists(st.sampled_from([*"0129十几两月年日前上周 ", "last ", "feb ", "ago", "days ", "2024"])).map("".join))
def test_any_period_runs_forwards(text):
    period = find_period(text, TODAY)
    assert period is None or period.first <= period.last
