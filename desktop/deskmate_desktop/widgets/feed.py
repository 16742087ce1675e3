"""A scrolling column of widgets of any height. They are made a few at a time, and only as far as one scrolls."""

from collections.abc import Callable, Hashable, Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from deskmate_desktop.widgets.basics import STRETCH, Margins, column, discard, frame

# Each key holds all that its widget shows. While it stays the same, so does the widget, with its focus.
Items = Mapping[Hashable, Callable[[], QWidget]]

AT_ONCE, AHEAD = 3, 24
LEAST_HEIGHT = 28  # of a widget. Enough are made to overflow a tall window, or there would be nothing to scroll.


class Feed(QScrollArea):
    def __init__(self, name: str, margins: Margins = (0, 0, 0, 0)) -> None:
        super().__init__(widgetResizable=True)
        self.widgets: dict[Hashable, QWidget] = {}
        self._items: Items = {}
        self._reach = AHEAD
        self._column = column(STRETCH, margins=margins)
        content = frame(self._column)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._grow)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def show_items(self, items: Items) -> None:
        self._items = items
        wanted = set(list(items)[: self._reach])
        for key in self.widgets.keys() - wanted:
            widget = self.widgets.pop(key)
            self._column.removeWidget(widget)
            discard(widget)
        self._grow()

    def rewind(self) -> None:
        self.verticalScrollBar().setValue(0)
        self._reach = AHEAD

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._timer.start()

    def _grow(self) -> None:
        self._reach = max(self._reach, self.height() // LEAST_HEIGHT)
        made = 0
        for place, key in zip(range(self._reach), self._items, strict=False):
            if key not in self.widgets:
                if made == AT_ONCE:
                    self._timer.start()
                    break
                self.widgets[key] = self._items[key]()
                made += 1
            if self._column.indexOf(self.widgets[key]) != place:
                self._column.removeWidget(self.widgets[key])
                self._column.insertWidget(place, self.widgets[key])

    def _scrolled(self, value: int) -> None:
        if value > self.verticalScrollBar().maximum() - self.height() and len(self.widgets) == self._reach:
            self._reach += AHEAD
            self._timer.start()
