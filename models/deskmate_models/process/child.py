"""An object that lives in a child process."""

import pickle
import time
import weakref
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from queue import Empty
from threading import Event, Lock
from typing import Any

from ..interface import Stopped
from ..priority import is_background
from .connection import Call, Connection, NeverRan
from .wire import ChildClosed, Kind

_POLL_SECONDS = 0.02


class Child:
    """Hosts `factory(*args)`, where `factory` is "package.module:Class".

    The process starts on first use, and again after it has died or been closed. Any thread may call; the child
    works on one call at a time, in order. `label` begins each error message, as in "the PDF reader".
    `timeout` is for the calls that name none of their own. A child that is `shared_as` a name can be left for the
    next program, and is taken over from the last.
    """

    def __init__(
        self,
        label: str,
        factory: str,
        *args: object,
        memory_limit: int | None = None,
        timeout: float | None = None,
        shared_as: str = "",
    ) -> None:
        self._shared_as = shared_as
        self._timeout = timeout
        self._label = label
        self._recipe = pickle.dumps((factory, args))
        self._memory_limit = memory_limit
        self._lock = Lock()
        self._connection: Connection | None = None
        self._users: set[object] = set()
        self._last_used = 0.0

    @property
    def running(self) -> bool:
        connection = self._connection
        return connection is not None and connection.alive

    def start(self) -> None:
        """Begin to start the process and build the object, without waiting for either."""
        with self._in_use():
            self._connect()

    def call(self, method: str, *args: object, timeout: float | None = None, stop: Event | None = None) -> Any:
        """Call a method. Nothing can interrupt a plain method, so `stop` ends the process."""
        (result,) = self._exchange(Kind.CALL, method, args, timeout, stop)
        return result

    def stream(
        self, method: str, *args: object, timeout: float | None = None, stop: Event | None = None
    ) -> Generator[Any, None, None]:
        """Call a generator method. `timeout` is for each item; `stop` or closing cancels at the next yield."""
        return self._exchange(Kind.STREAM, method, args, timeout, stop)

    def close(self, linger: float = 0) -> None:
        """End the process, or leave it for `linger` seconds. Calls in progress raise `ChildClosed`."""
        with self._lock:
            connection, self._connection = self._connection, None
        if connection and linger:
            connection.leave(linger)
        _end(connection)

    def is_idle(self, seconds: float) -> bool:
        return not self._users and time.monotonic() - self._last_used >= seconds

    def rest(self, seconds: float) -> None:
        """End the process if it has not been used for this long. No call is ever cut short."""
        with self._lock:
            if not self.is_idle(seconds):
                return
            connection, self._connection = self._connection, None
        _end(connection)

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        token = object()
        with self._lock:
            self._users.add(token)
        try:
            yield
        finally:
            # No lock: the garbage collector may close a dropped stream on a thread that holds it.
            self._last_used = time.monotonic()
            self._users.remove(token)

    def _connect(self) -> Connection:
        with self._lock:
            if self._connection is None or not self._connection.alive:
                self._connection = Connection(self._label, self._recipe, self._memory_limit, self._shared_as)
                weakref.finalize(self, self._connection.end, "was closed.", ChildClosed)
            return self._connection

    def _exchange(
        self, kind: Kind, method: str, args: tuple[object, ...], timeout: float | None, stop: Event | None
    ) -> Generator[Any, None, None]:
        body = pickle.dumps((method, args, is_background.get()), pickle.HIGHEST_PROTOCOL)
        with self._in_use():
            while not (stop and stop.is_set()):
                connection = self._connect()
                call = connection.send(kind, body, self._timeout if timeout is None else timeout)
                try:
                    yield from _results(connection, call, kind, stop)
                    return
                except NeverRan:
                    continue
                except BaseException:
                    connection.cancel(call)
                    if kind is Kind.CALL and connection.is_running(call):
                        connection.end("was stopped.")
                    raise
        raise Stopped


def _end(connection: Connection | None) -> None:
    if connection:
        connection.end("was closed.", ChildClosed)
        connection.join()


def _results(connection: Connection, call: Call, asked: Kind, stop: Event | None) -> Generator[Any, None, None]:
    while True:
        kind, body = _next_reply(call, stop)
        value = pickle.loads(body)
        if kind is Kind.FAILED:
            raise connection.error(value)
        if kind is Kind.RAISED:
            raise _rebuild(*value)
        if kind is Kind.ITEM or asked is Kind.CALL:
            yield value
        if kind is Kind.DONE:
            return


def _next_reply(call: Call, stop: Event | None) -> tuple[Kind, bytes]:
    while not (stop and stop.is_set()):
        with suppress(Empty):
            reply = call.replies.get(timeout=_POLL_SECONDS)
            if isinstance(reply, Exception):
                raise reply
            return reply
    raise Stopped


def _rebuild(kind: type[Exception], args: tuple[object, ...], attributes: dict[str, object]) -> Exception:
    error = kind.__new__(kind)
    error.args = args
    vars(error).update(attributes)
    return error
