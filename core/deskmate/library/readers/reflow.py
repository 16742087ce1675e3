"""Joins lines that were broken only to fit a width. Any newline ends a sentence, and so would cut a quote."""

import re
from collections.abc import Sequence
from itertools import pairwise

from deskmate.text import HAN

MIN_WIDTH, MAX_WIDTH = 24, 135  # in columns; longer lines were not wrapped
_WIDE = re.compile(f"[{HAN}\u3000-\u30ff\uff00-\uff60]")
_ITEM = re.compile(
    r"\s*(?:[•◦▪■●○‣\uf0a7\uf0b7]|(?:[-*+–]|\(?(?:\d{1,3}|[a-z])[.)]|\[\d+\])\s"
    r"|[\d一二三四五六七八九十]{1,3}、|（[\d一二三四五六七八九十]{1,3}）)"
)
_FIELD = re.compile(r"\s*[A-Z][\w-]*(?: \w+)?: ")
_NOT_PROSE = re.compile(r"\S(?: {3,}|\t)\S|\||[{}]\s*$|\);\s*$|^\s*[\w.]+ = |[-=_*~]{4}|(?:\. ?){5}")
_END = re.compile(r"""[.!?:。！？：…]["'”’」』)）]*$""")
_PAUSE = re.compile(r"[,;，；、]$")


def ends_sentence(line: str) -> bool:
    return _END.search(line.rstrip()[-6:]) is not None


def starts_item(line: str) -> bool:
    return _ITEM.match(line) is not None


def columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def first_word(line: str) -> str:
    line = line.lstrip()
    return line[:2] if _WIDE.match(line) else line.partition(" ")[0]


def wraps(lines: Sequence[str], full: Sequence[bool]) -> list[bool]:
    """For each line but a paragraph's last, whether the next carries it on. A full line cannot take another word."""
    pairs = [(line.rstrip(), following.strip()) for line, following in pairwise(lines)]
    possible = [
        is_full and not (starts_item(following) or _NOT_PROSE.search(line) or _NOT_PROSE.search(following))
        for (line, following), is_full in zip(pairs, full, strict=True)
    ]
    # Verse, logs and lists have full lines too. Prose has sentences, and breaks off in the middle of one.
    # An item of a list may be only part of a sentence.
    has_sentences = any(re.search(r"[.!?:]\W*(?:\s|$)|[。！？，]", line) for line in lines)
    is_prose = (has_sentences or len(lines) < 4 or starts_item(lines[0])) and any(
        can and _breaks_off(line, following, lines[-1]) for can, (line, following) in zip(possible, pairs, strict=True)
    )
    return [
        is_prose and can and not (_FIELD.match(following) and (ends_sentence(line) or _FIELD.match(line)))
        for can, (line, following) in zip(possible, pairs, strict=True)
    ]


def _breaks_off(line: str, following: str, last: str) -> bool:
    if ends_sentence(line):
        return False
    if following[:1].islower():
        return True
    if _PAUSE.search(line):
        return columns(line) >= 60 and ends_sentence(last)
    return bool(re.search("[，。]", line + following)) or (columns(line) >= 40 and ends_sentence(last))


def between(line: str, following: str) -> str:
    """What stands for the break between two stripped lines."""
    if re.search(r"\w[-\u2010\xad]$", line[-2:]):
        return " " if first_word(following) in ("and", "or") else ""  # as in "short- and long-term"
    return "" if _WIDE.match(line[-1:]) or _WIDE.match(following) else " "


def join(lines: Sequence[str]) -> str:
    """All these lines as one. Only white space changes, so a quote can still be found in its file."""
    kept = [*filter(None, map(str.strip, lines))]
    return "".join([*kept[:1], *(between(line, following) + following for line, following in pairwise(kept))])


def paragraph(lines: Sequence[str]) -> str:
    widths = [columns(line.rstrip()) for line in lines]
    # A long address sticks out of the margin without moving it.
    margin = max((width for width, line in zip(widths, lines, strict=True) if "://" not in line), default=max(widths))
    if not MIN_WIDTH <= margin <= MAX_WIDTH:
        return "\n".join(lines)
    full = [
        width + 1 + columns(first_word(line)) > 0.8 * margin for width, line in zip(widths, lines[1:], strict=False)
    ]
    groups = [[lines[0]]]
    for line, wrapped in zip(lines[1:], wraps(lines, full), strict=True):
        if wrapped:
            groups[-1].append(line)
        else:
            groups.append([line])
    return "\n".join(_indent(group[0]) + join(group) if group[1:] else group[0] for group in groups)


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())


def reflow(text: str) -> str:
    return re.sub(r"(?m)^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)+", lambda found: paragraph(found[0].split("\n")), text)
