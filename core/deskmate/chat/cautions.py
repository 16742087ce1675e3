"""Holds a model's figures against its quotes, and words what follows a reply that invents one or drops its scale."""

import math
import re
from collections.abc import Iterable, Sequence

from deskmate.chat.prompt import answer_wording
from deskmate.chat.working import CAUTION
from deskmate.library.citations import claims_of, figures
from deskmate.records import Block, Citation

# Numbers that a formula may bring along: counts, months, percent, days in a year, and units.
CONSTANTS = {*range(13), 52, 100, 360, 365, 1000, 10**6}

_SCALE = re.compile(
    r"(?<=\()[^()]{0,20}\bin (?:thousand|million|billion)s\b[^()]{0,80}|单位[:：] ?\w{0,3}[千万亿]元",
    re.IGNORECASE,
)
_SCALED = re.compile(r"(?:thousand|[mb]illion|(?<=\d) ?(?:k|m|bn)\b|\d ?[千万萬亿億])", re.IGNORECASE)
_SPELT = re.compile(
    r"(?:teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred)\b|[十百]|[一二两三四五六七八九][千万]", re.IGNORECASE
)
_CONTINENTAL = re.compile(r"\d{1,3}(?:[. \u00a0\u202f]\d{3}){1,9}(?:,\d+)?|\d{1,30},\d+")
_DIGIT = re.compile(r"\d")
_PERCENT = re.compile(r"[%％]|per ?cent|百分", re.IGNORECASE)
_PERCENTAGE = re.compile(r"[\d.]{1,12} ?[%％]")
_CLOCK = re.compile(r"\d{1,2}:\d\d")
_AMOUNT = re.compile(r"[$€£¥] ?\(?[\d,]{3,}(?![.,]?\d| ?%)|\d{1,3}(?:,\d{3})+|[\d,.]+ ?元")


def known_figures(question: str, given: Sequence[Block]) -> set[float]:
    """Those that a model can have copied, or may bring along."""
    return figures(" ".join([question, *(f"{block.label} {block.text}" for block in given)])) | CONSTANTS


def cautions(question: str, answer: str, citations: Sequence[Citation], given: Sequence[Block]) -> str:
    """Paragraphs to follow the answer, or nothing."""
    # A year or a name often stands in a heading, and not in the quote. So only what no source has is doubted.
    known = known_figures(question, given)
    unquoted: set[float] = set()
    scales: dict[str, set[float]] = {}
    for claim, quotes in claims_of(answer, citations):
        unquoted |= _unquoted(claim, " ".join(quotes)) - known
        amounts = set() if _SCALED.search(claim) else figures(" ".join(_AMOUNT.findall(claim)))
        for quote in quotes:
            if (copied := amounts & figures(quote)) and (scale := _SCALE.search(quote)):
                scales.setdefault(scale[0], set()).update(copied)
    words = answer_wording(question)
    found = [words["scale"].format(numbers=_listed(copied), scale=scale) for scale, copied in scales.items()]
    found += [words["unquoted"].format(numbers=_listed(unquoted))] if unquoted else []
    return "".join(f"{CAUTION}{one}" for one in found)


def is_made_up(claim: str, quotes: Sequence[Citation], text: Sequence[Citation]) -> bool:
    """Whether it has a figure that the text lacks. A percentage must stand there as one."""
    whole, shares = (" ".join(one.quote for one in text if sign.search(one.quote)) for sign in (_DIGIT, _PERCENT))
    quoted = " ".join(one.quote for one in quotes)
    percentages = figures(" ".join(_PERCENTAGE.findall(claim))) - figures(shares)
    is_worked_out = bool(percentages) and not (_PERCENT.search(quoted) and _SPELT.search(quoted))
    return is_worked_out or bool(_unquoted(claim, quoted) - figures(whole) - CONSTANTS)


def _unquoted(claim: str, quote: str) -> set[float]:
    """The figures that are not the quote's, however those are rounded, scaled or punctuated."""
    if not figures(quote) or _SPELT.search(quote):
        return set()
    other = (re.sub(r"[. \u00a0\u202f]", "", one).replace(",", ".") for one in _CONTINENTAL.findall(quote))
    quoted = figures(quote) | set(map(float, other))
    is_scaled = _SCALED.search(f"{claim} {quote}") or ("%" in claim) != ("%" in quote)

    def is_quoted(figure: float) -> bool:
        half = 0.5001 * 10 ** -len(f"{figure:f}".rstrip("0").partition(".")[2])
        shifts = ((one, round(math.log10(figure / one)) if is_scaled and figure and one else 0) for one in quoted)
        return any(abs(figure - one * 10.0**shift) <= half for one, shift in shifts)

    return {figure for figure in figures(_CLOCK.sub(" ", claim)) if not is_quoted(figure)}


def _listed(numbers: Iterable[float]) -> str:
    return "; ".join(f"{number:,.15g}" if number >= 10**4 else f"{number:.15g}" for number in sorted(numbers))
