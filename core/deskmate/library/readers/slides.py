"""Presentations, in one section for each slide."""

from collections.abc import Iterator

from deskmate.library.readers import office
from deskmate.library.readers.file import File, Gap
from deskmate.library.readers.office import binary, opendocument, pptx
from deskmate.records import Section


def read(file: File) -> Iterator[Section | Gap]:
    return office.read(file, {"pptx": pptx.read, "ppt": binary.read_ppt, "odp": opendocument.read_odp})
