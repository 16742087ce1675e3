"""The Memory page."""

from PySide6.QtWidgets import QWidget

from deskmate.space import Space
from deskmate_desktop.desk import Desk


class MemoryPage(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()

    def show_fact(self, fact_id: int) -> None: ...

    def show_summary(self, conversation_id: int) -> None: ...
