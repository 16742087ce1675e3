"""Save each view of the window, in each theme, language and scale, and copy the manual's pictures to docs/images.

xvfb-run -s "-screen 0 2560x1440x24" .venv/bin/python packaging/screenshots.py REPORT OUTPUT [--keep FOLDER]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
import staging
from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from deskmate.app import App
from deskmate.records import Message, Receipt
from deskmate_desktop.shell.bridge import Bridge
from deskmate_desktop.shell.preferences import Preferences
from deskmate_desktop.shell.window import Window
from deskmate_desktop.shell.workspace import Workspace
from deskmate_desktop.viewer.leaves import PageSheet

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
MANUAL = {
    "chat": "citation-en-light",
    "chat-zh": "citation-zh_CN-light",
    "receipt": "receipt-en-light",
    "memory": "cards-en-light",
}
SIZE = 1280, 720
SCALES = 1, 2
THEMES = "light", "dark"
# For each language, the chat whose receipt is opened, the one whose citation is, and the card that is shown.
SUBJECTS = {"en": ("Visiting Maya", "Netflix in 2017", "Maya"), "zh_CN": ("王芳", "租房合同", "王芳")}
FONTS = ["Inter", "Noto Sans CJK SC"]  # if installed: Xvfb has no desktop to choose a font
QUIET_MS = 300
PAGE_SECONDS = 90


def settle() -> None:
    """Run the event loop until neither the window nor its page painter has anything left to do."""
    own, before = psutil.Process(), -1.0
    while (used := sum(sum(one.cpu_times()[:2]) for one in (own, *own.children(recursive=True)))) != before:
        before, loop = used, QEventLoop()
        QTimer.singleShot(QUIET_MS, loop.quit)
        loop.exec()


@contextmanager
def opened(home: Path, language: str, theme: str) -> Iterator[Window]:
    with App(home) as app:
        preferences = Preferences(home)
        preferences.set("language", language)
        preferences.set("theme", theme)
        window = Window(app, Bridge())
        window.resize(*SIZE)
        window.show()
        try:
            yield window
        finally:
            window.finish()
            window.hide()
            window.deleteLater()


def open_chat(workspace: Workspace, title: str) -> tuple[Message, Receipt]:
    """Returns its last reply."""
    history = workspace.space.conversations
    conversation = history.get(title)
    workspace.open_conversation(conversation)
    settle()
    reply = history.messages(conversation)[-1]
    receipt = history.receipt(reply)
    assert receipt
    return reply, receipt


def wait_for_page(workspace: Workspace) -> None:
    """The page is painted by another process."""
    deadline = time.monotonic() + PAGE_SECONDS
    while not any(sheet.isVisible() for sheet in workspace.viewer.findChildren(PageSheet)):
        if time.monotonic() > deadline:
            raise SystemExit("The cited page did not open.")
        settle()


def tour(workspace: Workspace, language: str) -> Iterator[str]:
    """Bring up each view in turn, and give its name."""
    remembering, citing, person = SUBJECTS[language]
    space, links = workspace.space, workspace.desk.links
    yield "new-chat"
    links.receipt.emit(open_chat(workspace, remembering))
    yield "receipt"
    if not (citations := open_chat(workspace, citing)[1].citations):
        raise SystemExit(f"The last reply in '{citing}' cites nothing.")
    links.citation.emit(citations[0])
    wait_for_page(workspace)
    yield "citation"
    workspace.go_to("library")
    yield "library"
    workspace.go_to("memory")
    settle()
    workspace.memory.cards.show_entity(space.facts.entity(person).id)
    for tab, name in enumerate(("cards", "timeline", "graph", "summaries", "growth")):
        workspace.memory.tabs.setCurrentIndex(tab)
        yield name
    for section in workspace.settings.buttons:
        links.settings.emit(section)
        yield f"settings-{section}"


def shoot(folder: Path, output: Path, language: str, theme: str) -> None:
    def save(window: Window, name: str) -> None:
        settle()
        window.grab().save(str(output / f"{name}-{language}-{theme}@{window.devicePixelRatio():g}x.png"))

    with tempfile.TemporaryDirectory() as empty, opened(Path(empty), language, theme) as window:
        if window.welcome:  # not on a computer that has the default models
            save(window, "welcome")
    with opened(folder / "data", language, theme) as window:
        for name in tour(window.workspace, language):
            save(window, name)


def publish(output: Path) -> None:
    for name, shot in MANUAL.items():
        with Image.open(output / f"{shot}@2x.png") as picture:
            picture.convert("RGB").quantize().save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("report", type=Path, help="Netflix's annual report (Form 10-K) for 2017, as a PDF")
    parser.add_argument("output", type=Path, help="a folder outside the repository")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="stage the data here, unless that has been done")
    parser.add_argument("--scale", type=int, choices=SCALES, help="only this scale, and leave docs/images alone")
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    os.environ["QT_SCALE_FACTOR"] = str(options.scale or 1)
    qt = QApplication([])
    qt.setFont(QFont(FONTS))
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        if not (folder / "data").exists():
            with App(folder / "data") as app:
                staging.stage(app, folder, options.report)
        if options.scale:
            for language in SUBJECTS:
                for theme in THEMES:
                    shoot(folder, options.output, language, theme)
            return
        for scale in SCALES:  # Qt fixes the scale when it starts
            arguments = [options.report, options.output, f"--keep={folder}", f"--scale={scale}"]
            subprocess.run([sys.executable, __file__, *arguments], check=True)
    publish(options.output)


if __name__ == "__main__":
    main()
