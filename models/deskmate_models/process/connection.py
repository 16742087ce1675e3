"""One life of a child process, seen from the parent: start it, carry its frames, watch it, explain its end."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, Any

import psutil

from . import handover, wire
from .wire import ChildError, Kind

_WATCH_SECONDS = 0.05
_LEAVING_SECONDS = 2
_ASLEEP_SECONDS = 10  # so long a gap in the watch means that the computer slept, and the child with it
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)  # the second is how Windows says it
# No child downloads a model or reports to a library's makers.
_QUIET = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1"}


class NeverRan(Exception):
    """The child ended over an earlier call, so this one may be sent again."""


@dataclass
class Call:
    number: int
    timeout: float | None
    replies: SimpleQueue[tuple[Kind, bytes] | Exception] = field(default_factory=SimpleQueue)


class Connection:
    """The child takes calls in order, so the first of `_calls` is the one that it is working on."""

    def __init__(self, label: str, recipe: bytes, memory_limit: int | None, shared_as: str = "") -> None:
        self._recipe = recipe
        self._note = handover.note_of(shared_as) if shared_as and handover.is_allowed() else None
        self._identity = ""
        self._left = False
        self._label = label[:1].upper() + label[1:]
        self._memory_limit = memory_limit
        self._lock = Lock()
        self._calls: dict[int, Call] = {}
        self._numbers = count(1)
        self._outbox: SimpleQueue[wire.Frame | None] = SimpleQueue()
        self._outbox.put((Kind.BUILD, 0, recipe))
        self._last_heard = time.monotonic()
        self._pid: int | None = None
        self._wake = Event()
        self._ending = False
        self._ended = False
        self._verdict: tuple[type[ChildError], str] | None = None
        self._thread = Thread(target=self._live, name=label, daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return not self._ending

    def error(self, cause: str, kind: type[ChildError] = ChildError) -> ChildError:
        return kind(f"{self._label} {cause}")

    def send(self, kind: Kind, body: bytes, timeout: float | None) -> Call:
        with self._lock:
            call = Call(next(self._numbers), timeout)
            if self._ended:
                call.replies.put(self._fate(first=call.number == 1))
                return call
            if not self._calls:
                self._last_heard = time.monotonic()
            self._calls[call.number] = call
            self._outbox.put((kind, call.number, body))
        self._wake.set()
        return call

    def cancel(self, call: Call) -> None:
        self._outbox.put((Kind.CANCEL, call.number, b""))

    def is_running(self, call: Call) -> bool:
        with self._lock:
            return next(iter(self._calls), None) == call.number

    def end(self, cause: str, kind: type[ChildError] = ChildError) -> None:
        self._verdict = self._verdict or (kind, cause)
        self._ending = True
        self._wake.set()

    def leave(self, seconds: float) -> None:
        """Have the child wait this long for the next program. It must still be ended, in case it does not."""
        if self._note and self._identity and self.alive:
            self._outbox.put((Kind.LEAVE, 0, pickle.dumps((self._note, self._identity, seconds))))
            self._thread.join(_LEAVING_SECONDS)

    def join(self) -> None:
        self._thread.join()

    def _live(self) -> None:
        # Linux signals a child when the thread that started it ends, so this thread outlives the process.
        try:
            with tempfile.TemporaryFile() as log:
                code = self._run(log)
                self.end(_explain_exit(code, log))
        except OSError as error:
            self.end(f"could not be started: {error}")
        with self._lock:
            self._ended = True
            for position, call in enumerate(self._calls.values()):
                call.replies.put(self._fate(first=position == 0))
            self._calls.clear()

    def _fate(self, first: bool) -> Exception:
        assert self._verdict
        kind, cause = self._verdict
        return self.error(cause, kind) if first or kind is wire.ChildClosed else NeverRan()

    def _run(self, log: IO[bytes]) -> int | None:
        self._identity = handover.identity(self._recipe) if self._note else ""
        if self._note and (taken := handover.take(self._note, self._identity)):
            self._run_taken(*taken)
            return None
        process = _spawn(log)
        assert process.stdout
        assert process.stdin
        with self._carrying(handover.Line(process.stdout, process.stdin)):
            if self._left:
                process.returncode = 0  # It is no longer ours to wait for.
            elif self._verdict is None:
                # Its pipe has closed. Let it finish dying, so that the exit code is its own.
                with suppress(subprocess.TimeoutExpired):
                    process.wait(2)
            process.kill()
        return process.wait()

    def _run_taken(self, line: handover.Line, pid: int) -> None:
        """Only its first parent could learn its exit code."""
        self._pid = pid
        with self._carrying(line), suppress(psutil.Error):
            if self._verdict and not self._left:
                psutil.Process(pid).kill()

    @contextmanager
    def _carrying(self, line: handover.Line) -> Iterator[None]:
        """Carries frames until the end is due. The block is to end the process."""
        helpers = [
            Thread(target=self._write, args=(line.outgoing,), daemon=True),
            Thread(target=self._read, args=(line.incoming,), daemon=True),
        ]
        for helper in helpers:
            helper.start()
        self._watch()
        yield
        self._outbox.put(None)
        for helper in helpers:
            helper.join(2)

    def _watch(self) -> None:
        watched = time.monotonic()
        while not self._ending:
            with self._lock:
                if time.monotonic() - watched > _ASLEEP_SECONDS:
                    self._last_heard = time.monotonic()
                watched = time.monotonic()
                call = next(iter(self._calls.values()), None)
                silence = time.monotonic() - self._last_heard
            if call and call.timeout is not None and silence > call.timeout:
                self.end(f"ran out of time: it gave no answer in {call.timeout:g} seconds.")
            elif self._memory_limit and self._memory() > self._memory_limit:
                self.end(f"ran out of memory: it needed more than {self._memory_limit / 2**20:,.0f} MB.")
            self._wake.wait(_WATCH_SECONDS if call else None)
            self._wake.clear()

    def _memory(self) -> int:
        try:
            return psutil.Process(self._pid).memory_info().rss if self._pid else 0
        except psutil.Error:
            return 0

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while frame := self._outbox.get():
                wire.write(pipe, *frame)

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(OSError, ValueError), pipe:
            # On Windows the process that we started is only a launcher, so the child names itself.
            while self._pid is None and (line := pipe.readline()):
                if line.startswith(wire.GREETING):
                    self._pid = int(line.removeprefix(wire.GREETING))
            while frame := wire.read(pipe):
                if frame[0] is Kind.LEAVE:
                    self._left = True
                    self.end("was closed.", wire.ChildClosed)
                    break
                self._deliver(*frame)
        self._ending = True
        self._wake.set()

    def _deliver(self, kind: Kind, number: int, body: bytes) -> None:
        with self._lock:
            # Once the child is condemned, a late answer must not pass the blame to the next call.
            if self._ending:
                return
            self._last_heard = time.monotonic()
            call = self._calls[number] if kind is Kind.ITEM else self._calls.pop(number)
            call.replies.put((kind, body))


def _spawn(log: IO[bytes]) -> subprocess.Popen[bytes]:
    # A process group of its own keeps the terminal's Ctrl+C away from the child.
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    else:
        apart = {"process_group": 0}
    # -P keeps the current folder, which may hold anyone's files, off the import path.
    # The frozen programs understand this same command: see packaging/installer/start.py.
    command = [sys.executable, "-P", "-m", f"{__package__}.host"]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, env=os.environ | _QUIET, **apart
    )


def _explain_exit(code: int | None, log: IO[bytes]) -> str:
    if code is None:
        return "ended unexpectedly."
    if code in _ILLEGAL_INSTRUCTION:
        return "needs instructions that this computer's processor lacks."
    if code < 0:
        name = next((known.name for known in signal.Signals if known == -code), str(-code))
        hint = ", which often means that the computer ran out of memory" if name == "SIGKILL" else ""
        return f"was ended by signal {name}{hint}."
    log.seek(max(0, log.seek(0, os.SEEK_END) - 300))
    last_words = log.read().decode(errors="replace").strip().splitlines()
    return f"ended unexpectedly with exit code {code}" + (f": {last_words[-1]}" if last_words else ".")
