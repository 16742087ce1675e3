"""A message saved by Outlook. It is a compound file that holds each property under its number ([MS-OXMSG])."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from io import BytesIO

import compressed_rtf
import olefile

from deskmate.errors import DeskmateError
from deskmate.files import decode, stated_encoding
from deskmate.library.readers import formats, limits, mail
from deskmate.library.readers.file import File, Gap
from deskmate.library.readers.message import Mail, Part
from deskmate.records import Section

_HEADERS = {"subject": 0x0037, "message-id": 0x1035, "references": 0x1039, "in-reply-to": 0x1042}
_SENT, _DELIVERED, _CODE_PAGE, _HTML_CODE_PAGE = 0x0039, 0x0E06, 0x3FFD, 0x3FDE
_TEXT, _RTF, _HTML = 0x1000, 0x1009, 0x1013
_FILE, _SHORT_NAME, _LONG_NAME, _NAME, _CONTENT_ID, _HIDDEN = 0x3701, 0x3704, 0x3707, 0x3001, 0x3712, 0x7FFE
# A person's name, and then where the address may be: Exchange writes a path of its own in the second.
_SENDER, _ON_BEHALF, _RECIPIENT = (0x0C1A, 0x5D01, 0x0C1F), (0x0042, 0x5D02, 0x0065), (_NAME, 0x39FE, 0x3003)
_ROLE, _ROLES = 0x0C15, {2: "cc", 3: "bcc"}
_CHARSETS = {936: "gbk", 950: "big5", 932: "shift_jis", 949: "euc-kr", 54936: "gb18030", 65001: "utf-8"}
_TOP, _EMBEDDED, _OTHER = 32, 24, 8  # bytes before the first property of fixed size


def read(file: File) -> Iterator[Section | Gap]:
    if not file.data.startswith(olefile.MAGIC):  # Other mail programs give plain messages this ending.
        yield from mail.read(file)
        return
    with olefile.OleFileIO(BytesIO(file.data)) as compound:
        message = _message(_Storage(compound, compound.root, [], _TOP), 1)
    yield from mail.sections(message, file)


class _Storage:
    def __init__(
        self,
        compound: olefile.OleFileIO,
        entry: olefile.olefile.OleDirectoryEntry,
        path: list[str],
        skipped: int,
        encoding: str | None = None,
    ) -> None:
        self._compound = compound
        self._path = path
        self._entries = {child.name.lower(): child for child in entry.kids}
        fixed = self._stream("__properties_version1.0")[skipped:]
        rows = struct.iter_unpack("<HHIQ", fixed[: len(fixed) // 16 * 16])
        self.numbers = {tag: value if kind == 0x40 else value & 0xFFFFFFFF for kind, tag, _, value in rows}
        self._encoding = self.encoding(_CODE_PAGE) or encoding

    def encoding(self, tag: int) -> str | None:
        page = self.numbers.get(tag, 0)
        return stated_encoding(_CHARSETS.get(page, f"windows-{page}"))

    def data(self, tag: int, kind: str = "0102") -> bytes:
        return self._stream(f"__substg1.0_{tag:04x}{kind}")

    def text(self, tag: int) -> str:
        if wide := self.data(tag, "001f"):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        narrow = self.data(tag, "001e").rstrip(b"\0")
        return decode(narrow, self._encoding) if narrow else ""

    def person(self, tags: tuple[int, int, int]) -> str:
        name, *addresses = map(self.text, tags)
        address = next((one for one in addresses if "@" in one), "")
        return f"{name} <{address}>" if name and address and name != address else name or address

    def children(self, prefix: str, skipped: int = _OTHER) -> Iterator["_Storage"]:
        for name, entry in sorted(self._entries.items()):
            if name.startswith(prefix) and entry.entry_type == olefile.STGTY_STORAGE:
                yield _Storage(self._compound, entry, [*self._path, name], skipped, self._encoding)

    def _stream(self, name: str) -> bytes:
        return bytes(self._compound.openstream([*self._path, name]).read()) if name in self._entries else b""


def _message(storage: _Storage, depth: int) -> Mail:
    limits.check(depth, limits.MAIL_DEPTH, "levels of forwarded messages")
    headers = {name: storage.text(tag) for name, tag in _HEADERS.items()}
    headers["from"] = storage.person(_ON_BEHALF) or storage.person(_SENDER)
    for recipient in storage.children("__recip"):
        role = _ROLES.get(recipient.numbers.get(_ROLE, 1), "to")
        headers[role] = ", ".join(filter(None, [headers.get(role), recipient.person(_RECIPIENT)]))
    if ticks := storage.numbers.get(_SENT) or storage.numbers.get(_DELIVERED):
        with suppress(OverflowError):
            headers["date"] = format_datetime(datetime(1601, 1, 1, tzinfo=UTC) + timedelta(seconds=ticks // 10**7))
    message = Mail({name: " ".join(value.split()) for name, value in headers.items() if value}, _bodies(storage))
    if depth == 1 and not (message.headers or message.bodies):
        raise DeskmateError("It is damaged or not an Outlook message.")
    for attached in storage.children("__attach"):
        embedded = list(attached.children(f"__substg1.0_{_FILE:04x}000d", _EMBEDDED))
        message.forwarded.extend(_message(inner, depth + 1) for inner in embedded)
        name = attached.text(_LONG_NAME) or attached.text(_SHORT_NAME) or attached.text(_NAME)
        link = attached.text(_CONTENT_ID)
        is_logo = link and any(f"cid:{link}".encode() in body.data for body in message.bodies)
        if not (embedded or is_logo or attached.numbers.get(_HIDDEN, 0) & 1):
            message.attachments.append(Part(name, formats.ending(name), attached.data(_FILE), None))
    return message


def _bodies(storage: _Storage) -> list[Part]:
    if page := storage.data(_HTML):
        return [Part("", "html", page, storage.encoding(_HTML_CODE_PAGE))]
    for tag, ending in ((_HTML, "html"), (_TEXT, "txt")):
        if (text := storage.text(tag)).strip():
            return [Part("", ending, text.encode(), "utf-8")]
    packed = storage.data(_RTF)
    return [Part("", "rtf", compressed_rtf.decompress(packed), None)] if packed else []
