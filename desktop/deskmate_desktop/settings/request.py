"""One request from the log, turn by turn or exactly as it went."""

import json

from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QTabBar, QWidget

from deskmate.records import Sent
from deskmate_desktop.settings.groups import source_field
from deskmate_desktop.widgets.basics import label
from deskmate_desktop.widgets.dialogs import Dialog


class RequestDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, sent: Sent) -> None:
        super().__init__(parent, title)
        where = label(f"{sent.time:%Y-%m-%d %H:%M:%S} · {sent.url}", "caption", wrap=True)
        if sent.body is None:
            self.lay_out(where, label(self.tr("Its text was erased when something in it was forgotten."), wrap=True))
            return
        body = json.loads(sent.body)
        self.turns = QPlainTextEdit(readOnly=True)
        self.turns.setAccessibleName(self.tr("Messages"))
        self.turns.setProperty("kind", "field")
        self.turns.setPlaceholderText(self.tr("This request held no messages."))
        self._write(body.get("messages", []))
        self.exact = source_field(self.tr("Exact request"), json.dumps(body, indent=2, ensure_ascii=False))
        self.exact.setReadOnly(True)
        tabs, pages = QTabBar(expanding=False), QStackedWidget()
        for page in (self.turns, self.exact):
            tabs.addTab(page.accessibleName())
            pages.addWidget(page)
        tabs.currentChanged.connect(pages.setCurrentIndex)
        self.lay_out(where, tabs, pages)
        self.resize(680, 560)

    def _write(self, turns: list[dict[str, object]]) -> None:
        speakers: dict[object, str] = {
            "system": self.tr("Instructions"),
            "user": self.tr("You"),
            "assistant": self.tr("Assistant"),
            "tool": self.tr("Tool result"),
        }
        cursor, bold = QTextCursor(self.turns.document()), QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        for turn in turns:
            said = turn.get("content") or json.dumps(turn.get("tool_calls", ""), ensure_ascii=False)
            cursor.insertText(f"{speakers.get(turn['role'], turn['role'])}\n", bold)
            cursor.insertText(f"{said}\n\n", QTextCharFormat())
        self.turns.moveCursor(QTextCursor.MoveOperation.Start)
