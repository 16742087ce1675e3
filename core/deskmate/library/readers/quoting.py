"""Tells a message's own words from its signature and from the earlier messages that it quotes.

A wrong guess loses nothing: what is set apart is still stored, and is indexed unless the library already has it.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

DEPTH = 100  # of quotes within quotes; what lies deeper is one quote
INLINE_LINES = 3  # so short a quote stays with the answer below it, which makes no sense alone
SIGNATURE_LINES = 12
_WROTE = re.compile(r"On .{0,200}\d.{0,200}\swrote:|.{0,200}\d.{0,200}[写寫]道 ?[:：]")
_RULE = re.compile(
    r"[-_]{10,}|Begin forwarded message:|-{2,} ?(?:Original [Mm]essage|Forwarded [Mm]essage|Replied Message"
    r"|(?:原始|[转轉][发發寄]的?|回[复覆]的原)[邮郵]件(?:信息)?) ?-{2,}"
)
_FROM, _SUBJECT = "From|发件人|發件人|寄件者|寄件人", "Subject|主 ?题|主題|主旨"
_OTHERS = "Sent|Date|To|Cc|Reply-To|发送时间|发送日期|時間|时间|日期|寄件日期|已傳送|收件人|收件者|抄送|副本"
_FIELD = re.compile(rf"\*?(?:(?P<sender>{_FROM})|(?P<subject>{_SUBJECT})|{_OTHERS})\*? ?[:：]")
_CLOSING = re.compile(
    r"--|(?:(?:Best|Kind|Warm) (?:regards|wishes)|Regards|(?:Yours )?(?:sincerely|faithfully)|Cheers|Best),?"
    r"|(?:Sent from my|Get Outlook for) .{1,30}"
    r"|此致|祝好[!！]?|[顺順][祝颂頌]商祺[!！]?|[发發從从]自?我的 ?\w{1,20} ?\w{0,4}",
    re.IGNORECASE,
)


class Words(NamedTuple):
    """Of one message."""

    head: str  # the lines that introduce a quote
    text: str
    signature: str


def split(text: str) -> list[Words]:
    """The message itself, and then each that it quotes."""
    return list(_messages([], text.split("\n"), 0))


def key_of(text: str) -> str:
    """The same however the text was wrapped or marked up. Empty if it has no words."""
    letters = re.sub(r"[\W_]+", "", text).casefold()
    return letters and hashlib.sha256(letters.encode()).hexdigest()[:32]


def _messages(head: Sequence[str], lines: Sequence[str], depth: int) -> Iterator[Words]:
    own: list[str] = []
    quotes: list[Words] = []
    at = 0
    while at < len(lines) and depth < DEPTH:
        start = _after_head(lines, at)
        ends = (number for number in range(start, len(lines)) if _is_unmarked(lines[number]))
        end = next(ends, len(lines)) if lines[at].strip() else start
        if start > at and end == start:  # With no marks, all the rest is quoted.
            quotes += _messages(lines[at:start], lines[start:], depth + 1)
            at = len(lines)
        elif end > start:
            inner = [re.sub("^> ?", "", line) for line in lines[start:end]]
            is_answered = end < len(lines) and not _CLOSING.fullmatch(lines[end].strip())
            if is_answered and sum(map(bool, inner)) <= INLINE_LINES:
                own += lines[at:end]
            else:
                quotes += _messages(lines[at:start], inner, depth + 1)
            at = end
        else:
            own.append(lines[at])
            at += 1
    own += lines[at:]
    cut = _signature_start(own)
    yield Words(*("\n".join(part).strip() for part in (filter(str.strip, head), own[:cut], own[cut:])))
    yield from quotes


def _is_unmarked(line: str) -> bool:
    return bool(line.strip()) and not line.startswith(">")


def _after_head(lines: Sequence[str], at: int) -> int:
    """Where the quote begins, if the line `at` introduces one. Otherwise `at`."""
    first = lines[at].strip()
    if not first or first.startswith(">"):
        return at
    if _WROTE.fullmatch(first):
        return _next_filled(lines, at + 1)
    if first.startswith("On ") and lines[at + 1 : at + 2] and _WROTE.fullmatch(f"{first} {lines[at + 1].strip()}"):
        return _next_filled(lines, at + 2)
    below = _next_filled(lines, at + 1)
    if first.endswith(":") and "@" in first and below < len(lines) and lines[below].startswith(">"):  # any language
        return below
    end, named = below if _RULE.fullmatch(first) else at, set[str | None]()
    while end < len(lines) and (field := _FIELD.match(lines[end].strip())) and field[0] not in named:
        named |= {field[0], field.lastgroup}
        end = _next_filled(lines, end + 1)
    return end if {"sender", "subject"} <= named else at  # A ticket, too, says "From:" and "To:".


def _next_filled(lines: Sequence[str], at: int) -> int:
    return next((number for number in range(at, len(lines)) if lines[number].strip()), len(lines))


def _signature_start(lines: Sequence[str]) -> int:
    filled = [number for number, line in enumerate(lines) if line.strip()][1:][-SIGNATURE_LINES:]
    return next((number for number in filled if _CLOSING.fullmatch(lines[number].strip())), len(lines))
