from PySide6.QtWidgets import QWidget

from deskmate.space import Space
from deskmate_desktop.desk import Desk


class SettingsPage(QWidget):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()

    def show_section(self, name: str) -> None:
        pass
