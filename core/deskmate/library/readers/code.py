"""Source code, settings and logs, whose lines stay as they are."""

from collections.abc import Iterator

from deskmate.library.readers.file import File
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    yield Section(file.text())
