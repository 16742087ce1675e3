"""Shows text that came from a model or a document. It never renders HTML and never loads anything."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QDesktopServices,
    QFocusEvent,
    QFontMetricsF,
    QGuiApplication,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QToolTip, QWidget

from deskmate.services import LAST, MARK, Footnote, footnoted, marked
from deskmate.text import shorten
from deskmate_desktop.markdown import backdrop, copying
from deskmate_desktop.markdown.document import KEEP, Document
from deskmate_desktop.markdown.formats import Typography
from deskmate_desktop.markdown.lines import OPENED, Line, Reader, cited_by
from deskmate_desktop.theme import theme
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import button, discard, row, tooltip
from deskmate_desktop.widgets.focus import scroll_areas, step_focus

RESTYLING = (QEvent.Type.PaletteChange, QEvent.Type.FontChange)
TOOLTIP_LENGTH = 800


class MarkdownView(QTextBrowser):
    """As tall as its text, so that the view around it does the scrolling."""

    cited = Signal(int)  # the number of a citation was chosen; the first is 0

    _notes: Sequence[Footnote] = ()
    _source = ""  # with the marks of its notes
    _parsed: list[Line] | None = None  # None for plain text
    _plain = ""

    def __init__(self) -> None:
        super().__init__()
        self._document = Document(self)
        self._reader = Reader()
        self._copiers: dict[tuple[int, str], Copier] = {}  # by the number and the kind of their line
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

    def show_markdown(self, text: str, notes: Sequence[Footnote] = ()) -> None:
        """Call it with the whole text as that grows: only what changed is drawn again."""
        self.ensurePolished()
        self._notes, self._plain = notes, ""
        self._source = marked(text, notes)
        self._parsed = self._reader.read(self._source)
        if notes and (lost := _lost(self._parsed, len(notes))):
            moved = [Footnote(LAST, one.where, one.quote) if n in lost else one for n, one in enumerate(notes, 1)]
            self._source = marked(text, moved)
            self._parsed = self._reader.read(self._source)
        self._render()

    def copy_all(self) -> None:
        """As Markdown and with its formatting, both with the citations."""
        if self._parsed is None:
            QGuiApplication.clipboard().setText(self._plain)
        else:
            text = footnoted(self._source, self._notes) if self._notes else self._source
            QGuiApplication.clipboard().setMimeData(
                self._data(text, copying.as_html(self._document.lines, self._notes))
            )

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
        if not self._parsed:
            return super().createMimeDataFromSelection()
        lines = self._document.selected(self.textCursor())
        return self._data(copying.as_text(lines, self._notes), copying.as_html(lines, self._notes))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (number := cited_by(self.anchorAt(event.pos()))):
            self._show_quote(number, event.globalPos())
            return True
        return super().viewportEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab goes through all of the links, from the end at which it came in."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.moveCursor(QTextCursor.MoveOperation.Start)
        elif event.reason() == Qt.FocusReason.BacktabFocusReason:
            self.moveCursor(QTextCursor.MoveOperation.End)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not (self.hasFocus() and self.isVisible()):  # from a block's button, Qt would go through the links again
            return step_focus(self.window(), forward=forward)
        moved = super().focusNextPrevChild(forward)
        self.setAccessibleDescription("")
        if self.hasFocus():  # on a link
            end = self.textCursor()
            end.setPosition(end.selectionEnd())
            link = self.cursorRect(end)
            for area in scroll_areas(self):
                if content := area.widget():
                    at = self.viewport().mapTo(content, link.center())
                    area.ensureVisible(at.x(), at.y())
            if number := cited_by(end.charFormat().anchorHref()):
                self.setAccessibleDescription(self._show_quote(number, self.viewport().mapToGlobal(link.center())))
            else:
                QToolTip.hideText()
        return moved

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().size(0, self._plain[:2000]).width() + 4 if self._plain else 0
        bar = self.horizontalScrollBar()  # for a table with more columns than fit
        return QSize(
            width, math.ceil(self.document().size().height()) + (bar.sizeHint().height() if bar.maximum() else 0)
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def _show_quote(self, number: int, at: QPoint) -> str:
        note = self._notes[number - 1]
        words = f"{note.where}\n“{shorten(note.quote, TOOLTIP_LENGTH)}”"
        QToolTip.showText(at, tooltip(words), self)
        return words

    def _data(self, text: str, html: str) -> QMimeData:
        # Made by Qt, since the clipboard may hold it for longer than Python runs.
        data = super().createMimeDataFromSelection()
        data.text()  # Qt fills it in on first use
        data.clear()
        data.setText(text)
        data.setHtml(f'<meta charset="utf-8">{html}')
        return data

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
        lines, typography = self._document.lines, self._typography()
        wanted = [
            (number, shape.kind)
            for number, (shape, _, _) in enumerate(lines)
            if shape.kind == "language" or (shape.kind == "cell" and not shape.row and not shape.column)
        ]
        for key in self._copiers.keys() - set(wanted):
            discard(self._copiers.pop(key))
        for number, kind in wanted:
            if (copier := self._copiers.get((number, kind))) is None:
                name = self.tr("Copy table") if kind == "cell" else self.tr("Copy code")
                copier = self._copiers[number, kind] = Copier(self.viewport(), name, partial(self._copy_block, number))
            if kind == "cell":
                last, side = backdrop.box(self._document, number + lines[number].shape.columns - 1), typography.indent
                place = QRect(round(last.right() + typography.em), round(last.top() - typography.em / 3), side, side)
            else:
                strip = backdrop.code_heading(self._document, number, typography).toRect()
                side = strip.height() - 6
                place = QRect(strip.right() - side - 4, strip.top() + 3, side, side)
            copier.setGeometry(place.translated(-self.horizontalScrollBar().value(), 0))
            copier.show()

    def _copy_block(self, number: int) -> None:
        if (line := self._document.lines[number]).shape.kind == "cell":
            both = copying.as_cells(self._document.table(number), self._notes, self.tr("Quotes"))
            QGuiApplication.clipboard().setMimeData(self._data(*both))
        else:
            QGuiApplication.clipboard().setText(line.code)

    def _open(self, url: QUrl) -> None:
        if number := cited_by(url.toString()):
            self.cited.emit(number - 1)
        elif OPENED.match(url.toString()):
            QDesktopServices.openUrl(url)


def _lost(lines: Sequence[Line], count: int) -> set[int]:
    """The numbers whose marks fell into a formula or an address."""
    spans = [span for line in lines for span in line.spans]
    missing = set(range(1, count + 1)) - {cited_by(span.link) for span in spans}
    return missing | {int(number) for span in spans for number in MARK.findall(span.text)}


class Copier(QWidget):
    """The button on a block of code or a table. It shows a tick for a moment after copying."""

    def __init__(self, parent: QWidget, name: str, copy: Callable[[], None]) -> None:
        super().__init__(parent)
        self.button = button(name, "quiet", "copy", icon_only=True, then=copy)
        self.button.clicked.connect(self._tick)
        self.setLayout(row(self.button))

    def _tick(self) -> None:
        self.button.setIcon(icon("check"))
        QTimer.singleShot(1500, self, self._reset)

    def _reset(self) -> None:
        self.button.setIcon(icon("copy"))
