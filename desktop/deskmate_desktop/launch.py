"""Starts and ends the program."""

import gc
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QProcess, Qt, QTimer
from PySide6.QtWidgets import QApplication

from deskmate.app import App
from deskmate.backups import Backups
from deskmate.errors import EXPECTED, explain
from deskmate.files import default_home
from deskmate.store.database import DamagedError
from deskmate_desktop import recovery
from deskmate_desktop.bridge import Bridge
from deskmate_desktop.instance import Instance
from deskmate_desktop.look import language
from deskmate_desktop.look.icons import logo
from deskmate_desktop.preferences import Preferences
from deskmate_desktop.tray import Tray
from deskmate_desktop.window import Window

SIGNAL_CHECK_MS = 300


def main() -> int:
    qt = QApplication(sys.argv)
    qt.setApplicationName("Deskmate")
    qt.setWindowIcon(logo())
    qt.setDesktopFileName("deskmate")
    bridge = Bridge()
    if (app := _open(qt, bridge)) is None:
        return 1
    chosen: list[Path] = []
    bridge.restoring.connect(chosen.append)
    bridge.restoring.connect(lambda _: QApplication.quit(), Qt.ConnectionType.QueuedConnection)
    with app:
        status = _show(qt, app, bridge)
    if chosen:
        recovery.restore(app.backups, chosen[-1])
        QProcess.startDetached(sys.executable, ["-m", "deskmate_desktop"])
    return status


def _open(qt: QApplication, bridge: Bridge) -> App | None:
    while True:
        try:
            with ExitStack() as unless_sound:
                app = unless_sound.enter_context(App(on_progress=bridge.report, on_notice=bridge.noticed.emit))
                app.spaces.names()  # no window can be built without them
                unless_sound.pop_all()
            return app
        except EXPECTED as error:
            home = default_home().expanduser()
            language.speak(qt, Preferences(home).get("language", "system"))
            if not isinstance(error, DamagedError):
                recovery.notice(QCoreApplication.translate("Launch", "Deskmate cannot start"), explain(error)).exec()
                return None
            if not recovery.offer(Backups(home), error.cause):
                return None


def _show(qt: QApplication, app: App, bridge: Bridge) -> int:
    instance = Instance(app.home)
    if not instance.claim():
        return 0
    window = Window(app, bridge)
    window.ready.connect(app.start)
    instance.knocked.connect(window.come_forward)
    window.show()
    Tray(window)
    gc.freeze()  # a full collection of all that start-up made would stall the window
    _close_on_signals(window)
    try:
        return qt.exec()
    finally:
        window.finish()
        instance.release()


def _close_on_signals(window: Window) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: QTimer.singleShot(0, QApplication.quit))
    # Python handles a signal only while it runs, and an idle event loop never calls it.
    timer = QTimer(window)
    timer.timeout.connect(lambda: None)
    timer.start(SIGNAL_CHECK_MS)
