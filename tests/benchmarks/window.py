"""How late the window's event loop runs while a real reply streams and a folder is indexed, and the window's memory.

python -m tests.benchmarks.window
"""

import gc
import random
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from deskmate.app import App
from deskmate.records import Draft, Stamp
from deskmate_desktop.shell.bridge import Bridge
from deskmate_desktop.shell.window import Window
from tests.conftest import REAL_MODELS

MESSAGES, DOCUMENTS, FILES = 5_000, 10_000, 1_500
TICK_MS = 5
SECONDS = 20  # on each page
WORDS = "rent garden train letter winter market doctor invoice river school kitchen ticket meeting bridge".split()  # noqa: SIM905


def prose(chance, sentences):
    return " ".join(" ".join(chance.choices(WORDS, k=12)).capitalize() + "." for _ in range(sentences))


def fill(app, folder):
    chance, store, space = random.Random(0), app._store, app.space()
    conversation = space.conversations.open("long")
    roles = ("user", "assistant")
    store.messages.add(conversation, [Draft(roles[n % 2], prose(chance, 1 + n % 4)) for n in range(MESSAGES)])
    with store.write():
        for number in range(DOCUMENTS):
            document = store.documents.queue(space.id, str(folder.parent / "old" / f"{number}.pdf"), Stamp(1, 1))
            store.documents.mark(document.id, document.stamp, "ready")
    folder.mkdir()
    for number in range(FILES):
        (folder / f"{number}.txt").write_text(prose(chance, 30))
    space.chats.set_memory(conversation, "window")
    return conversation


def delays(seconds):
    ticks, loop = [time.perf_counter()], QEventLoop()
    timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    QTimer.singleShot(seconds * 1000, loop.quit)
    loop.exec()
    return (np.diff(ticks) * 1000 - TICK_MS).clip(0)


def main():
    qt = QApplication([])
    with tempfile.TemporaryDirectory() as scratch, App(Path(scratch, "home")) as app:
        for role, name in (REAL_MODELS | {"chat": "SmolLM2-360M-Instruct"}).items():
            app.use_model(role, name)
        app.settings.change(reply_tokens=300)
        conversation = fill(app, Path(scratch, "new"))
        app._warm(None)
        app.start()
        window = Window(app, Bridge())
        window.resize(1280, 720)
        window.show()
        gc.freeze()  # as the program does
        workspace, pieces = window.workspace, []
        workspace.desk.links.add.emit([str(Path(scratch, "new"))])
        workspace.open_conversation(conversation)

        def ask():
            workspace.chat.send("Write a long guide to baking bread, with headings and lists.")

        workspace.chat.session.streamed.connect(lambda: pieces.append(1))
        workspace.chat.session.finished.connect(ask)
        ask()
        while not pieces:
            delays(1)
        # Indexing in the background would step aside for the reply, so it is forced to go on.
        indexing = app.space().library.finish()
        workspace.desk.runner.stream(lambda stop: (added for added in indexing if not stop.is_set()), id, lane="index")
        for place in ("chat", "library"):
            workspace.go_to(place)
            before = len(pieces)
            late = delays(SECONDS)
            print(
                f"{place}: p50 {np.percentile(late, 50):.1f} ms, p99 {np.percentile(late, 99):.1f} ms, "
                f"worst {late.max():.0f} ms; {len(pieces) - before} pieces streamed; {app.space().library.status()}"
            )
        print(f"the window's process: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
        workspace.chat.session.finished.disconnect(ask)
        window.finish()
    qt.quit()


if __name__ == "__main__":
    main()
