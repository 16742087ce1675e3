"""A screen of its own with a window manager, on which Deskmate runs among other programs and gets real keys."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

PROGRAMS = ("Xvfb", "openbox", "xdotool", "xclip", "xterm")
BOX = "Quick ask"
DESKMATE = "import sys, deskmate_desktop; sys.exit(deskmate_desktop.main())"
SCRIPTED = """
import deskmate.app
from tests.scripted import ScriptedModels
models = ScriptedModels()
models.talker.reply = {reply!r}
deskmate.app.LocalModels = lambda *_: models
"""
PHOTOGRAPH = """
import sys
from PySide6.QtGui import QGuiApplication
sys.exit(not QGuiApplication([]).primaryScreen().grabWindow(0).save(sys.argv[1]))
"""


def missing_programs():
    return [name for name in PROGRAMS if not shutil.which(name)]


def until(check, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}.")
        time.sleep(0.1)
    return found


class Screen(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._ready = folder / "openbox-ready"
        # Nothing here may reach the desktop of whoever runs it.
        foreign = ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "SESSION_MANAGER")
        self.variables = {name: value for name, value in os.environ.items() if name not in foreign} | {
            "QT_QPA_PLATFORM": "xcb",
            "XDG_SESSION_TYPE": "x11",
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_RUNTIME_DIR": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "LC_ALL": "C.UTF-8",
        }

    def __enter__(self):
        with ExitStack() as unless_sound:
            unless_sound.callback(self.close)
            options = "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"
            server = self.start("Xvfb", *options, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            self.variables["DISPLAY"] = f":{int(server.stdout.readline())}"
            # A window that opens while Openbox is still starting does not get the keyboard.
            options = "--sm-disable", "--startup", shlex.join(["touch", str(self._ready)])
            self.start("openbox", *options, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            until(self._ready.exists, "the window manager")
            unless_sound.pop_all()
        return self

    def start(self, *command, **options):
        process = self.enter_context(subprocess.Popen(command, env=self.variables, **options))
        self.callback(process.terminate)
        return process

    def run(self, *command):
        done = subprocess.run(command, env=self.variables, capture_output=True, encoding="utf-8", timeout=60)
        return done.stdout.removesuffix("\n")

    def deskmate(self, home, *options, reply=None):
        """With a `reply`, its models are scripted."""
        code = DESKMATE if reply is None else SCRIPTED.format(reply=reply) + DESKMATE
        return self.start(sys.executable, "-c", code, "--home", home, *options)

    def shown(self, title):
        return self.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$")

    def has_keyboard(self, title):
        return self.run("xdotool", "getwindowfocus", "getwindowname") == title

    def press(self, keys):
        self.run("xdotool", "key", keys)

    def select_in_terminal(self, line):
        """Three clicks select a line."""
        script = 'printf "%s\\n" "$0"; exec cat'
        self.start(
            "xterm",
            "-T",
            "Terminal",
            "-geometry",
            "120x8+20+660",
            "-e",
            "sh",
            "-c",
            script,
            line,
            stderr=subprocess.DEVNULL,
        )
        until(lambda: self.has_keyboard("Terminal"), "the terminal")

        def select():
            place = "mousemove", "--window", self.shown("Terminal"), "30", "8"
            self.run("xdotool", *place, "sleep", "0.3", "click", "--repeat", "3", "--delay", "40", "1")
            return self.clipboard("primary") == line

        until(select, "the selection")

    def open_box(self, keys="ctrl+alt+space"):
        """Until Deskmate has started, the keys do nothing."""
        until(lambda: self.has_keyboard(BOX) or self.press(keys), "the box")

    def clipboard(self, which="clipboard"):
        return self.run("xclip", "-o", "-selection", which)

    def photograph(self, path):
        subprocess.run([sys.executable, "-c", PHOTOGRAPH, path], env=self.variables, check=True)
