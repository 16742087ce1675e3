"""A child that has been left for the next program, so that this need not load its model again.

It waits on a socket file in a private folder, or on a named pipe. A note that only the user can read holds the address
and a key, which both sides prove that they know. Whoever removes the note has the child.
"""

import hashlib
import io
import json
import os
import secrets
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener, answer_challenge, deliver_challenge
from pathlib import Path
from threading import Event, Thread
from typing import IO, Any, NamedTuple

import psutil

from . import wire

VARIABLE = "DESKMATE_WARM"
_ANSWER_SECONDS = 5
_LOOK_SECONDS = 1
# The variables that choose a GPU, its libraries or the threads.
_HEEDED = ("CUDA_", "GGML_", "HIP_", "HSA_", "LD_LIBRARY_PATH", "LLAMA_", "LOKY_", "MKL_", "OMP_", "ROCR_", "VK_")


class Line(NamedTuple):
    incoming: IO[bytes]
    outgoing: IO[bytes]


class _Stream(io.RawIOBase):
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with suppress(EOFError, OSError):
            self._rest = self._rest or memoryview(self._connection.recv_bytes())
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size

    def write(self, data: Any) -> int:
        self._connection.send_bytes(bytes(data))
        return len(data)


def _line(connection: Any) -> Line:
    return Line(io.BufferedReader(_Stream(connection)), io.BufferedWriter(_Stream(connection)))


def is_allowed() -> bool:
    return os.environ.get(VARIABLE) != "0"


def note_of(name: str) -> Path:
    """One for each kind of child, so that a model which is no longer used makes way.

    It is not in the models folder, which may be read-only or shared. packaging/installer/windows.nsi knows the place.
    """
    from ..install import models_folder

    user = "models" if sys.platform == "win32" else os.getuid()
    place = hashlib.sha256(os.fsencode(models_folder())).hexdigest()[:12]
    return Path(tempfile.gettempdir(), f"deskmate-{user}", f"{place}-{name}.waiting")


def _require_private(folder: Path) -> None:
    """Whoever could write a note would be sent the prompts. On Windows each user has their own temporary folder."""
    found = folder.lstat()
    if sys.platform != "win32" and (found.st_uid != os.getuid() or found.st_mode & 0o077 or folder.is_symlink()):
        raise PermissionError(folder)


def identity(recipe: bytes) -> str:
    """A child of another installation, or from before an update, runs other code. It also keeps what it inherited."""
    libraries, own = Path(psutil.__file__).parents[1], sorted(Path(__file__).parents[1].rglob("*.py"))
    code = [(str(file), file.stat().st_mtime_ns) for file in (libraries, *own)]
    program = Path(sys.executable).resolve().stat().st_mtime_ns
    variables = sorted(item for item in os.environ.items() if item[0].startswith(_HEEDED))
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    inherited = variables, cores, int(psutil.Process().nice())
    return hashlib.sha256(repr((sys.prefix, program, code, inherited)).encode() + recipe).hexdigest()


def take(note: Path, wanted: str) -> tuple[Line, int] | None:
    """A line to the child that waits, and its pid. One that is not the one wanted ends."""
    with suppress(OSError, EOFError, ValueError, KeyError, AuthenticationError, psutil.Error), ExitStack() as stack:
        _require_private(note.parent)
        taken = note.rename(note.with_suffix(f".{secrets.token_hex(4)}"))
        try:
            found = json.loads(taken.read_bytes())
        finally:
            taken.unlink()
        connection = stack.enter_context(Client(found["address"]))
        if not connection.poll(_ANSWER_SECONDS):  # It has been stopped.
            return None
        for prove in answer_challenge, deliver_challenge:
            prove(connection, bytes.fromhex(found["key"]))
        line = _line(connection)
        pid = int((line.incoming.readline() and line.incoming.readline()).removeprefix(wire.GREETING))
        if found["identity"] == wanted:
            stack.pop_all()
            return line, pid
        child, deadline = psutil.Process(pid), time.monotonic() + _ANSWER_SECONDS
        connection.close()
        while child.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:  # for its files and memory
            time.sleep(0.01)
    return None


def dismiss() -> None:
    """End every child that waits."""
    for note in note_of("*").parent.glob(note_of("*").name):
        take(note, "")


class Waiting:
    """The child's side. It ends the process unless someone comes in time, or soon after the note has gone."""

    def __init__(self, note: Path, own: str, seconds: float) -> None:
        key = secrets.token_bytes(32)
        note.parent.mkdir(mode=0o700, exist_ok=True)
        _require_private(note.parent)
        with ExitStack() as stack:
            if sys.platform == "win32":
                address = rf"\\.\pipe\deskmate-{secrets.token_hex(8)}"
            else:
                address = f"{stack.enter_context(tempfile.TemporaryDirectory(prefix='deskmate-'))}/model"
            self._listener = stack.enter_context(Listener(address, authkey=key))
            self._text = json.dumps({"address": address, "key": key.hex(), "identity": own}).encode()
            with os.fdopen(os.open(note, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(self._text)
            self._stack = stack.pop_all()
        self._note = note
        self._taken = Event()
        Thread(target=self._watch, args=(time.monotonic() + seconds,), daemon=True).start()

    def accept(self) -> Line:
        with self._stack:
            connection = self._listener.accept()
            self._taken.set()
        return _line(connection)

    def _is_listed(self) -> bool:
        with suppress(OSError):
            return self._note.read_bytes() == self._text
        return False

    def _watch(self, deadline: float) -> None:
        while (left := deadline - time.monotonic()) > 0 and self._note.exists():
            if self._taken.wait(min(left, _LOOK_SECONDS)):
                return
        if self._is_listed():
            with suppress(OSError):
                self._note.unlink()
        if self._taken.wait(_LOOK_SECONDS):  # Whoever has removed the note is on the way.
            return
        with suppress(OSError):
            self._stack.close()
        os._exit(0)
