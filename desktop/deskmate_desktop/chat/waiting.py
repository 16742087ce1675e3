"""Messages that were sent too early, and wait for a reply to end or for their attachments to be read."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton

from deskmate.text import shorten
from deskmate_desktop.widgets.basics import button, column, discard, frame, label, row

SHOWN_LENGTH = 140


@dataclass(frozen=True, eq=False)
class Waiter:
    text: str
    view: QFrame
    take_back: QPushButton


class Waiting(QFrame):
    changed = Signal()
    returned = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.waiters: list[Waiter] = []
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.hide()

    @property
    def texts(self) -> list[str]:
        return [waiter.text for waiter in self.waiters]

    def add(self, text: str) -> None:
        words = label(shorten(text, SHOWN_LENGTH), wrap=True)
        take_back = button(self.tr("Take back"), "action")
        layout = row(label(self.tr("Waiting"), "caption"), words, take_back, margins=(14, 4, 6, 4))
        layout.setStretchFactor(words, 1)
        self.waiters.append(waiter := Waiter(text, frame(layout, "bubble"), take_back))
        take_back.clicked.connect(partial(self._give_back, waiter))
        self._column.addWidget(waiter.view)
        self.show()
        self.changed.emit()

    def pop(self) -> str:
        return self._remove(self.waiters[0])

    def give_all_back(self) -> None:
        for waiter in self.waiters[::-1]:
            self._give_back(waiter)

    def clear(self) -> None:
        while self.waiters:
            self.pop()

    def _give_back(self, waiter: Waiter, checked: bool = False) -> None:
        self.returned.emit(waiter.text)  # first, so that the focus has left its button
        self._remove(waiter)

    def _remove(self, waiter: Waiter) -> str:
        self.waiters.remove(waiter)
        discard(waiter.view)
        self.setVisible(bool(self.waiters))
        self.changed.emit()
        return waiter.text
