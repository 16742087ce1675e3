"""Tab follows what is on the screen. Qt follows the order of making, and views here are made as they are needed."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QTextEdit,
    QWidget,
)

from deskmate_desktop.widgets.basics import discard

SHOW_THEIR_FOCUS = QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar
RING_GAP = 4


def step_focus(window: QWidget, *, forward: bool) -> bool:
    """Whether there was anywhere to go. Qt also asks when what has the focus is hidden or disabled."""
    current = window.focusWidget()
    order = list(_reading_order(window, current))[:: 1 if forward else -1]
    start = order.index(current) + 1 if current in order else 0
    for widget in filter(_takes_focus, order[start:] + order[:start]):
        window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
        if widget is not current and (current is None or (current.isVisible() and current.isEnabled())):
            for area in scroll_areas(widget):
                area.ensureWidgetVisible(widget)
            if not _shows_focus(widget):
                Ring(widget)
        return True
    return False


def scroll_areas(widget: QWidget) -> Iterator[QScrollArea]:
    """Those that it lies in."""
    return (one for one in _ancestors(widget) if isinstance(one, QScrollArea))


def open_menu(widget: QWidget) -> None:
    """As the Menu key does, which many laptops lack."""
    cursor = widget.inputMethodQuery(Qt.InputMethodQuery.ImCursorRectangle)  # in a list, the current row
    at = (cursor if isinstance(cursor, QRect) else cursor.toRect()).center()
    QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, at, widget.mapToGlobal(at)))


class Ring(QFrame):
    """Around a text, a list or a page that Tab has reached, until the focus moves on. A click brings none."""

    def __init__(self, around: QWidget) -> None:
        super().__init__(around.window())
        self._around = around
        self.setProperty("kind", "ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for widget in around, *_ancestors(around):
            widget.installEventFilter(self)
        around.destroyed.connect(self.deleteLater)
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.isHidden():
            return False
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._place()
        elif watched is self._around and (event.type() == QEvent.Type.Hide or _moves_on(event)):
            discard(self)
        return False

    def _place(self) -> None:
        def box(widget: QWidget) -> QRect:
            return QRect(widget.mapTo(self.window(), QPoint()), widget.size())

        ring = box(self._around).adjusted(-RING_GAP, -RING_GAP, RING_GAP, RING_GAP) & self.window().rect()
        for area in scroll_areas(self._around):
            ring &= box(area)
        self.setGeometry(ring)


def _moves_on(event: QEvent) -> bool:
    comes_back = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
    return isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in comes_back


def _takes_focus(widget: QWidget) -> bool:
    by_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.focusProxy() is None
    return by_tab and widget.isVisible() and widget.isEnabled()


def _shows_focus(widget: QWidget) -> bool:
    has_caret = isinstance(widget, QTextEdit | QPlainTextEdit) and not widget.isReadOnly()
    return has_caret or isinstance(widget, SHOW_THEIR_FOCUS)


def _ancestors(widget: QWidget) -> Iterator[QWidget]:
    while not widget.isWindow() and (parent := widget.parentWidget()):
        yield (widget := parent)


def _reading_order(parent: QWidget, current: QWidget | None) -> Iterator[QWidget]:
    """What is visible, and the `current` one even if it has just been hidden."""
    children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = (one for one in children if one.isVisible() or (current and (one is current or one.isAncestorOf(current))))
    for child in sorted(
        (one for one in shown if not (one.isWindow() or isinstance(one, Ring))), key=cmp_to_key(_compare)
    ):
        yield child
        yield from _reading_order(child, current)


def _compare(one: QWidget, other: QWidget) -> int:
    side_by_side = one.y() < other.y() + other.height() and other.y() < one.y() + one.height()
    return one.x() - other.x() if side_by_side else one.y() - other.y()
