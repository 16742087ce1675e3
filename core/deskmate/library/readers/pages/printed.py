"""The words, ruled lines and pictures that a PDF page draws."""

import ctypes
import math
import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import groupby, islice, pairwise, repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

from deskmate.library.readers.pages import direction
from deskmate.library.readers.pages.shapes import Rect, Word, rect_of, word_of

Rects = NDArray[np.float64]  # one in each row

MAX_PATHS, MAX_SEGMENTS = 5000, 500  # More make a drawing, not a table.
MAX_DEPTH = 15  # of drawings inside drawings
THIN = 2.5  # points
_LINE_END_HYPHEN = 2
_PAUSES = "，。；！？"
_PAUSE_CODES = list(map(ord, _PAUSES))
_PRESENTATION_FORM = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]")  # ligatures, and radicals used for Han
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi\b|cmbx", re.IGNORECASE)
_NO_POWER = re.compile(r"\^(?=(?:st|nd|rd|th|TM)\b|[^\w(\[+−–-])")  # as in 1st, and marks such as ®


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """It takes only ints and pointers. Converting arguments by their types would triple the time."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result))


_get_unicode, _get_box = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint), _unchecked(raw.FPDFText_GetLooseCharBox)
_get_angle, _get_origin = _unchecked(raw.FPDFText_GetCharAngle, ctypes.c_float), _unchecked(raw.FPDFText_GetCharOrigin)
_get_font = _unchecked(raw.FPDFText_GetFontInfo, ctypes.c_ulong)
_get_segment = _unchecked(raw.FPDFPath_GetPathSegment, raw.FPDF_PATHSEGMENT)
_get_point, _get_kind = _unchecked(raw.FPDFPathSegment_GetPoint), _unchecked(raw.FPDFPathSegment_GetType)
_get_object_kind = _unchecked(raw.FPDFPageObj_GetType)


class Paper:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._turns = page.get_rotation() // 90
        left, bottom, right, top = page.get_bbox()
        self._rect = Rect(left, -top, right, -bottom).turned(self._turns)

    def shown(self, rect: Rect) -> Rect:
        return rect.turned(self._turns).within(self._rect)

    def all_shown(self, rects: Rects) -> Rects:
        page = self._rect
        with np.errstate(divide="raise"):
            shares = (_turned(rects, self._turns) - page[:2] * 2) / ((page.width, page.height) * 2)
        return np.asarray(shares.clip(0, 1).round(4))


def _turned(rects: Rects, turns: int) -> Rects:
    return np.stack(Rect(*rects.T).turned(turns), 1) if turns else rects


def _listed(rects: Rects) -> list[Rect]:
    return list(map(rect_of, zip(*rects.T.tolist(), strict=True)))


class _Letters:
    """Those of a page, without white space. There are thousands, so they are fetched and compared as arrays."""

    def __init__(self, page: Any) -> None:
        self.page = ctypes.byref(page.contents)
        count = max(raw.FPDFText_CountChars(page), 0)
        codes = np.fromiter(map(_get_unicode, repeat(self.page), range(count)), np.uint32, count)
        codes[codes == _LINE_END_HYPHEN] = ord("-")
        codes[(codes == 0) | (codes > 0x10FFFF)] = 0xFFFD
        is_space = np.char.isspace(codes.view("U1"))
        places = np.flatnonzero(~is_space)
        self.places: list[int] = places.tolist()  # in PDFium's text
        self.text = codes[places].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
        boxes = (ctypes.c_float * (4 * len(places)))()
        slots = map(ctypes.byref, repeat(boxes), range(0, ctypes.sizeof(boxes), ctypes.sizeof(raw.FS_RECTF)))
        list(map(_get_box, repeat(self.page), self.places, slots))
        self.rects: Rects = np.array(boxes, np.float64).reshape(-1, 4) * (1, -1, 1, -1)
        # PDFium also sees a new line in a raised letter, or a hyphen that is drawn apart.
        spaces = np.cumsum(is_space & (codes != ord("\r")) & (codes != ord("\n")))
        self.is_spaced: list[bool] = (np.diff(spaces[places], prepend=-1) > 0).tolist()
        left, top, right, bottom = self.rects.T
        follows = (np.diff(places) == 1) & (bottom[1:] == bottom[:-1]) & ~np.isin(codes[places[:-1]], _PAUSE_CODES)
        follows &= np.maximum(left[1:] - right[:-1], left[:-1] - right[1:]) <= (bottom - top)[1:] / 2
        # Where a word may begin. In upright text, the letters in between plainly follow one another.
        self.joints: list[int] = [0, *(np.flatnonzero(~follows) + 1).tolist()] if self.text else []

    def rect(self, at: int, turns: int) -> Rect:
        return rect_of(self.rects[at].tolist()).turned(turns)

    def rise(self, at: int, turns: int) -> float:
        """How far a letter's baseline is above that of the one before."""
        x, y = ctypes.c_double(), ctypes.c_double()
        levels = []
        for place in self.places[at - 1 : at + 1]:
            _get_origin(self.page, place, ctypes.byref(x), ctypes.byref(y))
            levels.append(Rect(x.value, -y.value, x.value, -y.value).turned(turns).top)
        return levels[0] - levels[1]

    def are_bold(self, ats: Iterable[int]) -> Iterator[bool]:
        font = ctypes.create_string_buffer(128)
        name, size = ctypes.byref(font), ctypes.c_ulong(len(font))
        for at in ats:
            yield 0 < _get_font(self.page, self.places[at], name, size, None) <= size.value and _is_bold(font.value)


@lru_cache
def _is_bold(font: bytes) -> bool:
    return _BOLD.search(font) is not None


def words(page: pdfium.PdfPage) -> dict[int, list[Word]]:
    """In the order of drawing, grouped by the quarter turns that set them upright."""
    found: dict[int, list[Word]] = defaultdict(list)
    with closing(page.get_textpage()) as text:
        letters = _Letters(text.raw)
        if not letters.text:
            return found
        raised: set[int] = set()
        starts, turnings, befores = zip(*_spell(letters, raised), strict=True)
        bolds = list(letters.are_bold(starts))
    edges = [*starts, len(letters.text)]
    texts = [letters.text[start:end] for start, end in pairwise(edges)]
    unusual = {bisect(starts, at) - 1 for at in raised} | {n for n, spelt in enumerate(texts) if not spelt.isascii()}
    for number in unusual:
        texts[number] = _word(letters, range(*edges[number : number + 2]), turnings[number], raised)
    lows, highs = np.minimum.reduceat(letters.rects[:, :2], starts), np.maximum.reduceat(letters.rects[:, 2:], starts)
    drawn = np.hstack([lows, highs])
    rects, shown = _listed(drawn), _listed(Paper(page).all_shown(drawn))
    if any(turnings):
        rects = list(map(Rect.turned, rects, turnings))
    seen: dict[str, list[Rect]] = defaultdict(list)
    for turns, word in zip(turnings, map(word_of, zip(texts, rects, shown, befores, bolds, strict=True)), strict=True):
        same = seen[word.text]
        if not (same and _is_repeat(word.rect, same)):
            same.append(word.rect)
            found[turns].append(word)
    return found


def _is_repeat(rect: Rect, earlier: list[Rect]) -> bool:
    """Some programs make bold type by printing twice."""
    left, top, _, bottom = rect
    near = (bottom - top) / 8
    for x, y, _, _ in earlier[-200:]:  # noqa: SIM110 (a generator takes twice as long)
        if -near < top - y < near and -near < left - x < near:
            return True
    return False


def _spell(letters: _Letters, raised: set[int]) -> Iterator[tuple[int, int, str]]:
    """Each word's first letter, its turns, and what is before it. Letters that begin a power are added to `raised`."""
    turns, page, places, is_spaced = 0, letters.page, letters.places, letters.is_spaced
    for at, end in pairwise([*letters.joints, len(places)]):
        while at < end:
            before = " " if is_spaced[at] else _parting(letters, at, turns, raised)
            if before is not None:
                angle = _get_angle(page, places[at])
                turns = -round(angle / (math.pi / 2)) % 4 if angle else 0
                yield at, turns, before
            at = at + 1 if turns else end


def _parting(letters: _Letters, at: int, turns: int, raised: set[int]) -> str | None:
    """What stands between this letter and the one before, or None if they are of one word."""
    last, rect = letters.rect(at - 1, turns), letters.rect(at, turns)
    height, gap = rect.height, max(rect.left - last.right, last.left - rect.right)
    is_new_line = letters.places[at] > letters.places[at - 1] + 1
    is_level = rect.bottom == last.bottom
    rise = 0 if is_level or gap > height / 2 else letters.rise(at, turns) / max(last.height, 1)
    is_apart = gap > height / (8 if is_new_line else 2) or not (is_level or last.is_level_with(rect))
    if 0.18 < rise < 0.7 and height < 1.02 * last.height:
        raised.add(at)  # $250 with note 3 is not $2503
    elif -1 < rise < -0.18 and last.height < 0.9 * height and letters.text[at].isalnum() and not is_apart:
        return " "  # after a raised number
    elif is_apart or (letters.text[at - 1] in _PAUSES and at - 1 not in raised):
        return " " if is_new_line else ""
    return None


def _word(letters: _Letters, ats: range, turns: int, raised: set[int]) -> str:
    spelt = letters.text[ats.start : ats.stop]
    marked = spelt if raised.isdisjoint(ats) else ["^" * (at in raised) + letters.text[at] for at in ats]
    spelt = "".join(marked)
    if direction.RIGHT_TO_LEFT.search(spelt):
        rects = (letters.rect(at, turns) for at in ats)
        glyphs = [
            (rect.x, _ligature("".join(letter for letter, _ in group)))
            for rect, group in groupby(zip(marked, rects, strict=True), lambda pair: pair[1])
        ]
        spelt = "".join(direction.in_reading_order([glyph for _, glyph in sorted(glyphs)], str, are_letters=True))
        spelt = direction.with_brackets_facing(spelt)
    if "^" in spelt and "^" not in marked:
        spelt = _NO_POWER.sub("", spelt)
    return spelt if spelt.isascii() else _plain(spelt)


def _ligature(letters: str) -> str:
    """PDFium turns round the letters of one glyph, unless it has taken the glyph apart itself, as it does lam-alef."""
    return (
        letters if re.fullmatch("\u0644[\u0622\u0623\u0625\u0627]|\u0627\u0644\u0644\u0647", letters) else letters[::-1]
    )


def _plain(letters: str) -> str:
    letters = letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # PDFium gives emoji in halves.
    return _PRESENTATION_FORM.sub(lambda found: unicodedata.normalize("NFKC", found[0]), letters)


def drawings(page: pdfium.PdfPage) -> tuple[list[Rect], list[tuple[Rect, pdfium.PdfImage]]]:
    """Level and upright lines, whether stroked or filled as thin bars, and pictures with their places."""
    objects = list(_objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, pdfium.PdfMatrix()))
    rules = []
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    for _, path, matrix in islice((one for one in objects if one[0] == raw.FPDF_PAGEOBJ_PATH), MAX_PATHS):
        raw.FPDFPath_GetDrawMode(path, fill, stroke)
        for points in _figures(path, matrix):
            for part in pairwise(points) if stroke.value else [points]:
                xs, ys = zip(*part, strict=True)
                left, top, right, bottom = edges = min(xs), min(ys), max(xs), max(ys)
                if right - left < THIN < bottom - top or bottom - top < THIN < right - left:
                    rules.append(rect_of(edges))
    pictures = []
    for kind, picture, matrix in objects:
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = matrix.on_rect(0, 0, 1, 1)
            pictures.append((Rect(left, -top, right, -bottom), pdfium.PdfObject(picture, page=page, pdf=page.pdf)))
    return rules, pictures


def _objects(
    holder: Any, count: Any, get: Any, outer: pdfium.PdfMatrix, depth: int = 0
) -> Iterator[tuple[int, Any, pdfium.PdfMatrix]]:
    """All but the text, each with its kind and the matrix that puts it on the page."""
    own = raw.FS_MATRIX()
    for index in range(count(holder)):
        found = get(holder, index)
        kind = _get_object_kind(found)
        if kind == raw.FPDF_PAGEOBJ_TEXT or not raw.FPDFPageObj_GetMatrix(found, own):
            continue
        matrix = pdfium.PdfMatrix.from_raw(own).multiply(outer)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield kind, found, matrix
        elif depth < MAX_DEPTH:
            yield from _objects(found, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, matrix, depth + 1)


def _figures(path: Any, matrix: pdfium.PdfMatrix) -> list[list[tuple[float, float]]]:
    count = raw.FPDFPath_CountSegments(path)
    figures: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    to_x, to_y, (a, b, c, d, e, f) = ctypes.byref(x), ctypes.byref(y), matrix.get()
    for segment in map(_get_segment, repeat(path), range(count if count <= MAX_SEGMENTS else 0)):
        _get_point(segment, to_x, to_y)
        if not figures or _get_kind(segment) != raw.FPDF_SEGMENT_LINETO:
            figures.append([])
        figures[-1].append((a * x.value + c * y.value + e, -(b * x.value + d * y.value + f)))
    return figures
