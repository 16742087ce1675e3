"""What code adds under a reply whose figures its quotes do not bear out, or whose scale it has dropped."""

import re
from collections.abc import Iterable, Sequence

from deskmate.chat.prompt import answer_wording
from deskmate.chat.working import CAUTION
from deskmate.library.citations import CONSTANTS, claims_of, figures, is_rounded
from deskmate.records import Block, Citation

_SCALE = re.compile(
    r"(?<=\()[^()]{0,20}\bin (?:thousand|million|billion)s\b[^()]{0,80}|单位[:：] ?\w{0,3}[千万亿]元",
    re.IGNORECASE,
)
_SCALED = re.compile(r"(?:thousand|[mb]illion|(?<=\d) ?(?:k|m|bn)\b|\d ?[千万萬亿億])", re.IGNORECASE)
_AMOUNT = re.compile(r"[$€£¥] ?\(?[\d,]{3,}(?![.,]?\d| ?%)|\d{1,3}(?:,\d{3})+|[\d,.]+ ?元")


def cautions(question: str, answer: str, citations: Sequence[Citation], given: Sequence[Block]) -> str:
    """Paragraphs to follow the answer, or nothing."""
    # A year or a name often stands in a heading, and not in the quote. So only what no source has is doubted.
    known = figures(" ".join([question, *(f"{block.label} {block.text}" for block in given)])) | CONSTANTS
    unquoted: set[float] = set()
    scales: dict[str, set[float]] = {}
    for claim, quotes in claims_of(answer, citations):
        if quoted := figures(" ".join(quotes)):  # A quote may spell its numbers out.
            unquoted |= {one for one in figures(claim) - known if not is_rounded(one, quoted)}
        amounts = set() if _SCALED.search(claim) else figures(" ".join(_AMOUNT.findall(claim)))
        for quote in quotes:
            if (copied := amounts & figures(quote)) and (scale := _SCALE.search(quote)):
                scales.setdefault(scale[0], set()).update(copied)
    words = answer_wording(question)
    found = [words["scale"].format(numbers=_listed(copied), scale=scale) for scale, copied in scales.items()]
    found += [words["unquoted"].format(numbers=_listed(unquoted))] if unquoted else []
    return "".join(f"{CAUTION}{one}" for one in found)


def _listed(numbers: Iterable[float]) -> str:
    return "; ".join(f"{number:,.15g}" if number >= 10**4 else f"{number:.15g}" for number in sorted(numbers))
