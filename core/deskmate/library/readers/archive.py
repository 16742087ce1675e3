"""A ZIP of documents, such as a Notion export. Nothing is unpacked to disk."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from lzma import LZMAError
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from deskmate.errors import DeskmateError
from deskmate.files import decode
from deskmate.library.readers import formats, limits
from deskmate.library.readers.file import File, Gap, Locked
from deskmate.records import Section

_NOTION_ID = re.compile(r" [0-9a-f]{32}(?:_all)?|^(?:[0-9a-f-]{36}_)?Export-[0-9a-f-]{36}[^/]*/")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def read(file: File) -> Iterator[Section | Gap]:
    limits.check(file.within.count("zip") + 1, limits.ARCHIVE_DEPTH, "levels of archives")
    with ZipFile(BytesIO(file.data)) as archive:
        file.unpacking.add(archive)
        names = set(archive.namelist())
        for info in archive.infolist():
            if not _is_wanted(info, names):
                continue
            name, ending = _NOTION_ID.sub("", _name(info)), formats.ending(info.filename)
            try:
                limits.check_bytes(info.file_size, formats.find(ending).max_bytes)
                member = replace(file, data=_unpack(archive, info, file), ending=ending, within=(*file.within, "zip"))
                yield from read(member) if ending == "zip" else placed(formats.read(member), name)
            except DeskmateError as error:
                yield Gap(name, str(error), isinstance(error, Locked))
            except (BadZipFile, EOFError, LZMAError, OSError, zlib.error):
                yield Gap(name, "It is damaged.")


def placed(parts: Iterable[Section | Gap], name: str) -> Iterator[Section | Gap]:
    """The parts of a file that lies inside another, each with the file's name."""
    for part in parts:
        if isinstance(part, Gap):
            yield replace(part, place=f"{name}, {part.place}")
        else:
            # A page inside an archive cannot be shown, so it is only named.
            where = [name, f"page {part.page}" if part.page else part.place]
            yield replace(part, page=None, boxes=(), place=", ".join(filter(None, where)))


def _name(info: ZipInfo) -> str:
    """Chinese Windows writes names in its own encoding, and does not say so."""
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError, DeskmateError):
            return decode(info.filename.encode("cp437"))
    return info.filename


def _is_wanted(info: ZipInfo, names: set[str]) -> bool:
    name = info.filename
    is_document = formats.ending(name) in formats.BY_ENDING
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)
    is_view = name.removesuffix(".csv") + "_all.csv" in names  # Notion exports a database twice.
    return is_document and info.file_size > 0 and not (is_hidden or is_view)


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
