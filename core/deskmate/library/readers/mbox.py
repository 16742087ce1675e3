"""A mailbox is many documents, so it is not read as one, nor inside another file."""

from collections.abc import Iterator

from deskmate.errors import DeskmateError
from deskmate.library.readers.file import File
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    raise DeskmateError("It is a mailbox. Unpack or save it, and add it to the library as a file of its own.")
