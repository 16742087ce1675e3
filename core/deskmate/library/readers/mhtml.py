"""A web page saved as one file, with its frames. It is packed as an e-mail is."""

from collections.abc import Iterator

from deskmate.library.readers import formats, mail, message
from deskmate.library.readers.file import File, Gap
from deskmate.records import Section


def read(file: File) -> Iterator[Section | Gap]:
    parts = message.parse(file.data).bodies
    for part in [part for part in parts if part.ending == "html"] or parts:
        yield from formats.read(mail.as_file(part, file))
