"""Finds the messages in an mbox file or a Maildir, without parsing any."""

import hashlib
import os
import re
from array import array
from collections.abc import Iterator
from pathlib import Path
from threading import Event
from typing import BinaryIO, Protocol

from deskmate import disk
from deskmate.errors import DeskmateError
from deskmate.library.readers import can_read, formats, limits, message
from deskmate_models import Stopped

CHUNK = 2**20
LOOK = 1000  # bytes that tell whether a line begins a message
_DELETED_BITS = {"x-mozilla-status": 0x8, "x-mozilla-status2": 0x200000}
_STATES = re.compile(rb"(?im)^(X-Mozilla-Status2?|X-Status|X-Gmail-Labels):(.*(?:\n[ \t].*)*)")
# The names of the folders and labels for deleted mail and for spam.
_DISCARDED = re.compile(
    "trash|bin|deleted(?: items| messages)?|spam|junk(?: e-?mail)?"
    "|已[删刪]除(?:的?[邮郵]件)?|垃圾(?:[邮郵]件|[箱桶])|回收站",
    re.IGNORECASE,
)
# Not every program escapes a "From " in the text, so the line must have a date, or be bare and above a header.
_START = (
    rb"From (?:(?=[^\n]{0,300}\d:\d\d)(?=[^\n]{0,300}\d{4})\S* [^\n]{0,100}?[A-Z][a-z]{2},? |-? *\r?\n[!-9;-~]{1,80}:)"
)
_FIRST, _NEXT = re.compile(rb"(?:\xef\xbb\xbf)?\s*()" + _START), re.compile(b"\n" + _START)
# What mail programs change in a message that lies in their mailbox.
_FLAGS = re.compile(
    rb"^(?:Status|X-Status|X-Keywords|X-UID|X-IMAP\w*|X-Mozilla-[\w-]+|X-Gmail-Labels|X-Label|Content-Length|Lines):"
    rb".*\n(?:[ \t].*\n)*",
    re.IGNORECASE | re.MULTILINE,
)


class Box(Protocol):
    """A slot is a number that tells a message where it lies, and changes with it. Listing the slots is quick."""

    slots: "array[int]"

    def message(self, number: int) -> bytes | None:
        """None if it has gone or changed since it was listed."""


def can_add(source: str) -> bool:
    """As `can_read`, and also the mailboxes that no ending gives away, as Thunderbird's."""
    path = Path(source)
    if can_read(source) or disk.is_maildir(path):
        return True
    try:
        if path.suffix and not path.with_name(f"{path.name}.msf").exists():
            return False
        with path.open("rb") as file:
            return bool(_FIRST.match(file.read(LOOK)))
    except OSError:
        return False


def is_mailbox(source: str) -> bool:
    """Of a source that the library has taken."""
    kind = formats.BY_ENDING.get(formats.ending(source))
    is_named = kind is not None and kind.module == "mbox"
    return not disk.is_url(source) and (is_named or not can_read(source) or disk.is_maildir(Path(source)))


def is_discarded(file: Path, folder: Path) -> bool:
    """Whether a file that was found under `folder` is a mailbox of deleted mail or spam, or lies within one."""
    names = (name for part in file.relative_to(folder).parts for name in part.split("."))  # as in ".INBOX.Trash"
    return any(map(_DISCARDED.fullmatch, names)) and is_mailbox(str(file))


def listed(path: Path, stop: Event | None) -> Box:
    return _Maildir(path) if disk.is_maildir(path) else _Mbox(path, stop)


def key_of(data: bytes) -> str:
    """The same wherever the message lies, and whatever is flagged on it."""
    head, gap, body = data.replace(b"\r\n", b"\n").strip().partition(b"\n\n")
    return hashlib.sha256(
        _FLAGS.sub(b"", head + b"\n") + gap + re.sub(rb"\n>+From ", b"\nFrom ", b"\n" + body)
    ).hexdigest()


def is_deleted(data: bytes) -> bool:
    """Mail programs only flag a message until its folder is compacted, and Takeout only labels it, as it does spam."""
    head = re.split(rb"\r?\n\r?\n", data, maxsplit=1)[0]
    return any(
        _says_deleted(name.decode().lower(), message.header_text(value.decode("ascii", "surrogateescape")))
        for name, value in _STATES.findall(head)
    )


def _says_deleted(header: str, value: str) -> bool:
    if header in _DELETED_BITS:
        return bool(re.fullmatch("[0-9a-fA-F]{4,8}", value) and int(value, 16) & _DELETED_BITS[header])
    if header == "x-status":
        return bool(re.fullmatch("[AFT$]*D[AFT$]*", value))
    return any(_DISCARDED.fullmatch(label.strip()) for label in value.split(","))


def _slot(digest: bytes) -> int:
    return int.from_bytes(digest[:8]) >> 1


class _Mbox:
    """A slot comes from the message's bytes, so compacting the file changes none."""

    def __init__(self, path: Path, stop: Event | None) -> None:
        self._path = path
        self.slots, self._starts = array("q"), array("q")
        with path.open("rb") as file:
            opening = file.read(LOOK)
            if (first := _FIRST.match(opening)) and (b"\n" in opening or b"\r" not in opening):
                self._starts.append(file.seek(first.start(1)))
                for end, digest in _ends(file, stop):
                    self._starts.append(end)
                    self.slots.append(_slot(digest))
            elif opening.strip():
                raise DeskmateError("It is damaged or not a mailbox.")

    def message(self, number: int) -> bytes | None:
        start, end = self._starts[number : number + 2]
        limits.check_bytes(end - start, limits.FILE_BYTES)
        with self._path.open("rb") as file:  # Held open, it could not be compacted on Windows.
            file.seek(start)
            data = file.read(end - start)
        if _slot(hashlib.sha256(data).digest()) != self.slots[number]:
            return None
        return re.sub(rb"\n>(>*From )", rb"\n\1", data.partition(b"\n")[2])


def _ends(file: BinaryIO, stop: Event | None) -> Iterator[tuple[int, bytes]]:
    """Where each message ends, and the digest of its bytes."""
    offset, held, digest = file.tell(), b"", hashlib.sha256()
    while True:
        if stop and stop.is_set():
            raise Stopped
        held += (chunk := file.read(CHUNK))
        done, sure = 0, max(0, len(held) - LOOK) if chunk else len(held)
        for start in _NEXT.finditer(held):
            if start.start() < sure:
                digest.update(held[done : (done := start.start() + 1)])
                yield offset + done, digest.digest()
                digest = hashlib.sha256()
        digest.update(held[done:sure])
        offset, held = offset + sure, held[sure:]
        if not chunk:
            yield offset, digest.digest()
            return


class _Maildir:
    """A slot comes from the part of a file's name that stays when the message is read or flagged."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.slots, self._names = array("q"), list[str]()
        for folder in disk.MAILDIR:  # A message that moves meanwhile is listed twice, and never missed.
            for name in sorted(os.listdir(path / folder)):  # noqa: PTH208
                unique, *flags = re.split("[:;!]2,", name)
                if not name.startswith(".") and "T" not in "".join(flags):  # T is for trashed
                    self.slots.append(_slot(hashlib.sha256(os.fsencode(unique)).digest()))
                    self._names.append(f"{folder}/{name}")

    def message(self, number: int) -> bytes | None:
        file = self._path / self._names[number]
        try:
            limits.check_bytes(file.stat().st_size, limits.FILE_BYTES)
            if not file.is_file():
                raise DeskmateError("It is not an ordinary file.")
            return file.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise DeskmateError(f"It cannot be opened: {error.strerror}.") from error
