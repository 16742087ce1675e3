"""Passes each deletion and mark of an open data folder on to its backups."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from filelock import Timeout

from deskmate.backups.backups import Backups
from deskmate.errors import EXPECTED, explain
from deskmate.store import Store, lasting


class Purging:
    def __init__(self, backups: Backups, store: Store, on_notice: Callable[[str], None]) -> None:
        self._backups = backups
        self._store = store
        self._on_notice = on_notice
        self._background: ThreadPoolExecutor | None = None

    def resume(self) -> None:
        """Do what a killed program, or an earlier release, left undone."""
        with suppress(*EXPECTED):  # whoever next uses the database is told what is wrong with it
            if lasting.has_any(self._store):
                owed = self._backups.unpurged(self._store.deletions.salts())
                if owed or not self._backups.records.exists(self._store.deletions.origin()):
                    self._note()
                if owed:
                    self._purge(wait=False)

    def follow(self, topic: str) -> None:
        if topic in ("deletions", "marks"):
            self._note()
        if topic == "deletions":
            if self._background:
                self._background.submit(self._purge).add_done_callback(lambda done: done.result())  # logs a bug
            else:
                self._purge()

    def start(self) -> None:
        """From now on a deletion does not wait for the backups, but `close` does."""
        self._background = self._background or ThreadPoolExecutor(1, "purging")

    def close(self) -> None:
        background, self._background = self._background, None
        if background:
            background.shutdown()

    def _note(self) -> None:
        try:
            self._backups.records.update(self._store)
        except EXPECTED as error:
            self._on_notice(f"What you deleted or marked could not be noted beside the backups. {explain(error)}")

    def _purge(self, wait: bool = True) -> None:
        try:
            self._backups.purge(self._store, self._on_notice, wait=wait)
        except Timeout:  # another program is at work there
            pass
        except EXPECTED as error:
            self._on_notice(f"What you deleted could not be taken out of the backups yet. {explain(error)}")
