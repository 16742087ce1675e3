"""Rectangles, words and lines. The y axis points down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deskmate.library.readers.pages import direction


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def turned(self, turns: int) -> "Rect":
        """After this many quarter turns clockwise about the origin."""
        if not turns:
            return self
        left, top, right, bottom = self
        for _ in range(turns % 4):
            left, top, right, bottom = -bottom, left, -top, right
        return Rect(left, top, right, bottom)

    def within(self, page: "Rect") -> "Rect":
        """In shares of the page."""
        left, right = ((x - page.left) / page.width for x in (self.left, self.right))
        top, bottom = ((y - page.top) / page.height for y in (self.top, self.bottom))
        return Rect(*(round(min(max(share, 0), 1), 4) for share in (left, top, right, bottom)))

    def is_level_with(self, other: "Rect") -> bool:
        overlap = min(self.bottom, other.bottom) - max(self.top, other.top)
        return overlap > min(self.height, other.height) / 2


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


class Word(NamedTuple):
    text: str
    rect: Rect  # on the page turned so that the word stands upright
    shown: Rect  # in shares of the page as displayed
    before: str = " "  # what parts it from the word before
    is_bold: bool = False


@dataclass
class Line:
    words: list[Word]
    before: str = "\n"
    is_row: bool = False  # of a table

    @property
    def text(self) -> str:
        return self.words[0].text + "".join([word.before + word.text for word in self.words[1:]])

    @cached_property
    def rect(self) -> Rect:
        return around(word.rect for word in self.words)

    @property
    def is_bold(self) -> bool:
        return 2 * sum(word.is_bold for word in self.words) > len(self.words)

    @cached_property
    def size(self) -> float:
        """The usual height of its words, which a tall symbol does not change."""
        return sorted(word.rect.height for word in self.words)[len(self.words) // 2]


def runs(words: Iterable[Word]) -> list[Line]:
    """Words that were drawn one after another, close together. A run is a line of one column, or one cell."""
    found: list[Line] = []
    for word in words:
        last = found[-1].words[-1].rect if found else None
        gap = max(word.rect.left - last.right, last.left - word.rect.right) if last else 0
        if last and last.is_level_with(word.rect) and gap < 0.9 * max(last.height, word.rect.height):
            found[-1].words.append(word)
        else:
            found.append(Line([word._replace(before=" ")]))
    return found


def rows(pieces: Sequence[Line]) -> list[list[Line]]:
    """The pieces that stand level with one another, from the top and from the left."""
    found: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda piece: piece.rect.y):
        if found and not (piece.is_row or found[-1][0].is_row) and found[-1][0].rect.is_level_with(piece.rect):
            found[-1].append(piece)
        else:
            found.append([piece])
    return [sorted(row, key=lambda piece: piece.rect.left) for row in found]


def merged(row: Sequence[Line]) -> Line:
    words = [word for piece in row for word in piece.words]
    if not row[0].is_row and direction.RIGHT_TO_LEFT.search("".join(word.text for word in words)):
        shown = sorted((word._replace(before=" ") for word in words), key=lambda word: word.rect.x)
        words = direction.in_reading_order(shown, lambda word: word.text)
    return Line(words, is_row=row[0].is_row)
