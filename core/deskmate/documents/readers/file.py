"""What every reader is given."""

from dataclasses import dataclass, field

from deskmate.errors import DeskmateError
from deskmate.files import decode


class Locked(DeskmateError):
    """The file needs a password, or another one."""


@dataclass(frozen=True)
class File:
    data: bytes = field(repr=False)
    ending: str
    password: str | None = field(default=None, repr=False)
    encoding: str | None = None

    def text(self) -> str:
        """The content as text, with one kind of line end. Old DOS programs end a file with Ctrl-Z."""
        text = decode(self.data, self.encoding).removesuffix("\x1a")
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")

    def locked(self) -> Locked:
        return Locked("The password is wrong." if self.password else "It is locked with a password.")
