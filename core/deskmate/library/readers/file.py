"""What every reader is given."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from deskmate.errors import DeskmateError
from deskmate.files import decode
from deskmate.library.readers import limits

_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in what was saved from a terminal
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Locked(DeskmateError):
    """The file needs a password, or another one."""


@dataclass(frozen=True)
class Gap:
    """A part of a document that could not be read, though the rest can be."""

    place: str
    cause: str
    locked: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


@dataclass(frozen=True)
class Recognised:
    """The words that OCR found in one picture."""

    digest: bytes
    words: str


class PicturesWait:
    """Ends a reading that has left pictures for later."""


@dataclass
class Pictures:
    """How one reading treats the pictures inside a document. The members of an archive share it."""

    known: dict[bytes, str] | None = None  # their words by digest; None in a reading that leaves them for later
    tell: Callable[[Recognised], None] | None = None
    are_waiting: bool = False
    shown: set[bytes] = field(default_factory=set)


@dataclass(frozen=True)
class File:
    data: bytes = field(repr=False)
    ending: str
    password: str | None = field(default=None, repr=False)
    encoding: str | None = None
    pictures: Pictures = field(default_factory=Pictures, repr=False, compare=False)
    # The archives and messages that it came in, which share their limits.
    within: tuple[str, ...] = ()
    unpacking: limits.Unpacking = field(default_factory=limits.Unpacking, repr=False, compare=False)

    def text(self, declared: str | None = None) -> str:
        """The content as text, with one kind of line end. Old DOS programs end a file with Ctrl-Z."""
        # An encoding that is named for a whole folder must not garble the files that state their own.
        is_marked = self.data.startswith(_MARKS) and not self.data.startswith(codecs.BOM_UTF32_LE)
        text = decode(self.data, None if is_marked else self.encoding, declared).removesuffix("\x1a")
        limits.check(len(text), limits.CHARACTERS, "characters")  # parsing that much takes minutes
        text = _COLOUR.sub("", text)
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")

    def locked(self) -> Locked:
        return Locked("The password is wrong." if self.password else "It is locked with a password.")
