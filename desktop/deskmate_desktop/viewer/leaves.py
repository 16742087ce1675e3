"""The two ways to show a leaf of a document: its painted page and its stored text. Both mark the quote."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QWidget

from deskmate.records import Box
from deskmate.services import Leaf
from deskmate_desktop.theme import theme
from deskmate_models import Span

MARKER = QColor("#ffe270")
INK = QColor(theme.LIGHT.text)  # on the marker, in the dark theme too
MIN_ZOOM, MAX_ZOOM, FIRST_ZOOM = 0.5, 5.0, 2.2
LINE_PIXELS = 15  # a line this tall can be read
SMALL_LINE = 11  # and down to this, whole lines are worth more than larger letters
MARGIN = 0.05  # of a page's width
QUOTE_SHARE = 0.94  # of the view's width


class Paper(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.marks: Sequence[Box] = ()

    def rect_of(self, box: Box) -> QRectF:
        across, down = self.width(), self.height()
        return QRectF(box.left * across, box.top * down, (box.right - box.left) * across, (box.bottom - box.top) * down)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
            painter.drawImage(self.rect(), self.image)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            # Black paper would swallow the marker, so each mark also gets a rule.
            rects = [self.rect_of(box).adjusted(-1.5, -1, 1.5, 1) for box in self.marks]
            for rect in rects:
                painter.fillRect(rect, MARKER)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            for rect in rects:
                painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), MARKER.darker(115))


class PageSheet(QScrollArea):
    """At a zoom of 1 the page is as wide as the view."""

    rescaled = Signal()  # the picture is now stretched, and a sharp one is wanted
    zoom_asked = Signal(int)  # steps

    def __init__(self) -> None:
        super().__init__()
        self.zoom = 1.0
        self.paper = Paper()
        self.setWidget(self.paper)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the width would flicker
        self.setAccessibleName(self.tr("The page"))
        self.setProperty("kind", "sheet")
        self.paper.setAutoFillBackground(False)

    def pixels(self) -> int:
        """The width that a picture needs to be sharp."""
        return max(1, round(self._width() * self.devicePixelRatioF()))

    def show_page(self, image: QImage, marks: Sequence[Box], *, frame_quote: bool) -> None:
        self.paper.image, self.paper.marks = image, marks
        if frame_quote and marks:
            line = min(min(box.bottom - box.top, box.right - box.left) for box in marks) * self._size().height()
            span = max(box.right for box in marks) - min(box.left for box in marks)
            legible = 1 if line / self.zoom >= SMALL_LINE else self.zoom * LINE_PIXELS / max(line, 1)
            self.zoom = max(1, min(legible, QUOTE_SHARE / max(span, 0.01), FIRST_ZOOM))
        self.paper.resize(self._size())
        self.paper.update()
        self._reveal()
        if image.width() != self.pixels():
            self.rescaled.emit()

    def sharpen(self, image: QImage) -> None:
        self.paper.image = image
        self.paper.update()

    def set_zoom(self, zoom: float) -> None:
        self.zoom = max(MIN_ZOOM, min(MAX_ZOOM, zoom))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoom_asked.emit(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def _width(self) -> int:
        return round((self.width() - self.verticalScrollBar().sizeHint().width()) * self.zoom)

    def _size(self) -> QSize:
        image = self.paper.image
        return QSize(self._width(), round(self._width() * image.height() / max(image.width(), 1)))

    def _fit(self) -> None:
        """What is in the middle of the view stays there."""
        if not self.paper.image.isNull() and (size := self._size()) != self.paper.size():
            middle = (self.viewport().rect().center() - self.paper.pos()) * (size.width() / max(self.paper.width(), 1))
            self.paper.resize(size)
            self._scroll_to(middle - self.viewport().rect().center())
            self.rescaled.emit()

    def _reveal(self) -> None:
        quote = QRectF()
        for box in self.paper.marks:
            quote |= self.paper.rect_of(box)
        view, centre = self.viewport().rect(), quote.center().toPoint()
        top = min(centre.y() - view.height() * 2 // 5, round(quote.top()) - 16)
        margin = round(min(self.paper.width() * MARGIN, quote.left()))
        from_margin = quote.right() < margin + view.width()  # so that the lines around it keep their starts
        self._scroll_to(QPoint(margin if from_margin else centre.x() - view.width() // 2, top))

    def _scroll_to(self, corner: QPoint) -> None:
        self.horizontalScrollBar().setValue(corner.x())
        self.verticalScrollBar().setValue(corner.y())


class TextSheet(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setAccessibleName(self.tr("The document's text"))
        self.setProperty("kind", "sheet")
        self.document().setDocumentMargin(14)
        self.quote: QTextCursor | None = None

    def show_leaf(self, leaf: Leaf) -> None:
        self.setCurrentCharFormat(QTextCharFormat())
        self.setPlainText(leaf.text)
        heading, marked = QTextCharFormat(), QTextCharFormat()
        heading.setFontWeight(QFont.Weight.DemiBold)
        marked.setBackground(MARKER)
        marked.setForeground(INK)
        for span in leaf.headings:
            self._select(leaf.text, span).mergeCharFormat(heading)
        self.quote = self._select(leaf.text, leaf.quoted) if leaf.quoted else None
        if leaf.quoted and self.quote:
            self.quote.mergeCharFormat(marked)
            self.setTextCursor(self._select(leaf.text, (leaf.quoted[0],) * 2))
            self.centerCursor()

    def _select(self, text: str, span: Span) -> QTextCursor:
        # Qt counts UTF-16 units, and takes CR LF for one.
        start, end = (len(text[:offset].replace("\r\n", "\n").encode("utf-16-le")) // 2 for offset in span)
        cursor, last = QTextCursor(self.document()), self.document().characterCount() - 1
        cursor.setPosition(min(start, last))
        cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
        return cursor
