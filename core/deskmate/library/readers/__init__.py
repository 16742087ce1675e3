"""Turns a file or a web page into sections. Runs in a child process, since a bad file can hang or crash a parser."""

from collections.abc import Generator
from pathlib import Path

from deskmate.disk import is_url
from deskmate.errors import DeskmateError, explain
from deskmate.library.readers import formats, limits
from deskmate.library.readers.file import File, Gap, Locked
from deskmate.records import Section

__all__ = ["Gap", "Locked", "Reader", "can_read", "refusal"]


def can_read(source: str) -> bool:
    return is_url(source) or formats.ending(source) in formats.BY_ENDING


def refusal(source: str) -> str:
    """Why a file of this kind is not read."""
    return formats.refusal(formats.ending(source))


class Reader:
    def read(
        self, source: str, password: str | None = None, encoding: str | None = None
    ) -> Generator[Section | Gap, None, None]:
        if is_url(source):
            from deskmate.library.readers import web

            sections = web.read(source, password, encoding)
        else:
            sections = formats.read(File(_load(source), formats.ending(source), password, encoding))
        found, gaps = False, []
        for section in sections:
            if isinstance(section, Gap):
                gaps.append(section)
            else:
                found = True
                yield section
        if not found:
            locked = [gap for gap in gaps if gap.locked]
            raise Locked(str(locked[0])) if locked else DeskmateError(str(gaps[0]) if gaps else "It holds no text.")
        yield from gaps


def _load(source: str) -> bytes:
    path = Path(source)
    kind = formats.find(formats.ending(source))
    try:
        limits.check_bytes(path.stat().st_size, kind.max_bytes)
        if not path.is_file():  # Reading a pipe would wait for ever.
            raise DeskmateError("It is not an ordinary file.")
        return path.read_bytes()
    except OSError as error:
        raise DeskmateError(f"It cannot be opened: {error.strerror or explain(error)}.") from error
