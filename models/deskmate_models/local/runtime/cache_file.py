"""What a model has read, in a file, so that a chat goes on at once after another chat or a restart."""

import ctypes
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from .cache import State

FOLDER_BYTES = 2**30
_SHARE_OF_FREE_DISK = 0.1
_UNREADABLE = (OSError, ValueError, KeyError, EOFError, BadZipFile, MemoryError)


class Saved(NamedTuple):
    tokens: list[int]
    state: State
    oldest: int
    checkpoints: dict[int, State]


def write(file: Path, model: str, saved: Saved) -> None:
    """It never makes the folder: that is gone if anything has been deleted since these tokens were gathered."""
    draft = file.with_name(f"{secrets.token_hex(4)}.part")
    states = {"state": saved.state} | {str(place): state for place, state in saved.checkpoints.items()}
    with suppress(OSError):
        if not _make_room(file, sum(map(len, states.values()))):
            return
        arrays = {name: np.ctypeslib.as_array(state) for name, state in states.items()}
        try:
            with draft.open("wb") as out:
                np.savez(out, allow_pickle=False, model=model, tokens=saved.tokens, oldest=saved.oldest, **arrays)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


def tokens_in(file: Path, model: str) -> list[int]:
    """Empty if it is missing, damaged or another model's."""
    with suppress(*_UNREADABLE), file.open("rb") as opened, np.load(opened) as arrays:
        if arrays["model"] == model:
            return list(arrays["tokens"].tolist())
    return []


def read(file: Path, model: str) -> Saved | None:
    with suppress(*_UNREADABLE), file.open("rb") as opened, np.load(opened) as arrays:
        if arrays["model"] == model:
            checkpoints = {int(name): _state(arrays[name]) for name in arrays.files if name.isdigit()}
            return Saved(arrays["tokens"].tolist(), _state(arrays["state"]), int(arrays["oldest"]), checkpoints)
    return None


def _state(array: np.ndarray) -> State:
    return (ctypes.c_uint8 * len(array)).from_buffer(array.data)


def _make_room(file: Path, size: int) -> bool:
    """The files that were written longest ago give way."""
    others = sorted((other.stat().st_mtime, other.stat().st_size, other) for other in file.parent.iterdir())
    others = [other for other in others if other[2] != file]
    used = sum(other[1] for other in others)
    room = min(FOLDER_BYTES, (shutil.disk_usage(file.parent).free + used) * _SHARE_OF_FREE_DISK)
    while others and size <= room < used + size:
        _, freed, oldest = others.pop(0)
        oldest.unlink(missing_ok=True)
        used -= freed
    return size <= room
