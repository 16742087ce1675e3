"""Finds the time that a text names, such as "two weeks ago" or 去年三月.

General date parsers miss most Chinese phrases and give a moment, where recall needs a stretch of days.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from typing import Any

from deskmate.text import fold, has_chinese, sentences

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
ONE_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNTS = {"a": 1, "an": 1, "a couple of": 2, "a few": 3, "几": 3, "两": 2, "日": 7, "天": 7}
_COUNTS |= {word: number for number, word in enumerate(ONE_TO_TWELVE, 1)}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12, "春": 3, "夏": 6, "秋": 9, "冬": 12}
_UNITS = {"天": "day", "周": "week", "星期": "week", "礼拜": "week", "月": "month", "年": "year"}
_STEPS = {"last": -1, "this": 0, "next": 1, "上上": -2, "上": -1, "这": 0, "本": 0, "下": 1}
_STEPS |= {"大前": -3, "前": -2, "去": -1, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
_DAYS = {"day before yesterday": -2, "yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_DAYS |= {"day after tomorrow": 2}

_MONTH = f"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _MONTHS)}|sept)\\b\\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_STEP = "(?P<step>last|this|next)"
_YEAR_AFTER = f"(?:,? ?(?:of )?(?:{_YEAR}|{_STEP} year))"
_NUMERAL = r"(?:\d{1,2}|[一二两三四五六七八九十几]{1,3})"
_COUNT = "|".join([r"\d{1,3}", *ONE_TO_TWELVE, "an?", "a few", "a couple of"])
_YEAR_BEFORE = f"(?:{_YEAR} ?年|(?P<step>[前去今明])年)的? ?"


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    any_year: bool = False  # "in March" with no year; the dates are then those of the latest March
    phrase: str = ""  # as it stands in the folded text

    @property
    def is_relative(self) -> bool:
        """Whether it counts from the day it was said. "On Friday" and "in August" may lie ahead or behind."""
        return not (self.any_year or re.search(r"^on |\d{4}|^前天$", self.phrase))

    def distance(self, day: date) -> int:
        """Days from the period to `day`: 0 inside it, and negative before it."""
        shifts = [day.year - self.first.year + offset for offset in (-1, 0, 1)] if self.any_year else [0]
        gaps = []
        for shift in shifts:
            first, last = (end + relativedelta(years=shift) for end in (self.first, self.last))
            gaps.append((day - min(max(day, first), last)).days)
        return min(gaps, key=abs)

    def overlaps(self, other: "Period") -> bool:
        return self.distance(other.first) == 0 or self.distance(other.last) == 0 or other.distance(self.first) == 0


def relativedelta(**steps: Any) -> Any:
    """Imported late, since listing facts needs this module and must start fast."""
    from dateutil import relativedelta

    return relativedelta.relativedelta(**steps)


def find_period(text: str, today: date) -> Period | None:
    text = fold(text)
    for pattern, read in _patterns():
        for match in pattern.finditer(text):
            try:
                parts = {name: value for name, value in match.groupdict().items() if value}
                return replace(read(parts, today), phrase=match[0].strip())
            except (ValueError, OverflowError):
                continue  # such as the 31st of June
    return None


def find_weekday(text: str, today: date) -> Period | None:
    """A bare "Friday" or 周五, read as "on Friday". It is too weak a sign for `find_period`."""
    found = re.search(f"\\b({'|'.join(WEEKDAYS)})\\b|(?:周|星期|礼拜)([一二三四五六日天])(?![起直些共])", fold(text))
    return find_period(f"on {found[1] or WEEKDAYS[_number(found[2]) - 1]}", today) if found else None


def upcoming(period: Period, today: date) -> Period:
    """As a plan means it: "in August" and "on Friday" are the next ones, where `find_period` gives the last."""
    if period.last >= today or not (period.any_year or period.phrase.startswith("on ")):
        return period
    step = relativedelta(years=1) if period.any_year else relativedelta(weeks=1 + (today - period.last).days // 7)
    return replace(period, first=period.first + step, last=period.last + step)


def worded(period: Period, said: date | None = None, *, chinese: bool = False) -> str:
    """In words that hold on any day. Given the day it was `said`, they are no more exact than the speaker was."""
    first, days = period.first, (period.last - period.first).days + 1

    def day(one: date) -> str:
        return (
            f"{one.year}年{one.month}月{one.day}日"
            if chinese
            else f"{one.day} {_MONTHS[one.month - 1].title()} {one.year}"
        )

    def month(one: date) -> str:
        return f"{one.year}年{one.month}月" if chinese else f"{_MONTHS[one.month - 1].title()} {one.year}"

    if days >= 365:
        return f"{first.year}{'年' * chinese}"
    if days >= 28:
        return " – ".join(dict.fromkeys(map(month, (first, period.last))))
    # People differ on which days "last week" is.
    vague = re.fullmatch(r"(last|next) (week|weekend)", period.phrase)
    if vague and said and not chinese:
        return f"the {vague[2]} {'before' if vague[1] == 'last' else 'after'} {day(said)}"
    span = " – ".join(dict.fromkeys(map(day, (first, period.last))))
    if said and not chinese and (weekday := period.phrase.removeprefix("last ")) in WEEKDAYS:
        return f"{span}, the {weekday.title()} before {day(said)}"  # so "last Friday" can be checked
    return span


def dated(text: str, said: date) -> str:
    """The text, with what "yesterday" and its like meant on that day after each of them."""
    for sentence in dict.fromkeys(sentences(text)):
        period = find_period(sentence, said)
        if not period or not period.is_relative:
            continue
        if found := re.search(re.escape(period.phrase), sentence, re.IGNORECASE):
            meant = worded(period, said, chinese=has_chinese(period.phrase))
            text = text.replace(sentence, f"{sentence[: found.end()]} ({meant}){sentence[found.end() :]}")
    return text


def _number(word: str) -> int:
    if word.isdigit():
        return int(word)
    if "十" in word:
        tens, _, ones = word.partition("十")
        return 10 * (_number(tens) if tens else 1) + (_number(ones) if ones else 0)
    return _COUNTS.get(word) or "一二三四五六七八九".index(word) + 1


def _around(day: date, unit: str) -> Period:
    """The calendar day, week, month or year that holds `day`."""
    monday = day - timedelta(day.weekday())
    return {
        "day": Period(day, day),
        "week": Period(monday, monday + timedelta(6)),
        "weekend": Period(monday + timedelta(5), monday + timedelta(6)),
        "month": Period(day.replace(day=1), day + relativedelta(day=31)),
        "year": Period(date(day.year, 1, 1), date(day.year, 12, 31)),
    }[unit]


def _shifted(today: date, unit: str, steps: int) -> Period:
    unit = _UNITS.get(unit, unit)
    lengths = {"day": relativedelta(days=1), "month": relativedelta(months=1), "year": relativedelta(years=1)}
    return _around(today + lengths.get(unit, relativedelta(weeks=1)) * steps, unit)


def _calendar(parts: dict[str, str], today: date) -> Period:
    """A day, month or season, with or without its year."""
    name = parts.get("month", "")
    if "season" in parts:
        month = _SEASONS[parts["season"]]
    else:
        month = next((i for i, known in enumerate(_MONTHS, 1) if known[:3] == name[:3]), 0) or _number(name)

    def in_year(year: int) -> Period:
        first = date(year, month, _number(parts.get("day", "1")))
        months = 2 if "season" in parts else 0
        return Period(first, first if "day" in parts else first + relativedelta(months=months, day=31))

    if "year" in parts or "step" in parts:
        return in_year(int(parts["year"]) if "year" in parts else today.year + _STEPS[parts["step"]])
    this_year = in_year(today.year)
    match parts.get("nearest"):
        case "last":
            return next(period for back in range(3) if (period := in_year(today.year - back)).last < today)
        case "next":
            return this_year if this_year.first > today else in_year(today.year + 1)
        case "this":
            return this_year
    return replace(this_year if this_year.first <= today else in_year(today.year - 1), any_year=True)


def _weekday(parts: dict[str, str], today: date) -> Period:
    if parts["weekday"] in WEEKDAYS:
        ahead = (WEEKDAYS.index(parts["weekday"]) - today.weekday()) % 7
        day = today + timedelta((ahead or 7) if parts["step"] == "next" else ahead - 7)
    else:
        day = _shifted(today, "week", _STEPS[parts["step"]]).first + timedelta(_number(parts["weekday"]) - 1)
    return Period(day, day)


def _ago(parts: dict[str, str], today: date) -> Period:
    return _shifted(today, parts["unit"], -_number(parts["count"]))


def _year(parts: dict[str, str], today: date) -> Period:
    return _around(date(int(parts["year"]), 1, 1), "year")


def _stepped(parts: dict[str, str], today: date) -> Period:
    return _shifted(today, parts.get("unit", "day"), _STEPS[parts["step"]])


_Reader = Callable[[dict[str, str], date], Period]
# The most exact forms come first.
_FORMS: list[tuple[str, _Reader]] = [
    (_YEAR + r"[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)", _calendar),
    (f"\\b{_DAY} (?:of )?{_MONTH}{_YEAR_AFTER}?", _calendar),
    (f"\\b{_MONTH} {_DAY}{_YEAR_AFTER}?", _calendar),
    (f"\\b{_MONTH}{_YEAR_AFTER}", _calendar),
    (f"\\b(?P<season>spring|summer|autumn|fall|winter){_YEAR_AFTER}", _calendar),
    (f"\\b(?:(?P<nearest>last|this|next)|in|during|since|of|early|late|mid)[ -]{_MONTH}", _calendar),
    (r"\b(?P<nearest>last|this|next) (?P<season>spring|summer|autumn|fall|winter)\b", _calendar),
    (
        f"(?:{_YEAR_BEFORE})?(?P<month>\\d\\d?|十[一二]?|[一二三四五六七八九]) ?月 ?(?:(?P<day>{_NUMERAL}) ?[日号])?",
        _calendar,
    ),
    (f"{_YEAR_BEFORE}(?P<season>[春夏秋冬])[天季]", _calendar),
    (f"\\b(?P<count>{_COUNT}) (?P<unit>day|week|month|year)s? ago", _ago),
    (f"(?P<count>{_NUMERAL}) ?个?(?P<unit>天|周|星期|礼拜|月|年)[以之]?前", _ago),
    (f"\\b(?P<step>last|next|on) (?P<weekday>{'|'.join(WEEKDAYS)})\\b", _weekday),
    ("(?P<step>上上|[上这本下])个?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])(?![起直些共])", _weekday),
    (f"\\b{_STEP} (?P<unit>weekend|week|month|year)\\b", _stepped),
    ("(?P<step>上上|[上这本下])个?(?P<unit>周|星期|礼拜|月)", _stepped),
    ("(?P<step>[前去今明])(?P<unit>年)", _stepped),
    ("(?P<step>大[前后]|[前昨今明后])[天晚]", _stepped),
    (f"\\b(?P<name>{'|'.join(_DAYS)})\\b", lambda parts, today: _shifted(today, "day", _DAYS[parts["name"]])),
    (f"\\b(?:in|during|since|of) {_YEAR}", _year),
    (f"{_YEAR} ?年", _year),
]


@cache
def _patterns() -> list[tuple[re.Pattern[str], _Reader]]:
    return [(re.compile(form), read) for form, read in _FORMS]
