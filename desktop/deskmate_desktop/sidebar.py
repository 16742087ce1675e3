"""The way to each page and each conversation."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QLabel, QPushButton

from deskmate.history.conversations import History
from deskmate.records import Conversation
from deskmate_desktop.look.icons import logo
from deskmate_desktop.runner import Runner
from deskmate_desktop.widgets.basics import STRETCH, button, column, label, row
from deskmate_desktop.widgets.rows import Row, RowList
from deskmate_desktop.widgets.status import ProgressLine

WIDTH = 248


class Sidebar(QFrame):
    chosen = Signal(Conversation)

    def __init__(self, history: History, runner: Runner) -> None:
        super().__init__()
        self._history = history
        self._runner = runner
        self._conversations: list[Conversation] = []
        self._marked: int | None = None
        self.setProperty("kind", "sidebar")
        self.setFixedWidth(WIDTH)
        self.new_chat = button(self.tr("New chat"), "primary", "plus")
        self.list = RowList(self.tr("Conversations"), lines=1)
        self.list.clicked.connect(self._choose)
        self.list.activated.connect(self._choose)
        self.progress = ProgressLine()
        self._group = QButtonGroup(self)
        self._places = column(spacing=2)
        self._heading = label(self.tr("Conversations"), "caption")
        self._heading.setContentsMargins(10, 8, 0, 0)
        self._heading.hide()
        name = row(QLabel(pixmap=logo().pixmap(24)), label(self.tr("Deskmate"), "heading"), STRETCH)
        name.setContentsMargins(6, 0, 0, 6)
        parts = name, self.new_chat, self._places, self._heading, self.list, self.progress
        layout = column(*parts, margins=(12, 18, 12, 12))
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)

    def add_place(self, title: str, symbol: str) -> QPushButton:
        place = button(title, "nav", symbol)
        place.setCheckable(True)
        self._group.addButton(place)
        self._places.addWidget(place)
        return place

    def mark(self, conversation: Conversation | None) -> None:
        self._marked = conversation.id if conversation else None
        self.list.select(self._marked)

    def refresh(self) -> None:
        history = self._history
        self._runner.run(lambda: [(each, history.label(each)) for each in history.all()], self._show)

    def _show(self, labelled: list[tuple[Conversation, str]]) -> None:
        self._conversations = [conversation for conversation, _ in labelled]
        self.list.show_rows([Row(conversation.id, text or self.tr("New chat")) for conversation, text in labelled])
        self.list.select(self._marked)
        self._heading.setVisible(bool(labelled))

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self._conversations[index.row()])
