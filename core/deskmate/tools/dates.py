"""Date arithmetic, on dates as people write them."""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

from deskmate.errors import DeskmateError
from deskmate.periods import ONE_TO_TWELVE, find_period
from deskmate.text import fold

_COUNTS = {"a": 1} | {word: count for count, word in enumerate(ONE_TO_TWELVE, 1)} | {"两": 2}
_COUNTS |= {word: count for count, word in enumerate("一二三四五六七八九十", 1)}
_UNITS = {"day": "days", "week": "weeks", "month": "months", "year": "years"}
_UNITS |= {"天": "days", "周": "weeks", "星期": "weeks", "个月": "months", "年": "years"}
_LENGTH = re.compile(f"(?<![a-z\\d十百一-九])(\\d{{1,5}}|{'|'.join(_COUNTS)})[ -]?个??({'|'.join(_UNITS)})s?(?![a-z])")
_BACK = re.compile(r"^-|\b(?:before|ago|earlier|minus|subtract|prior)\b|前")
_NUMERIC = re.compile(r"(?<![\d/.-])(\d\d?)([/.-])(\d\d?)\2(\d{4})")


def reckon(today: date, start: str = "", end: str = "", add: str = "") -> str:
    """The date that `add` leads to, the days between two dates, or one date's weekday and distance from today."""
    if add and end:
        raise DeskmateError("Give either an end or a length to add, not both.")
    first = _day(start, today) if start else today
    if add:
        add += " days" * bool(re.fullmatch(r"[-+]?\d+", add))
        lengths = _LENGTH.findall(fold(add))
        if not lengths or re.search(r"\d[.,]\d", add):
            raise DeskmateError(f"'{add}' is not a whole number of days, weeks, months or years.")
        back = bool(_BACK.search(fold(add)))
        amounts = [(_COUNTS.get(count) or int(count), _UNITS[unit]) for count, unit in lengths]
        shift = sum((relativedelta(**{unit: count}) for count, unit in amounts), relativedelta())  # type: ignore[arg-type]
        try:
            result = first - shift if back else first + shift
        except (ValueError, OverflowError):
            raise DeskmateError("That date lies outside the years 1 to 9999.") from None
        length = " and ".join(_counted(count, unit) for count, unit in amounts)
        return f"{length} {'before' if back else 'after'} {_written(first)} is {result:%A} {_written(result)}."
    if end:
        last = _day(end, today, after=first)
        ends = (f"{day:%A} {_written(day)}" for day in (first, last))
        return f"There are {_counted(abs((last - first).days))} between {' and '.join(ends)}."
    if days := (first - today).days:
        return f"{_written(first)} is a {first:%A}, {_counted(abs(days))} {'from now' if days > 0 else 'ago'}."
    return f"Today is {today:%A} {_written(today)}."


def _day(text: str, today: date, after: date | None = None) -> date:
    """A date without its year is this year's, or the first one from `after` on."""
    if numbers := _NUMERIC.search(text):
        low, high = sorted([int(numbers[1]), int(numbers[3])])
        if low != high and high <= 12:
            raise DeskmateError(f"In {numbers[0]}, either number may be the month. Write it as year-month-day.")
        period = find_period(f"{numbers[4]}-{low}-{high}", today)
    else:
        period = find_period("today" if fold(text) == "now" else text, today)
    if period is None or period.first != period.last:
        raise DeskmateError(f"'{text}' is not a day of the calendar. Write it as year-month-day.")
    if not period.any_year:
        return period.first
    day = period.first + relativedelta(year=(after or today).year)
    return day + relativedelta(years=1) if after and day < after else day


def _counted(count: int, unit: str = "days") -> str:
    return f"{count} {unit.removesuffix('s') if count == 1 else unit}"


def _written(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"
