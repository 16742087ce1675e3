"""Paints what a text document cannot: the cards under code, the bars beside quotes, and rules."""

from bisect import bisect

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from deskmate_desktop.markdown.document import Document
from deskmate_desktop.markdown.formats import Typography


def box(document: Document, number: int) -> QRectF:
    return document.documentLayout().blockBoundingRect(document.findBlockByNumber(number))


def code_heading(document: Document, number: int, typography: Typography) -> QRectF:
    """The strip around a "language" line."""
    left, line = document.lines[number].shape.depth * typography.indent, box(document, number)
    top = round(line.top() - typography.em * 0.5)
    return QRectF(left, top, document.textWidth() - left, round(line.height() + typography.em))


def paint(painter: QPainter, document: Document, typography: Typography, area: QRect) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(typography.colours.card))
    rule, width, lines = QColor(typography.colours.line), document.textWidth(), document.lines
    for number in _in_sight(document, area):
        shape = lines[number].shape
        left = shape.depth * typography.indent
        if shape.kind == "language":
            heading = code_heading(document, number, typography)
            bottom = box(document, number + 1 + lines[number].code.count("\n")).bottom() + typography.em * 0.6
            painter.drawRoundedRect(QRectF(heading.topLeft(), QPointF(width, bottom)), 8, 8)
            painter.fillRect(QRectF(left, heading.bottom(), heading.width(), 1), rule)
        elif shape.kind == "rule":
            painter.fillRect(QRectF(left, round(box(document, number).center().y()), width - left, 1), rule)
        elif shape.kind == "cell" and shape.column == 0:
            top = round(box(document, number).top() - typography.em * 0.5)
            right = box(document, number + shape.columns - 1).right() + typography.em * 0.9
            if shape.row:
                painter.fillRect(QRectF(left, top, right - left, 1), rule)
            else:
                bottom = max(box(document, number + column).bottom() for column in range(shape.columns))
                painter.drawRect(QRectF(QPointF(left, top), QPointF(right, bottom + typography.em * 0.5)))
        for depth in shape.quotes:
            line = box(document, number)
            if number and depth in lines[number - 1].shape.quotes:
                line.setTop(min(line.top(), box(document, number - 1).bottom() - 1))
            painter.fillRect(QRectF((depth + 0.25) * typography.indent, line.top(), 3, line.height()), rule)


def _in_sight(document: Document, area: QRect) -> range:
    """A little more than the area, from the start of the row or the code that it cuts."""
    lines = document.lines
    first, last = (
        bisect(range(len(lines)), float(y), key=lambda number: box(document, number).top())
        for y in (area.top(), area.bottom())
    )
    first = max(0, first - 2)
    while first and (lines[first].shape.column or lines[first].shape.kind in ("code", "code end")):
        first -= 1
    return range(first, min(len(lines), last + 2))
