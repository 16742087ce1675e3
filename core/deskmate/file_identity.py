"""What a file or folder is still known by after it has been renamed or moved."""

import ctypes
import hashlib
import os
import stat
import struct
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

# A file and the folders above it, each with its signs.
Trail = dict[Path, list[str]]

_AT_FDCWD, _STATX_BTIME = -100, 0x800
_STATX = struct.Struct("=I76xqI164x")  # which fields are filled in, and the birth time in seconds and nanoseconds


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
