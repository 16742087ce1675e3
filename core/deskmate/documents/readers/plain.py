"""Plain text."""

from collections.abc import Iterator

from deskmate.documents.readers.file import File
from deskmate.documents.readers.reflow import reflow
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    yield Section(reflow(file.text()))
