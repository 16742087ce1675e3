"""The whole program, among others, with real keys."""

import shutil
import subprocess
import sys

import pytest

from deskmate.text import split_quote
from tests.benchmarks.quick import LINE, translate
from tests.desktop.chatting import stored
from tests.desktop.x_screen import BOX, PROGRAMS, Screen, missing_programs, until

pytestmark = pytest.mark.skipif(bool(missing_programs()), reason=f"needs {', '.join(PROGRAMS)}")

PASSWORD_MANAGER = """
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
qt, data = QGuiApplication([]), QMimeData()
data.setText("hunter2")
data.setData("x-kde-passwordManagerHint", b"secret")
qt.clipboard().setMimeData(data)
qt.exec()
"""
RIVAL = """
from PySide6.QtGui import QGuiApplication
from deskmate_desktop.quick.x11 import Key, X11Key
qt = QGuiApplication([])
print(*(X11Key(Key.parse(keys), print).held for keys in ("Ctrl+Alt+Space", "Ctrl+Alt+K")))
"""


@pytest.fixture
def screen(tmp_path):
    with Screen(tmp_path) as screen:
        yield screen


def test_a_selection_is_translated_and_copied(screen, app, space):
    assert translate(screen, app, LINE, "译文") == "译文"
    assert split_quote(stored(space)[0])[0] == LINE
    screen.press("Escape")
    until(lambda: screen.has_keyboard("Terminal"), "the terminal")
    screen.press("Num_Lock")
    screen.open_box()
    assert screen.run(sys.executable, "-c", RIVAL) == "False True"


def test_the_command_opens_the_box_and_a_secret_is_left_alone(screen, app, space):
    screen.start(sys.executable, "-c", PASSWORD_MANAGER, stderr=subprocess.DEVNULL)
    until(lambda: screen.clipboard() == "hunter2", "the password")
    first = screen.deskmate(app.home, "--quick", reply="Yes.")
    until(lambda: screen.has_keyboard(BOX), "the box")
    assert not screen.shown("Deskmate")
    screen.run("xdotool", "key", "1", "Return")
    until(lambda: len(stored(space)) == 2, "the reply")
    assert stored(space) == ["1", "Yes."]
    screen.press("Escape")
    until(lambda: not screen.shown(BOX), "the box to close")
    assert screen.deskmate(app.home, "--quick").wait(60) == 0
    until(lambda: screen.has_keyboard(BOX), "the box of the first")
    first.terminate()
    assert first.wait(60) == 0


@pytest.mark.skipif(not shutil.which("trayer"), reason="needs trayer")
def test_it_stays_in_a_tray_until_it_is_quit(screen, app):
    (app.home / "window.ini").write_text("[General]\nstay_in_tray=true\n")
    screen.start("trayer", stderr=subprocess.DEVNULL)
    until(lambda: screen.shown("panel"), "the tray")
    program = screen.deskmate(app.home, reply="Yes.")
    screen.open_box()
    screen.press("Escape")
    until(lambda: screen.has_keyboard("Deskmate"), "the window")
    screen.press("ctrl+w")
    until(lambda: not screen.shown("Deskmate"), "the window to close")
    screen.open_box()
    screen.press("Escape")
    screen.deskmate(app.home).wait(60)
    until(lambda: screen.has_keyboard("Deskmate"), "the window again")
    screen.press("ctrl+q")
    assert program.wait(60) == 0
