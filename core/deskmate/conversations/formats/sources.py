"""The files that an import reads: the one that was named, or those inside a ZIP."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from deskmate.conversations.formats.entry import Unreadable
from deskmate.errors import DeskmateError
from deskmate.text import storable

SIZE_LIMIT = 20 * 10**9

_HISTORY = re.compile(r"conversations([-_]\d+)?\.json", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    place: str
    stem: str  # names a conversation that has no name of its own
    size: int
    open: Callable[[], IO[bytes]]


@contextmanager
def sources(path: Path) -> Iterator[list[Source]]:
    with path.open("rb") as file:
        if file.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
            size = path.stat().st_size
            _check_size(path, size)
            yield [Source(storable(str(path)), storable(path.stem), size, lambda: path.open("rb"))]
            return
        try:
            archive = ZipFile(file)
        except (BadZipFile, NotImplementedError, ValueError) as error:
            raise DeskmateError(f"{path}: the ZIP is cut short or damaged. Download it again.") from error
        with archive:
            members = _histories(archive)
            if not members:
                raise DeskmateError(f"{path}: the ZIP holds no conversations.json or other JSON file.")
            # No member is ever read past its declared size, so this bounds the expansion.
            _check_size(path, sum(member.file_size for member in members))
            yield [
                Source(storable(f"{path}, {m.filename}"), _name(m).stem, m.file_size, partial(_unpack, archive, m))
                for m in members
            ]


def _histories(archive: ZipFile) -> list[ZipInfo]:
    """An export also holds JSON about the account, and files that the user uploaded."""
    members = sorted((m for m in archive.infolist() if not _name(m).name.startswith(".")), key=lambda m: m.filename)
    named = [member for member in members if _HISTORY.fullmatch(_name(member).name)]
    return named or [member for member in members if _name(member).suffix.lower() in (".json", ".jsonl")]


def _name(member: ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _unpack(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except RuntimeError as error:
        raise Unreadable("it has a password or an unusual compression; unpack the ZIP and import the JSON") from error


def _check_size(path: Path, size: int) -> None:
    if size > SIZE_LIMIT:
        raise DeskmateError(f"{path} holds {size / 1e9:.1f} GB. An import can take up to {SIZE_LIMIT / 1e9:.0f} GB.")
