"""The documents of word processors."""

from collections.abc import Iterator

from deskmate.library.readers import office
from deskmate.library.readers.file import File, Gap
from deskmate.library.readers.office import binary, docx, opendocument, rtf
from deskmate.records import Section


def read(file: File) -> Iterator[Section | Gap]:
    return office.read(file, {"docx": docx.read, "doc": binary.read_doc, "rtf": rtf.read, "odt": opendocument.read_odt})
