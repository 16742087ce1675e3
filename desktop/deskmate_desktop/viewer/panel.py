"""The panel beside the chat."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from deskmate.records import Citation
from deskmate.space import Space
from deskmate_desktop.desk import Desk
from deskmate_desktop.widgets.basics import column, label


class DocumentViewer(QFrame):
    closed = Signal()

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
        self._quote = label(wrap=True)
        self.setLayout(column(self._quote))

    def show_citation(self, citation: Citation) -> None:
        self._quote.setText(citation.quote)
