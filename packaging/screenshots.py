"""Make the README's screenshot with real models: `xvfb-run -s "-screen 0 2560x1600x24" .venv/bin/python` this file."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QMarginsF, SignalInstance
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from deskmate import Deskmate
from deskmate_desktop.bridge import Bridge
from deskmate_desktop.look import theme
from deskmate_desktop.window import Window

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
MODELS = {
    "chat": "HuggingFaceTB/SmolLM2-360M-Instruct",
    "embedding": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "reranker": "cross-encoder/ms-marco-MiniLM-L6-v2",
}
GUIDE = [
    "Welcome to the Alder Guest House. Breakfast is served in the garden room from 7 to 10.",
    "Check-out is at 11 in the morning. Luggage can be left at the front desk until 6 in the evening.",
]
EARLIER = ["Give me one tip for packing light.", "My sister Maya lives in Lyon."]
QUESTIONS = ["Where does my sister live?", "What time is check-out at the guest house?"]


def write_guide(path: Path) -> None:
    pdf = QPdfWriter(str(path))
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF(20, 20, 20, 20))
    with QPainter(pdf) as painter:
        for number, text in enumerate(GUIDE):
            if number:
                pdf.newPage()
            painter.drawText(painter.viewport(), text)


def wait(finished: SignalInstance, start: Callable[[], None]) -> None:
    loop = QEventLoop()
    finished.connect(loop.quit)
    start()
    loop.exec()


def say(window: Window, text: str) -> None:
    window.chat.composer.editor.setPlainText(text)
    wait(window.chat.session.finished, window.chat.composer.send.click)
    if error := window.chat.session.error:
        raise SystemExit(error)


def stage(app: Deskmate, window: Window, guide: Path) -> None:
    for text in EARLIER:
        say(window, text)
        window.sidebar.new_chat.click()
    app.upkeep.finish()
    write_guide(guide)
    wait(window.library.finished, lambda: window.library.add([str(guide)]))
    for text in QUESTIONS:
        say(window, text)
    _, remembered, _, cited = (entry.receipt for entry in window.chat.session.tail.entries)
    if not (remembered and remembered.given and cited and cited.citations):
        raise SystemExit("The replies show no memory or no citation, so the screenshot was left as it is.")
    window.chat.receipt.show_receipt(remembered)


def main() -> None:
    os.environ.setdefault("QT_SCALE_FACTOR", "2")
    qt = QApplication([])
    theme.follow_system(qt)
    with tempfile.TemporaryDirectory() as folder, Deskmate(Path(folder, "data")) as app:
        for role, name in MODELS.items():
            app.use_model(role, name)
        window = Window(app, Bridge())
        window.resize(1200, 680)
        window.show()
        try:
            stage(app, window, Path(folder, "guest-house.pdf"))
            QTest.qWait(500)
            IMAGES.mkdir(parents=True, exist_ok=True)
            window.grab().save(str(IMAGES / "chat.png"))
        finally:
            window.finish()


if __name__ == "__main__":
    main()
