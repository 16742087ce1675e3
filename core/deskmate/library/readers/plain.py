"""Plain text."""

from collections.abc import Iterator

from deskmate.library.readers.file import File
from deskmate.library.readers.reflow import reflow
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    yield Section(reflow(file.text()))
