"""The words, ruled lines and pictures that a PDF page draws."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, islice, pairwise
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from deskmate.library.readers.pages import direction
from deskmate.library.readers.pages.shapes import Rect, Word, around

MAX_PATHS, MAX_SEGMENTS = 5000, 500  # More make a drawing, not a table.
MAX_DEPTH = 15  # of drawings inside drawings
THIN = 2.5  # points
_LINE_END_HYPHEN = 2
_PRESENTATION_FORM = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]")  # ligatures, and radicals used for Han
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi\b|cmbx", re.IGNORECASE)
_NO_POWER = re.compile(r"\^(?=(?:st|nd|rd|th|TM)\b|[^\w(\[+−–-])")  # as in 1st, and marks such as ®


class Paper:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._turns = page.get_rotation() // 90
        left, bottom, right, top = page.get_bbox()
        self._rect = Rect(left, -top, right, -bottom).turned(self._turns)

    def shown(self, rect: Rect) -> Rect:
        return rect.turned(self._turns).within(self._rect)


def words(page: pdfium.PdfPage) -> dict[int, list[Word]]:
    """In the order of drawing, grouped by the quarter turns that set them upright."""
    paper = Paper(page)
    found = defaultdict(list)
    seen: dict[str, list[Rect]] = defaultdict(list)
    font = ctypes.create_string_buffer(128)
    with closing(page.get_textpage()) as text:
        for index, letters, rects, turns, before in _spell(text.raw):
            upright = around(rects)
            # Some programs make bold type by printing twice.
            near, x, y, spelt = upright.height / 8, upright.left, upright.top, _word(letters, rects)
            if any(abs(y - other.top) < near > abs(x - other.left) for other in seen[spelt][-200:]):
                continue
            seen[spelt].append(upright)
            is_named = 0 < raw.FPDFText_GetFontInfo(text.raw, index, font, len(font), None) <= len(font)
            is_bold = is_named and _BOLD.search(font.value) is not None
            found[turns].append(Word(spelt, upright, paper.shown(upright.turned(-turns)), before, is_bold))
    return found


def _spell(text: Any) -> Iterator[tuple[int, list[str], list[Rect], int, str]]:
    """Each word: where it begins in the text, its letters and their upright boxes, its turns, and what is before it."""
    letters: list[str] = []
    rects: list[Rect] = []
    start, previous, turns, before, box = 0, 0, 0, " ", raw.FS_RECTF()
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        letter = "-" if code == _LINE_END_HYPHEN else chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if letter in "\r\n":  # PDFium also sees a new line in a raised letter, or a hyphen that is drawn apart.
            continue
        if letter.isspace():
            if letters:
                yield start, letters, rects, turns, before
            letters, rects, before = [], [], " "
            continue
        raw.FPDFText_GetLooseCharBox(text, index, box)
        drawn = Rect(box.left, -box.top, box.right, -box.bottom)
        rect = drawn.turned(turns)
        if letters:
            last = rects[-1]
            height, gap = rect.bottom - rect.top, max(rect.left - last.right, last.left - rect.right)
            is_new_line = index > previous + 1
            is_level = rect.bottom == last.bottom
            rise = 0 if is_level or gap > height / 2 else _rise(text, previous, index, turns) / max(last.height, 1)
            is_apart = gap > height / (8 if is_new_line else 2) or not (is_level or last.is_level_with(rect))
            if 0.18 < rise < 0.7 and height < 1.02 * last.height:
                letter = f"^{letter}"  # $250 with note 3 is not $2503
            elif -1 < rise < -0.18 and last.height < 0.9 * height and letter.isalnum() and not is_apart:
                yield start, letters, rects, turns, before  # after a raised number
                letters, rects, before = [], [], " "
            elif is_apart or letters[-1] in "，。；！？":
                yield start, letters, rects, turns, before
                letters, rects, before = [], [], " " if is_new_line else ""
        if not letters:
            start, turns = index, -round(raw.FPDFText_GetCharAngle(text, index) / (math.pi / 2)) % 4
            rect = drawn.turned(turns)
        letters.append(letter)
        rects.append(rect)
        previous = index
    if letters:
        yield start, letters, rects, turns, before


def _rise(text: Any, last: int, index: int, turns: int) -> float:
    """How far a letter's baseline is above that of an earlier one."""
    x, y = ctypes.c_double(), ctypes.c_double()
    levels = []
    for at in (last, index):
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        levels.append(Rect(x.value, -y.value, x.value, -y.value).turned(turns).top)
    return levels[0] - levels[1]


def _word(letters: list[str], rects: list[Rect]) -> str:
    spelt = "".join(letters)
    if direction.RIGHT_TO_LEFT.search(spelt):
        glyphs = [
            (rect.x, _ligature("".join(letter for letter, _ in group)))
            for rect, group in groupby(zip(letters, rects, strict=True), lambda pair: pair[1])
        ]
        spelt = "".join(direction.in_reading_order([glyph for _, glyph in sorted(glyphs)], str, are_letters=True))
        spelt = direction.with_brackets_facing(spelt)
    if "^" in spelt and "^" not in letters:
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
            parts = map(around, pairwise(points)) if stroke.value else [around(points)]
            rules += [rect for rect in parts if min(rect.width, rect.height) < THIN < max(rect.width, rect.height)]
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
        kind = raw.FPDFPageObj_GetType(found)
        if kind == raw.FPDF_PAGEOBJ_TEXT or not raw.FPDFPageObj_GetMatrix(found, own):
            continue
        matrix = pdfium.PdfMatrix.from_raw(own).multiply(outer)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield kind, found, matrix
        elif depth < MAX_DEPTH:
            yield from _objects(found, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, matrix, depth + 1)


def _figures(path: Any, matrix: pdfium.PdfMatrix) -> list[list[Rect]]:
    count = raw.FPDFPath_CountSegments(path)
    figures: list[list[Rect]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count if count <= MAX_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not figures or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            figures.append([])
        across, up = matrix.on_point(x.value, y.value)
        figures[-1].append(Rect(across, -up, across, -up))
    return figures
