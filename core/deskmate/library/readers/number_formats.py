"""Shows a number as a spreadsheet's format code says, such as `0.0%` or `[h]:mm`."""

import calendar
import operator
import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

LONGEST = 255  # characters of a code, as in Excel
EPOCH = datetime(1899, 12, 30)
EPOCH_1904 = datetime(1904, 1, 1)
ISO = "yyyy-mm-dd"
# Those that a file names by number alone. The currency of 5 to 8 is that of the computer which shows them.
BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??"},
    **{15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss"},
    **{22: f"{ISO} h:mm", 32: "h:mm", 33: "h:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "0.0E+0"},
    **dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0;(#,##0)"),
    **dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00;(#,##0.00)"),
    **dict.fromkeys((14, 27, 28, 29, 30, 36, 50, 51, 52, 53, 54), ISO),
    **{31: "yyyy年m月d日", 34: "h:mm", 35: "h:mm:ss", 55: "h:mm", 56: "h:mm:ss", 57: "yyyy年m月", 58: "m月d日"},
}
_TOKEN = re.compile(
    r'(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]|general|g/通用格式|am/pm|a/p|上午/下午|e[-+]|y+|m+|d+|h+|s+|a{3,4}|.'
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_CLOCK = re.compile(r"y+|m+|d+|h+|s+|a{3,4}|\[(?:h+|m+|s+)\]")
_HALVES = ("am/pm", "a/p", "上午/下午")
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)

Moment = datetime | date | time | timedelta


class _Token(NamedTuple):
    sign: str  # empty for text that is shown as it is
    text: str


class _Part(NamedTuple):
    """One of a code's sections, which semicolons part."""

    tokens: list[_Token]
    test: tuple[str, float] | None
    is_clock: bool
    write: Callable[[float], str]


def is_clock(code: str) -> bool:
    return _parts(code)[0].is_clock


def moment(value: float, code: str, epoch: datetime = EPOCH) -> Moment:
    """The date, time or length of time that a number stands for under such a code."""
    signs = [token.sign for token in _parts(code)[0].tokens]
    length = timedelta(milliseconds=round(value * 86_400_000))
    if any(sign.startswith("[") for sign in signs):
        return length
    found = epoch + length
    return found.time() if 0 <= value < 1 else found if found.time() != time() else found.date()


def shown(value: float | Moment, code: str) -> str:
    """Empty if the code does not fit the value, or hides it."""
    parts = _parts(code)
    if not isinstance(value, int | float):
        return _clock(value, parts[0].tokens).strip() if parts[0].is_clock else ""
    if parts[0].test:
        part = next((one for one in parts if not one.test or _TESTS[one.test[0]](value, one.test[1])), parts[-1])
        has_sign = value < 0 and not any(token.text in ("-", "(") for token in part.tokens)
    else:
        part = parts[1] if value < 0 and parts[1:] else parts[2] if value == 0 and parts[2:] else parts[0]
        # A code may mark a loss by its colour alone, which text does not have.
        has_sign = value < 0 and (part is parts[0] or part.write(-value).strip() == parts[0].write(-value).strip())
    text = "" if part.is_clock else part.write(abs(value)).strip()
    return f"-{text}" if has_sign and text else text


@lru_cache(1024)
def _parts(code: str) -> list[_Part]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:LONGEST]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    parts: list[_Part] = []
    for section in sections[:3]:
        if parts and "@" in section:  # for text
            break
        tokens = [_token(text) for text in section]
        test = next(((found[1], float(found[2])) for text in section if (found := _CONDITION.fullmatch(text))), None)
        parts.append(_Part(tokens, test, any(_CLOCK.fullmatch(token.sign) for token in tokens), _writer(tokens)))
    return parts


def _token(text: str) -> _Token:
    sign = text.lower()
    if sign in ("general", "g/通用格式", "@"):
        return _Token("general", "")
    if _CLOCK.fullmatch(sign) or sign in (*_HALVES, *_DIGITS, ".", ",", "%", "/", "e+", "e-"):
        return _Token(sign, text)
    if text.startswith("[$"):
        return _Token("", text[2:-1].partition("-")[0])
    return _Token("", {'"': text.strip('"'), "\\": text[1:], "_": "", "*": "", "[": ""}.get(text[0], text))


def _writer(tokens: list[_Token]) -> Callable[[float], str]:
    """For numbers without their sign. What the code alone decides is worked out once."""
    signs = [token.sign for token in tokens]
    places = [at for at, sign in enumerate(signs) if sign in _DIGITS]
    if not places:
        return lambda value: "".join(f"{value:.15g}" if sign == "general" else text for sign, text in tokens)
    first, last = places[0] - (signs[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    inner = tokens[first:last]
    before, after = ("".join(one.text for one in side if one.sign != ",") for side in (tokens[:first], tokens[last:]))
    pattern = "".join(token.text for token in inner)
    if fraction := re.fullmatch(r"([#0?,]+ +)?[#0?]+/([#0?]+|[1-9]\d*)(.*)", pattern + after):
        return lambda value: before + _fraction(value, bool(fraction[1]), fraction[2]) + fraction[3]
    thousands = re.match(",*", "".join(sign or " " for sign in signs[last:]))
    scale = 2 * signs.count("%") - 3 * (thousands.end() if thousands else 0)
    point = next((at for at, token in enumerate(inner) if token.sign in (".", "e+", "e-")), len(inner))
    power = next((at for at, token in enumerate(inner) if token.sign in ("e+", "e-")), len(inner))
    decimals = "".join(token.sign for token in inner[point:power] if token.sign in _DIGITS)
    if power < len(inner):
        return lambda value: f"{before}{value:.{len(decimals)}E}{after}"
    whole = [token for token in inner[:point] if token.sign != ","]
    grouping = "," if len(whole) < point else ""
    least = len("".join(token.sign for token in whole if token.sign in _DIGITS).lstrip("#?"))
    is_parted = any(token.sign not in _DIGITS and token.text for token in whole)
    step, needed = Decimal(1).scaleb(-len(decimals)), len(decimals.rstrip("#?"))

    def write(value: float) -> str:
        exact = _EXACT.quantize(Decimal(f"{value:.15g}").scaleb(scale), step)
        digits, _, rest = f"{exact:{'' if is_parted else grouping}f}".partition(".")
        digits, rest = digits.zfill(least), rest[:needed] + rest[needed:].rstrip("0")
        if not least and not decimals and digits == "0" and "?" in pattern:
            digits = ""  # as beside the dash that accountants write for nothing
        return f"{before}{_parted(digits, whole) if is_parted else digits}{'.' * bool(rest)}{rest}{after}"

    return write


def _parted(digits: str, tokens: list[_Token]) -> str:
    """Digits with text between them, as in a phone number. The first place takes all that are left."""
    found = ""
    for sign, text in reversed(tokens):
        found = (digits[-1:] if sign in _DIGITS else text) + found
        digits = digits[:-1] if sign in _DIGITS else digits
    return digits + found


def _fraction(value: float, has_whole: bool, below: str) -> str:
    if below.isdecimal() and int(below):
        above, under = round(Fraction(value) * int(below)), int(below)
    else:
        above, under = Fraction(value).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    whole, above = divmod(above, under) if has_whole else (0, above)
    return f"{whole or ''} {above}/{under}".strip() if above else str(whole)


def _clock(value: Moment, tokens: list[_Token]) -> str:
    if isinstance(value, timedelta):
        length = abs(value)
    elif isinstance(value, time):
        length = datetime.combine(EPOCH, value) - EPOCH
    else:
        length = (value if isinstance(value, datetime) else datetime.combine(value, time())) - EPOCH
    pieces = _clock_pieces(tuple(tokens))
    signs = {sign for sign, _ in pieces}
    if "0" not in signs:
        length = timedelta(seconds=round(length.total_seconds()))
    at, seconds = EPOCH + length, int(length.total_seconds())
    hour = (at.hour % 12 or 12) if signs.intersection(_HALVES) else at.hour
    numbers = {"m": at.month, "d": at.day, "h": hour, "n": at.minute, "s": at.second}
    numbers |= {"[h": seconds // 3600, "[m": seconds // 60, "[s": seconds}
    found, parts_of_second = "-" if isinstance(value, timedelta) and value < timedelta() else "", f"{at.microsecond:06}"
    for sign, text in pieces:
        if sign[:1] == "y":
            found += f"{at.year:04}" if len(sign) > 2 else f"{at.year % 100:02}"
        elif sign[:3] == "mmm":
            found += (calendar.month_name if len(sign) == 4 else calendar.month_abbr)[at.month]
        elif sign[:3] == "ddd":
            found += (calendar.day_abbr if len(sign) == 3 else calendar.day_name)[at.weekday()]
        elif sign[:3] == "aaa":
            found += "星期" * (len(sign) - 3) + "一二三四五六日"[at.weekday()]
        elif sign in _HALVES:
            found += text.split("/")[at.hour >= 12]
        elif sign == "0":
            found, parts_of_second = found + parts_of_second[:1], parts_of_second[1:]
        elif (key := sign[: 1 + sign.startswith("[")]) in numbers:
            found += str(numbers[key]).zfill(min(len(sign.strip("[]")), 2))
        else:
            found += text
    return found


@lru_cache(256)
def _clock_pieces(tokens: tuple[_Token, ...]) -> list[_Token]:
    """With `n` for minutes. A date such as 3/4/25 becomes 2025-04-03, since its order would be lost."""
    pieces = list(tokens)
    fields = [at for at, token in enumerate(tokens) if _CLOCK.fullmatch(token.sign)]
    letters = "".join(tokens[at].sign.strip("[")[0] for at in fields)
    for found in re.finditer("(?<=h)m|m(?=s)", letters):
        if (sign := tokens[fields[found.start()]].sign) in ("m", "mm"):
            pieces[fields[found.start()]] = _Token("n" * len(sign), "")
    days = [at for at in fields if re.fullmatch("y+|mm?|dd?", pieces[at].sign)]
    order = [pieces[at].sign for at in days]
    is_plain = days and all(token.text.isascii() for token in pieces[days[0] : days[-1]])
    if is_plain and {"m", "d"} <= {sign[0] for sign in order} and len(order[0]) < 3:
        pieces[days[0] : days[-1] + 1] = _parts(ISO)[0].tokens
    return pieces
