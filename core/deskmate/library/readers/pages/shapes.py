"""Rectangles, words and lines. The y axis points down."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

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
        _, top, _, bottom = self
        _, other_top, _, other_bottom = other
        overlap = min(bottom, other_bottom) - max(top, other_top)
        return overlap > min(bottom - top, other_bottom - other_top) / 2


# A page has thousands of words. From a sequence of all their fields, these are made in half the time.
rect_of: Callable[[Iterable[float]], Rect] = partial(tuple.__new__, Rect)


def around(rects: Iterable[Rect]) -> Rect:
    """A plain loop takes half the time of `zip`, `min` and `max`."""
    (left, top, right, bottom), *others = rects
    for x, y, far_x, far_y in others:
        left, top = x if x < left else left, y if y < top else top
        right, bottom = far_x if far_x > right else right, far_y if far_y > bottom else bottom
    return rect_of((left, top, right, bottom))


class Word(NamedTuple):
    text: str
    rect: Rect  # on the page turned so that the word stands upright
    shown: Rect  # in shares of the page as displayed
    before: str = " "  # what parts it from the word before
    is_bold: bool = False


word_of: Callable[[Iterable[Any]], Word] = partial(tuple.__new__, Word)


@dataclass(slots=True)
class Line:
    """It remembers its text and measures, so its words change only through `cut_hyphen`."""

    words: list[Word]
    before: str = "\n"
    is_row: bool = False  # of a table
    _text: str | None = field(default=None, init=False, compare=False)
    _rect: Rect | None = field(default=None, init=False, compare=False)
    _size: float | None = field(default=None, init=False, compare=False)

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = self.words[0].text + "".join([word.before + word.text for word in self.words[1:]])
        return self._text

    @property
    def rect(self) -> Rect:
        if self._rect is None:
            self._rect = around([word.rect for word in self.words]) if self.words[1:2] else self.words[0].rect
        return self._rect

    @property
    def is_bold(self) -> bool:
        return 2 * sum([word.is_bold for word in self.words]) > len(self.words)

    @property
    def size(self) -> float:
        """The usual height of its words, which a tall symbol does not change."""
        if self._size is None:
            self._size = sorted([word.rect.bottom - word.rect.top for word in self.words])[len(self.words) // 2]
        return self._size

    def cut_hyphen(self) -> None:
        last = self.words[-1]
        self.words[-1], self._text = last._replace(text=last.text[:-1]), None


def runs(words: Iterable[Word]) -> list[Line]:
    """Words that were drawn one after another, close together. A run is a line of one column, or one cell."""
    found: list[list[Word]] = []
    last = None
    for word in words:
        if last and _is_next(last, word.rect):
            found[-1].append(word)
        else:
            found.append([word if word.before == " " else word._replace(before=" ")])
        last = word.rect
    return list(map(Line, found))


def _is_next(last: Rect, rect: Rect) -> bool:
    last_left, last_top, last_right, last_bottom = last
    left, top, right, bottom = rect
    if last_top == top < bottom == last_bottom:  # as nearly all are, and quickly told
        reach = 0.9 * (bottom - top)
    elif last.is_level_with(rect):
        reach = 0.9 * max(last.height, rect.height)
    else:
        return False
    return left - last_right < reach > last_left - right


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
    if not row[0].is_row and direction.RIGHT_TO_LEFT.search("".join([piece.text for piece in row])):
        shown = sorted((word._replace(before=" ") for word in words), key=lambda word: word.rect.x)
        words = direction.in_reading_order(shown, lambda word: word.text)
    return Line(words, is_row=row[0].is_row)
