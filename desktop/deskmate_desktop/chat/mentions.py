"""Completes the name of a document after an @. It lies in the composer, since a popup would break input methods."""

import re
from itertools import islice
from pathlib import PurePath

from PySide6.QtCore import QCoreApplication, QEvent, QModelIndex, QObject, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor

from deskmate.services import Library
from deskmate_desktop.chat.editor import Editor
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.rows import Row, RowList

SHOWN = 5
MENTION = re.compile(r"(?<![A-Za-z0-9_-])[@\N{FULLWIDTH COMMERCIAL AT}](\S{0,80})$")


class Mentions(RowList):
    def __init__(self, editor: Editor, library: Library, runner: Runner) -> None:
        super().__init__(QCoreApplication.translate("Mentions", "Documents"), lines=1)
        self._editor = editor
        self._library = library
        self._runner = runner
        self._names: list[str] | None = None  # read anew for each mention
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()
        self.clicked.connect(self._complete)
        editor.cursorPositionChanged.connect(self._suggest)
        editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress or watched is not self._editor:
            return super().eventFilter(watched, event)
        if self.isHidden() or self._editor.composing:
            return False
        match event.key():
            case Qt.Key.Key_Up | Qt.Key.Key_Down:
                place = self.currentIndex().row() + (1 if event.key() == Qt.Key.Key_Down else -1)
                self.select(self.rows[place % len(self.rows)].key)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter | Qt.Key.Key_Tab:
                self._complete(self.currentIndex())
            case Qt.Key.Key_Escape:
                self.hide()
            case _:
                return False
        return True

    def _typed(self) -> str | None:
        cursor = self._editor.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        found = MENTION.search(cursor.selectedText()[-100:])
        return found[1] if found else None

    def _suggest(self) -> None:
        typed = self._typed()
        if typed is None:
            self._names = None
            self.hide()
        elif self._names is None:
            self._names = []
            self._runner.run(self._read, self._loaded)
        else:
            wanted = typed.casefold()
            rows = [Row(name, name) for name in islice((n for n in self._names if wanted in n.casefold()), SHOWN)]
            self.show_rows(rows)
            self.select(*(row.key for row in rows[:1]))
            self.setFixedHeight(len(rows) * self.sizeHintForRow(0))
            self.setVisible(bool(rows))

    def _read(self) -> list[str]:
        names = {PurePath(document.source).name for document in self._library.all() if document.state == "ready"}
        return sorted(names, key=str.casefold)

    def _loaded(self, names: list[str]) -> None:
        self._names = names
        self._suggest()

    def _complete(self, index: QModelIndex) -> None:
        if (typed := self._typed()) is not None:
            cursor = self._editor.textCursor()
            units = len(typed.encode("utf-16-le")) // 2  # as Qt counts
            cursor.setPosition(cursor.position() - units - 1, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(f"@{self.rows[index.row()].title} ")
