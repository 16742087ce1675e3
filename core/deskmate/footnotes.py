"""Puts the numbers of a reply's citations after their claims, in a way that the reply's own text cannot imitate."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from deskmate.markup import code_lines, literal, reader

# Punctuation on both sides keeps emphasis whole. Between stands a noncharacter, which no entity can spell.
_SIGN = "\ufdd2"
MARK = re.compile(f"@{_SIGN}(\\d+)@")
LAST = 2**31  # as a claim's end: after all the prose

_CODE_SPAN = r"(`+)(?!`).*?(?<!`)\1(?!`)"
_UNBROKEN = re.compile(rf"{_CODE_SPAN}|\[[^\[\]\n]*\]\([^()\n]*\)|\\\(.*?\\\)")
_DISPLAYED = re.compile(r"^[ >]*(?:\$\$.{1,4000}?\$\$|\\\[.{1,4000}?\\\]) *$", re.DOTALL | re.MULTILINE)
_LEAD = re.compile(r"[\s>#*+\-\d.)|]*")  # of a list's item, a heading or a quote
_IMITATION = re.compile(rf"\\.|{_CODE_SPAN}|(?P<opening>\[\^)")


class Footnote(NamedTuple):
    claim_end: int  # 0 if it bears out the reply as a whole
    where: str
    quote: str
    later_ends: Sequence[int] = ()


def marked(text: str, notes: Sequence[Footnote]) -> str:
    """With a `MARK` of each note's number after its claims. One that falls in code moves to the prose before it."""
    text = text.replace(_SIGN, "\ufffd")
    if not notes:
        return text
    text = text.replace("\r\n", " \n").replace("\r", "\n")
    rows = text.split("\n")
    starts = list(accumulate((len(row) + 1 for row in rows), initial=0))
    blocks = [token.map for token in reader(html=False, tables=True).parse(text) if token.type == "inline"]
    formulas = [range(*found.span()) for found in _DISPLAYED.finditer(text)]
    prose = sorted({n for span in blocks if span for n in range(*span) if not any(starts[n] in f for f in formulas)})
    marks: dict[int, str] = defaultdict(str)
    for number, note in enumerate(notes, 1):
        for at in {_offset(rows, starts, prose, end) if prose else 0 for end in (note.claim_end, *note.later_ends)}:
            marks[at] += f"@{_SIGN}{number}@"
    if not prose:
        return f"{marks[0]}\n\n{text}"
    for at in sorted(marks, reverse=True):
        text = text[:at] + marks[at] + text[at:]
    return text


def _offset(rows: Sequence[str], starts: Sequence[int], prose: Sequence[int], end: int) -> int:
    if end:
        number = prose[max(bisect(prose, bisect(starts, end - 1) - 1) - 1, 0)]
    else:  # the end of the first paragraph
        number = next(n for n in prose if n + 1 not in prose)
    row, at = rows[number], end - starts[number]
    if at <= 0 or _LEAD.fullmatch(row[:at]):
        at = len(row)
    at = next((found.end() for found in _UNBROKEN.finditer(row) if found.start() < at < found.end()), at)
    while row[at : at + 1] in ("*", "_", "~") and not row[at:].lstrip("*_~")[:1].isalnum():
        at += 1
    return starts[number] + len(row[:at].rstrip(" \t|\\"))


def without_imitations(text: str) -> str:
    """Escapes what would pass for a footnote."""
    code = code_lines(text) if "[^" in text else ()
    return "\n".join(
        row if number in code else _IMITATION.sub(lambda found: "[\\^" if found["opening"] else found[0], row)
        for number, row in enumerate(text.split("\n"))
    )


def footnoted(text: str, notes: Sequence[Footnote], before: int = 0) -> str:
    """Markdown, from a text that has been `marked`. `before` counts the footnotes that the file has already."""

    def reference(found: re.Match[str]) -> str:
        # Right before one of these it would be a link, a picture or a definition.
        gap = " " * (found.string[found.end() : found.end() + 1] in ("(", "[", ":"))
        return f"[^{before + int(found[1])}]{gap}"

    text = MARK.sub(reference, without_imitations(text))
    return "\n\n".join([text, *(definition(number, note) for number, note in enumerate(notes, before + 1))])


def definition(number: int, note: Footnote) -> str:
    return f"[^{number}]: {literal(note.where)}: “{literal(note.quote)}”"
