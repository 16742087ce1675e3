"""Finds the numbers that a text states, in digits or in words."""

import re
import unicodedata
from decimal import Decimal

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_WORDS = {word: value for value, word in enumerate(_SMALL)} | {word: 10 * i for i, word in enumerate(_TENS, 2)}
_SCALES = {"dozen": 12, "hundred": 100, "k": 1000, "thousand": 1000, "million": 10**6, "billion": 10**9, "bn": 10**9}
_SCALES |= {"trillion": 10**12}
_SCALES |= {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2, "〇": 0}
_WORD = f"(?:{'|'.join(_WORDS)}|dozen|hundred|thousand|million|billion|trillion)\\b"
_NUMBER = re.compile(
    r"(?P<minus>(?<![\w)])[-−](?=[$£€¥]?\d)[$£€¥]?)?(?<![\d.])"
    r"(?P<digits>\d{1,3}(?:[ '’]\d{3})+,\d\d\b|\d{1,3}(?:,\d{2,3})*(?:[,'’]\d{3})+(?:\.\d+)?(?!\d)"
    r"|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,}|\d+,\d\d(?![\d,])|\d+(?:\.\d+)?)"
    r"(?P<scale> ?(?:k|bn|dozen|hundred|thousand|million|billion|trillion)\b"
    r"|[百千]?(?:[万萬][亿億]?|[亿億])|千(?![克米瓦]))?"
    f"|\\b(?P<words>{_WORD}(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and ){_WORD})*)"
    r"|(?P<han>[一二两兩三四五六七八九十][零〇一二两兩三四五六七八九十百千万萬亿億]*)",
    re.IGNORECASE,
)
MAX_DIGITS = 30


def numbers(text: str) -> list[int | float]:
    """One for each time that it is stated."""
    found = []
    for match in _NUMBER.finditer(unicodedata.normalize("NFKC", text)):
        if len(match["digits"] or match["han"] or "") > MAX_DIGITS:
            continue
        if match["digits"]:
            value = _decimal(match["digits"]) * (-1 if match["minus"] else 1)
            scale = (match["scale"] or "").strip().lower()
            value *= _SCALES[scale] if scale in _SCALES else chinese_number(f"一{scale}")
        else:
            value = Decimal(chinese_number(match["han"]) if match["han"] else _english_number(match["words"]))
        found.append(int(value) if value == int(value) else float(value))
    return found


def chinese_number(word: str) -> int:
    if word.isdigit():
        return int(word)
    if all(character in _HAN_DIGITS for character in word):
        return int("".join(str(_HAN_DIGITS[character]) for character in word))
    total = group = digit = 0
    for character in word:
        if character in _HAN_DIGITS:
            digit = _HAN_DIGITS[character]
        elif (scale := _SCALES[character]) < 10**4:
            group, digit = group + (digit or 1) * scale, 0
        else:  # 亿 also multiplies the 万 before it
            total = (total + group + digit) * scale if scale > total else total + (group + digit) * scale
            group = digit = 0
    # A last digit takes the next smaller unit: 两千五 is 2,500.
    return total + group + digit * (_SCALES.get(word[-2:-1], 10) // 10)


def _english_number(words: str) -> int:
    total = group = 0
    for word in re.findall("[a-z]+", words.lower()):
        if (scale := _SCALES.get(word, 0)) >= 1000:
            total, group = total + (group or 1) * scale, 0
        else:
            group = (group or 1) * scale if scale else group + _WORDS.get(word, 0)
    return total + group


def _decimal(digits: str) -> Decimal:
    """The last mark is the decimal one, unless it is a comma before three digits or stands twice."""
    whole, mark, fraction = re.fullmatch(r"(.*?)(?:([.,])(\d+))?", digits).groups("")  # type: ignore[union-attr]
    if mark and (mark in whole or (mark == "," and len(fraction) == 3 and "." not in whole)):
        whole, fraction = whole + fraction, ""
    return Decimal(re.sub(r"\D", "", whole) + f".{fraction}")
