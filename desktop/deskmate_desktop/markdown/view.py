"""Shows text that came from a model or a document. It never renders HTML and never loads anything."""

import math

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QFontMetricsF, QGuiApplication, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from deskmate_desktop.markdown import backdrop
from deskmate_desktop.markdown.document import KEEP, Document
from deskmate_desktop.markdown.formats import Typography
from deskmate_desktop.markdown.lines import OPENED, Line, Reader
from deskmate_desktop.theme import theme
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import button, discard, row

RESTYLING = (QEvent.Type.PaletteChange, QEvent.Type.FontChange)


class MarkdownView(QTextBrowser):
    """As tall as its text, so that the view around it does the scrolling."""

    _parsed: list[Line] | None = None  # None for plain text
    _plain = ""

    def __init__(self) -> None:
        super().__init__()
        self._document = Document(self)
        self._reader = Reader()
        self._copiers: dict[int, Copier] = {}  # by the number of their line
        self._waiting = QTimer(self, interval=40)
        self._waiting.timeout.connect(self._collect)
        self.setDocument(self._document)
        self.setOpenLinks(False)
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.LinksAccessibleByKeyboard)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.anchorClicked.connect(self._open)
        self._document.documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.horizontalScrollBar().rangeChanged.connect(self.updateGeometry)

    def show_plain(self, text: str) -> None:
        self.ensurePolished()
        self._parsed, self._plain, self._document.lines = None, text, []
        self._waiting.stop()
        self._document.clear()
        self._document.setPlainText(text)
        self._place_copiers()

    def show_markdown(self, text: str) -> None:
        """Call it with the whole text as that grows: only what changed is drawn again."""
        self.ensurePolished()
        self._parsed, self._plain = self._reader.read(text), ""
        self._render()

    @property
    def settled(self) -> bool:
        """Formulas and the colours of code arrive a moment after the words."""
        return not self._waiting.isActive()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._parsed and event.type() in RESTYLING:
            self._render()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_copiers()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.translate(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())
            backdrop.paint(painter, self._document, self._typography(), event.rect())
        super().paintEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        data = super().createMimeDataFromSelection()
        if self._parsed:
            data.text()  # Qt fills it in on first use
            data.clear()
            data.setText(self._document.selected(self.textCursor()))
        return data

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().size(0, self._plain[:2000]).width() + 4 if self._plain else 0
        bar = self.horizontalScrollBar()  # for a table with more columns than fit
        return QSize(
            width, math.ceil(self.document().size().height()) + (bar.sizeHint().height() if bar.maximum() else 0)
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def _typography(self) -> Typography:
        points, x_height = self.font().pointSizeF(), QFontMetricsF(self.font()).xHeight()
        return Typography(theme.current(), points, points * self.logicalDpiY() / 72, x_height)

    def _render(self) -> None:
        typography, cursor = self._typography(), self.textCursor()
        anchor, position, chosen = cursor.anchor(), cursor.position(), cursor.selectedText()
        if (tab := 4 * 0.6 * 0.92 * typography.em) != self.tabStopDistance():  # four letters of code
            self.setTabStopDistance(tab)
        self._document.show(self._parsed or [], typography)
        # Rewriting the line that a selection is in would move or drop it.
        if chosen and max(anchor, position) < self._document.characterCount():
            cursor.setPosition(anchor)
            cursor.setPosition(position, KEEP)
            if cursor.selectedText() == chosen != self.textCursor().selectedText():
                self.setTextCursor(cursor)
        if not self._document.orders.awaited:
            self._waiting.stop()
        elif self.settled:
            self._waiting.start()
        self._place_copiers()
        self.viewport().update()

    def _collect(self) -> None:
        if any(order.done() for order in self._document.orders.awaited):
            self._render()

    def _place_copiers(self) -> None:
        codes = {number: line.code for number, line in enumerate(self._document.lines) if line.shape.kind == "language"}
        for number in self._copiers.keys() - codes.keys():
            discard(self._copiers.pop(number))
        typography = self._typography()
        for number, code in codes.items():
            copier = self._copiers.get(number) or self._copiers.setdefault(number, Copier(self.viewport()))
            copier.code = code
            strip = backdrop.code_heading(self._document, number, typography).toRect()
            side = strip.height() - 6
            copier.setGeometry(
                strip.right() - side - 4 - self.horizontalScrollBar().value(), strip.top() + 3, side, side
            )
            copier.show()

    def _open(self, url: QUrl) -> None:
        if OPENED.match(url.toString()):
            QDesktopServices.openUrl(url)


class Copier(QWidget):
    """The button on a block of code. It shows a tick for a moment after copying."""

    code = ""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.button = button(self.tr("Copy code"), "quiet", "copy", icon_only=True)
        self.button.clicked.connect(self._copy)
        self.setLayout(row(self.button))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.code)
        self.button.setIcon(icon("check"))
        QTimer.singleShot(1500, self, self._reset)

    def _reset(self) -> None:
        self.button.setIcon(icon("copy"))
