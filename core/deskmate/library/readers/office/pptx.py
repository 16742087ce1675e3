"""PowerPoint's own format: one section for each slide, with its tables, charts, SmartArt and notes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.shapes.group import GroupShape

from deskmate.library.readers import limits, pictures
from deskmate.library.readers.file import File
from deskmate.library.readers.office import drawings, prose
from deskmate.library.readers.office.parts import Element, R, is_on, name, parse
from deskmate.library.readers.office.prose import Cell, Paragraph
from deskmate.library.readers.reflow import reflow
from deskmate.records import Section

OVERLAP = 0.1  # Boxes that are drawn by hand reach into their neighbours by up to this share of their size.


class _Box(NamedTuple):
    across: tuple[float, float]
    down: tuple[float, float]
    text: str


def read(file: File) -> Iterator[Section]:
    slides = Presentation(BytesIO(file.data)).slides
    limits.check(len(slides), limits.PAGES, "slides")
    for number, slide in enumerate(slides, 1):
        # The library passes over a shape that is stored in two forms, as one with an equation is.
        for forms in list(slide.element.iter("{*}AlternateContent")):
            if name(forms.getparent()) in ("spTree", "grpSp"):
                for shape in [shape for form in forms[:1] for shape in form]:
                    forms.addprevious(shape)
        title = slide.shapes.title
        paragraphs = [Paragraph(_words(title.element), "heading")] if title is not None else []
        paragraphs.append(Paragraph(_text(file, (shape for shape in slide.shapes if shape != title))))
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder) is not None:
            paragraphs.append(Paragraph(_words(notes.element)))
        yield prose.slide(number, paragraphs)


def _text(file: File, shapes: Iterable[Any]) -> str:
    boxes = [
        _Box(_span(shape.left, shape.width), _span(shape.top, shape.height), text)
        for shape in shapes
        if (text := _shape(file, shape))
    ]
    return "\n\n".join(box.text for box in _in_order(boxes))


def _span(start: int | None, size: int | None) -> tuple[float, float]:
    return (start or 0) + OVERLAP * (size or 0), (start or 0) + (1 - OVERLAP) * (size or 0)


def _shape(file: File, shape: Any) -> str:
    if isinstance(shape, GroupShape):
        return _text(file, shape.shapes)
    if getattr(shape, "has_table", False):
        return _table(shape.table)
    texts = [_words(shape.element)]
    for link in shape.element.iter("{*}blip", "{*}relIds", "{*}chart"):
        with suppress(KeyError, ValueError):  # It is missing, or lies outside the file.
            data = shape.part.related_part(link.get(f"{R}embed") or link.get(f"{R}dm") or link.get(f"{R}id")).blob
            if name(link) == "blip":
                texts.append(pictures.text(file, data))
            else:
                texts.append((drawings.chart if name(link) == "chart" else drawings.diagram)(parse(data)))
    return "\n\n".join(filter(None, texts))


def _words(element: Element) -> str:
    return "\n".join(map(reflow, drawings.lines(element)))


def _table(table: Any) -> str:
    rows: list[list[Cell]] = []
    for row in table.rows:
        rows.append([])
        for x, own in enumerate(row._tr.tc_lst):
            if own.hMerge and x:
                cell = rows[-1][-1]
            elif own.vMerge and len(rows) > 1 and x < len(rows[-2]):
                cell = rows[-2][x]
            else:
                bold = [run.find("{*}rPr") is not None and is_on(run[0].get("b")) for run in own.iter("{*}r")]
                cell = Cell([Paragraph(_words(own))], all(bold))
            rows[-1].append(cell)
    return prose.text(prose.table(rows, has_styled_top=table.first_row))


def _in_order(boxes: Sequence[_Box]) -> list[_Box]:
    """From the top, but where boxes stand in columns, each column to its end."""
    bands: list[list[_Box]] = []
    for band in _split(boxes, lambda box: box.down):
        if bands and _goes_on(bands[-1], band):
            bands[-1] += band
        else:
            bands.append(band)
    ordered = []
    for band in bands:
        columns = _columns(band)
        if len(columns) == 1:
            ordered += sorted(band, key=lambda box: (box.down, box.across))
        elif len(rows := _split(band, lambda box: box.down)) > 1 and _are_labels(columns):
            ordered += [box for row in rows for box in _in_order(row)]
        else:
            ordered += [box for column in columns for box in _in_order(column)]
    return ordered


def _split(boxes: Sequence[_Box], span: Callable[[_Box], tuple[float, float]]) -> list[list[_Box]]:
    """At each gap that no box bridges."""
    groups: list[list[_Box]] = []
    reached = float("-inf")
    for box in sorted(boxes, key=span):
        if span(box)[0] > reached:
            groups.append([])
        groups[-1].append(box)
        reached = max(reached, span(box)[1])
    return groups


def _columns(boxes: Sequence[_Box]) -> list[list[_Box]]:
    return _split(boxes, lambda box: box.across)


def _goes_on(above: list[_Box], below: list[_Box]) -> bool:
    return 1 < len(_columns(above)) == len(_columns(above + below))


def _are_labels(columns: list[list[_Box]]) -> bool:
    """Whether the first column only names or numbers what stands beside it."""
    first, second = columns[:2]
    if len(first) != len(second):
        return False
    narrow, wide = (max(box.across[1] - box.across[0] for box in column) for column in (first, second))
    figures = [[bool(re.search(r"\d", box.text)) for box in column] for column in (first, second)]
    are_figures = all(figures[1]) and not any(figures[0])
    return 2 * narrow <= wide or are_figures or all(box.text.endswith((":", "：")) for box in first)
