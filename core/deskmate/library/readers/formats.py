"""Which reader takes which file, and what holds for all of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from deskmate.disk import is_recording, is_url
from deskmate.errors import DeskmateError
from deskmate.library.readers import limits
from deskmate.library.readers.file import File, Gap
from deskmate.records import Cell, Section, SheetRow

SECTION_CHARACTERS = 500_000
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Format(NamedTuple):
    module: str  # has `read(file)`, and is imported on first use since parsers load slowly
    name: str
    endings: str
    max_bytes: int = limits.FILE_BYTES
    # When a reader comes to give something else, raise this above all others. Stored files are then read again.
    edition: int = 2
    has_sheets: bool = False
    holds_files: bool = False  # of any kind


FORMATS = (
    Format("pdf", "a PDF", "pdf"),
    Format("image", "an image", "png jpg jpeg tif tiff bmp webp"),
    Format("word", "a word processor document", "docx docm doc rtf odt"),
    Format("slides", "a presentation", "pptx pptm ppt odp"),
    Format("sheets", "a spreadsheet", "xlsx xlsm xls ods", has_sheets=True),
    Format("epub", "an EPUB book", "epub"),
    Format("archive", "a ZIP archive", "zip", holds_files=True),
    Format("delimited", "a table", "csv tsv", limits.TEXT_BYTES, has_sheets=True),
    Format("html", "a web page", "html htm xhtml", limits.TEXT_BYTES),
    Format("mhtml", "a saved web page", "mhtml mht"),
    Format("mail", "an e-mail", "eml", holds_files=True),
    Format("outlook", "an Outlook message", "msg", holds_files=True),
    Format("mbox", "a mailbox", "mbox mbx", holds_files=True),
    Format("calendar", "a calendar", "ics", limits.TEXT_BYTES),
    Format("contacts", "a file of contacts", "vcf", limits.TEXT_BYTES),
    Format("markdown", "Markdown", "md markdown", limits.TEXT_BYTES),
    Format("plain", "text", "txt text rst", limits.TEXT_BYTES),
    Format("subtitles", "a subtitle file", "srt vtt", limits.TEXT_BYTES),
    Format(
        "code",
        "text",
        "bat c cc cpp cs css dart go h hpp ini java js json jsx kt log lua php pl ps1 py r rb rs scala sh sql swift "
        "tex toml ts tsx vue xml yaml yml",
        limits.TEXT_BYTES,
    ),
)
BY_ENDING = {ending: kind for kind in FORMATS for ending in kind.endings.split()}
EDITION = max(kind.edition for kind in FORMATS)
UNKNOWN = "Deskmate cannot read this kind of file."


def ending(name: str) -> str:
    return PurePath(name).suffix.lower().removeprefix(".")


def edition(source: str) -> int:
    """In which the reading of this source last changed. A web address may hold any kind of file."""
    if is_recording(source):
        return 0
    kind = None if is_url(source) else BY_ENDING.get(ending(source))
    return EDITION if kind is None or kind.holds_files else kind.edition


def find(ending: str) -> Format:
    if ending not in BY_ENDING:
        raise DeskmateError(UNKNOWN)
    return BY_ENDING[ending]


def read(file: File) -> Iterator[Section | Gap]:
    kind = find(file.ending)
    if not file.data:
        raise DeskmateError("It is empty.")
    limits.check_bytes(len(file.data), kind.max_bytes)
    reader = import_module(f"{__package__}.{kind.module}")
    characters = 0
    file.pictures.shown.clear()  # Each file in an archive has its own.
    try:
        for section in reader.read(file):
            if isinstance(section, Gap):
                yield section
                continue
            characters += len(section.text)
            limits.check(characters, limits.CHARACTERS, "characters")
            yield from tidy(section)
    except (DeskmateError, MemoryError, ImportError):
        raise
    except Exception as error:  # Parsers meet a bad file with errors of any class.
        raise DeskmateError(f"It is damaged or not {kind.name}.") from error


def tidy(section: Section) -> Iterator[Section]:
    """The section as it can be stored: cleaned, cut at a line if it is huge, and left out if it is blank."""
    text = _clean(section.text)
    section = replace(section, heading=" ".join(_clean(section.heading).split()), place=_clean(section.place))
    if len(text) > SECTION_CHARACTERS:  # Its offset would no longer hold.
        section = replace(section, repeat=None)
    start, header = 0, tuple(map(_clean, section.header))
    while start < len(text):
        end = len(text) if section.boxes else start + SECTION_CHARACTERS
        if end < len(text):
            end = text.rfind("\n", start, end) + 1 or end
        if text[start:end].strip():
            rows = tuple(
                SheetRow(row.start - start, min(row.length, end - row.start), tuple(map(_clean_cell, row.cells)))
                for row in section.rows
                if start <= row.start < end
            )
            yield replace(section, text=text[start:end], header=header, rows=rows)
            header, section = (), replace(section, envelope=None)
        start = end


def _clean_cell(cell: Cell) -> Cell:
    return _clean(cell).strip() if isinstance(cell, str) and not cell.isprintable() else cell


def _clean(text: str) -> str:
    """One character stands in for each bad one, so that the offsets of boxes hold."""
    return _SURROGATE.sub("\ufffd", _CONTROL.sub(" ", text))
