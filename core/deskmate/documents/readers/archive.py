"""A ZIP of documents, such as a Notion export. Nothing is unpacked to disk."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from deskmate.documents.readers import formats, limits
from deskmate.documents.readers.file import File, Locked
from deskmate.errors import DeskmateError
from deskmate.files import decode
from deskmate.records import Section

_NOTION_ID = re.compile(r" [0-9a-f]{32}(?:_all)?|^(?:[0-9a-f-]{36}_)?Export-[0-9a-f-]{36}[^/]*/")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def read(file: File) -> Iterator[Section]:
    failures, found = [], False
    for name, member in _members(file, limits.Unpacking(), 1):
        try:
            for section in formats.read(member):
                found = True
                # A page inside an archive cannot be shown, so it is only named.
                where = [_NOTION_ID.sub("", name), f"page {section.page}" if section.page else section.place]
                yield replace(section, page=None, boxes=(), place=", ".join(filter(None, where)))
        except DeskmateError as error:
            failures.append((name, error))
    if failures and not found:
        name, cause = failures[0]
        raise (Locked if isinstance(cause, Locked) else DeskmateError)(f"{name}: {cause}")


def _members(file: File, unpacking: limits.Unpacking, depth: int) -> Iterator[tuple[str, File]]:
    limits.check(depth, limits.ARCHIVE_DEPTH, "levels of archives")
    with ZipFile(BytesIO(file.data)) as archive:
        unpacking.add(archive)
        names = set(archive.namelist())
        for info in archive.infolist():
            if not _is_wanted(info, names):
                continue
            member = replace(file, data=_unpack(archive, info, file), ending=formats.ending(info.filename))
            if member.ending == "zip":
                yield from _members(member, unpacking, depth + 1)
            else:
                yield _name(info), member


def _name(info: ZipInfo) -> str:
    """Chinese Windows writes names in its own encoding, and does not say so."""
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError, DeskmateError):
            return decode(info.filename.encode("cp437"))
    return info.filename


def _is_wanted(info: ZipInfo, names: set[str]) -> bool:
    name = info.filename
    kind = formats.BY_ENDING.get(formats.ending(name))
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)
    is_view = name.removesuffix(".csv") + "_all.csv" in names  # Notion exports a database twice.
    return kind is not None and 0 < info.file_size <= kind.max_bytes and not (is_hidden or is_view)


def _unpack(archive: ZipFile, info: ZipInfo, file: File) -> bytes:
    try:
        with archive.open(info, pwd=(file.password or "").encode()) as member:
            return member.read(info.file_size)  # no further, whatever the packed data holds
    except NotImplementedError as error:
        raise DeskmateError("It is packed or locked in a way that Deskmate cannot open. Unpack it first.") from error
    except (RuntimeError, BadZipFile, zlib.error) as error:
        if info.flag_bits & _ENCRYPTED:
            raise file.locked() from error
        raise
