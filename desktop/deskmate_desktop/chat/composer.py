"""Where the user writes."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from deskmate_desktop.widgets.basics import STRETCH, button, column, row

MAX_LINES = 8


class Editor(QTextEdit):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.textCursor().block().layout().preeditAreaText():
            event.accept()  # this Enter belongs to the input method
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.entered.emit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        # Dropped files are left to the window, which adds them to the library.
        return not any(url.isLocalFile() for url in source.urls()) and super().canInsertFromMimeData(source)

    def _fit(self) -> None:
        line, margins = self.fontMetrics().lineSpacing(), 2 * self.document().documentMargin()
        height = min(max(self.document().size().height(), line + margins), MAX_LINES * line + margins)
        self.setFixedHeight(int(height) + 2)


class Composer(QFrame):
    submitted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "composer")
        self._busy = False
        self.editor = Editor()
        self.editor.setAccessibleName(self.tr("Message"))
        self.editor.setPlaceholderText(self.tr("Message Deskmate"))
        self.documents_only = button(self.tr("Documents only"), "chip")
        self.documents_only.setCheckable(True)
        self.documents_only.setToolTip(self.tr("Answer from the library alone, and say so when it holds no answer"))
        self.send = button(self.tr("Send"), "round", "arrow-up", icon_only=True)
        self.stop = button(self.tr("Stop"), "round", "square", icon_only=True)
        tools = row(self.documents_only, STRETCH, self.send, self.stop)
        self.setLayout(column(self.editor, tools, spacing=6, margins=(12, 10, 10, 10)))
        self.setFocusProxy(self.editor)
        self.editor.entered.connect(self.send.click)
        self.editor.textChanged.connect(self._update)
        self.send.clicked.connect(self._submit)
        self._update()

    def set_busy(self, busy: bool) -> None:
        self._busy = busy
        self._update()

    def give_back(self, text: str) -> None:
        """Return a message that could not be stored, ahead of anything typed since."""
        self.editor.setPlainText("\n".join(filter(None, [text, self.editor.toPlainText()])))
        self.editor.moveCursor(QTextCursor.MoveOperation.End)

    def _submit(self) -> None:
        text = self.editor.toPlainText()
        self.editor.clear()
        self.submitted.emit(text)

    def _update(self) -> None:
        self.send.setEnabled(not self._busy and bool(self.editor.toPlainText().strip()))
        self.send.setVisible(not self._busy)
        self.stop.setVisible(self._busy)
