"""Gives the command line an input just past each stated limit: python -m tests.benchmarks.limits [WORD]

Each must be refused with a message that names the limit, within the caps below on processor time and on the memory of
all its processes. The models folder is empty, so a refusal that waits for a model fails. Times are also given as
ratios to refusing an empty file. It takes about two minutes and 500 MB of disk.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
from PIL import Image
from pptx import Presentation

from tests.core.library.office_samples import opendocument
from tests.core.samples import docx, pdf, words, zipped

CPU_SECONDS = 15
CLOCK_SECONDS = 180
MEMORY = 1500e6
MB = 2**20
LINE = "The tenant pays the rent on the first day of each month, and keeps the cellar clear of all bicycles. "
FAR_ROW = (
    '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">'
    '<Worksheet><Table><Row Index="99999999"/></Table></Worksheet></Workbook>'
)
SHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def saved(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def sparse(name, size):
    os.truncate(saved(name, ""), size)
    return name


def prose(characters):
    return (LINE * (characters // len(LINE) + 1))[:characters]


def picture(name, size, pages=1):
    first = Image.new("1", size, 1)
    first.save(name, **({"save_all": True, "append_images": [first] * (pages - 1)} if pages > 1 else {}))
    return name


def slides(count):
    """The library takes quadratic time to add slides, so one is listed many times."""
    deck = Presentation()
    deck.slides.add_slide(deck.slide_layouts[0])
    listed = deck.slides._sldIdLst
    listed.extend([listed.makeelement(listed[0].tag, listed[0].attrib) for _ in range(count - 1)])
    deck.save("deck.pptx")
    return "deck.pptx"


def xlsx(rows):
    row = f'<row><c t="inlineStr"><is><t>{LINE}</t></is></c><c><v>12</v></c></row>'
    links = f'<Relationships><Relationship Id="a" Type="{RELATIONS}/%s" Target="%s"/></Relationships>'
    book = f'<workbook xmlns="{SHEET}" xmlns:r="{RELATIONS}"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets>'
    return zipped(
        {
            "_rels/.rels": links % ("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f"{book}</workbook>",
            "xl/_rels/workbook.xml.rels": links % ("worksheet", "worksheets/a.xml"),
            "xl/worksheets/a.xml": f'<worksheet xmlns="{SHEET}"><sheetData>{row * rows}</sheetData></worksheet>',
        }
    )


def swollen(name, member, megabytes):
    with ZipFile(name, "w", ZIP_DEFLATED, compresslevel=1) as archive, archive.open(member, "w") as file:
        for _ in range(megabytes):
            file.write(b" " * MB)
    return name


def nested(levels):
    return zipped({"inner.zip": nested(levels - 1)} if levels > 1 else {"note.txt": LINE})


class Site(BaseHTTPRequestHandler):
    """/endless gives no length and never ends, /loop redirects to itself, and /silent does not answer."""

    def do_GET(self):
        if self.path == "/silent":
            self.rfile.read()
            return
        self.send_response(302 if self.path == "/loop" else 200)
        self.send_header("Location", self.path)
        self.end_headers()
        with suppress(ConnectionError):
            while self.path == "/endless":
                self.wfile.write(b" " * MB)

    def log_message(self, *arguments):
        pass


def site(path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/{path}"


def typed(text):
    saved("typed", text)
    return "-"


def assistant(text):
    saved("home/assistants/large.toml", f'description = "Large."\n{text}')
    return ["assistants", "check"]


def conversation(opening, closing):
    return opening + json.dumps({"conversation": "a", "role": "user", "content": prose(200_100_000)}) + closing


PARAGRAPH = f"<w:p><w:r><w:t>{LINE * 4}</w:t></w:r></w:p>"
HEADER = "Date,Customer,Product,Quantity,Unit price,Total\n"  # each row is written with it, and so grows past the limit
FIGURES = "2025-05-08,Noor,Fig jam,12,3.50,42.00\n"
CHARACTERS = "50,000,000 characters"
# For each limit, what its refusal must say, and what makes the input and gives the command.
CASES = {
    "an empty file": ("empty", lambda: ["add", saved("empty.txt", "")]),
    "bytes of a file": ("500 MB", lambda: ["add", sparse("large.pdf", 500 * MB + 1)]),
    "bytes of a text": ("50 MB", lambda: ["add", sparse("large.txt", 50 * MB + 1)]),
    "bytes of a download": ("50 MB", lambda: ["add", site("endless")]),
    "redirects": ("redirects", lambda: ["add", site("loop")]),
    "a site's silence": ("20 seconds", lambda: ["add", site("silent")]),
    "pages of a PDF": ("5,000 pages", lambda: ["add", saved("long.pdf", pdf(*[words(72, 700, "Rent")] * 5001))]),
    "pages of a TIFF": ("5,000 pages", lambda: ["add", picture("long.tif", (8, 8), 5001)]),
    "slides": ("5,000 slides", lambda: ["add", slides(5001)]),
    "pixels": ("80,000,000 pixels", lambda: ["add", picture("large.png", (10_000, 8001))]),
    "characters of a text": (CHARACTERS, lambda: ["add", saved("long.txt", prose(50_100_000))]),
    "characters of Markdown": (CHARACTERS, lambda: ["add", saved("long.md", f"{LINE}\n\n" * 501_000)]),
    "characters of a CSV": (CHARACTERS, lambda: ["add", saved("long.csv", f'"{LINE}",1\n' * 490_000)]),
    "characters of figures": (CHARACTERS, lambda: ["add", saved("figures.csv", HEADER + FIGURES * 900_000)]),
    "characters in Word": (CHARACTERS, lambda: ["add", saved("long.docx", docx(PARAGRAPH * 125_000))]),
    "characters in ODT": (
        CHARACTERS,
        lambda: ["add", saved("long.odt", opendocument("text", f"<text:p>{LINE * 4}</text:p>" * 125_000))],
    ),
    "characters in RTF": (
        CHARACTERS,
        lambda: ["add", saved("long.rtf", "{\\rtf1 " + f"{LINE * 4}\\par " * 125_000 + "}")],
    ),
    "slides in ODP": (
        "5,000 slides",
        lambda: ["add", saved("deck.odp", opendocument("presentation", "<draw:page/>" * 5001))],
    ),
    "characters in Excel": (CHARACTERS, lambda: ["add", saved("long.xlsx", xlsx(501_000))]),
    "cells of an XML spreadsheet": ("20,000,000 cells", lambda: ["add", saved("vast.xls", FAR_ROW)]),
    "an .xls that is text": ("50 MB", lambda: ["add", saved("long.xls", "Lamp,12\n" * 7_000_000)]),
    "characters in a ZIP": (
        CHARACTERS,
        lambda: ["add", saved("long.zip", zipped({f"{n}.txt": prose(100_000) for n in range(502)}))],
    ),
    "a ZIP unpacked": ("1,000 MB", lambda: ["add", swollen("large.zip", "note.txt", 1001)]),
    "Word unpacked": ("1,000 MB", lambda: ["add", swollen("large.docx", "word/document.xml", 1001)]),
    "an EPUB unpacked": ("1,000 MB", lambda: ["add", swollen("large.epub", "book.xhtml", 1001)]),
    "files in a ZIP": (
        "20,000 files",
        lambda: ["add", saved("many.zip", zipped({f"{n}.txt": LINE for n in range(20_001)}))],
    ),
    "levels of ZIP": ("2 levels", lambda: ["add", saved("deep.zip", nested(3))]),
    "levels of mail": ("20 levels", lambda: ["add", saved("deep.eml", "Content-Type: message/rfc822\n\n" * 21)]),
    "bytes of an import": ("20 GB", lambda: ["import", sparse("history.jsonl", 20 * 10**9 + 1)]),
    "an imported line": ("200,000,000", lambda: ["import", saved("history.jsonl", conversation("", "\n"))]),
    "an imported item": ("200,000,000", lambda: ["import", saved("history.json", conversation("[", "]"))]),
    "a message": ("1,000,000", lambda: ["chat", typed(prose(1_000_002))]),
    "a fact": ("1,000", lambda: ["memory", "add", "me", "likes", "x" * 1001]),
    "a question to compare on": ("1,000", lambda: ["compare", "a.txt", "b.txt", "x" * 1001]),
    "a text to extract from": ("1,000,000", lambda: ["extract", "--schema", "list", typed(prose(1_000_002))]),
    "a file to extract from": (
        "1,000,000",
        lambda: ["extract", "--schema", "list", "--file", saved("long.txt", prose(1_000_002))],
    ),
    "bytes of a schema": ("200 kB", lambda: ["extract", "--schema", sparse("schema.json", 200_001), "Hello"]),
    "bytes of an assistant": ("1 MB", lambda: assistant("#" * MB)),
    "requests of an assistant": ("200", lambda: assistant(f"requests = {[str(n) for n in range(201)]}")),
}


def run(arguments):
    """Returns the exit status, or None past a cap, with the output, the processor's seconds and the most memory."""
    variables = {
        "DESKMATE_HOME": "home",
        "DESKMATE_MODELS": "models",
        "DESKMATE_BACKUPS": "backups",
        "HF_HUB_OFFLINE": "1",
        "no_proxy": "127.0.0.1",
    }
    Path("typed").touch()
    with Path("typed").open() as given, Path("output").open("w") as output:
        command = [sys.executable, "-m", "deskmate.cli", *arguments]
        main = psutil.Popen(command, stdin=given, stdout=output, stderr=subprocess.STDOUT, env=os.environ | variables)
        seconds, peak, deadline = {}, 0, time.monotonic() + CLOCK_SECONDS
        while (status := main.poll()) is None:
            with suppress(psutil.NoSuchProcess):
                family = [main, *main.children(recursive=True)]
                seconds |= {one.pid: sum(one.cpu_times()[:2]) for one in family}
                peak = max(peak, sum(one.memory_info().rss for one in family))
            if peak > MEMORY or sum(seconds.values()) > CPU_SECONDS or time.monotonic() > deadline:
                main.kill()  # its children end with it
                main.wait()
                break
            time.sleep(0.05)
    return status, Path("output").read_text(encoding="utf-8"), sum(seconds.values()), peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="only the limits with this in their name")
    word, start = parser.parse_args().word, Path.cwd()
    least, failed = None, False
    for name, (refusal, make) in CASES.items():
        if least and word not in name:
            continue
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            status, output, seconds, peak = run(make())
            os.chdir(start)
        least = least or seconds
        refused = status == 1 and refusal in output and "Traceback" not in output
        outcome = "refused" if refused else "PAST A CAP" if status is None else f"WRONG: {output.strip()[-300:]}"
        print(f"{name:<26}{seconds:5.1f} s {seconds / least:5.1f}x {peak / 1e6:6,.0f} MB  {outcome}", flush=True)
        failed |= not refused
    sys.exit(failed)


if __name__ == "__main__":
    main()
