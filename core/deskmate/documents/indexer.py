"""Turns queued documents into passages that can be searched."""

import hashlib
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Literal

from deskmate.documents.disk import digest_of, stamp_of
from deskmate.documents.readers import Locked
from deskmate.documents.splitting import split
from deskmate.errors import DeskmateError, explain
from deskmate.models import Models
from deskmate.records import Document, Section, Stamp
from deskmate.search.index import Index
from deskmate.store import Store
from deskmate.text import storable
from deskmate_models import Progress, Stopped
from deskmate_models.process import Child, ChildError

SECTION_SECONDS = 120
DOCUMENT_SECONDS = 3600
NO_SIZE = -1  # matches no file, so the next scan that sees the file queues it
UNREADABLE = (DeskmateError, ChildError, OSError)


@dataclass(frozen=True)
class Added:
    source: str
    status: Literal["added", "updated", "unchanged", "skipped", "failed"]
    error: str | None = None
    locked: bool = False  # a password would open it


class _Paused(Exception):
    pass


class Indexer:
    def __init__(self, store: Store, space_id: int, index: Index, models: Models, reader: Child) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index
        self._models = models
        self._reader = reader

    def schedule(self) -> None:
        self._store.jobs.add("index", self._space_id, self._space_id)

    def step(self, stop: Event) -> None:
        """The background job. It takes one file at a time, so that more urgent jobs get their turn."""
        with suppress(_Paused):
            self._heed_pause()
            if document := self._store.documents.next_queued(self._space_id):
                self.read_file(document, stop=stop)
                self.schedule()
            self._index.catch_up(self._heed_pause, stop)

    def read_file(self, document: Document, password: str | None = None, stop: Event | None = None) -> Added:
        file, stamp = Path(document.source), document.stamp
        try:
            stamp = stamp_of(file)  # taken first, so that the next scan notices a change made during the reading
            digest = digest_of(file, document.encoding)
            sections = [] if digest == document.digest else self._read(file, password, document.encoding, stop)
        except Stopped:
            raise
        except UNREADABLE as error:
            return self._fail(
                document, stamp._replace(size=NO_SIZE) if isinstance(error, FileNotFoundError) else stamp, error
            )
        return self._keep(document, stamp, digest, sections)

    def fetch(self, url: str, password: str | None, encoding: str | None) -> Added:
        """A page never waits in the queue, where the background would fetch it unasked."""
        documents = self._store.documents
        known = documents.find(self._space_id, url)
        stamp = Stamp(0, time.time_ns())
        try:
            sections = self._read(url, password, encoding or (known.encoding if known else None), None)
        except Stopped:
            raise
        except UNREADABLE as error:
            with self._store.write():
                return self._fail(documents.queue(self._space_id, url, stamp), known.stamp if known else stamp, error)
        digest = hashlib.sha256(repr(sections).encode()).hexdigest()
        with self._store.write():
            document = documents.queue(self._space_id, url, stamp, encoding)
            documents.mark(document.id, stamp, "failed", "Adding it was interrupted. Add it again.")
        return self._keep(document, stamp, digest, sections)

    def _read(
        self, source: str | Path, password: str | None, encoding: str | None, stop: Event | None
    ) -> list[Section]:
        deadline = time.monotonic() + DOCUMENT_SECONDS
        sections = []
        stream = self._reader.stream("read", str(source), password, encoding, timeout=SECTION_SECONDS, stop=stop)
        with closing(stream):
            for section in stream:
                if time.monotonic() > deadline:
                    raise DeskmateError(f"Reading it took longer than the limit of {DOCUMENT_SECONDS // 60} minutes.")
                sections.append(section)
        return sections

    def _keep(self, document: Document, stamp: Stamp, digest: str, sections: list[Section]) -> Added:
        documents = self._store.documents
        changed = digest != document.digest
        spans = split(self._models.embedder(), sections) if changed else []
        with self._store.write():
            # Meanwhile the user may have removed it, or another process may have read it.
            if (current := documents.get(document.id)) is None:
                return Added(document.source, "skipped", "It was removed while it was being read.")
            if changed and digest != current.digest:
                documents.put(current, digest, zip(sections, spans, strict=True))
                self.schedule()
            documents.mark(document.id, stamp, "ready")
        return Added(document.source, "unchanged" if not changed else "updated" if document.digest else "added")

    def _fail(self, document: Document, stamp: Stamp, error: Exception) -> Added:
        locked, cause = isinstance(error, Locked), storable(explain(error))
        with self._store.write():
            # Another process may have had the password.
            if (current := self._store.documents.get(document.id)) and current.state != "ready":
                self._store.documents.mark(document.id, stamp, "locked" if locked else "failed", cause)
        return Added(document.source, "failed", cause, locked)

    def _heed_pause(self, progress: Progress | None = None) -> None:
        if self._store.documents.paused(self._space_id):
            raise _Paused
