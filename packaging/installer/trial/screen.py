"""The window, on an X server that runs outside the root."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import shell
from PIL import ImageGrab

from installer.release import output
from installer.trial.root import Root, expect

SIZE = ("1280", "800")


@dataclass
class Window:
    display: str

    def xdotool(self, *arguments: str) -> str:
        return (shell.output("env", f"DISPLAY={self.display}", "xdotool", *arguments) or "").strip()

    def find(self) -> str:
        return self.xdotool("search", "--onlyvisible", "--limit", "1", "--class", "Deskmate")

    def picture(self, name: str) -> Path:
        time.sleep(3)  # for it to be drawn
        image = ImageGrab.grab(xdisplay=self.display)
        image.save(path := output(name))
        expect(image.getcolors(100) is None, "a screen that is not blank", path)
        return path


@contextmanager
def window(root: Root, *variables: str) -> Iterator[Window]:
    with _x_server(root) as display:
        program = subprocess.Popen(root.command(f"DISPLAY={display}", *variables, "deskmate-desktop"))
        try:
            shown = Window(display)
            wait_for(lambda: program.poll() is not None or shown.find(), "the window")
            expect(program.poll() is None, "an open window", f"exit status {program.returncode}")
            found = shown.find()
            shown.xdotool("windowmove", found, "0", "0", "windowsize", found, *SIZE, "windowfocus", "--sync", found)
            time.sleep(5)  # it builds its pages once it is shown
            yield shown
            program.terminate()
            expect(program.wait(60) == 0, "the window to end well", program.returncode)
        finally:
            program.kill()


def wait_for(ready: Callable[[], object], what: str, seconds: int = 300) -> None:
    deadline = time.monotonic() + seconds
    while not ready():
        expect(time.monotonic() < deadline, what, f"nothing in {seconds} seconds")
        time.sleep(3)


@contextmanager
def _x_server(root: Root) -> Iterator[str]:
    reading, writing = os.pipe()
    options = ["-displayfd", str(writing), "-nolisten", "tcp", "-noreset", "-screen", "0", "x".join([*SIZE, "24"])]
    with subprocess.Popen(["Xvfb", *options], pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(writing)
            with os.fdopen(reading) as pipe:
                number = pipe.readline().strip()
            socket = f"/tmp/.X11-unix/X{number}"
            with root.showing(Path(socket), socket):
                yield f":{number}"
        finally:
            server.terminate()
