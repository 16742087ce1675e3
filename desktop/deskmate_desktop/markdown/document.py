"""A text document that is kept equal to a list of lines by rewriting only those that differ."""

from functools import partial
from itertools import takewhile
from math import ceil
from operator import eq
from typing import cast

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextCharFormat, QTextCursor, QTextDocument, QTextImageFormat, QTextLength
from PySide6.QtWidgets import QWidget

from deskmate_desktop.markdown import code, formats, formulas
from deskmate_desktop.markdown.background import Orders
from deskmate_desktop.markdown.formats import Typography
from deskmate_desktop.markdown.lines import UNSAFE, Line, Shape, Span

KEEP = QTextCursor.MoveMode.KeepAnchor
MOVE = QTextCursor.MoveOperation
WIDEST = 0.92  # of the view; a wider formula shrinks
FORMULA_SIZE = 1.15  # its font is smaller than a screen font of the same size


class Document(QTextDocument):
    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.setDocumentMargin(0)
        self.setUndoRedoEnabled(False)
        self.lines: list[Line] = []  # the nth line is the nth block
        self.orders = Orders()
        self._typography: Typography | None = None
        self._drawings: dict[str, formulas.Drawing] = {}
        self._pictures: dict[str, partial[QImage]] = {}

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        if picture := self._pictures.get(QUrl(name).toString()):
            return picture(cast(QWidget, self.parent()).devicePixelRatioF(), self.textWidth() * WIDEST)
        # Given anything but an image, Qt goes on to read the file itself.
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(0)
        return blank

    def show(self, parsed: list[Line], typography: Typography) -> None:
        self.orders = Orders(self.orders)
        lines = self._finished(parsed)
        old = self.lines if typography == self._typography else []
        self.lines, self._typography = lines, typography
        kept = _kept(old, lines)
        cursor = QTextCursor(self)
        # Qt lays out all between the first and the last change of an edit block, so each is its own.
        for number in range(kept):
            if old[number].spans != lines[number].spans:
                cursor.beginEditBlock()
                self._write(cursor, number, typography, old[number].spans)
                cursor.endEditBlock()
        if kept == len(old) == len(lines):
            return
        # A table that grows still has the block that follows it.
        growing = kept < len(lines) and lines[kept].shape.row > 0
        self._cut(cursor, kept + growing, old, typography)
        if growing:
            cursor.setPosition(self.findBlockByNumber(kept - 1).position())
            cursor.currentTable().appendRows(self._rows(kept))
        cursor.beginEditBlock()
        for number in range(kept, len(lines)):
            self._add(cursor, number, typography)
            self._write(cursor, number, typography)
        cursor.endEditBlock()

    def selected(self, selection: QTextCursor) -> list[Line]:
        """The lines, cut to a selection."""
        start, end, lines = selection.selectionStart(), selection.selectionEnd(), []
        for number in range(self.findBlock(start).blockNumber(), self.findBlock(end).blockNumber() + 1):
            at, spans = self.findBlockByNumber(number).position(), []
            for span in self.lines[number].spans:
                first, last = max(start - at, 0), min(end - at, _length(span))
                at += _length(span)
                if first < last:
                    units = span.text.encode("utf-16-le", "surrogatepass")[2 * first : 2 * last]
                    spans.append(
                        span if "drawn" in span.marks else span._replace(text=units.decode("utf-16-le", "replace"))
                    )
            lines.append(self.lines[number]._replace(spans=tuple(spans)))
        return lines

    def table(self, first: int) -> list[Line]:
        """From that cell to the end of its table."""
        return list(takewhile(lambda line: line.shape.kind == "cell", self.lines[first:]))

    def _finished(self, parsed: list[Line]) -> list[Line]:
        """Adds the colours and the drawings that are ready."""
        lines = []
        for line in parsed:
            if line.shape.kind == "language":
                language = line.spans[0].text
                rows = code.colour(line.code, self.orders.get(code.find_lexer, language) if language else None)
                shape = line.shape._replace(kind="code")
                lines += [line, *(Line(shape, row) for row in rows), Line(shape._replace(kind="code end"))]
            elif any("formula" in span.marks for span in line.spans):
                lines.append(Line(line.shape, tuple(map(self._drawn, line.spans))))
            else:
                lines.append(line)
        return lines

    def _drawn(self, span: Span) -> Span:
        if "formula" in span.marks and (drawing := self.orders.get(formulas.typeset, span.text)):
            self._drawings[span.text] = drawing
            return span._replace(marks=("drawn",))
        return span

    def _cut(self, cursor: QTextCursor, count: int, old: list[Line], typography: Typography) -> None:
        if count:
            block = self.findBlockByNumber(count - 1)
            cursor.setPosition(block.position() + block.length() - 1)
        else:
            cursor.setPosition(0)
        cursor.movePosition(MOVE.End, KEEP)
        if cursor.hasSelection():
            cursor.removeSelectedText()
            if count:  # an empty block takes the format of the one that is merged into it
                cursor.setBlockFormat(formats.block_format(old[count - 1].shape, typography))

    def _add(self, cursor: QTextCursor, number: int, typography: Typography) -> None:
        if number < self.blockCount():
            return  # it came with the document or with a table
        cursor.movePosition(MOVE.End)
        if (shape := self.lines[number].shape).kind == "cell":
            cursor.insertTable(self._rows(number), shape.columns, formats.table_format(shape, typography))
        else:
            cursor.insertBlock()

    def _rows(self, first: int) -> int:
        return sum(line.shape.column == 0 for line in self.table(first))

    def _write(self, cursor: QTextCursor, number: int, typography: Typography, before: tuple[Span, ...] = ()) -> None:
        shape, spans, _ = self.lines[number]
        block = self.findBlockByNumber(number)
        same = sum(takewhile(bool, map(eq, before, spans)))
        cursor.setPosition(block.position() + sum(map(_length, spans[:same])))
        cursor.setPosition(block.position() + block.length() - 1, KEEP)
        cursor.removeSelectedText()
        if not before:
            cursor.setBlockFormat(formats.block_format(shape, typography))
            if shape.kind != "cell":
                cursor.setBlockCharFormat(formats.char_format(shape.kind, shape.level, (), "", typography))
        for text, marks, link in spans[same:]:
            if "drawn" in marks:
                cursor.insertImage(self._image(text, typography))
            else:
                marks += ("strong",) if _heads_a_table(shape) else ()
                style = formats.char_format(shape.kind, shape.level, marks, link, typography)
                cursor.insertText(UNSAFE.sub(" ", text), style)

    def _image(self, source: str, typography: Typography) -> QTextImageFormat:
        drawing, scale = self._drawings[source], typography.em * FORMULA_SIZE / formulas.EM
        name = f"formula:{hash((source, typography))}"
        self._pictures[name] = partial(
            formulas.picture, drawing, scale, typography.x_height / 4, typography.colours.text
        )
        style = QTextImageFormat()
        style.setName(name)
        style.setWidth(ceil(drawing.width * scale))
        style.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, WIDEST * 100))
        style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        style.setProperty(formats.SOURCE, source)
        return style


def _length(span: Span) -> int:
    """As Qt counts it."""
    return 1 if "drawn" in span.marks else len(span.text.encode("utf-16-le", "surrogatepass")) // 2


def _heads_a_table(shape: Shape) -> bool:
    return shape.kind == "cell" and shape.row == 0


def _kept(old: list[Line], new: list[Line]) -> int:
    """How many blocks can stay. A table may gain rows, but for any other change of shape it is made again."""
    kept = 0
    for before, after in zip(old, new, strict=False):
        if before.shape != after.shape:
            break
        kept += 1
    if kept and old[kept - 1].shape.kind == "cell" and not (old[kept].shape.kind == "gap" and new[kept].shape.row):
        while old[kept - 1].shape.kind == "cell":
            kept -= 1
    return kept
