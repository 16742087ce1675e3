"""The way to each space, page and conversation."""

from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QPushButton, QWidget

from deskmate_desktop.theme.icons import logo
from deskmate_desktop.widgets.basics import STRETCH, button, column, label, row
from deskmate_desktop.widgets.status import ProgressLine

WIDTH = 248


class Sidebar(QFrame):
    def __init__(self, conversations: QWidget) -> None:
        super().__init__()
        self.setProperty("kind", "sidebar")
        self.setFixedWidth(WIDTH)
        self.spaces = QComboBox()
        self.spaces.setAccessibleName(self.tr("Space"))
        self.spaces.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.spaces.hide()
        self.new_chat = button(self.tr("New chat"), "primary", "plus")
        self.progress = ProgressLine()
        self._places, self._foot = column(spacing=2), column(spacing=2)
        name = row(QLabel(pixmap=logo().pixmap(24)), label("Deskmate", "heading"), STRETCH, margins=(6, 0, 0, 6))
        parts = name, self.spaces, self.new_chat, self._places, conversations, self.progress, self._foot
        layout = column(*parts, margins=(12, 18, 12, 12))
        layout.setStretchFactor(conversations, 1)
        self.setLayout(layout)

    def add_place(self, title: str, symbol: str, *, at_foot: bool = False) -> QPushButton:
        place = button(title, "nav", symbol)
        place.setCheckable(True)
        (self._foot if at_foot else self._places).addWidget(place)
        return place

    def show_spaces(self, names: dict[int, str], current: int) -> None:
        """Someone with one space never has to hear of them."""
        self.spaces.clear()
        self.spaces.addItems(list(names.values()))
        self.spaces.setCurrentText(names.get(current, ""))
        self.spaces.setVisible(len(names) > 1)
