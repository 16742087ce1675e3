"""A box of standing instructions. It is saved at each key, so that no way of leaving its page loses any."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QPlainTextEdit
from shiboken6 import isValid

from deskmate.settings import MAX_WISHES
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.basics import column, label

LINES = 5
Save = Callable[[str], object]


class Wishes(QFrame):
    """What it is to show must be read in its `lane`, behind the saves."""

    def __init__(self, name: str, example: str, runner: Runner, lane: str) -> None:
        super().__init__()
        self._runner = runner
        self._lane = lane
        self._save: Save | None = None
        self._unsaved = False
        self.field = QPlainTextEdit(tabChangesFocus=True)
        self.field.setProperty("kind", "field")
        self.field.setAccessibleName(name)
        self.field.setPlaceholderText(example)
        self.field.setFixedHeight(self.field.fontMetrics().lineSpacing() * LINES + 24)
        self.field.textChanged.connect(self._edited)
        self.note = label(kind="caption", wrap=True)
        self.setLayout(column(self.field, self.note, spacing=4))
        self.clear()

    def clear(self) -> None:
        self._unsaved = False
        self.show_text("", None)
        self.note.clear()

    def show_text(self, text: str, save: Save | None) -> None:
        self._save = save
        self.field.setEnabled(save is not None)
        if not self._unsaved and text != self.field.toPlainText():
            with QSignalBlocker(self.field):
                self.field.setPlainText(text)

    def _edited(self) -> None:
        text, self._unsaved = self.field.toPlainText(), True
        if len(text) > MAX_WISHES:
            note = self.tr("Not saved: it has {count:,} characters, and may have {most:,}.")
            self.note.setText(note.format(count=len(text), most=MAX_WISHES))
        elif self._save:
            self._runner.run(partial(self._save, text), lambda _: self._saved(text), lane=self._lane)

    def _saved(self, text: str) -> None:
        if isValid(self) and text == self.field.toPlainText():
            self._unsaved = False
            self.note.setText(self.tr("Saved."))
