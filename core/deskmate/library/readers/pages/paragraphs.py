"""Makes paragraphs of a page's lines, and a section of those, with a box for each word."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from deskmate.library.readers import reflow
from deskmate.library.readers.pages.shapes import Line
from deskmate.records import Section, boxes_of
from deskmate.text import stop_words

# The dictionary lacks these.
_COUNTS = "one two three four five six seven eight nine ten eleven twelve hundred thousand million billion half"
_NUMERAL = re.compile(rf"{_COUNTS.replace(' ', '|')}|(?:twen|thir|four?|for|fif|six|seven|eigh|nine)(?:teen|ty)")
_PLACE_ENDINGS = "bridge castle field ford ham land man mouth pool port shire son stone ton town well wood worth"


def flow(columns: Sequence[Sequence[Line]]) -> list[Line]:
    """Set what stands before each line: a space, a newline or a blank line."""
    found: list[Line] = []
    page = " ".join(line.text for column in columns for line in column).lower()
    for column in columns:
        for paragraph in _paragraphs(column):
            paragraph[0].before = "\n\n"
            if found and _runs_on(found[-1], paragraph[0]):
                _join(found[-1], paragraph[0], page)
            margin = max(line.rect.right for line in paragraph)
            full = [_is_full(line, following, margin) for line, following in pairwise(paragraph)]
            wraps = reflow.wraps([line.text for line in paragraph], full)
            for (line, following), wrapped in zip(pairwise(paragraph), wraps, strict=True):
                if wrapped:
                    _join(line, following, page)
            found += paragraph
    return found


def _paragraphs(column: Sequence[Line]) -> Iterator[list[Line]]:
    pitches = [below.rect.y - line.rect.y for line, below in pairwise(column) if not (line.is_row or below.is_row)]
    usual = median_low(pitches) if pitches else 0
    paragraph = list(column[:1])
    for line, below in pairwise(column):
        if line.is_row or below.is_row:
            is_new = line.is_row != below.is_row
        else:
            size = min(line.size, below.size)
            is_spaced = below.rect.y - line.rect.y > min(max(1.3 * usual, 1.3 * size), 3 * size)
            is_indented = below.rect.left - line.rect.left > 0.7 * size and reflow.ends_sentence(line.text)
            is_new = is_spaced or is_indented or max(line.size, below.size) > 1.4 * size
        if is_new:
            yield paragraph
            paragraph = []
        paragraph.append(below)
    if paragraph:
        yield paragraph


def _is_full(line: Line, following: Line, margin: float) -> bool:
    columns = reflow.columns(line.text)
    needed = (1 + reflow.columns(reflow.first_word(following.text))) * line.rect.width / max(columns, 1)
    return not line.is_row and columns >= 16 and line.rect.right + needed > margin - 0.15 * line.rect.width


def _runs_on(line: Line, following: Line) -> bool:
    """Whether a sentence goes on past a gap, or in the next column."""
    if line.is_row or following.is_row or reflow.ends_sentence(line.text) or reflow.starts_item(following.text):
        return False
    is_alike = max(line.size, following.size) < 1.3 * min(line.size, following.size)
    in_next_column = following.rect.top < line.rect.top and "，" in line.text + following.text
    return is_alike and reflow.columns(line.text) >= 30 and (following.text[0].islower() or in_next_column)


def joined(lines: Sequence[Line]) -> str:
    """The lines of one cell."""
    for line, following in pairwise(lines):
        _join(line, following)
    return "".join((line.before if index else "") + line.text for index, line in enumerate(lines))


def _join(line: Line, following: Line, page: str = "") -> None:
    following.before = reflow.between(line.text, following.text)
    if not following.before and _is_broken_word(line.words[-1].text, following.text, page):
        line.cut_hyphen()


def _is_broken_word(last: str, following: str, page: str) -> bool:
    """Tells "hyphen-ation" from "well-known", by how the page spells it elsewhere or else by the dictionary."""
    head = re.search(r"([\w-]*[^\W\d])[-\u2010]$", last[-60:])
    tail = re.split(r"\W", following, maxsplit=1)[0]
    if not (head and tail.islower()):
        return last.endswith("\xad")
    start = head[1].lower()
    if f"{start}-{tail}" in page or "-" in start or len(start) == 1:
        return False
    if start + tail in page or _is_word(start + tail) or _is_name(head[1], tail):
        return True
    has_name = not head[1].islower() and len(tail) > 4 and tail.endswith(("ed", "ing"))  # as in "Leeds-based"
    return not (start in ("non", "self") or (_is_word(tail) and (has_name or _is_word(start))))


def _is_name(head: str, tail: str) -> bool:
    """As "Cam-bridge" is, though both of its halves are words."""
    return head.istitle() and tail in _PLACE_ENDINGS.split() and not _NUMERAL.fullmatch(head.lower())


def _is_word(word: str) -> bool:
    from lemminflect import getAllLemmas

    return word in stop_words() or bool(_NUMERAL.fullmatch(word) or getAllLemmas(word))


def section(lines: Sequence[Line], page: int, heading: str = "") -> Section:
    text = ""
    boxes = []
    for line in lines:
        for index, (spelt, _, shown, before, _) in enumerate(line.words):
            if text:
                text += before if index else line.before
            if spelt:
                start = len(text)
                text += spelt
                boxes.append((start, len(text), *shown))
    return Section(text, page, heading, boxes=boxes_of(boxes))
