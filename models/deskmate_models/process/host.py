"""The program that a child process runs: build one object, then answer calls on it in order."""

import ctypes
import os
import pickle
import pkgutil
import signal
import sys
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO, Any

from ..priority import run_low
from . import cancelling, handover, wire
from .wire import Kind

_PR_SET_PDEATHSIG, _KILL = 1, 9


class Host:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests = requests
        self._replies = replies
        self._waiting: SimpleQueue[wire.Frame] = SimpleQueue()
        self._cancelled: dict[int, Event] = {}
        self._recipe = b""
        self._hosted: Any = None

    def serve(self) -> None:
        self._recipe = self._greet()
        # A failure is reported to the first call, which tries again.
        with suppress(Exception):
            self._build()
        while True:
            kind, number, body = self._waiting.get()
            if kind is Kind.LEAVE:
                self._change_parent(body)
                continue
            try:
                self._send(Kind.DONE, number, self._run(kind, number, body))
            except Exception as error:
                self._send_error(number, error)
            del self._cancelled[number]

    def _greet(self) -> bytes:
        self._replies.write(b"\n%s%d\n" % (wire.GREETING, os.getpid()))
        self._replies.flush()
        Thread(target=self._listen, args=(self._requests,), daemon=True).start()
        return self._waiting.get()[2]

    def _change_parent(self, body: bytes) -> None:
        try:
            waiting = handover.Waiting(*pickle.loads(body))
            _end_with_parent(0)
            os.chdir(os.sep)  # so that it keeps no folder or drive in use
            self._send(Kind.LEAVE, 0, None)
            self._requests, self._replies = waiting.accept()
            self._greet()
        except Exception:
            os._exit(0)

    def _listen(self, requests: IO[bytes]) -> None:
        while frame := wire.read(requests):
            kind, number, _ = frame
            if kind is Kind.LEAVE:
                self._waiting.put(frame)
                return
            if kind is not Kind.CANCEL:
                self._cancelled[number] = Event()
                self._waiting.put(frame)
            elif cancelled := self._cancelled.get(number):
                cancelled.set()
        # The pipe closes however the parent ends.
        os._exit(0)

    def _build(self) -> Any:
        if self._hosted is None:
            factory, args = pickle.loads(self._recipe)
            self._hosted = pkgutil.resolve_name(factory)(*args)
        return self._hosted

    def _run(self, kind: Kind, number: int, body: bytes) -> Any:
        cancelled = self._cancelled[number]
        if cancelled.is_set():
            return None
        cancelling.current = cancelled
        method, args, is_background = pickle.loads(body)
        work = partial(self._call, kind, number, method, args)
        return run_low(work) if is_background else work()

    def _call(self, kind: Kind, number: int, method: str, args: tuple[object, ...]) -> Any:
        cancelled = self._cancelled[number]
        result = getattr(self._build(), method)(*args)
        if kind is Kind.CALL:
            return result
        with closing(result):
            for item in result:
                if cancelled.is_set():
                    break
                self._send(Kind.ITEM, number, item)
        return None

    def _send(self, kind: Kind, number: int, value: object) -> None:
        wire.write(self._replies, kind, number, pickle.dumps(value, pickle.HIGHEST_PROTOCOL))

    def _send_error(self, number: int, error: Exception) -> None:
        if type(error).__module__.startswith("deskmate"):
            # Sent in parts, because pickle cannot rebuild an exception that has its own __init__.
            with suppress(pickle.PicklingError, TypeError, AttributeError):
                self._send(Kind.RAISED, number, (type(error), error.args, vars(error)))
                return
        cause = "ran out of memory." if isinstance(error, MemoryError) else f"failed: {str(error) or repr(error)}"
        self._send(Kind.FAILED, number, cause)


def _end_with_parent(by_signal: int) -> None:
    """Works even while C code holds the interpreter's lock. 0 is for no signal."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, by_signal)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _end_with_parent(_KILL)
    # Keep the pipes for ourselves, and leave the standard streams to libraries that read or print.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    Host(requests, replies).serve()


if __name__ == "__main__":
    main()
