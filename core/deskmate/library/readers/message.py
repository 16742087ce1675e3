"""Takes one e-mail apart into its headers, its body and its attachments. Nothing remote is loaded."""

import codecs
import mimetypes
import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from typing import cast

from deskmate.errors import DeskmateError
from deskmate.files import decode, stated_encoding
from deskmate.library.readers import formats, limits

_BODIES = {"text/plain": "txt", "text/html": "html", "application/xhtml+xml": "html"}


@dataclass(frozen=True)
class Part:
    name: str  # empty for a body
    ending: str
    data: bytes = field(repr=False)
    encoding: str | None


@dataclass(frozen=True)
class Mail:
    headers: dict[str, str]  # decoded, by their names in small letters
    bodies: list[Part] = field(default_factory=list)
    attachments: list[Part] = field(default_factory=list)
    forwarded: list["Mail"] = field(default_factory=list)


class _Raw(Compat32):
    """Headers as they were sent. The newer policy fails on bad addresses, and loses bytes that state no charset."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


def parse(data: bytes) -> Mail:
    message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=_Raw())
    if not any(name in message for name in ("from", "to", "subject", "date", "content-type")):
        raise DeskmateError("It is damaged or not an e-mail or a saved page: it has none of their headers.")
    return _mail(message, 1)


def _mail(message: Message, depth: int) -> Mail:
    limits.check(depth, limits.MAIL_DEPTH, "levels of forwarded messages")
    mail = Mail({})
    for name, value in message.items():
        key = name.lower()
        mail.headers[key] = ", ".join(filter(None, [mail.headers.get(key), header_text(value)]))
    for part in _shown(message):
        if part.is_multipart():
            mail.forwarded.extend(_mail(inner, depth + 1) for inner in _children(part))
            continue
        kind, name = part.get_content_type(), _name(part)
        data, encoding = _data(part), stated_encoding(part.get_content_charset())
        # A multipart whose boundary is missing is left as one text, and may still be read as that.
        body = "txt" if kind.startswith(("multipart/", "message/")) else _BODIES.get(kind)
        if body and part.get_content_disposition() != "attachment" and not (name and mail.bodies):
            mail.bodies.append(Part("", body, data, encoding))
        else:
            ending = formats.ending(name) or (mimetypes.guess_extension(kind) or "").removeprefix(".")
            mail.attachments.append(Part(name or kind, ending, data, encoding))
    return mail


def _shown(part: Message) -> Iterator[Message]:
    """The parts that a mail program shows: one of several versions, and no signature, logo or style sheet."""
    kind = part.get_content_type()
    if kind == "message/delivery-status" or kind.endswith("-signature"):
        return
    if not (part.is_multipart() and kind.startswith("multipart/")):
        yield part
        return
    groups = [list(_shown(child)) for child in _children(part)]
    if kind == "multipart/alternative":
        groups = [max(reversed(groups), key=_has_body, default=[])]  # the last is the richest
    for number, group in enumerate(groups):
        is_dressing = kind == "multipart/related" and number > 0
        yield from (child for child in group if not (is_dressing and _is_dressing(child)))


def _children(part: Message) -> list[Message]:
    return cast(list[Message], part.get_payload())


def _has_body(parts: list[Message]) -> bool:
    return any(part.get_content_type() in _BODIES and str(part.get_payload()).strip() for part in parts)


def _is_dressing(part: Message) -> bool:
    is_linked = "content-id" in part or "content-location" in part
    return is_linked and part.get_content_type() not in _BODIES and part.get_content_disposition() != "attachment"


def _data(part: Message) -> bytes:
    if part.get("content-transfer-encoding", "").strip().lower() != "quoted-printable":
        return cast(bytes, part.get_payload(decode=True) or b"")
    # Python's decoder knows neither the spaces that servers may add to a line, nor a lone CR.
    del part["content-transfer-encoding"]
    return quopri.decodestring(b"\r\n".join(line.rstrip(b" \t") for line in _data(part).splitlines()))


def _name(part: Message) -> str:
    try:
        return header_text(part.get_filename(""))
    except (TypeError, ValueError):  # Its pieces do not fit together. The part's type still tells how to read it.
        return ""


def header_text(value: str) -> str:
    """A header's text. It may be encoded in pieces that cut a character, or be sent as bare bytes."""
    value = re.sub(r"\s+", " ", value, flags=re.ASCII).strip()
    if value.isascii() and "=?" not in value:
        return value
    data = value.encode(errors="surrogateescape")
    pieces: list[tuple[bytes | str, str | None]] = [(data, None)]
    with suppress(HeaderParseError):
        pieces = [*decode_header(data.decode("latin-1"))]
    words = []
    for piece, charset in pieces:
        raw = piece.encode("latin-1") if isinstance(piece, str) else piece
        try:
            words.append(decode(raw, stated_encoding(charset)))
        except DeskmateError:  # A bad name does not cost the message.
            words.append(raw.decode(errors="replace"))
    return " ".join("".join(words).split())
