"""Tab follows what is on the screen. Qt follows the order of making, and views here are made as they are needed."""

from collections.abc import Iterator
from functools import cmp_to_key

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def step_focus(window: QWidget, *, forward: bool) -> bool:
    """Whether there was anywhere to go."""
    order, current = list(_reading_order(window))[:: 1 if forward else -1], window.focusWidget()
    start = order.index(current) + 1 if current in order else 0
    for widget in order[start:] + order[:start]:
        if widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
            window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return True
    return False


def _reading_order(parent: QWidget) -> Iterator[QWidget]:
    children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in sorted((one for one in children if one.isVisible() and not one.isWindow()), key=cmp_to_key(_compare)):
        yield child
        yield from _reading_order(child)


def _compare(one: QWidget, other: QWidget) -> int:
    side_by_side = one.y() < other.y() + other.height() and other.y() < one.y() + one.height()
    return one.x() - other.x() if side_by_side else one.y() - other.y()
