"""The tray icon. It offers quick ask, and can keep Deskmate running while its window is closed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSystemTrayIcon

from deskmate_desktop.shell.window import Window
from deskmate_desktop.theme.icons import logo
from deskmate_desktop.widgets.dialogs import menu


class Tray(QSystemTrayIcon):
    def __init__(self, window: Window) -> None:
        super().__init__(logo(), window)
        self._window = window
        self.setToolTip("Deskmate")
        self.activated.connect(self._clicked)
        window.preferences.changed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        window.translated.connect(self._fill)
        window.closed.connect(self._closed, Qt.ConnectionType.QueuedConnection)
        self._fill()

    @property
    def keeps(self) -> bool:
        """Whether Deskmate runs on without its window. It never does so unseen."""
        get = self._window.preferences.get
        return get("stay_in_tray", False) and get("tray", True) and self.isSystemTrayAvailable()

    def _closed(self) -> None:
        if self.keeps:
            self._window.end_incognito()
        else:
            self._window.quit()

    def _follow(self, name: str) -> None:
        if name == "tray":
            self._fill()

    def _fill(self) -> None:
        items = [
            (self.tr("Quick ask…"), "", self._window.quick_ask),
            (self.tr("Show Deskmate"), "", self._window.come_forward),
            None,
            (self.tr("Quit"), "", self._window.quit),
        ]
        self.setContextMenu(menu(self._window, items))
        self.setVisible(self._window.preferences.get("tray", True))  # Qt waits for a tray that starts after us

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            if self._window.isVisible():
                self._window.quick_ask()
            else:
                self._window.come_forward()
