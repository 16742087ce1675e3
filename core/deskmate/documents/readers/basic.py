"""Turns a file into sections. Runs in a child process, since a bad file can hang or crash a parser."""

import re
from collections.abc import Callable
from pathlib import Path

from deskmate.errors import DeskmateError
from deskmate.files import decode
from deskmate.records import Section


def read_text(path: Path) -> list[Section]:
    return [Section("\n".join(decode(path.read_bytes()).splitlines()))]


def read_markdown(path: Path) -> list[Section]:
    parts = re.split(r"^(?=#{1,6} )", read_text(path)[0].text, flags=re.MULTILINE)
    return [Section(part, heading=part.split("\n")[0].strip("# ") if part.startswith("#") else "") for part in parts]


def read_pdf(path: Path) -> list[Section]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path) as pdf:
            texts = [page.get_textpage().get_text_bounded() for page in pdf]
    except pypdfium2.PdfiumError as error:
        locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise DeskmateError("It is locked with a password." if locked else "It is damaged or not a PDF.") from error
    return [Section("\n".join(text.splitlines()), page) for page, text in enumerate(texts, 1)]


READERS: dict[str, Callable[[Path], list[Section]]] = {
    ".txt": read_text,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".pdf": read_pdf,
}
