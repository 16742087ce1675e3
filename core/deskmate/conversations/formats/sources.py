"""The files that an import reads: the one that was named, or those inside a ZIP."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from deskmate.conversations.formats.entry import Unreadable
from deskmate.errors import DeskmateError
from deskmate.text import storable

SIZE_LIMIT = 20 * 10**9
INNER_ZIPS = 100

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
        with archive, ExitStack() as opened:
            named, packed = _histories(archive), _packed(archive)
            # Each level is checked before it is unpacked. No member is ever read past its declared size.
            if named or not packed:
                found = _within(archive, str(path), named or _with_ending(archive, ".json", ".jsonl"))
            else:
                if len(packed) > INNER_ZIPS:
                    raise DeskmateError(f"{path} holds more than {INNER_ZIPS} ZIPs. Unpack it and import each.")
                _check_size(path, sum(member.file_size for member in packed))
                found = [one for member in packed for one in _inner(archive, member, path, opened)]
            if not found:
                raise DeskmateError(f"{path}: the ZIP holds no conversations.json or other JSON file.")
            _check_size(path, sum(source.size for source in found))
            yield found


def _with_ending(archive: ZipFile, *endings: str) -> list[ZipInfo]:
    members = (m for m in archive.infolist() if not _name(m).name.startswith("."))
    return sorted((m for m in members if _name(m).suffix.lower() in endings), key=lambda m: m.filename)


def _histories(archive: ZipFile) -> list[ZipInfo]:
    """An export also holds JSON about the account, and files that the user uploaded."""
    return [member for member in _with_ending(archive, ".json") if _HISTORY.fullmatch(_name(member).name)]


def _packed(archive: ZipFile) -> list[ZipInfo]:
    """ChatGPT's Privacy Portal sends the export as ZIPs inside a ZIP, beside others that hold the user's uploads."""
    zips = _with_ending(archive, ".zip")
    named = [member for member in zips if _name(member).name.lower().startswith("conversations")]
    return named or ([] if _with_ending(archive, ".json", ".jsonl") else zips)


def _within(archive: ZipFile, place: str, members: list[ZipInfo]) -> list[Source]:
    return [
        Source(storable(f"{place}, {m.filename}"), _name(m).stem, m.file_size, partial(_unpack, archive, m))
        for m in members
    ]


def _inner(outer: ZipFile, member: ZipInfo, path: Path, opened: ExitStack) -> list[Source]:
    """A ZIP is read in jumps, which packed data does not allow. So it goes to a file that the system deletes."""
    place, copy = f"{path}, {member.filename}", opened.enter_context(TemporaryFile())  # noqa: SIM115
    try:
        with _unpack(outer, member) as packed:
            copyfileobj(packed, copy)
        archive = opened.enter_context(ZipFile(copy))
    except Unreadable as error:
        cause = str(error)
    except (BadZipFile, EOFError, LZMAError, NotImplementedError, ValueError, zlib.error):
        cause = "the ZIP is cut short or damaged; download it again"
    else:
        return _within(archive, place, _histories(archive))
    return [Source(storable(place), "", 0, partial(_refuse, cause))]  # which does not cost the others


def _refuse(cause: str) -> IO[bytes]:
    raise Unreadable(cause)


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
