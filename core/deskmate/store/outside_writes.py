"""Notices that another program has written to the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from threading import Event, Lock, Thread

from deskmate.store.database import Database

POLL_SECONDS = 1.0
TOPICS = ("spaces", "conversations", "messages", "summaries", "facts", "documents", "marks", "requests", "runs", "jobs")
_VERSION = "PRAGMA data_version"  # changes whenever any other connection commits


class OutsideWrites:
    """SQLite does not say what they changed, so the listeners hear of every topic."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._lock = Lock()
        self._closed = Event()
        self._thread: Thread | None = None
        self._lookout: sqlite3.Connection | None = None
        self._version = 0
        self._writing = 0
        self._news = False

    def start(self) -> None:
        if self._thread is None and self._db.path:
            self._lookout = sqlite3.connect(self._db.path, check_same_thread=False)
            self._look()
            self._news = False
            self._db.around_write = self._own_write
            self._thread = Thread(target=self._work, args=(self._lookout,), name="other programs", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._db.around_write = nullcontext
        self._closed.set()
        if self._thread:
            self._thread.join()

    def poll(self) -> None:
        with self._lock:
            if not self._writing:
                self._look()
            news, self._news = self._news, False
        for topic in TOPICS if news else ():
            for listener in list(self._db.listeners):
                listener(topic)

    def _work(self, lookout: sqlite3.Connection) -> None:
        while not self._closed.wait(POLL_SECONDS):
            self.poll()
        with self._lock, closing(lookout):
            self._lookout = None

    def _look(self, own: bool = False) -> None:
        with suppress(sqlite3.Error):  # whoever next uses the database is told what is wrong with it
            if self._lookout:
                ((version,),) = self._lookout.execute(_VERSION).fetchall()
                self._news |= version != self._version and not own
                self._version = version

    @contextmanager
    def _own_write(self) -> Iterator[None]:
        """Our threads are other connections too. Theirs is the only commit while they hold the write lock."""
        before = self._db.value(_VERSION)
        with self._lock:
            self._look()
            self._writing += 1
        try:
            yield
            with self._lock:
                self._look(own=True)
                self._news |= self._db.value(_VERSION) != before  # someone wrote right after the commit
        finally:
            with self._lock:
                self._writing -= 1
