"""Makes the daily backup: once the data folder has been quiet for a while, or as a command ends."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from threading import Event, Thread

from deskmate.backups.backups import Backups
from deskmate.errors import EXPECTED, explain
from deskmate_models import OnProgress, Progress, Stopped

QUIET_SECONDS = 60
PATIENCE = 60  # looks; a folder that is never quiet needs its backup all the more
REST_SECONDS = 3600  # after a failure


class Schedule:
    def __init__(self, backups: Backups, on_notice: Callable[[str], None]) -> None:
        self._backups = backups
        self._on_notice = on_notice
        self._stirred = Event()
        self._closed = Event()
        self._thread: Thread | None = None
        self._changed = False
        self._tried = backups.home / "backup.tried"

    def stir(self, topic: str) -> None:
        self._changed = True
        self._stirred.set()

    def start(self) -> None:
        if self._thread is None:
            self._thread = Thread(target=self._work, name="backups", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()

    def finish(self, on_progress: OnProgress) -> None:
        """For a program that ends soon. It tries once a day, and not on a new folder's first day."""
        if not self._changed:
            return
        if self._tried.exists() and date.fromtimestamp(self._tried.stat().st_mtime) != date.today():
            self._make(on_progress)
        with suppress(OSError):  # the command itself went well
            self._tried.touch(0o600)

    def is_due(self) -> bool:
        made = (backup.time for backup in self._backups.all() if backup.reason == "automatic")
        return all(time.astimezone().date() != date.today() for time in made)

    def _work(self) -> None:
        waited = 0
        while not self._closed.wait(QUIET_SECONDS):
            waited = waited + 1 if self._stirred.is_set() else 0
            self._stirred.clear()
            if waited % PATIENCE:
                continue
            if not self._make():
                self._closed.wait(REST_SECONDS)

    def _make(self, on_progress: OnProgress | None = None) -> bool:
        """False if one is due, and could not be made."""
        try:
            if self.is_due():
                if on_progress:
                    on_progress(Progress("Making the daily backup"))
                self._backups.make(reason="automatic", stop=self._closed)
        except Stopped:
            return False
        except EXPECTED as error:
            self._on_notice(f"No backup could be made. {explain(error)}")
            return False
        return True
