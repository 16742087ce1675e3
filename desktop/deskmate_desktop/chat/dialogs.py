"""What would be sent to a remote model."""

import json
from collections.abc import Mapping

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QPlainTextEdit, QTabBar, QWidget

from deskmate.services import Preview
from deskmate_desktop.chat.footer import usage
from deskmate_desktop.widgets.basics import label
from deskmate_desktop.widgets.dialogs import Dialog


class PreviewDialog(Dialog):
    def __init__(self, parent: QWidget, preview: Preview) -> None:
        super().__init__(parent, QCoreApplication.translate("PreviewDialog", "What would be sent"))
        if preview.body is None:
            self.lay_out(label(self.tr("Nothing. Deskmate would answer this without a model."), wrap=True))
            return
        about = self.tr("To {url} · {tokens}").format(url=preview.url, tokens=usage(preview.receipt))
        lines = [label(about, "muted", wrap=True)]
        if held := len(preview.receipt.held_back):
            lines.append(label(self.tr("Local-only items held back: {count}").format(count=held), "source", wrap=True))
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setProperty("kind", "field")
        self.text.setAccessibleName(self.tr("Request"))
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName(self.tr("View"))
        views = self._readable(preview.body), json.dumps(preview.body, indent=2, ensure_ascii=False)
        self.tabs.currentChanged.connect(lambda place: self.text.setPlainText(views[place]))
        self.tabs.addTab(self.tr("Messages"))
        self.tabs.addTab(self.tr("Exact request"))
        self.lay_out(*lines, self.tabs, self.text, action=self.tr("Send"))
        self.resize(640, 520)

    def _readable(self, body: Mapping[str, object]) -> str:
        roles = {"system": self.tr("Instructions"), "user": self.tr("You"), "assistant": self.tr("Deskmate")}
        turns = body["messages"]
        assert isinstance(turns, list)
        return "\n\n".join(f"— {roles.get(turn['role'], turn['role'])} —\n{turn['content']}" for turn in turns)
