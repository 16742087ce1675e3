import threading
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from deskmate_desktop.shell.bridge import Bridge
from deskmate_desktop.shell.desk import Desk, Links
from deskmate_desktop.shell.preferences import Preferences
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.shell.window import Window
from deskmate_desktop.theme import language, theme

PATIENCE_MS = 120_000


@pytest.fixture
def qtbot(qtbot):
    """A wait ends when its thing happens. Its limit only ends a test that has failed, however busy the computer is."""
    for wait in "waitActive", "waitExposed", "waitSignal", "waitSignals", "waitUntil":
        setattr(qtbot, wait, partial(getattr(qtbot, wait), timeout=PATIENCE_MS))
    return qtbot


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.follow_system(qapp)


@pytest.fixture
def bridge():
    return Bridge()


@pytest.fixture
def desk(app, bridge):
    """For a page on its own."""
    app.on_change(bridge.announce)
    made = Desk(app, Runner(), bridge, Links(), Preferences(app.home))
    yield made
    bridge.close()
    made.runner.close()


@pytest.fixture
def open_window(qtbot, qapp):
    def open_window(app, bridge=None):
        window = Window(app, bridge or Bridge())
        qtbot.addWidget(window, before_close_func=Window.finish)
        with qtbot.waitExposed(window):
            window.show()
        return window

    yield open_window
    theme.follow_system(qapp)
    language.speak(qapp, "en")


@pytest.fixture
def window(app, bridge, open_window):
    return open_window(app, bridge)


@pytest.fixture
def send(qtbot):
    """Type a message in the window, press Enter, and wait for its reply to end."""

    def send(window, text, timeout=PATIENCE_MS):
        chat = window.workspace.chat
        chat.composer.editor.insertPlainText(text)
        with qtbot.waitSignal(chat.session.finished, timeout=timeout):
            qtbot.keyClick(chat.composer.editor, Qt.Key.Key_Return)

    return send


@pytest.fixture
def gate(models):
    """The reply waits for this after its first word."""
    models.talker.reply = "One two three"
    models.talker.gate = threading.Event()
    return models.talker.gate


@pytest.fixture
def lease(tmp_path):
    path = tmp_path / "papers" / "lease.txt"
    path.parent.mkdir()
    path.write_text("The monthly rent is 950 euros. Bicycles belong in the cellar.")
    return path


@pytest.fixture
def on_show(qtbot):
    """Shows a view at a width, inside a holder: a window whose least size changes makes the offscreen platform warn."""
    holders = []

    def on_show(view, width):
        holders.append(holder := QWidget())
        view.setParent(holder)
        qtbot.addWidget(holder)
        view.resize(width, 720)
        with qtbot.waitExposed(holder):
            holder.show()
        return view

    yield on_show  # which keeps the holders alive
