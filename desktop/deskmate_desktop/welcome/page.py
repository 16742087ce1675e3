from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from deskmate.space import Space
from deskmate_desktop.desk import Desk


class Welcome(QWidget):
    done = Signal()

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__()
