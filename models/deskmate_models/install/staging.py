"""The folder in which one model is made. It outlasts a failure, so that downloads resume."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Staging:
    def __init__(self, place: Path) -> None:
        self.folder = place.parent.parent / "partial" / f"{place.parent.name}--{place.name}"
        # A file, so that any process can cancel the work of any other.
        self._cancel = self.folder.with_name(f"{self.folder.name}.cancel")

    @property
    def cancelled(self) -> bool:
        return self._cancel.exists()

    @property
    def busy(self) -> bool:
        if not self.folder.exists():
            return False
        lock = self._lock()
        free = _acquire(lock, 0)
        lock.release()
        return not free

    def cancel(self) -> bool:
        """Whether there was work to cancel."""
        if busy := self.busy:
            self._cancel.touch()
        return busy

    @contextmanager
    def alone(self, while_waiting: Callable[[], None]) -> Iterator[Path]:
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        lock = self._lock()
        while not _acquire(lock, 0.5):
            while_waiting()
        try:
            self._cancel.unlink(missing_ok=True)
            self.folder.mkdir(exist_ok=True)
            yield self.folder
            shutil.rmtree(self.folder, ignore_errors=True)
        finally:
            with suppress(OSError):
                self.folder.rmdir()  # if nothing arrived
            lock.release()

    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # slow to import, and finding a model has no use for it

        return FileLock(f"{self.folder}.lock")


def _acquire(lock: "BaseFileLock", seconds: float) -> bool:
    with suppress(TimeoutError):
        lock.acquire(timeout=seconds)
    return lock.is_locked
