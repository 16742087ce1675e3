"""Carries news from the core, which calls back on any thread, to the window's thread."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from deskmate_models import Progress, Stopped

GATHER_MS = 40


class Bridge(QObject):
    changed = Signal(str)
    progressed = Signal(Progress)
    noticed = Signal(str)
    restoring = Signal(object)  # the user wants the backup at this Path, for which the program must close

    def __init__(self) -> None:
        super().__init__()
        self._closed = False
        self._watchers: list[tuple[tuple[str, ...], QTimer]] = []
        self.changed.connect(self._wake)

    def watch(self, owner: QObject, refresh: Callable[[], None], *topics: str) -> None:
        """Call `refresh` now and soon after a topic changes, once for a burst of writes, while `owner` lives."""
        timer = QTimer(owner, singleShot=True, interval=GATHER_MS)
        timer.timeout.connect(refresh)
        self._watchers.append((topics, timer))
        refresh()

    def announce(self, topic: str) -> None:
        if not self._closed:
            self.changed.emit(topic)

    def report(self, progress: Progress) -> None:
        # Ends a download, which would otherwise keep the program alive. It resumes on the next start.
        if self._closed:
            raise Stopped
        self.progressed.emit(progress)

    def close(self) -> None:
        self._closed = True

    def _wake(self, topic: str) -> None:
        self._watchers = [watcher for watcher in self._watchers if isValid(watcher[1])]
        for watched, timer in self._watchers:
            if topic in watched and not timer.isActive():
                timer.start()
