"""How long the command and the window take to start, against bare Python and an empty Qt window. About 40 seconds.

xvfb-run -a python -m tests.benchmarks.startup [--runs N]

Each figure is the median of fresh processes that take turns, with the bytecode cached and a folder of a few facts.
A window counts as ready once it has been painted and a key that is sent to it stands in the focused field.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from deskmate.app import App
from tests.helpers import say
from tests.scripted import ScriptedModels

SAID = ["I live in Leeds.", "My sister Maya lives in Lyon.", "I work as a nurse.", "I have a dog called Rex."]
# A window's process says when it is ready, since its end takes time that nobody waits for.
READY = """
import os, time
from PySide6.QtCore import QEvent, QTimer, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

def ready():
    print(time.process_time(), flush=True)
    os._exit(0)
"""
EMPTY_WINDOW = f"""{READY}
class Empty(QWidget):
    def paintEvent(self, event):
        QTimer.singleShot(0, ready)

qt = QApplication([])
window = Empty()
window.show()
qt.exec()
"""
WINDOW = f"""{READY}
import sys
from deskmate_desktop import main
from deskmate_desktop.shell.window import Window

def painted(window, event):
    window.blockSignals(True)  # so that no model is loaded
    window.activateWindow()  # a bare X server has no window manager to do it
    QTimer.singleShot(0, lambda: press(window))

def press(window):
    field = QApplication.focusWidget()
    if field is None or (sys.argv[1] == "whole" and window.opening):
        return QTimer.singleShot(5, lambda: press(window))
    window.repaint()
    key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_X, Qt.KeyboardModifier.NoModifier, "x")
    QApplication.sendEvent(window.windowHandle(), key)
    if field.toPlainText() != "x":
        os._exit(1)
    ready()

Window.paintEvent = painted
main()
"""


def python(*arguments):
    return [sys.executable, *arguments]


def deskmate(*arguments):
    return [shutil.which("deskmate", path=Path(sys.executable).parent), *arguments]


def environment(home):
    """Bytecode is cached beside the data folder, as it would be in an installed program."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    (home / "window.ini").write_text("[General]\nwelcomed=true\n")
    return kept | {"DESKMATE_HOME": str(home), "PYTHONPYCACHEPREFIX": str(home.parent / "bytecode")}


def command_seconds(command, variables):
    """By the clock, and of the processor."""
    before, start = sum(os.times()[2:4]), time.perf_counter()
    subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - before


def window_seconds(command, variables):
    start = time.perf_counter()
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as process:
        used = float(process.stdout.readline())
        return time.perf_counter() - start, used


def compare(measure, commands, variables, runs):
    """The first of the commands is the yardstick."""
    rounds = [[measure(command, variables) for command in commands.values()] for _ in range(runs + 1)]
    figures = zip(*rounds[1:], strict=True)  # the first round writes the bytecode
    # The system counts processor time in coarse ticks, which a mean evens out.
    results = [(median(clock for clock, _ in own), sum(used for _, used in own) / runs) for own in figures]
    for name, (clock, used) in zip(commands, results, strict=True):
        ratios = f"{clock / results[0][0]:5.1f}×   (processor {used * 1000:4.0f} ms, {used / results[0][1]:.1f}×)"
        print(f"{name:44}{clock * 1000:5.0f} ms {ratios}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        with App(Path(scratch, "home"), models=ScriptedModels()) as app:
            space = app.space()
            for text in SAID:
                say(space, text, "Me")
            app.upkeep.finish()
            assert space.facts.all()
        variables = environment(app.home)
        commands = {
            "python -c pass": python("-c", "pass"),
            "deskmate --help (target 15×)": deskmate("--help"),
            "deskmate memory list (target 15×)": deskmate("memory", "list"),
        }
        compare(command_seconds, commands, variables, 3 * runs)
        windows = {
            "an empty PySide6 window": python("-c", EMPTY_WINDOW),
            "the window, ready for typing (target 3×)": python("-c", WINDOW, "typing"),
            "the window, with the data folder open": python("-c", WINDOW, "whole"),
        }
        compare(window_seconds, windows, variables, runs)


if __name__ == "__main__":
    main()
