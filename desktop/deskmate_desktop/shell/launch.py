"""Starts and ends the program. The window comes first, and the core is loaded behind it."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QProcess, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from deskmate.errors import EXPECTED, explain
from deskmate.files import default_home, make_private
from deskmate_desktop.shell import refusal
from deskmate_desktop.shell.bridge import Bridge
from deskmate_desktop.shell.command import FOLDERS
from deskmate_desktop.shell.instance import Instance
from deskmate_desktop.shell.window import Window
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.theme.icons import logo

if TYPE_CHECKING:
    from deskmate.app import App

T = TypeVar("T")
SIGNAL_CHECK_MS = 300
POLL_MS = 10
NO_SCREEN = (
    "The window cannot reach a screen. Start it from a desktop, or check {}. "
    "The command `deskmate` works without a screen."
)
SCREEN_VARIABLES = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"


def main() -> int:
    options = _options()
    os.environ.update({variable: folder for name, variable in FOLDERS.items() if (folder := getattr(options, name))})
    qt = _application()
    qt.setApplicationName("Deskmate")
    qt.setWindowIcon(logo())
    qt.setDesktopFileName("deskmate")
    with suppress(OSError):  # opening the folder meets the same trouble, and tells of it
        make_private(default_home(), lambda notice: None)
    instance = Instance(default_home())
    if not instance.claim(quick=options.quick):
        return 0
    bridge = Bridge()
    chosen: list[Path] = []
    bridge.restoring.connect(chosen.append)
    bridge.restoring.connect(lambda _: QApplication.quit(), Qt.ConnectionType.QueuedConnection)
    try:
        window = Window(None, bridge)
        instance.knocked.connect(lambda quick: window.quick_ask() if quick else window.come_forward())
        if not (options.background or options.quick):
            window.show()
        if options.quick:
            window.quick_ask()
        _close_on_signals(window)
        if (app := _open(window, bridge)) is None:
            return 1
        with app:
            status = _run(qt, app, window)
    finally:
        instance.release()
    if chosen:
        from deskmate_desktop.shell import recovery

        recovery.restore(app.backups, chosen[-1])
        QProcess.startDetached(sys.executable, ["-m", "deskmate_desktop"])
    return status


def _application() -> QApplication:
    """Without a screen Qt would abort, and blame a library that is there."""

    def hear(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            settings = ", ".join(f"{name}={os.environ.get(name, '')}" for name in SCREEN_VARIABLES)
            refusal.tell(NO_SCREEN.format(settings))
            os._exit(1)  # Qt aborts as soon as this returns
        if "xcb-cursor" not in message:  # its guess whenever X11 fails
            print(message, file=sys.stderr, flush=True)

    usual = qInstallMessageHandler(hear)
    qt = QApplication(sys.argv)
    qInstallMessageHandler(usual)
    return qt


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="deskmate-desktop", allow_abbrev=False)
    parser.add_argument("--quick", action="store_true", help="open quick ask, with the selected or copied text")
    parser.add_argument("--background", action="store_true", help="start in the tray, or else minimised")
    for name, variable in FOLDERS.items():
        parser.add_argument(f"--{name}", metavar="FOLDER", help=f"in place of {variable}")
    return parser.parse_known_args()[0]  # the rest are Qt's


def _open(window: Window, bridge: Bridge) -> "App | None":
    while True:
        try:
            return _meanwhile(lambda: _load(bridge), window)
        except EXPECTED as error:
            from deskmate.app import backups_of
            from deskmate.services import DamagedError
            from deskmate_desktop.shell import recovery

            if not isinstance(error, DamagedError):
                title = QCoreApplication.translate("Launch", "Deskmate cannot start")
                box = recovery.notice(title, translated(explain(error)))
                box.setDetailedText(window.opening.words if window.opening else "")  # there is nowhere to keep them
                box.exec()
                return None
            if not recovery.offer(backups_of(default_home()), translated(error.cause)):
                return None


def _load(bridge: Bridge) -> "App":
    from deskmate.app import App

    with ExitStack() as unless_sound:
        app = unless_sound.enter_context(App(on_progress=bridge.report, on_notice=bridge.noticed.emit))
        app.build_all()
        unless_sound.pop_all()
    return app


def _meanwhile(work: Callable[[], T], window: Window) -> T:
    """Work on another thread while the window takes keys. A word that an input method is composing is waited for."""
    loop, timer = QEventLoop(), QTimer(interval=POLL_MS)
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        timer.timeout.connect(lambda: loop.quit() if future.done() and not window.composing else None)
        timer.start()
        loop.exec()
        timer.stop()
    return future.result()


def _run(qt: QApplication, app: "App", window: Window) -> int:
    from deskmate_desktop.shell.tray import Tray

    try:
        window.ready.connect(app.start)
        window.enter(app)
        if window.given_up:
            return 0
        qt.setQuitOnLastWindowClosed(False)  # the tray decides
        if not Tray(window).keeps and not window.isVisible():
            window.showMinimized()
        window.hotkey.follow(window.preferences)
        gc.freeze()  # a full collection of all that start-up made would stall the window
        return qt.exec()
    finally:
        window.finish()


def _close_on_signals(window: Window) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.quit))
    # Python handles a signal only while it runs, and an idle event loop never calls it.
    timer = QTimer(window)
    timer.timeout.connect(lambda: None)
    timer.start(SIGNAL_CHECK_MS)
