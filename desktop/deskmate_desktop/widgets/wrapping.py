"""A row of buttons that takes two lines before it would clip their words."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QFrame


class Wrapping(QFrame):
    def __init__(self, first: QBoxLayout, second: QBoxLayout) -> None:
        super().__init__()
        self._halves = first, second
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(first.spacing())
        self._box.addLayout(first)
        self._box.addLayout(second, 1)
        self.setLayout(self._box)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(half.minimumSize().width() for half in self._halves), self._box.minimumSize().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            fits = sum(half.sizeHint().width() for half in self._halves) + self._box.spacing() <= self.width()
            self._box.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
        return super().event(event)
