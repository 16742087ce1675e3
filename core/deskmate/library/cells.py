"""Amounts and dates as people type them. What one cell leaves open, such as 1.200 or 3/4/2025, its column decides."""

import re
import unicodedata
from datetime import date
from typing import NamedTuple

from deskmate.records import Cell

LONGEST = 48  # characters of an amount or a date
DIGITS = 15  # More would be rounded, and are an account's number or the like.
_SIGNS = r"[$¢£¤¥\u20a0-\u20c0]"
MONEY = rf"[A-Z]{{0,3}}{_SIGNS}|USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|NZD|HKD|TWD|SGD|INR|SEK|NOK|DKK|PLN|Rs\.?|kr\.?"
_AMOUNT = re.compile(
    rf"(?P<a>[-+(]?) ?(?P<before>{MONEY})? ?(?P<b>[-+(]?) ?(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)(?:[.,]-)?"
    rf"(?P<power>[eE][-+][0-9]{{1,2}})? ?(?P<scale>[万萬亿億])?(?P<c>\))?"
    rf" ?(?P<after>%|{MONEY}|[^\W\d_]{{1,6}})? ?(?P<d>[-)])?"
)
_KNOWN_UNIT = re.compile(f"|%|{MONEY}")
_SAME_UNITS = {"元": "¥", "円": "¥", "RMB": "¥", "CNY": "¥", "EUR": "€", "GBP": "£", "US$": "$", "USD": "$"}
_SCALES = {"万": 4, "萬": 4, "亿": 8, "億": 8}
_GROUPED = {  # by the decimal mark; India groups by twos
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?:[{other}' ]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}})(?:[{mark}](\d+))?"
    )
    for mark, other in (".,", ",.")
}
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_TIME = re.compile(
    r"(?:,? |t|(?<=日))(?:(上午|下午) ?)?(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(am|pm)? ?(?:z|utc|[-+]\d\d:?\d\d)?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(?(?:星期|周|週)[一二三四五六日天]\)?")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号號.]?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_DAY, _NAME, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?", r"(?P<year>\d{4}|\d\d)"
_NAMED = [re.compile(rf"{one}[-/ ]?{other},?[-/ ]{_YEAR}") for one, other in ((_DAY, _NAME), (_NAME, _DAY))]


class Amount(NamedTuple):
    """Its value if the decimal mark is a point, and if it is a comma. At least one is there."""

    by_point: float | None
    by_comma: float | None
    unit: str = ""

    @property
    def has_known_unit(self) -> bool:
        """Any other, as in "12A" or "3 kg", is a unit only if the whole column has it."""
        return _KNOWN_UNIT.fullmatch(self.unit) is not None


class Day(NamedTuple):
    """As YYYY-MM-DD if the day comes first, and if the month does. At least one is there."""

    by_day: str | None
    by_month: str | None
    time: str = ""


def amount(cell: Cell) -> Amount | None:
    if not isinstance(cell, str):
        return Amount(cell, cell)
    if len(cell) > LONGEST or not (match := _AMOUNT.fullmatch(_plain(cell))):
        return None
    signs = "".join(filter(None, match.group("a", "b", "c", "d")))
    if signs not in ("", "+", "-", "()"):
        return None
    power = int((match["power"] or "e0")[1:]) + _SCALES.get(match["scale"], 0)
    values: list[float | None] = []
    for pattern in _GROUPED.values():
        parts = pattern.fullmatch(match["digits"])
        whole = re.sub(r"\D", "", parts[1]) if parts else ""
        is_code = len(whole) > DIGITS or (len(whole) > 1 and whole[0] == "0")
        sign = "-" if signs in ("-", "()") else ""
        values.append(float(f"{sign}0{whole}.{parts[2] or 0}e{power}") if parts and not is_code else None)
    before, after = (_SAME_UNITS.get(unit, unit) for unit in (match["before"] or "", match["after"] or ""))
    unit = before if before == after else f"{before} {after}".strip()
    return None if values == [None, None] else Amount(values[0], values[1], unit)


def is_code(cell: Cell) -> bool:
    """Digits that a number would not keep, as in a postcode or a card's number."""
    return isinstance(cell, str) and cell.isdigit() and amount(cell) is None


def day(cell: Cell) -> Day | None:
    if not isinstance(cell, str) or len(cell) > LONGEST:
        return None
    text, time = _WEEKDAY.sub("", _plain(cell).lower()), ""
    if clock := _TIME.search(text):
        half, hour = clock[1] or clock[5], int(clock[2])
        hour = hour % 12 + 12 * (half in ("pm", "下午")) if half else hour
        text, time = text[: clock.start()], f"{hour:02}:{clock[3]}:{clock[4] or '00'}"
    if match := _YEAR_FIRST.fullmatch(text):
        by_day = by_month = _iso(match[1], int(match[2]), match[3])
    elif match := _YEAR_LAST.fullmatch(text):
        by_day = _iso(match[4], int(match[3]), match[1])
        # With points, the month never comes first.
        by_month = by_day if match[2] == "." else _iso(match[4], int(match[1]), match[3])
    elif match := _NAMED[0].fullmatch(text) or _NAMED[1].fullmatch(text):
        month = next((number for number, name in enumerate(_MONTHS, 1) if name.startswith(match["month"])), 0)
        by_day = by_month = _iso(match["year"], month, match["day"])
    else:
        return None
    return Day(by_day, by_month, time) if by_day or by_month else None


def _iso(year: str, month: int, number: str) -> str | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        return date(century + int(year), month, int(number)).isoformat()
    except ValueError:
        return None


def _plain(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(str.maketrans("−–’", "--'"))
