"""The tray icon, which offers a quick question while the window is open or minimised."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSystemTrayIcon, QWidget

from deskmate_desktop.shell.window import Window
from deskmate_desktop.theme.icons import logo
from deskmate_desktop.widgets.basics import column
from deskmate_desktop.widgets.dialogs import menu


class QuickQuestion(QWidget):
    """A window of its own, so that it shows although the main one is minimised."""

    def __init__(self, window: Window) -> None:
        super().__init__(None, Qt.WindowType.Dialog | Qt.WindowType.WindowStaysOnTopHint)
        self._window = window
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle(self.tr("Quick question"))
        self.field = QLineEdit(placeholderText=self.tr("Ask Deskmate, and press Enter"))
        self.field.setMinimumWidth(460)
        self.field.setAccessibleName(self.tr("Quick question"))
        self.field.returnPressed.connect(self._ask)
        self.field.addAction("", Qt.Key.Key_Escape, self.close)
        self.setLayout(column(self.field, margins=(14, 14, 14, 14)))

    def _ask(self) -> None:
        if text := self.field.text().strip():
            self.close()
            self._window.ask(text)


class Tray(QSystemTrayIcon):
    def __init__(self, window: Window) -> None:
        super().__init__(logo(), window)
        self._window = window
        self.question: QuickQuestion | None = None
        self.setToolTip("Deskmate")
        self.activated.connect(self._clicked)
        window.preferences.changed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        window.translated.connect(self._fill)
        self._fill()

    def ask(self) -> None:
        self.question = QuickQuestion(self._window)
        self.question.show()
        self.question.activateWindow()

    def _follow(self, name: str) -> None:
        if name == "tray":
            self._fill()

    def _fill(self) -> None:
        items = [
            (self.tr("Quick question…"), "", self.ask),
            (self.tr("Show Deskmate"), "", self._window.come_forward),
            None,
            (self.tr("Quit"), "", self._window.close),
        ]
        self.setContextMenu(menu(self._window, items))
        self.setVisible(self._window.preferences.get("tray", True) and self.isSystemTrayAvailable())

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.ask()
