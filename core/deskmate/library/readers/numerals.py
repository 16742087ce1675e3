"""The number of a list's item, in the ways of counting that Word knows."""

import re

_ROMAN = [
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
]
_PLAIN = "零一二三四五六七八九十百千"
_CHINESE = {
    "chineseCounting": _PLAIN,
    "chineseCountingThousand": _PLAIN,
    "taiwaneseCounting": _PLAIN,
    "taiwaneseCountingThousand": _PLAIN,
    "japaneseCounting": _PLAIN,
    "chineseLegalSimplified": "零壹贰叁肆伍陆柒捌玖拾佰仟",
    "ideographLegalTraditional": "零壹貳參肆伍陸柒捌玖拾佰仟",
}
_WORDS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen"
_ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth Thirteenth Fourteenth"
_LISTED = {
    "ideographTraditional": list("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": list("子丑寅卯辰巳午未申酉戌亥"),
    "decimalEnclosedCircle": [chr(ord("①") + n) for n in range(20)],
    "decimalEnclosedCircleChinese": [chr(ord("①") + n) for n in range(10)],
    "cardinalText": _WORDS.split(),
    "ordinalText": _ORDINALS.split(),
}


def numeral(number: int, style: str) -> str:
    """In digits, where the style is unknown or does not count so far."""
    match style:
        case "none" | "bullet":
            return ""
        case _ if not 0 < number < 4000:
            pass
        case "upperLetter" | "upperRoman":
            return numeral(number, style.replace("upper", "lower")).upper()
        case "lowerLetter":  # After z come aa and bb.
            rounds, letter = divmod(number - 1, 26)
            return chr(ord("a") + letter) * (rounds + 1)
        case "lowerRoman":
            return _roman(number)
        case "decimalZero":
            return f"{number:02}"
        case "decimalEnclosedParen":
            return f"({number})"
        case "ordinal":
            return f"{number}{'th' if number % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
        case _ if style in _CHINESE:
            return _chinese(number, _CHINESE[style])
        case _ if number <= len(_LISTED.get(style, ())):
            return _LISTED[style][number - 1]
    return str(number)


def _roman(number: int) -> str:
    written = ""
    for value, letters in _ROMAN:
        times, number = divmod(number, value)
        written += letters * times
    return written


def _chinese(number: int, signs: str) -> str:
    places = zip(map(int, reversed(str(number))), ["", *signs[10:]], strict=False)
    written = "".join(reversed([signs[digit] + unit if digit else signs[0] for digit, unit in places]))
    return re.sub(f"{signs[0]}+", signs[0], written).rstrip(signs[0]).replace("一十", "十", int(number < 20))
