"""Fills a data folder for the screenshots, from `staging.toml`."""

import json
import tomllib
from datetime import datetime, timedelta
from pathlib import Path

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QFont, QPageSize, QPdfWriter, QTextDocument

from deskmate.app import App

SCRIPT = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PAGE_STYLE = """
h1, h2 { color: #7a4a22; }
h2 { font-size: large; margin-top: 16px; }
.lead { color: #777777; margin-top: 0; }
"""


def stage(app: App, folder: Path, report: Path) -> None:
    for role, name in SCRIPT["models"].items():
        app.use_model(role, name)
    space = app.space()
    space.transfer.import_file(write_history(folder / "earlier.jsonl"))
    list(space.library.add([write_documents(folder / "Documents"), report]))
    app.upkeep.finish()
    for title, questions in SCRIPT["chats"].items():
        for question in questions:
            conversation = space.conversations.open(title)
            list(space.chats.send(conversation, question, max_tokens=200))
            print(question, space.conversations.messages(conversation)[-1].content, sep="\n  ", flush=True)
    app.upkeep.finish()


def write_history(path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for chat in SCRIPT["earlier"]:
            for number, text in enumerate(chat["said"]):
                time = datetime.now() - timedelta(days=chat["days_ago"] - 3 * number)
                line = {"conversation": chat["title"], "role": "user", "content": text, "time": time.isoformat()}
                print(json.dumps(line), file=file)
    return path


def write_documents(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    for name, text in SCRIPT["documents"].items():
        if name.endswith(".pdf"):
            write_pdf(folder / name, text)
        else:
            (folder / name).write_text(text, encoding="utf-8")
    return folder


def write_pdf(path: Path, html: str) -> None:
    pdf = QPdfWriter(str(path))
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    pdf.setPageMargins(QMarginsF())
    pdf.setResolution(96)
    document = QTextDocument(defaultStyleSheet=PAGE_STYLE, documentMargin=48)
    document.setDefaultFont(QFont("DejaVu Serif", 10))
    document.setHtml(html)
    document.setPageSize(QSizeF(pdf.width(), pdf.height()))
    document.print_(pdf)
