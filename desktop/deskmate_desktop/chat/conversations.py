"""The list of conversations."""

from PySide6.QtWidgets import QWidget

from deskmate.records import Conversation
from deskmate.space import Space
from deskmate_desktop.desk import Desk


class ConversationList(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()

    def mark(self, conversation: Conversation | None) -> None:
        self._marked = conversation

    def focus_search(self) -> None:
        self.setFocus()
