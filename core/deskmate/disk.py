"""What Deskmate asks of the file system: what a folder holds, and what a file is still known by after a move."""

import ctypes
import hashlib
import os
import stat
import struct
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from threading import Event

from deskmate.errors import DeskmateError, explain
from deskmate.records import Stamp
from deskmate.text import storable
from deskmate_models import Stopped

MAX_BYTES = 500 * 2**20
RECORDING_BYTES = 4000 * 2**20  # It is never held in memory.
RECORDINGS = (".mp3", ".m4a", ".wav", ".flac", ".ogg", ".opus", ".mp4", ".mov", ".mkv", ".webm")
OFFICE_LOCK = "~$"  # Office keeps such a file beside each open document
HIDDEN = (".", OFFICE_LOCK)
MAILDIR = ("new", "cur")  # the folders that hold its messages
_MAILDIR_OWN = (*MAILDIR, "tmp")
# A file and the folders above it, each with its signs.
Trail = dict[Path, list[str]]

_AT_FDCWD, _STATX_BTIME = -100, 0x800
_STATX = struct.Struct("=I76xqI164x")  # which fields are filled in, and the birth time in seconds and nanoseconds


@dataclass
class Listing:
    root: Path
    files: dict[Path, Stamp] = field(default_factory=dict)
    folders: list[Path] = field(default_factory=list)
    refusals: dict[Path, str] = field(default_factory=dict)  # folders that could not be listed, and why


def absolute(path: str | Path) -> Path:
    if path == "":  # An unset variable in a script must not stand for the current folder.
        raise DeskmateError("The path is empty.")
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111  (links and "~$" names stay as typed)


def walk(root: Path, stop: Event | None = None, *, maildirs: bool = False) -> Listing:
    """The visible files under a folder. Each folder is entered once, so link loops end.

    With `maildirs`, each of those is listed as one file.
    """
    listing, entered, waiting = Listing(root), set[str](), deque([root])
    while waiting:
        if stop and stop.is_set():
            raise Stopped
        folder = waiting.popleft()
        if (real := os.path.realpath(folder)) in entered:
            continue
        entered.add(real)
        try:
            paths = sorted(path for path in folder.iterdir() if not path.name.startswith(HIDDEN))
            if maildirs and is_maildir(folder):  # Its subfolders are named as ".Sent" is.
                listing.files[folder] = stamp_of(folder)
                paths = [path for path in paths if path.name not in _MAILDIR_OWN]
                paths += sorted(filter(is_maildir, folder.glob(".*")))
        except OSError as error:
            listing.refusals[folder] = explain(error)
            continue
        listing.folders.append(folder)
        drive = _drive(folder)
        for path in paths:
            if (status := _visible_status(path)) is None:
                continue
            if stat.S_ISREG(status.st_mode):
                own_drive = _drive(path) if path.is_symlink() else drive
                listing.files[path] = Stamp(status.st_size, status.st_mtime_ns, own_drive)
            elif stat.S_ISDIR(status.st_mode):
                # Links wait until last, so that a folder goes by its own name.
                (waiting.append if path.is_symlink() else waiting.appendleft)(path)
    listing.files = dict(sorted(listing.files.items()))
    return listing


def stamp_of(file: Path) -> Stamp:
    status = file.stat()
    if stat.S_ISDIR(status.st_mode) and is_maildir(file):
        changed = max((file / name).stat().st_mtime_ns for name in MAILDIR)
        return Stamp(sum(len(os.listdir(file / name)) for name in MAILDIR), changed, _drive(file))  # noqa: PTH208
    return Stamp(status.st_size, status.st_mtime_ns, _drive(file))


def is_maildir(path: Path) -> bool:
    return all(is_folder(path / name) for name in _MAILDIR_OWN)


def digest_of(file: Path, encoding: str | None) -> str:
    """Of all that decides a file's text: its bytes, and the encoding that they are read in."""
    limit = RECORDING_BYTES if is_recording(file.name) else MAX_BYTES
    if file.stat().st_size > limit:
        raise DeskmateError(f"It is larger than the limit of {limit // 2**20} MB.")
    with file.open("rb") as data:
        return hashlib.file_digest(data, "sha256").hexdigest() + (encoding or "")


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  (never raises)


def is_missing(file: Path) -> bool:
    """A file that merely cannot be reached is not missing."""
    try:
        file.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def is_vacant(folder: Path) -> bool:
    """Missing or empty."""
    try:
        return all(path.name.startswith(HIDDEN) for path in folder.iterdir())
    except OSError:
        return is_missing(folder)


def can_open(file: Path) -> bool:
    try:
        with file.open("rb"):
            return True
    except OSError:
        return False


def is_mounted(drive: str) -> bool:
    return os.path.ismount(drive) and os.path.exists(drive)  # noqa: PTH110  (never raises)


def _drive(path: Path) -> str:
    real = Path(os.path.realpath(path))
    return storable(next((str(place) for place in (real, *real.parents) if os.path.ismount(place)), real.anchor))


def _visible_status(path: Path) -> os.stat_result | None:
    try:
        status = path.stat()
    except OSError:  # a broken link, or gone since the folder was listed
        return None
    return None if getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN else status


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def is_recording(source: str) -> bool:
    return source.lower().endswith(RECORDINGS) and not is_url(source)


def identity(path: Path) -> str:
    """It survives an edit in place and a move within the drive. Empty if nothing is there, or the drive cannot tell."""
    try:
        status = path.stat()
    except OSError:
        return ""
    if not status.st_ino:
        return ""
    # The number of a deleted file goes to the next new one, so it takes the time of birth to tell them apart.
    if born := _birth(path, status):
        return f"{status.st_ino} {born}"
    return f"{status.st_ino} on {status.st_dev}" if stat.S_ISDIR(status.st_mode) else ""


def signs_of(path: Path) -> list[str]:
    """Its identity, and its name within its folder's, which outlasts an editor that saves by replacing the file."""
    own, folder = identity(path), identity(path.parent)
    # Hashed, since signs are kept after a name has been forgotten.
    named = folder and hashlib.sha256(os.fsencode(f"{folder}/{path.name}")).hexdigest()[:32]
    return [sign for sign in (own, named) if sign]


def trail_of(file: Path) -> Trail:
    """Along the path as it is written, and as its links resolve."""
    real = Path(os.path.realpath(file))
    return {path: signs_of(path) for path in {file, *file.parents, real, *real.parents}}


def _birth(path: Path, status: os.stat_result) -> int:
    if sys.platform != "linux":
        return round(1e6 * getattr(status, "st_birthtime", status.st_ctime if os.name == "nt" else 0))
    found = ctypes.create_string_buffer(_STATX.size)
    if (statx := _statx()) is None or statx(_AT_FDCWD, os.fsencode(path), 0, _STATX_BTIME, found):
        return 0
    filled, seconds, nanoseconds = _STATX.unpack(found.raw)
    return int(seconds * 10**9 + nanoseconds) if filled & _STATX_BTIME else 0


@cache
def _statx() -> Callable[..., int] | None:
    """On Linux, `os.stat` leaves the time of birth out."""
    return getattr(ctypes.CDLL(None), "statx", None)
