"""The way to each space, page and conversation."""

from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QPushButton, QWidget

from deskmate_desktop.theme.icons import logo
from deskmate_desktop.widgets.basics import STRETCH, button, column, label, row
from deskmate_desktop.widgets.status import ProgressLine

WIDTH = 248
ANY_WIDTH = 2**24 - 1  # Qt's largest


class TopBar(QFrame):
    """Stands in for the sidebar in a narrow window."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "topbar")
        self.menu = button(self.tr("Chats and pages"), "nav", "panel-left")
        self.menu.setCheckable(True)
        self.new_chat = button(self.tr("New chat"), "nav", "plus", icon_only=True)
        self.slot = column()
        layout = row(self.menu, STRETCH, self.slot, self.new_chat, margins=(8, 4, 8, 4))
        layout.setStretch(2, 3)
        self.setLayout(layout)
        self.hide()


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
        self._slot = column(self.progress)
        self._places, self._foot = column(spacing=2), column(spacing=2)
        name = row(QLabel(pixmap=logo().pixmap(24)), label("Deskmate", "heading"), STRETCH, margins=(6, 0, 0, 6))
        parts = name, self.spaces, self.new_chat, self._places, conversations, self._slot, self._foot
        layout = column(*parts, margins=(12, 18, 12, 12))
        layout.setStretchFactor(conversations, 1)
        self.setLayout(layout)

    def add_place(self, title: str, symbol: str, *, at_foot: bool = False) -> QPushButton:
        place = button(title, "nav", symbol)
        place.setCheckable(True)
        (self._foot if at_foot else self._places).addWidget(place)
        return place

    def arrange(self, alone: bool, top: TopBar | None) -> None:
        """When `alone` it fills the window. The progress of a download goes to the `top` bar, where it is in sight."""
        self.setMaximumWidth(ANY_WIDTH if alone else WIDTH)
        if (slot := top.slot if top else self._slot).indexOf(self.progress) < 0:
            shown = not self.progress.isHidden()
            slot.addWidget(self.progress)
            self.progress.setVisible(shown)

    def show_spaces(self, names: dict[int, str], current: int) -> None:
        """Someone with one space never has to hear of them."""
        self.spaces.clear()
        self.spaces.addItems(list(names.values()))
        self.spaces.setCurrentText(names.get(current, ""))
        self.spaces.setVisible(len(names) > 1)
