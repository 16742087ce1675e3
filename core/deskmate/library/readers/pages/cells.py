"""The cells of a table on a page, and the header that a table takes over from the page before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from deskmate.library.readers import tables
from deskmate.library.readers.pages import paragraphs
from deskmate.library.readers.pages.shapes import Line, Rect, Word, around, merged, rows, runs

MARGIN_LINES = 4  # that a page may have above or below a table that runs on: titles, a running head, its number
_SIGN = r"(?:[A-Z]{0,2}[$€£¥₹])"
CURRENCY = re.compile(_SIGN + r"\(?")
_CLOSERS = ("%", ")", ")%", "%)")
_FIGURE = re.compile(
    rf"(?:[-+−–(<>~±]|{_SIGN}| )*(?:\.?\d[\d,.' ]*|[-–—]+|[Nn]/?[AaMm])"
    r"(?:[%)*†x€ -]|\([\d.a-z]+\)|±[\d. ]+|CR|DR)*(?:\^\S+)?"
    rf"(?: [-–] {_SIGN}?[\d,.]+%?)?"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d\d(?:\d\d)?)?\*?(?: ?\^?\(\w\)|\^\S+)*")
UNIT = re.compile(
    r"\([^()]{0,30}\b(?:thousands|millions|billions|000s)\b[^()]{0,70}\)|单位[:：] ?(?:人民币)?[千百万亿]*元",
    re.IGNORECASE,
)
_LEADER = re.compile(r"[.·…]{4,}$")


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None


@lru_cache(256)  # Each step of finding a table asks about the same cells.
def is_figure(text: str) -> bool:
    """An amount, or the dash that stands for none. Years are left out, since they often head columns."""
    return len(text) < 40 and _FIGURE.fullmatch(text) is not None and not is_year(text)


def split(row: Sequence[Line]) -> list[Line]:
    """The cells in a row of runs. A "$" or "%" that stands apart is with its figure, and close figures are parted."""
    found: list[list[Word]] = []
    for piece in (piece for run in row for piece in _without_leaders(run.words)):
        are_figures = all(
            is_figure(word.text) or CURRENCY.fullmatch(word.text) or word.text in _CLOSERS for word in piece
        )
        for index, word in enumerate(piece):
            last = found[-1][-1] if found else None
            if last and CURRENCY.fullmatch(last.text) and is_figure(word.text):
                if len(found[-1]) > 1 and not index:
                    found.append([found[-1].pop()])
                found[-1].append(word._replace(before=""))
            elif last and word.text in _CLOSERS and are_figures and is_figure(Line(found[-1]).text):
                found[-1].append(word._replace(before=""))
            elif last and index and not (_are_two_figures(last, word) if are_figures else _is_noted(found[-1])):
                found[-1].append(word)
            elif last and not index and -1 < word.rect.left - last.rect.right < 1 and not is_figure(last.text):
                found[-1].append(word._replace(before=" "))  # the mark of a note, drawn later
            else:
                found.append([word._replace(before=" ")])
    for index in range(len(found) - 2, 0, -1):
        if index + 1 < len(found) and _is_range(*found[index - 1 : index + 2]):
            found[index - 1 : index + 2] = [[word for words in found[index - 1 : index + 2] for word in words]]
    return [Line(words) for words in found]


def _is_range(low: list[Word], dash: list[Word], high: list[Word]) -> bool:
    if len(dash) > 1 or dash[0].text not in "-–" or not all(re.search(r"\d", end.text) for end in (low[-1], high[-1])):
        return False
    rect = dash[0].rect
    return max(rect.left - low[-1].rect.right, high[0].rect.left - rect.right) < 1.5 * rect.height


def _is_noted(cell: Sequence[Word]) -> bool:
    """A figure with the small mark of a note, which may fill the gap before the next cell."""
    return len(cell) == 2 and cell[1].rect.height < 0.75 * cell[0].rect.height and is_figure(Line(list(cell)).text)


def _are_two_figures(last: Word, word: Word) -> bool:
    is_thousands = last.text[-1].isdigit() and re.match(r"\d{3}\b", word.text)  # as in 1 250
    return word.rect.left - last.rect.right > (0.45 if is_thousands else 0.15) * word.rect.height or "$" in word.text


def _without_leaders(words: Sequence[Word]) -> list[list[Word]]:
    """The parts of a run between the dots that lead the eye from a name to its figure."""
    dotted = [word.text for word in words if word.text[-1] in ".·…"]
    if not any(len(text) == 1 or _LEADER.search(text) for text in dotted):
        return [list(words)]
    dots = "".join("." if word.text == "." else " " for word in words)
    spaced = {index for found in re.finditer(r"\.{5,}", dots) for index in range(*found.span())}
    parts: list[list[Word]] = [[]]
    for index, word in enumerate(words):
        leader = _LEADER.search(word.text)
        if not leader and index not in spaced:
            parts[-1].append(word)
            continue
        if leader and (kept := leader.start()):
            share = 2 * kept / (kept + len(word.text))  # A dot is half as wide as a letter.
            rect, shown = (box._replace(right=box.left + share * box.width) for box in (word.rect, word.shown))
            is_upright = (word.shown.width > word.shown.height) == (word.rect.width > word.rect.height)
            parts[-1].append(word._replace(text=word.text[:kept], rect=rect, shown=shown if is_upright else word.shown))
        parts.append([])
    return [part for part in parts if part]


def text_of(words: Sequence[Word]) -> str:
    if len(words) < 2 and not any(" " in word.text for word in words):
        return words[0].text if words else ""
    text = paragraphs.joined([merged(part) for part in rows(runs(words))])
    return re.sub(r"(?<=[$€£¥₹(]) | (?=[%)])", "", text) if is_figure(text) else text


def overlap(one: Rect, other: Rect) -> float:
    """Across the page. Below zero, it is the gap between them."""
    return min(one.right, other.right) - max(one.left, other.left)


def row_line(text: str, words: Sequence[Word]) -> Line:
    return Line([Word(text, around(word.rect for word in words), around(word.shown for word in words))], is_row=True)


class Header(NamedTuple):
    names: list[str]
    columns: list[Rect]
    figures: list[bool]  # whether each column holds them
    unit: str = ""


def figure_columns(texts: Sequence[tables.Row]) -> list[bool]:
    return [2 * sum(map(is_figure, column)) > sum(map(bool, column)) for column in zip(*texts, strict=True)]


@dataclass
class RunningHeader:
    """Hands the header of a page's last table to the first table of the next page, if that has the same columns."""

    _earlier: Header | None = None
    _latest: Header | None = None
    _bottom: float = 0
    _levels: list[float] = field(default_factory=list)

    def turn_page(self, words: Sequence[Word]) -> None:
        self._earlier = self._latest if sum(y > self._bottom for y in self._levels) <= MARGIN_LINES else None
        self._latest = None
        spans = [((top + bottom) / 2, bottom - top) for _, top, _, bottom in map(attrgetter("rect"), words)]
        spans.sort(key=itemgetter(0))
        self._levels = [below for (y, height), (below, _) in pairwise(spans) if below - y > height / 2]

    def keep(self, header: Header, last_row: Line) -> None:
        # In a table of words alone, only a full page tells a row that runs on from the header of a new table.
        runs_on = any(header.figures) or last_row.words[0].shown.bottom > 0.7
        if runs_on and any(header.names) and (not self._latest or last_row.rect.bottom > self._bottom):
            self._latest, self._bottom = header, last_row.rect.bottom

    def over(self, first_row: Sequence[Line]) -> Header | None:
        """The header for a table that begins with these cells, unless they are a header themselves."""
        header = self._earlier
        if not header or sum(y < first_row[0].rect.top for y in self._levels) > MARGIN_LINES:
            return None
        places = [
            max(range(len(header.columns)), key=lambda x: overlap(header.columns[x], cell.rect)) for cell in first_row
        ]
        pairs = list(zip(places, first_row, strict=True))
        if len(set(places)) < len(places) or any(overlap(header.columns[x], cell.rect) <= 0 for x, cell in pairs):
            return None
        amounts = [is_figure(cell.text) for x, cell in pairs if header.figures[x]]
        is_data = any(amounts) if amounts else not all(cell.is_bold for cell in first_row)
        return header if is_data else None
