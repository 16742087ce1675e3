"""Labels, buttons and layouts, made the same way everywhere."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from deskmate_desktop.theme.icons import GREY, icon

READING_WIDTH = 760
STRETCH = None
Item = QWidget | QLayout | None
Margins = tuple[int, int, int, int]
PRESSING = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space


class SearchField(QLineEdit):
    """Escape empties it."""

    def __init__(self, name: str) -> None:
        super().__init__(placeholderText=name, clearButtonEnabled=True)
        self.setAccessibleName(name)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


class Button(QPushButton):
    """Enter or Space presses it as the key goes down.

    Qt hands Enter to a dialog's default button, and waits for Space to come up, when Weston lets no menu open any more.
    """

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in PRESSING or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain: left to itself, a QLabel renders whatever looks like HTML."""
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setText(text)
    widget.setProperty("kind", kind)
    if wrap:
        widget.setMinimumWidth(1)  # one long path must not widen the window
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return widget


def button(
    text: str,
    kind: str = "plain",
    symbol: str = "",
    *,
    icon_only: bool = False,
    then: Callable[[], object] | None = None,
) -> QPushButton:
    """A click calls `then`, without the argument that Qt would give it."""
    widget = Button()
    widget.setProperty("kind", kind)
    widget.setAccessibleName(text)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if symbol:
        widget.setIcon(icon(symbol, "white" if kind in ("primary", "round") else GREY))
    if icon_only:
        widget.setToolTip(text)
    else:
        widget.setText(f" {text}" if symbol else text)  # style sheets cannot space an icon from its text
    if then:
        widget.clicked.connect(lambda: then())
    return widget


def literal(text: str) -> str:
    """For a button or a menu, which takes a lone & for the mark of a shortcut."""
    return text.replace("&", "&&")


def discard(widget: QWidget) -> None:
    """Gone from view at once, and deleted when no event is using it."""
    widget.hide()
    widget.deleteLater()


def tooltip(text: str) -> str:
    """Tooltips have no plain mode."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>'


def row(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margins)


def frame(layout: QLayout, kind: str = "") -> QFrame:
    widget = QFrame()
    widget.setProperty("kind", kind)
    widget.setLayout(layout)
    return widget


def centred(content: QWidget, top: int = 0, bottom: int = 0) -> QBoxLayout:
    """Keeps lines short enough to read, however wide the window is."""
    content.setMaximumWidth(READING_WIDTH)
    layout = row(STRETCH, content, STRETCH, spacing=0, margins=(24, top, 24, bottom))
    layout.setStretchFactor(content, 1000)
    return layout


def empty_view(symbol: str, title: str, advice: str) -> QFrame:
    picture = QLabel(pixmap=icon(symbol).pixmap(32))
    lines = picture, label(title, "heading"), label(advice, "muted", wrap=True)
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return frame(column(STRETCH, *lines, STRETCH, spacing=10, margins=(48, 0, 48, 24)))


def _fill(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
