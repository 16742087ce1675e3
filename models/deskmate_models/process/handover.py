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
from contextlib import ExitStack, suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener
from pathlib import Path
from threading import Timer
from typing import IO, Any, NamedTuple

VARIABLE = "DESKMATE_WARM"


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
    """One for each kind of child, so that a model which is no longer used makes way."""
    from ..install import models_folder

    return models_folder() / f".{name}.waiting"


def identity(recipe: bytes) -> str:
    """A child of another installation, or from before an update, runs other code."""
    code = [(str(file), file.stat().st_mtime_ns) for file in sorted(Path(__file__).parents[1].rglob("*.py"))]
    program = Path(sys.executable).resolve().stat().st_mtime_ns
    return hashlib.sha256(repr((sys.prefix, program, code)).encode() + recipe).hexdigest()


def take(note: Path, wanted: str) -> Line | None:
    """A line to the child that waits. One that is not the one wanted ends."""
    try:
        taken = note.rename(note.with_suffix(f".{secrets.token_hex(4)}"))
        try:
            found = json.loads(taken.read_bytes())
        finally:
            taken.unlink()
        connection = Client(found["address"], authkey=bytes.fromhex(found["key"]))
    except (OSError, EOFError, ValueError, KeyError, AuthenticationError):
        return None
    if found.get("identity") != wanted:
        connection.close()
        return None
    return _line(connection)


def dismiss() -> None:
    """End every child that waits."""
    for note in note_of("*").parent.glob(note_of("*").name):
        take(note, "")


class Waiting:
    """The child's side. It ends the process unless someone comes in time."""

    def __init__(self, note: Path, own: str, seconds: float) -> None:
        key = secrets.token_bytes(32)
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
        self._timer = Timer(seconds, self._give_up)
        self._timer.start()

    def accept(self) -> Line:
        with self._stack:
            connection = self._listener.accept()
            self._timer.cancel()
        return _line(connection)

    def _give_up(self) -> None:
        with suppress(OSError):
            if self._note.read_bytes() == self._text:
                self._note.unlink()
        with suppress(OSError):
            self._stack.close()
        os._exit(0)
