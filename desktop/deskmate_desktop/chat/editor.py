"""A field that grows with its text, and in which Enter means "send"."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

MAX_LINES = 8


class Editor(QTextEdit):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    @property
    def composing(self) -> bool:
        return bool(self.textCursor().block().layout().preeditAreaText())

    def replace(self, text: str) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.composing:
            event.accept()  # this Enter belongs to the input method
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.entered.emit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        # Dropped files are left to the window, which attaches them.
        return not any(url.isLocalFile() for url in source.urls()) and super().canInsertFromMimeData(source)

    def _fit(self) -> None:
        line, margins = self.fontMetrics().lineSpacing(), 2 * self.document().documentMargin()
        height = min(max(self.document().size().height(), line + margins), MAX_LINES * line + margins)
        self.setFixedHeight(int(height) + 2)
