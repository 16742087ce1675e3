"""The examples in the manual, for tests to run."""

import json
import re
import shlex
import shutil
from pathlib import Path

from tests.core.samples import docx, zipped
from tests.helpers import write_pdf

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = ["../README.md", *sorted(page.name for page in DOCS.glob("*.md"))]


def text(page):
    return (DOCS / page).read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", text(page), flags=re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)


def commands(page):
    """The arguments of each `deskmate` command."""
    lines = re.findall(r"(?m)^(?:(?:\.venv/bin/)?deskmate|python3 packaging/run\.py) (.*)", "".join(blocks(page, "sh")))
    return [arguments for line in lines if (arguments := shlex.split(line, comments=True))]


def make_files(folder):
    """The files that the examples name, in a folder that stands for both the current and the home folder."""
    for name in ("Documents/Tax", "Invoices"):
        (folder / name).mkdir(parents=True)
    shutil.copy(ROOT / "README.md", folder)
    for name, months in {"lease.pdf": "three", "old-lease.pdf": "two", "new-lease.pdf": "four"}.items():
        write_pdf(folder / name, ["The monthly rent is 950 euros.", f"The notice period is {months} months."])
    write_pdf(folder / "thesis.pdf", ["Bees find flowers by their scent.", "A hive in a town gathers more honey."])
    write_pdf(folder / "letter.pdf", ["The parcel will arrive on Monday."])
    (folder / "minutes.docx").write_bytes(docx("<w:p><w:r><w:t>Noor will book the hall by Friday.</w:t></w:r></w:p>"))
    (folder / "notes.txt").write_text("押金是两个月的租金，退房时归还。", encoding="gbk")
    (folder / "chatgpt-export.zip").write_bytes(zipped({"conversations.json": json.dumps([_trip()])}))
    for name, content in {
        "Documents/Tax/2024.txt": "The tax refund was 310 euros.",
        "Invoices/7734.txt": "Invoice 7734 from Bloom & Stem\nDate: 15 January 2024\nTotal: £86.40",
        "invoice.json": blocks("workflows.md", "json")[0],
        "Inbox.mbox": "From - \nFrom: Ines <ines@example.org>\nDate: 4 Mar 2025 09:00 +0000\n\nThe lease is signed.\n",
        "units.py": blocks("tools.md", "python")[0],
    }.items():
        (folder / name).write_text(content, encoding="utf-8")


def _trip():
    content = {"content_type": "text", "parts": ["I am going to Leeds in May."]}
    message = {"id": "a", "author": {"role": "user"}, "create_time": 1746712560, "content": content}
    mapping = {"a": {"id": "a", "parent": None, "children": [], "message": message}}
    return {"id": "trip", "title": "Trip to Leeds", "current_node": "a", "mapping": mapping}
