"""The main window. It shows the welcome or one space, and applies the user's preferences."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from deskmate.app import Deskmate
from deskmate_desktop.bridge import Bridge
from deskmate_desktop.desk import Desk
from deskmate_desktop.links import Links
from deskmate_desktop.look import language, theme
from deskmate_desktop.preferences import Preferences
from deskmate_desktop.runner import Runner
from deskmate_desktop.workspace import Workspace

if TYPE_CHECKING:
    from deskmate_desktop.welcome import Welcome

TEXT_STEP, TEXT_RANGE = 10, (80, 200)  # per cent


class Window(QWidget):
    ready = Signal()  # the welcome is over, so models may be loaded

    def __init__(self, app: Deskmate, bridge: Bridge) -> None:
        super().__init__()
        self._app = app
        self._bridge = bridge
        self._runners: list[Runner] = []
        self._views = QStackedLayout(self)
        self.preferences = Preferences(app.home)
        self.welcome: Welcome | None = None
        self.setWindowTitle("Deskmate")
        self.setAcceptDrops(True)
        self.setMinimumSize(920, 520)
        if not self.restoreGeometry(self.preferences.get("geometry", QByteArray())):
            self.resize(1180, 720)
        app.on_change(bridge.announce)
        self._wear()
        language.speak(_qt(), self.preferences.get("language", "system"))
        self._build(welcome=not self.preferences.get("welcomed", False) and not app.models.ready())
        # Queued, since the widget that made the change is about to be replaced.
        self.preferences.changed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        for keys, step in (("Ctrl+=", 1), (QKeySequence.StandardKey.ZoomIn, 1), (QKeySequence.StandardKey.ZoomOut, -1)):
            QShortcut(keys, self).activated.connect(lambda step=step: self._resize_text(step))
        QShortcut("Ctrl+0", self).activated.connect(lambda: self.preferences.set("text_percent", 100))
        for keys in QKeySequence.StandardKey.Quit, QKeySequence.StandardKey.Close:
            QShortcut(keys, self).activated.connect(self.close)

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def ask(self, text: str) -> None:
        """Start a new chat with this message."""
        self.come_forward()
        if self.welcome is None:
            self.workspace.open_conversation(None)
            self.workspace.chat.send(text)

    def finish(self) -> None:
        """End the background work, keeping what it has made. Call this before closing the data folder."""
        self._leave()
        self._bridge.close()
        for runner in self._runners:
            runner.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set("geometry", self.saveGeometry())
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.welcome is None and bool(_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _files(event.mimeData()):
            self.workspace.take_files(paths)

    def _build(self, welcome: bool) -> None:
        """Each view gets a runner of its own, so that no late result reaches a view that is gone."""
        self._leave()
        desk = Desk(self._app, Runner(), self._bridge, Links(), self.preferences)
        desk.links.space.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        self._runners.append(desk.runner)
        space = self._app.space(self._app.spaces.by_id().get(self.preferences.get("space", 0)))
        view: QWidget
        if welcome:
            from deskmate_desktop.welcome import Welcome

            view = self.welcome = Welcome(space, desk)
            view.done.connect(self._welcomed, Qt.ConnectionType.QueuedConnection)
        else:
            self.welcome = None
            view = self.workspace = Workspace(space, desk)
            QTimer.singleShot(0, self, self.ready.emit)
        if old := self._views.currentWidget():
            self._views.removeWidget(old)
            old.hide()
            old.deleteLater()
        self._views.addWidget(view)
        if not welcome:
            self.workspace.chat.setFocus()

    def _leave(self) -> None:
        if self._runners:
            if self.welcome is None:
                self.workspace.chat.finish()
            self._runners[-1].close(wait=False)

    def _welcomed(self) -> None:
        self.preferences.set("welcomed", True)
        self._build(welcome=False)

    def _switch(self, name: str) -> None:
        self.preferences.set("space", self._app.spaces.id_of(name or None))
        self._build(welcome=False)

    def _follow(self, name: str) -> None:
        if name in ("theme", "text_percent"):
            self._wear()
        elif name == "language":
            language.speak(_qt(), self.preferences.get("language", "system"))
            self._build(welcome=self.welcome is not None)
            if self.welcome is None:
                self.workspace.desk.links.settings.emit("look")

    def _wear(self) -> None:
        theme.wear(_qt(), self.preferences.get("theme", "system"), self.preferences.get("text_percent", 100))

    def _resize_text(self, step: int) -> None:
        percent = self.preferences.get("text_percent", 100) + step * TEXT_STEP
        self.preferences.set("text_percent", min(max(percent, TEXT_RANGE[0]), TEXT_RANGE[1]))


def _qt() -> QApplication:
    return cast("QApplication", QApplication.instance())


def _files(dropped: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in dropped.urls() if url.isLocalFile()]
