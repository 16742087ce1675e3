"""The one way in which the window calls the core: off its own thread, with one path for errors."""

import logging
import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from deskmate.errors import EXPECTED, explain
from deskmate_desktop.theme.core_texts import translated
from deskmate_models import Stopped

T = TypeVar("T")
# Each lane is one thread. Its work runs in order, so a stale result never overtakes a fresh one,
# and never waits for another lane, so lists still load while a model works.
Lane = str  # "read" for what is quick; long work names a lane of its own

CLOSE_SECONDS = 5

log = logging.getLogger(__name__)


def _ignore(*_: object) -> None:
    pass


class Runner(QObject):
    """Work runs on a lane's thread; every callback runs on the window's."""

    failed = Signal(str)  # errors that no view shows in place
    _called = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._lanes: dict[Lane, tuple[Thread, SimpleQueue[Callable[[], None] | None]]] = {}
        self._stops: set[Event] = set()
        self._closed = False
        self._called.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def streaming(self) -> bool:
        """Whether closing would cut something short. What `run` was given is always carried out."""
        return any(not stop.is_set() for stop in self._stops.copy())

    def run(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] = _ignore,
        *,
        lane: Lane = "read",
        failed: Callable[[str], object] | None = None,
    ) -> None:
        def once(stop: Event) -> Generator[T, None, None]:
            yield work()

        self._stops.discard(self.stream(once, done, lane=lane, failed=failed))

    def stream(
        self,
        work: Callable[[Event], Generator[T, None, None]],
        each: Callable[[T], object],
        *,
        lane: Lane,
        failed: Callable[[str], object] | None = None,
        ended: Callable[[], object] = _ignore,
    ) -> Event:
        """Hand each item to `each`, then call `ended` whatever happened. Returns the event that asks `work` to stop."""
        stop = Event()

        def task() -> None:
            try:
                with closing(work(stop)) as items:
                    for item in items:
                        self.post(partial(each, item))
            except Stopped:
                pass
            except Exception as error:
                self.post(partial(failed or self.failed.emit, self._describe(error)))
            finally:
                self._stops.discard(stop)
                self.post(ended)

        if not self._closed:
            self._stops.add(stop)
            self._queue(lane).put(task)
        return stop

    def post(self, call: Callable[[], object]) -> None:
        """From any thread, have the window's thread make a call."""
        if not self._closed:
            self._called.emit(call)

    def close(self, *, wait: bool = True) -> None:
        """Stop all work, and give it time to save what it has."""
        self._closed = True
        for stop in self._stops.copy():
            stop.set()
        for _, queue in self._lanes.values():
            queue.put(None)
        # Work that is waiting for a model to load cannot stop, but it has nothing to save either.
        deadline = time.monotonic() + CLOSE_SECONDS
        while wait and self._lanes:
            thread, _ = self._lanes.popitem()[1]
            thread.join(max(0, deadline - time.monotonic()))

    def _queue(self, lane: Lane) -> SimpleQueue[Callable[[], None] | None]:
        if lane not in self._lanes:
            queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
            thread = Thread(target=_serve, args=(queue,), name=f"window-{lane}", daemon=True)
            self._lanes[lane] = thread, queue
            thread.start()
        return self._lanes[lane][1]

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()

    def _describe(self, error: Exception) -> str:
        reason = translated(explain(error))
        if isinstance(error, EXPECTED):
            return reason
        log.error("Background work failed", exc_info=error)
        return self.tr("Something went wrong inside Deskmate: {error}").format(error=reason)


def _serve(queue: SimpleQueue[Callable[[], None] | None]) -> None:
    while task := queue.get():
        task()
