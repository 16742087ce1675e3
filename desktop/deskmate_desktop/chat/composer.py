"""Where the user writes."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from deskmate.services import Library, Speech
from deskmate_desktop.chat.attachments import Attachments
from deskmate_desktop.chat.dictation import Dictation
from deskmate_desktop.chat.editor import Editor
from deskmate_desktop.chat.mentions import Mentions
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.basics import STRETCH, button, column, row
from deskmate_desktop.widgets.wrapping import Wrapping


class Composer(QFrame):
    submitted = Signal(str)

    def __init__(self, library: Library, speech: Speech, runner: Runner) -> None:
        super().__init__()
        self.setProperty("kind", "composer")
        self._busy = False
        self.editor = Editor()
        self.editor.setAccessibleName(self.tr("Message"))
        self.editor.setPlaceholderText(self.tr("Write a message, or type @ to name a document"))
        self.mentions = Mentions(self.editor, library, runner)
        self.attachments = Attachments(library, runner)
        self.dictation = Dictation(self.editor, speech, runner)
        self.attach = button(self.tr("Attach files"), "quiet", "paperclip", icon_only=True)
        self.documents_only = button(self.tr("Documents only"), "chip")
        self.documents_only.setCheckable(True)
        self.documents_only.setToolTip(self.tr("Answer from the library alone, and say so when it holds no answer"))
        self.thorough = button(self.tr("Thorough"), "chip")
        self.thorough.setCheckable(True)
        self.thorough.setToolTip(self.tr("Read more of the documents, and all of a long text. It takes longer"))
        self.send = button(self.tr("Send"), "round", "arrow-up", icon_only=True)
        self.stop = button(self.tr("Stop"), "round", "square", icon_only=True)
        switches = self.attach, self.documents_only, self.thorough
        tools = Wrapping(
            row(*switches, STRETCH, spacing=6), row(STRETCH, self.dictation, self.send, self.stop, spacing=6)
        )
        parts = self.attachments, self.mentions, self.editor, tools
        self.setLayout(column(*parts, spacing=6, margins=(12, 10, 10, 10)))
        self.setFocusProxy(self.editor)
        self.editor.entered.connect(self.send.click)
        self.editor.textChanged.connect(self._update)
        self.attachments.changed.connect(self._update)
        self.send.clicked.connect(self._submit)
        self._update()

    @property
    def options(self) -> dict[str, Any]:
        switches = {"documents_only": self.documents_only.isChecked(), "thorough": self.thorough.isChecked()}
        return switches | {"sources": self.attachments.sources}

    def set_busy(self, busy: bool) -> None:
        self._busy = busy
        self._update()

    def give_back(self, text: str) -> None:
        """Return a message that could not be stored, ahead of anything typed since."""
        self.editor.replace("\n".join(filter(None, [text, self.editor.toPlainText()])))

    def _submit(self) -> None:
        text = self.editor.toPlainText()
        self.editor.clear()
        self.editor.setFocus()
        self.submitted.emit(text)

    def _update(self) -> None:
        written = bool(self.editor.toPlainText().strip())
        self.send.setEnabled(written)
        self.send.setVisible(written or not self._busy)
        self.stop.setVisible(self._busy)
