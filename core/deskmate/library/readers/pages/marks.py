"""What people have added to a PDF page: filled form fields, typed-on text and notes."""

import ctypes
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from deskmate.library.readers import reflow
from deskmate.library.readers.pages.shapes import Rect, Word, runs

MAX_MARKS = 2000
LINE = 11  # points; a field is often much taller than its text
TICKED, UNTICKED = "☒", "☐"
_PASSWORD = 1 << 13
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


class Mark(NamedTuple):
    text: str
    rect: Rect
    is_note: bool  # about the page, rather than written on it


def read(page: pdfium.PdfPage) -> Iterator[Mark]:
    for index in range(min(raw.FPDFPage_GetAnnotCount(page), MAX_MARKS)):
        if not (mark := raw.FPDFPage_GetAnnot(page, index)):
            continue
        try:
            kind, box = raw.FPDFAnnot_GetSubtype(mark), raw.FS_RECTF()
            if kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP) or raw.FPDFAnnot_GetFlags(mark) & _UNSEEN:
                continue
            is_field = kind == raw.FPDF_ANNOT_WIDGET
            text = _value(page.formenv, mark) if is_field else _string(raw.FPDFAnnot_GetStringValue, mark, b"Contents")
            raw.FPDFAnnot_GetRect(mark, box)
        finally:
            raw.FPDFPage_CloseAnnot(mark)
        if text := " ".join(text.split()):
            (left, right), (top, bottom) = sorted((box.left, box.right)), sorted((-box.top, -box.bottom))
            yield Mark(text, Rect(left, top, right, bottom), not is_field and kind != raw.FPDF_ANNOT_FREETEXT)


def _value(form: pdfium.PdfFormEnv | None, field: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, field) if form else -1
    if kind < 0:  # Merging files can leave a field outside any form.
        if _string(raw.FPDFAnnot_GetStringValue, field, b"FT") == "Btn":
            state = _string(raw.FPDFAnnot_GetStringValue, field, b"AS")
            return state and (UNTICKED if state == "Off" else TICKED)
        flags = ctypes.c_float()
        raw.FPDFAnnot_GetNumberValue(field, b"Ff", flags)
        return "" if int(flags.value) & _PASSWORD else _string(raw.FPDFAnnot_GetStringValue, field, b"V")
    if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
        return TICKED if raw.FPDFAnnot_IsChecked(form, field) else UNTICKED
    if kind in (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
        options = range(raw.FPDFAnnot_GetOptionCount(form, field))
        if chosen := [index for index in options if raw.FPDFAnnot_IsOptionSelected(form, field, index)]:
            return ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, field, index) for index in chosen)
    elif kind != raw.FPDF_FORMFIELD_TEXTFIELD or raw.FPDFAnnot_GetFormFieldFlags(form, field) & _PASSWORD:
        return ""
    return _string(raw.FPDFAnnot_GetFormFieldValue, form, field)


def _string(getter: Callable[..., int], *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    getter(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def among(printed: Sequence[Word], values: Sequence[Word]) -> list[Word]:
    """The page's words, with each value after its label. Only the layout is moved: a value is shown where it is."""
    words = list(printed)
    labels = runs(printed) if values else []
    for value in sorted(values, key=lambda value: value.rect.left):
        box = value.rect
        is_tick = value.text in (TICKED, UNTICKED)
        level = [word for word in words if box.top - 2 < word.rect.y < box.bottom + 2]
        if level:  # A tall field begins at its first line.
            y = min(box.y, box.top + LINE)
            line = min(level, key=lambda word: abs(word.rect.y - y)).rect
            level = [word for word in level if word.rect.is_level_with(line)]
        else:
            line = box._replace(bottom=box.top + LINE)
        rect = Rect(box.left, line.top, min(box.right, box.left + LINE / 2 * reflow.columns(value.text)), line.bottom)
        label = max((word for word in level if word.rect.left < box.left), key=lambda w: w.rect.left, default=None)
        above = [
            run for run in labels if -4 < box.top - run.rect.bottom < LINE and abs(run.rect.left - box.left) < LINE
        ]
        is_in_grid = any(abs(other.rect.top - box.bottom) < 5 > abs(other.rect.left - box.left) for other in values)
        if above and not (is_tick or is_in_grid or (label and label in printed and label.text[-1] in ":：?？_")):
            if not label or label not in printed:
                label = next((word for word in words if word.rect == above[-1].words[-1].rect), None)
                rect = label.rect._replace(left=label.rect.right, right=label.rect.right + 1) if label else rect
        elif label and not is_tick and (label.text[-1] in ":：?？" or reflow.columns(value.text) > 20):
            rect = rect._replace(left=min(label.rect.right, rect.left))
        at = words.index(label) + 1 if label else len(words)
        words.insert(at, value._replace(rect=rect))
        if label and (blank := re.search(r"_{3,}$", label.text)):  # the line to write on
            words[at - 1 : at] = [label._replace(text=label.text[: blank.start()])] if blank.start() else []
    return words
