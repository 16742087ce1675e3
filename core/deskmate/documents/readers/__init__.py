"""Turns a file or a web page into sections. Runs in a child process, since a bad file can hang or crash a parser."""

from collections.abc import Iterator
from pathlib import Path

from deskmate.documents.readers.basic import READERS
from deskmate.errors import DeskmateError
from deskmate.records import Section

__all__ = ["READERS", "Locked", "Reader", "can_read", "is_url"]


class Locked(DeskmateError):
    """The file needs a password, or another one."""


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def can_read(source: str) -> bool:
    return is_url(source) or Path(source).suffix.lower() in READERS


class Reader:
    def read(self, source: str, password: str | None = None, encoding: str | None = None) -> Iterator[Section]:
        path = Path(source)
        sections = [section for section in READERS[path.suffix.lower()](path) if section.text.strip()]
        if not sections:
            raise DeskmateError("It holds no text.")
        yield from sections
