"""The panel that says what a reply was given."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from deskmate.records import Message, Receipt
from deskmate.space import Space
from deskmate_desktop.desk import Desk


class ReceiptPanel(QFrame):
    closed = Signal()

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()

    def show_receipt(self, message: Message, receipt: Receipt) -> None: ...
