"""Starts and ends the program."""

import gc
import signal
import sys

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from deskmate.app import App
from deskmate.errors import EXPECTED, explain
from deskmate_desktop.bridge import Bridge
from deskmate_desktop.instance import Instance
from deskmate_desktop.look.icons import logo
from deskmate_desktop.tray import Tray
from deskmate_desktop.window import Window

SIGNAL_CHECK_MS = 300


def main() -> int:
    qt = QApplication(sys.argv)
    qt.setApplicationName("Deskmate")
    qt.setWindowIcon(logo())
    qt.setDesktopFileName("deskmate")
    bridge = Bridge()
    try:
        app = App(on_progress=bridge.report, on_notice=bridge.noticed.emit)
    except EXPECTED as error:
        _refuse(explain(error))
        return 1
    with app:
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


def _refuse(reason: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Critical, QCoreApplication.translate("Launch", "Deskmate cannot start"), reason)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def _close_on_signals(window: Window) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: QTimer.singleShot(0, QApplication.quit))
    # Python handles a signal only while it runs, and an idle event loop never calls it.
    timer = QTimer(window)
    timer.timeout.connect(lambda: None)
    timer.start(SIGNAL_CHECK_MS)
