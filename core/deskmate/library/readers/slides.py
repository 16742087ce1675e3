"""PowerPoint presentations: one section for each slide, with its tables, charts and notes."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pptx import Presentation
from pptx.shapes.group import GroupShape

from deskmate.library.readers import limits, office, tables
from deskmate.library.readers.file import File
from deskmate.library.readers.reflow import reflow
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    slides = Presentation(office.unlock(file)).slides
    limits.check(len(slides), limits.PAGES, "slides")
    for number, slide in enumerate(slides, 1):
        title = slide.shapes.title
        texts = list(_texts(slide.shapes, title))
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            texts.append(notes.text)
        text = "\n\n".join(filter(None, map(str.strip, texts)))
        yield Section(text, heading=title.text if title is not None else "", place=f"slide {number}")


def _texts(shapes: Any, title: Any) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape != title, shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _texts(shape.shapes, title)
        elif shape.has_text_frame:
            yield "\n".join(reflow(line.text.replace("\v", "\n")) for line in shape.text_frame.paragraphs)
        elif getattr(shape, "has_table", False):
            yield tables.text(_rows(shape.table))
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart)


def _rows(table: Any) -> list[list[str]]:
    rows = [[cell.text for cell in row.cells] for row in table.rows]
    for y, row in enumerate(table.rows):
        for x, cell in enumerate(row.cells):
            if cell.is_merge_origin:
                tables.spread(rows, y, x, y + cell.span_height, x + cell.span_width)
    return rows


def _chart(chart: Any) -> Iterator[str]:
    if chart.has_title:
        yield chart.chart_title.text_frame.text
    with suppress(ValueError, NotImplementedError):  # The library does not know every kind of chart.
        for plot in chart.plots:
            columns = [[series.name, *map(tables.cell_text, series.values)] for series in plot.series]
            yield tables.text(zip(["Category", *plot.categories], *columns, strict=False))
