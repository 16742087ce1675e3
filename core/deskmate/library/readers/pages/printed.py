"""The words and ruled lines that a PDF page draws."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, pairwise

import pypdfium2 as pdfium

from deskmate.library.readers.pages.shapes import Rect, Word, around

MAX_PATHS, MAX_SEGMENTS = 5000, 500  # More make a drawing, not a table.
THIN = 2.5  # points
_LINE_END_HYPHEN = 2
_PRESENTATION_FORM = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]")  # ligatures, and radicals used for Han


def words(page: pdfium.PdfPage) -> dict[int, list[Word]]:
    """In the order of drawing, grouped by the quarter turns that set them upright."""
    rotation = page.get_rotation() // 90
    left, bottom, right, top = page.get_bbox()
    paper = Rect(left, -top, right, -bottom).turned(rotation)
    found = defaultdict(list)
    seen: dict[str, list[Rect]] = defaultdict(list)
    with closing(page.get_textpage()) as text:
        for letters, rect, turns, before in _spell(text):
            # Some programs make bold type by printing twice.
            near = rect.turned(turns).height / 8
            if any(abs(rect.x - other.x) < near > abs(rect.y - other.y) for other in seen[letters][-200:]):
                continue
            seen[letters].append(rect)
            found[turns].append(Word(_plain(letters), rect.turned(turns), rect.turned(rotation).within(paper), before))
    return found


def _spell(text: pdfium.PdfTextPage) -> Iterator[tuple[str, Rect, int, str]]:
    letters, before, turns = "", " ", 0
    rects: list[Rect] = []
    for index in range(text.count_chars()):
        code = pdfium.raw.FPDFText_GetUnicode(text, index)
        letter = "-" if code == _LINE_END_HYPHEN else chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if letter.isspace():
            if letters:
                yield letters, around(rects), turns, before
            letters, rects, before = "", [], " "
            continue
        left, bottom, right, top = text.get_charbox(index, loose=True)
        rect = Rect(left, -top, right, -bottom)
        if letters and (letters[-1] in "，。；！？" or _is_apart(rects[-1].turned(turns), rect.turned(turns))):
            yield letters, around(rects), turns, before
            letters, rects, before = "", [], ""
        if not letters:
            turns = -round(pdfium.raw.FPDFText_GetCharAngle(text, index) / (math.pi / 2)) % 4
        letters += letter
        rects.append(rect)
    if letters:
        yield letters, around(rects), turns, before


def _is_apart(last: Rect, rect: Rect) -> bool:
    gap = max(rect.left - last.right, last.left - rect.right)
    return gap > rect.height / 2 or not last.is_level_with(rect)


def _plain(letters: str) -> str:
    letters = letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # PDFium gives emoji in halves.
    return _PRESENTATION_FORM.sub(lambda found: unicodedata.normalize("NFKC", found[0]), letters)


def rules(page: pdfium.PdfPage) -> list[Rect]:
    """Level and upright lines, whether stroked or filled as thin bars."""
    found = []
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    for path in islice(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]), MAX_PATHS):
        pdfium.raw.FPDFPath_GetDrawMode(path, fill, stroke)
        for points in _figures(path):
            parts = map(around, pairwise(points)) if stroke.value else [around(points)]
            found += [rect for rect in parts if min(rect.width, rect.height) < THIN < max(rect.width, rect.height)]
    return found


def _figures(path: pdfium.PdfObject) -> list[list[Rect]]:
    count = pdfium.raw.FPDFPath_CountSegments(path)
    matrix, holder = path.get_matrix(), path.container
    while holder:
        matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
    figures: list[list[Rect]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count if count <= MAX_SEGMENTS else 0):
        segment = pdfium.raw.FPDFPath_GetPathSegment(path, index)
        pdfium.raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not figures or pdfium.raw.FPDFPathSegment_GetType(segment) != pdfium.raw.FPDF_SEGMENT_LINETO:
            figures.append([])
        across, up = matrix.on_point(x.value, y.value)
        figures[-1].append(Rect(across, -up, across, -up))
    return figures
