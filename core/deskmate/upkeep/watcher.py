"""Looks over the watched folders now and then, while a program stays open."""

import time
from collections.abc import Callable
from threading import Event, Thread

from deskmate.errors import EXPECTED, explain
from deskmate_models import Stopped

REST_SECONDS = 30
REST_FACTOR = 20  # times as long as the last scan took, so that a huge folder does not keep the disk busy
JOIN_SECONDS = 2  # a dead network drive can hold a scan for minutes


class Watcher:
    def __init__(self, scan: Callable[[Event], None], on_notice: Callable[[str], None]) -> None:
        self._scan = scan
        self._on_notice = on_notice
        self._closed = Event()
        self._thread = Thread(target=self._work, name="watcher", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join(JOIN_SECONDS)

    def _work(self) -> None:
        while not self._closed.is_set():
            began = time.monotonic()
            try:
                self._scan(self._closed)
            except (*EXPECTED, Stopped) as error:
                if not self._closed.is_set():
                    self._on_notice(f"The watched folders could not be checked. {explain(error)}")
            self._closed.wait(max(REST_SECONDS, REST_FACTOR * (time.monotonic() - began)))
