"""Finds the dates that a text states, each with its spelling. A model is poor at calendars."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from deskmate.periods import WEEKDAYS, find_period
from deskmate.text import fold

_NUMERIC = re.compile(r"(?<![\d./-])(\d\d?)([./-])(\d\d?)\2(\d{4}|(?<=/)\d\d)(?![\d/])")
_DASHED = re.compile(r"\b(\d\d?)-([a-z]{3,9})-(\d{4})")
_WEEKDAY = re.compile(f"\\b(?:{'|'.join(WEEKDAYS)})\\b|(?:周|星期|礼拜)([一二三四五六日天])")


def dates(text: str, today: date, hint: str = "") -> dict[str, date | None]:
    """None stands for a date such as 03/04/2025, if neither the text nor `hint` tells the day from the month."""
    found: dict[str, date | None] = {}
    rest = fold(text)
    numeric = list(_NUMERIC.finditer(rest))
    day_first = _day_first(numeric, rest, fold(hint))
    for match in numeric:
        one, other, year = int(match[1]), int(match[3]), int(match[4])
        with suppress(ValueError):
            day, month = (one, other) if one > 12 or (other <= 12 and day_first) else (other, one)
            parsed = date(year if year > 99 else datetime.strptime(match[4], "%y").year, month, day)
            found[match[0]] = None if day_first is None and day <= 12 and day != month else parsed
    rest = _NUMERIC.sub("|", rest)
    spellings = {" ".join(match.groups()): match[0] for match in _DASHED.finditer(rest)}
    rest = _DASHED.sub(r"\1 \2 \3", rest)
    rest = re.sub(f"\\bon (?={_WEEKDAY.pattern})", "", rest)  # to `find_period`, that is always in the past
    while (period := find_period(rest, today)) and period.phrase in rest:
        rest = re.sub(f"(?:(?:{_WEEKDAY.pattern}),? )?{re.escape(period.phrase)}", "|", rest, count=1)
        if period.first == period.last:
            year = next((day.year for day in found.values() if day), today.year)
            with suppress(ValueError):
                parsed = period.first.replace(year=year) if period.any_year else period.first
                found[spellings.get(period.phrase, period.phrase).rstrip(".")] = parsed
    for match in _WEEKDAY.finditer(rest):
        weekday = min("一二三四五六日天".index(match[1]), 6) if match[1] else WEEKDAYS.index(match[0])
        found[match[0]] = today + timedelta((weekday - today.weekday()) % 7)
    return {_as_written(phrase, text): day for phrase, day in found.items()}


def calendar(text: str, today: date) -> list[str]:
    """What a model is told of the text's dates. Only the sentence tells which Friday is meant."""
    return [
        f"last {words} was {day - timedelta(7)}; the coming {words} will be {day}"
        if _WEEKDAY.fullmatch(fold(words))
        else f"{words} = {day}"
        for words, day in dates(text, today).items()
        if day and words != str(day)
    ]


def spelling_of(day: date, folded: str) -> str | None:
    """The text's date in figures that gives this day when it is read one way round or the other."""
    for match in _NUMERIC.finditer(folded):
        if {int(match[1]), int(match[3])} == {day.day, day.month} and str(day.year).endswith(match[4]):
            return match[0]
    return None


def _day_first(numeric: list[re.Match[str]], text: str, hint: str) -> bool | None:
    if named := re.search(r"(dd.mm|day first)|mm.dd|month first", hint):
        return bool(named[1])
    for match in numeric:
        if match[2] == "." or (int(match[1]) > 12) != (int(match[3]) > 12):
            return int(match[3]) <= 12
    return True if re.search(r"[£€]|\b(?:gbp|eur)\b", text) else False if re.search(r"\busd\b|us\$", text) else None


def _as_written(phrase: str, text: str) -> str:
    match = re.search(r"\s+".join(map(re.escape, phrase.split())), text, re.IGNORECASE)
    return match[0] if match else phrase
