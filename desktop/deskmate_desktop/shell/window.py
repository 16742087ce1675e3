"""The main window. It shows the welcome or one space, and applies the user's preferences."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from deskmate.errors import EXPECTED
from deskmate.files import default_home
from deskmate_desktop.quick.hotkey import Hotkey
from deskmate_desktop.shell.bridge import Bridge
from deskmate_desktop.shell.opening import Opening, lines
from deskmate_desktop.shell.preferences import Preferences
from deskmate_desktop.theme import language, theme
from deskmate_desktop.widgets.dialogs import confirm
from deskmate_desktop.widgets.focus import open_menu, step_focus

if TYPE_CHECKING:
    from deskmate.app import App
    from deskmate.space import Space
    from deskmate_desktop.quick.box import QuickBox
    from deskmate_desktop.shell.runner import Runner
    from deskmate_desktop.welcome import Welcome

TEXT_STEP, TEXT_RANGE = 10, (80, 200)  # per cent


class Window(QWidget):
    """Without an app it shows the `Opening` until `enter` is called, and imports nothing that is slow."""

    ready = Signal()  # the welcome is over, so models may be loaded
    translated = Signal()
    closed = Signal()

    def __init__(self, app: App | None, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._runners: list[Runner] = []
        self._views = QStackedLayout(self)
        self.preferences = Preferences(app.home if app else default_home())
        self.opening: Opening | None = None
        self.welcome: Welcome | None = None
        self.quick: QuickBox | None = None
        self.given_up = False  # it was closed while the folder opened
        self._quick_wanted = False
        self.hotkey = Hotkey()
        self.hotkey.pressed.connect(self.quick_ask)
        self.setWindowTitle("Deskmate")
        self.setAcceptDrops(True)
        self.setMinimumSize(600, 480)  # half of a small laptop's screen, with its frame
        if not self.restoreGeometry(self.preferences.get("geometry", QByteArray())):
            self.resize(1180, 720)
        self._wear()
        self._language = self.preferences.get("language", "system")
        language.speak(_qt(), self._language)
        if app:
            self.enter(app)
        else:
            self.opening = Opening()
            bridge.noticed.connect(self.opening.note)
            self._views.addWidget(self.opening)
            self.opening.setFocus()
        # Queued, since the widget that made the change is about to be replaced.
        self.preferences.changed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        for keys, step in (("Ctrl+=", 1), (QKeySequence.StandardKey.ZoomIn, 1), (QKeySequence.StandardKey.ZoomOut, -1)):
            QShortcut(keys, self).activated.connect(lambda step=step: self._resize_text(step))
        QShortcut("Ctrl+0", self).activated.connect(lambda: self.preferences.set("text_percent", 100))
        QShortcut("Shift+F10", self).activated.connect(lambda: open_menu(self.focusWidget() or self))
        QShortcut(QKeySequence.StandardKey.Quit, self).activated.connect(self.quit)
        QShortcut(QKeySequence.StandardKey.Close, self).activated.connect(self.close)

    @property
    def composing(self) -> bool:
        """Whether an input method holds half a word, which would go with the opening."""
        return self.isVisible() and self.opening is not None and self.opening.editor.composing

    def enter(self, app: App) -> None:
        """Show the open data folder. What was written meanwhile goes on to the chat, or else into its draft."""
        opening, self.opening = self.opening, None
        self._app = app
        app.on_change(self._bridge.announce)
        self._keep_script(chosen=False)
        self._space = app.space(app.spaces.by_id().get(self.preferences.get("space", 0)))
        welcome = not self.preferences.get("welcomed", False) and not app.models.ready()
        if opening is None:
            self._build(welcome)
            return
        self._bridge.noticed.disconnect(opening.note)
        history, closed = self._space.conversations, self.given_up
        sent, typed = ("", opening.words) if welcome or closed else (opening.sent.text(), opening.editor.toPlainText())
        if typed:
            typed = lines(history.draft(None), typed)
        if typed and (welcome or closed):
            history.save_draft(None, typed)
        if closed:
            return
        self._build(welcome)
        for notice in opening.notices:
            self._bridge.noticed.emit(notice)
        if sent:
            self.workspace.chat.send(sent)
        if typed and not welcome:
            self.workspace.chat.composer.editor.replace(typed)
        if self._quick_wanted:
            self.quick_ask()

    def come_forward(self) -> None:
        self.given_up = False
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def quick_ask(self) -> None:
        """Open the box, as soon as the data folder is open. Until there are models, the welcome shows instead."""
        if self.opening:
            self._quick_wanted = True
        elif self.welcome:
            self.come_forward()
        else:
            from deskmate_desktop.quick.box import QuickBox

            if self.quick is None:
                self.quick = QuickBox(self._space, self.workspace.desk, lambda: self.workspace.chat.session.incognito)
                self.quick.going_on.connect(self.come_forward)
            self.quick.call()

    def end_incognito(self) -> None:
        """Whoever opens the window next must not find it."""
        if self.quick and self.quick.session.incognito:
            self.quick.close()
        if self.welcome is None and self.workspace.chat.session.incognito:
            self.workspace.chat.session.open(None)

    def quit(self) -> None:
        if self.isVisible() or self.opening:
            self.close()  # Qt's `quit` does nothing until the main loop runs
        QApplication.quit()

    def finish(self) -> None:
        """End the background work, keeping what it has made. Call this before closing the data folder."""
        self.hotkey.release()
        self._leave()
        self._bridge.close()
        for runner in self._runners:
            runner.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set("geometry", self.saveGeometry())
        self.given_up = self.opening is not None
        super().closeEvent(event)
        self.closed.emit()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward=forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the sender deletes its file
        event.setAccepted(self.welcome is None and self.opening is None and bool(_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.workspace.take_files(paths)

    def _build(self, welcome: bool) -> None:
        """Each view gets a runner of its own, so that no late result reaches a view that is gone."""
        from deskmate_desktop.shell.desk import Desk, Links
        from deskmate_desktop.shell.runner import Runner
        from deskmate_desktop.shell.workspace import Workspace

        self._leave()
        desk = Desk(self._app, Runner(), self._bridge, Links(), self.preferences, self.hotkey)
        desk.links.space.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        self._runners.append(desk.runner)
        view: QWidget
        if welcome:
            from deskmate_desktop.welcome import Welcome

            view = self.welcome = Welcome(self._space, desk)
            view.done.connect(self._welcomed, Qt.ConnectionType.QueuedConnection)
        else:
            self.welcome = None
            view = self.workspace = Workspace(self._space, desk)
            QTimer.singleShot(0, self, self.ready.emit)
        if old := self._views.currentWidget():
            self._views.removeWidget(old)
            old.hide()
            old.deleteLater()
        self._views.addWidget(view)
        if not welcome:
            self.workspace.chat.setFocus()

    def _leave(self) -> None:
        if self.quick:
            self.quick.close()
            self.quick.deleteLater()
            self.quick = None
        if self._runners:
            if self.welcome is None:
                self.workspace.chat.finish()
            self._runners[-1].close(wait=False)

    def _welcomed(self) -> None:
        self.preferences.set("welcomed", True)
        self._build(welcome=False)

    def _switch(self, name: str) -> None:
        def find() -> tuple[Space, bool]:
            return self._app.space(name or None), self._space.id in self._app.spaces.by_id()

        def found(spaces: tuple[Space, bool]) -> None:
            space, can_stay = spaces
            if not can_stay:
                self._enter(space)
            elif space is not self._space:
                self._ask_to_leave(partial(self._enter, space), self.workspace.show_spaces)

        self._runners[-1].run(find, found)

    def _enter(self, space: Space) -> None:
        self._space = space
        self.preferences.set("space", space.id)
        self._build(welcome=False)

    def _ask_to_leave(self, leave: Callable[[], None], stay: Callable[[], None]) -> None:
        """Making the views anew ends their work, and an incognito chat."""
        losses = []
        if self.welcome is None:
            if self._runners[-1].streaming:
                losses.append(self.tr("Deskmate is still working. This stops it, and keeps what is done so far."))
            if self.workspace.chat.session.fleeting:
                losses.append(self.tr("The incognito chat will be gone."))
        if losses:
            confirm(self, self.tr("Switch now?"), "\n".join(losses), self.tr("Switch"), leave).rejected.connect(stay)
        else:
            leave()

    def _follow(self, name: str) -> None:
        if name in ("theme", "text_percent"):
            self._wear()
        elif name == "language" and self.preferences.get(name, "system") != self._language:
            self._ask_to_leave(self._translate, partial(self.preferences.set, name, self._language))

    def _keep_script(self, *, chosen: bool) -> None:
        """Speech is written down in the window's script. The setting gives way only to a new choice of language."""
        with suppress(*EXPECTED):  # Whatever needs the settings tells what is wrong with them.
            if (script := language.script(self._language)) and (chosen or self._app.settings.read().chinese == "auto"):
                self._app.settings.change(chinese=script)

    def _translate(self) -> None:
        self._language = self.preferences.get("language", "system")
        language.speak(_qt(), self._language)
        self._keep_script(chosen=True)
        if self.welcome:
            self._build(welcome=True)
        else:
            session = self.workspace.chat.session
            conversation = None if session.incognito else session.conversation
            self._build(welcome=False)
            self.workspace.chat.open(conversation)
            self.workspace.desk.links.settings.emit("appearance")
        self.translated.emit()

    def _wear(self) -> None:
        theme.wear(_qt(), self.preferences.get("theme", "system"), self.preferences.get("text_percent", 100))

    def _resize_text(self, step: int) -> None:
        percent = self.preferences.get("text_percent", 100) + step * TEXT_STEP
        self.preferences.set("text_percent", min(max(percent, TEXT_RANGE[0]), TEXT_RANGE[1]))


def _qt() -> QApplication:
    return cast("QApplication", QApplication.instance())


def _files(dropped: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in dropped.urls() if url.isLocalFile()]
