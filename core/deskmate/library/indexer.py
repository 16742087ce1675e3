"""Turns queued documents into passages that can be searched.

Reading a file takes a small part of the time of embedding it, so all queued files get keywords first.
"""

import hashlib
import os
import re
import time
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Literal

from deskmate.disk import digest_of, is_maildir, is_recording, is_url, stamp_of, trail_of
from deskmate.errors import DeskmateError, explain
from deskmate.library.mailbox_files import is_mailbox
from deskmate.library.mailboxes import Mailboxes, Read, Way
from deskmate.library.readers import Gap, Locked, formats
from deskmate.library.readers.file import Pictures, PicturesWait, Recognised
from deskmate.library.speech import Interrupted, Speech, Unheard
from deskmate.models import Models
from deskmate.privacy.document_removal import DocumentRemoval
from deskmate.privacy.places import MarkedPlaces
from deskmate.records import Document, Section, Stamp
from deskmate.search.index import Index
from deskmate.store import Store
from deskmate.text import fold, storable
from deskmate_models import Embedder, ModelError, OnProgress, Progress, Span, Stopped
from deskmate_models.process import Child, ChildClosed, ChildError

SECTION_SECONDS = 120
DOCUMENT_SECONDS = 3600
NO_SIZE = -1  # matches no file, so the next scan that can open the file queues it
HASH_LENGTH = 64  # of a digest, before its encoding and its gaps
GAPS_NAMED = 5
UNREADABLE = (DeskmateError, ChildError, OSError)
REMOVED = "It was removed while it was being read."
PASSAGE_TOKENS = 128
KEPT_PICTURES = 2000
_FIRST_LINE = re.compile(r"(.{1,300})\n(?:[=-]+\n)?\s*")  # Markdown may underline a heading.
_NUMBERING = 16  # characters, as in "## " or "Chapter 12.3 "


@dataclass(frozen=True)
class Added:
    source: str
    status: Literal["added", "updated", "unchanged", "skipped", "failed", "queued"]
    error: str | None = None  # why it failed, or which parts of it were left out
    locked: bool = False  # a password would open it, or more of it


@dataclass
class _Reading:
    sections: list[Section] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    pictures_wait: bool = False


def content_of(document: Document) -> tuple[str, int]:
    """The digest of the bytes that were read, and how many parts were left out.

    The stored digest holds both, so a document with gaps differs from its file and is tried again when it is added.
    """
    digest, _, gaps = document.digest.partition("/")
    return digest, int(gaps or 0)


class _Paused(Exception):
    pass


class _Overtaken(Exception):
    pass


class _Indigestible(Exception):
    pass


class Indexer:
    def __init__(
        self, store: Store, space_id: int, index: Index, models: Models, reader: Child, speech: Speech
    ) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index
        self._models = models
        self._reader = reader
        self._speech = speech
        self._marked = MarkedPlaces(store)
        self.mailboxes = Mailboxes(store, space_id, DocumentRemoval(store, space_id, index))
        # By digest, so that an interrupted reading goes on where it was, and a letterhead is read once.
        self._recognised: dict[bytes, str] = {}

    def schedule(self) -> None:
        self._store.jobs.add("index", self._space_id, self._space_id)

    def step(self, stop: Event) -> None:
        """The background job. It takes one file at a time, so that more urgent jobs get their turn. Vectors follow."""
        with suppress(_Paused):
            self._heed_pause()
            if document := self._store.documents.next_queued(self._space_id):
                with suppress(_Overtaken):
                    self.read_file(document, stop=stop, on_progress=lambda _: self._take_turns(document))
                self.schedule()
                return
            try:
                self._index.catch_up(self._give_way, stop)
            except _Overtaken:
                self.schedule()
                return
            if recording := self._store.documents.next_queued(self._space_id, recording=True):
                with suppress(_Overtaken):
                    self.read_file(recording, stop=stop, on_progress=_end_turn)
                self.schedule()
            elif old := next(self.behind(), None):
                self.renew(old, stop=stop)
                self.schedule()
            elif pictured := next(self.pictured(), None):
                with suppress(_Overtaken):
                    self.read_pictures(pictured, stop=stop, heed=self._give_way)
                self.schedule()

    def behind(self, ids: Container[int] | None = None) -> Iterator[Document]:
        """Those whose reader has changed since it last tried them. A file that is away waits for its return."""
        documents = self._store.documents
        for document_id, source, tried in documents.untried(self._space_id, formats.EDITION):
            is_due = (ids is None or document_id in ids) and tried < formats.edition(source) and not is_url(source)
            if is_due and _is_there(source) and (document := documents.get(document_id)):
                yield document

    def pictured(self, ids: Container[int] | None = None) -> Iterator[Document]:
        """Those whose pictures wait for OCR."""
        for document_id, source in self._store.documents.with_pictures_waiting(self._space_id):
            is_due = (ids is None or document_id in ids) and _is_there(source)
            if is_due and (document := self._store.documents.get(document_id)):
                yield document

    def renew(self, document: Document, password: str | None = None, stop: Event | None = None) -> None:
        """Read a file with today's reader."""
        if document.state == "failed" or is_mailbox(document.source):
            self.read_file(document, password, stop)
        else:
            self._read_again(document, password, stop, None)
        self._store.documents.set_edition(document.id, formats.EDITION, read=False)

    def read_pictures(
        self,
        document: Document,
        password: str | None = None,
        stop: Event | None = None,
        heed: Callable[[], None] = lambda: None,
    ) -> None:
        """Read a file again with the words in its pictures. `heed` is called after each, and may raise."""
        if is_mailbox(document.source):
            self._read_mailbox(document, password, stop, None, heed)
            return
        self._read_again(document, password, stop, heed)
        with self._store.write():
            if self._store.documents.get(document.id) == document:  # One that was moved meanwhile is read once more.
                self._store.documents.set_pictures_wait(document.id, False)
        if len(self._recognised) > KEPT_PICTURES:
            self._recognised.clear()

    def _read_again(
        self, document: Document, password: str | None, stop: Event | None, heed: Callable[[], None] | None
    ) -> None:
        """If the file has changed, or the reading fails or loses a part, the old text stays."""
        file, digest = Path(document.source), content_of(document)[0]
        try:
            if digest_of(file, document.encoding) == digest:
                reading = self._read(file, password, document.encoding, stop, heed)
                if digest_of(file, document.encoding) == digest:
                    self._replace(document, reading)
        except (Stopped, ChildClosed):
            raise
        except (*UNREADABLE, _Indigestible):
            pass

    def _replace(self, document: Document, reading: _Reading) -> None:
        """Where the text is the same, its passages stay, and with them all that points at them."""
        store = self._store
        stored = store.sections.several(ids := self._section_ids(document))
        if _loses(stored.values(), reading):
            return
        is_same = [stored.get(section_id) for section_id in ids] == reading.sections
        spans = [] if is_same else self._split(reading.sections)
        with store.write():
            if store.documents.get(document.id) != document or self._section_ids(document) != ids:
                return
            if not is_same:
                digest = _with_gaps(content_of(document)[0], reading.gaps)
                store.documents.put(document, digest, zip(reading.sections, spans, strict=True))
                store.documents.mark(document.id, document.stamp, "ready", _left_out(reading.gaps))
                self.schedule()
            self._complete(document, reading)

    def _complete(self, document: Document, reading: _Reading) -> None:
        """The last step of storing a reading."""
        self._store.sheets.put(zip(self._section_ids(document), reading.sections, strict=True))
        self._store.documents.set_edition(document.id, formats.EDITION)
        self._store.documents.set_pictures_wait(document.id, reading.pictures_wait)
        if reading.pictures_wait:
            self.schedule()

    def _section_ids(self, document: Document) -> list[int]:
        return [extent.id for extent in self._store.sections.extents(document.id)]

    def _if_old(self, document_id: int) -> Document | None:
        document = self._store.documents.get(document_id)
        if document is None or document.state != "ready":
            return None
        return document if self._store.documents.edition(document_id) < formats.edition(document.source) else None

    def read_file(
        self,
        document: Document,
        password: str | None = None,
        stop: Event | None = None,
        on_progress: OnProgress | None = None,
    ) -> Added:
        """`on_progress` hears of a mailbox's messages and a recording's stretches, and may raise."""
        if is_mailbox(document.source):
            return self._read_mailbox(document, password, stop, on_progress)
        file, stamp, digest = Path(document.source), document.stamp, ""
        trail = trail_of(file)
        try:
            stamp = stamp_of(file)  # taken first, so that the next scan notices a change made during the reading
            digest = self._store.hearings.digest(document.id, stamp) or digest_of(file, document.encoding)
            if digest == document.digest:
                reading = _Reading()
            elif is_recording(document.source):
                reading = _Reading(*self._speech.transcribe(document.id, file, digest, stamp, on_progress, stop))
            else:
                reading = self._read(file, password, document.encoding, stop)
        except Stopped:
            raise
        except Interrupted:
            current = self._store.documents.get(document.id)
            return (
                self.read_file(current, password, stop, on_progress)
                if current
                else Added(str(file), "skipped", REMOVED)
            )
        except UNREADABLE as error:
            stamp = stamp._replace(size=NO_SIZE) if isinstance(error, OSError) else stamp
            return self._fail(document, stamp, error, digest)
        added = self._keep(document, stamp, digest, reading, lambda: self._marked.observe(document.id, file, trail))
        if old := self._if_old(document.id):
            self.renew(old, password, stop)
        if password:  # It is not kept, so idle time could not open the file.
            for pictured in self.pictured([document.id]):
                self.read_pictures(pictured, password, stop)
        return added

    def _read_mailbox(
        self,
        mailbox: Document,
        password: str | None,
        stop: Event | None,
        on_progress: OnProgress | None,
        heed: Callable[[], None] | None = None,
    ) -> Added:
        """With `heed`, the pictures that wait go through OCR."""

        def read(message: bytes) -> Read:
            if len(self._recognised) > KEPT_PICTURES:
                self._recognised.clear()
            try:
                reading = self._read(message, password, mailbox.encoding, stop, heed)
            except Stopped:
                raise
            except UNREADABLE as error:
                return Read(error=storable(explain(error)))
            return Read(reading.sections, _left_out(reading.gaps), reading.pictures_wait)

        def report(progress: Progress) -> None:
            if on_progress:
                on_progress(progress)
            if heed:
                heed()

        path, stamp = Path(mailbox.source), mailbox.stamp
        is_recoded = bool(mailbox.digest) and mailbox.digest[HASH_LENGTH:] != (mailbox.encoding or "")
        way = Way(read, self._split_messages, report, stop, bool(heed), trouble=bool(password), every=is_recoded)
        try:
            stamp = stamp_of(path)
            self._marked.observe(mailbox.id, path, trail_of(path))
            changed = self.mailboxes.sync(mailbox, stamp, way)
        except Stopped:
            raise
        except (DeskmateError, OSError) as error:  # Its messages stay, since it may be in the middle of a rewrite.
            cause, stamp = (
                storable(explain(error)),
                stamp._replace(size=NO_SIZE) if isinstance(error, OSError) else stamp,
            )
            self._store.documents.mark(mailbox.id, stamp, "failed", cause)
            self._store.documents.set_edition(mailbox.id, formats.EDITION, read=False)
            return Added(mailbox.source, "failed", cause)
        note = self.mailboxes.finish(mailbox, stamp, pictures_read=bool(heed))
        return Added(mailbox.source, "added" if not mailbox.digest else "updated" if changed else "unchanged", note)

    def _split_messages(self, messages: Sequence[Read]) -> None:
        try:
            spans = iter(self._split([section for message in messages for section in message.sections]))
        except _Indigestible as error:
            for message in messages:
                if len(messages) > 1:
                    self._split_messages([message])
                else:
                    message.sections, message.error = (), storable(str(error))
            return
        for message in messages:
            message.spans = [next(spans) for _ in message.sections]

    def fetch(self, url: str, password: str | None, encoding: str | None) -> Added:
        """A page never waits in the queue, where the background would fetch it unasked."""
        documents = self._store.documents
        known = documents.find(self._space_id, url)
        stamp = Stamp(0, time.time_ns())
        try:
            reading = self._read(url, password, known.encoding if known and encoding is None else encoding, None)
        except Stopped:
            raise
        except UNREADABLE as error:
            with self._store.write():
                return self._fail(documents.queue(self._space_id, url, stamp), known.stamp if known else stamp, error)
        digest = hashlib.sha256(repr(reading.sections).encode()).hexdigest()
        with self._store.write():
            document = documents.queue(self._space_id, url, stamp, encoding)
            documents.mark(document.id, stamp, "failed", "Adding it was interrupted. Add it again.")
        added = self._keep(document, stamp, digest, reading)
        if added.status == "unchanged" and (old := self._if_old(document.id)):
            self._replace(old, reading)
        return added

    def _read(
        self,
        source: str | Path | bytes,
        password: str | None,
        encoding: str | None,
        stop: Event | None,
        heed: Callable[[], None] | None = None,
    ) -> _Reading:
        """With `heed`, its pictures go through OCR."""
        deadline = time.monotonic() + DOCUMENT_SECONDS
        reading = _Reading()
        arguments = (
            str(source) if isinstance(source, Path) else source,
            password,
            encoding,
            Pictures(dict(self._recognised) if heed else None),
        )
        with closing(self._reader.stream("read", *arguments, timeout=SECTION_SECONDS, stop=stop)) as stream:
            for part in stream:
                if time.monotonic() > deadline:
                    raise DeskmateError(f"Reading it took longer than the limit of {DOCUMENT_SECONDS // 60} minutes.")
                match part:
                    case Section():
                        reading.sections.append(part)
                    case Gap():
                        reading.gaps.append(part)
                    case PicturesWait():
                        reading.pictures_wait = True
                    case Recognised() if heed:
                        self._recognised[part.digest] = part.words
                        heed()
        return reading

    def _keep(
        self, document: Document, stamp: Stamp, digest: str, reading: _Reading, tie: Callable[[], None] = lambda: None
    ) -> Added:
        """`tie` puts the marks on the document, in the transaction that gives it its text."""
        documents, sections, gaps = self._store.documents, reading.sections, reading.gaps
        known, known_gaps = content_of(document)
        changed = digest != known or len(gaps) < known_gaps
        if not changed and len(gaps) > known_gaps:  # What a password opened before stays.
            gaps = [gap for gap in gaps if not gap.locked]
        digest = _with_gaps(digest, gaps)
        note = _left_out(gaps)
        try:
            spans = self._split(sections) if changed else []
        except _Indigestible as error:
            return self._fail(document, stamp, error, digest)
        with self._store.write():
            # Meanwhile the user may have removed it, or another process may have read it.
            if (current := documents.get(document.id)) is None:
                return Added(document.source, "skipped", REMOVED)
            tie()
            if changed and digest != current.digest:
                documents.put(current, digest, zip(sections, spans, strict=True))
                self._complete(current, reading)
                self.schedule()
            documents.mark(document.id, stamp, "ready", note)
            self._store.hearings.end(document.id)
        locked = any(gap.locked for gap in gaps)
        return Added(document.source, "unchanged" if not changed else "updated" if known else "added", note, locked)

    def _split(self, sections: list[Section]) -> list[list[Span]]:
        """A model that fails on any text holds up the queue. A text that it fails on twice must not."""
        embedder = self._models.embedder()
        try:
            return split(embedder, sections)
        except Stopped:
            raise
        except ModelError:
            split(embedder, [Section("Any text.")])
        try:
            return split(embedder, sections)
        except Stopped:
            raise
        except ModelError as error:
            raise _Indigestible(f"The search model fails on its text. {error}") from error

    def _fail(self, document: Document, stamp: Stamp, error: Exception, digest: str = "") -> Added:
        """`digest` is that of what could not be read, if it got so far."""
        documents = self._store.documents
        locked, cause = isinstance(error, Locked), storable(explain(error))
        with self._store.write():
            # Another process may have had the password.
            if (current := documents.get(document.id)) and current.state != "ready":
                if current.digest and self._has_changed(current, digest):
                    documents.put(current, "", ())
                    self.schedule()
                documents.mark(document.id, stamp, "locked" if locked else "failed", cause)
                if not isinstance(error, Unheard | OSError):  # Those may pass, and then it goes on where it was.
                    self._store.hearings.end(document.id)
                documents.set_edition(document.id, formats.EDITION, read=False)
        return Added(document.source, "failed", cause, locked)

    def _has_changed(self, document: Document, digest: str) -> bool:
        """A site that does not answer, or a file that is only out of reach, says nothing against the stored text."""
        if digest:
            return digest[:HASH_LENGTH] != document.digest[:HASH_LENGTH]
        return not is_url(document.source) and self._store.documents.is_outdated(document.id)

    def _heed_pause(self) -> None:
        if self._store.documents.paused(self._space_id):
            raise _Paused

    def _give_way(self, progress: Progress | None = None) -> None:
        """Vectors and pictures come after a file that has been queued in any space, and after the upkeep of a chat."""
        self._take_turns(None)
        if self._store.documents.any_due(self._space_id):
            raise _Overtaken

    def _take_turns(self, mailbox: Document | None) -> None:
        self._heed_pause()
        job, queued = self._store.jobs.next(backlog=False), self._store.documents.next_queued(self._space_id)
        if (job and job.kind != "index") or (queued and not (mailbox and queued.id == mailbox.id)):
            raise _Overtaken


def _is_there(source: str) -> bool:
    return os.path.isfile(source) or is_maildir(Path(source))  # noqa: PTH113


def _end_turn(progress: Progress) -> None:
    """The background hears one stretch of a recording at a time, so that all else gets its turn."""
    raise _Overtaken


def _loses(stored: Iterable[Section], reading: _Reading) -> bool:
    """Whether a page or an archive's file that gave text before is left out now, as it is without its password."""
    lost = set(map(_where, stored)) - set(map(_where, reading.sections))
    left_out = tuple(f"{gap.place}, " for gap in reading.gaps)
    return any(f"{where}, ".startswith(left_out) for where in lost)


def _where(section: Section) -> str:
    return f"page {section.page}" if section.page else section.place


def _with_gaps(digest: str, gaps: list[Gap]) -> str:
    return f"{digest}/{len(gaps)}" if gaps else digest


def _left_out(gaps: list[Gap]) -> str | None:
    more = f" And {len(gaps) - GAPS_NAMED} more." if len(gaps) > GAPS_NAMED else ""
    return storable(f"Left out: {' '.join(map(str, gaps[:GAPS_NAMED]))}{more}") if gaps else None


def split(embedder: Embedder, sections: Sequence[Section]) -> list[list[Span]]:
    """The spans of each section's passages, each within the embedder's window, cut at a paragraph, line or sentence."""
    texts = [_heading_run_in(section) for section in sections]
    # No passage runs over into a signature, which may not be indexed.
    cuts = {number: one.repeat.start for number, one in enumerate(sections) if one.repeat and one.repeat.start}
    starts = [text[: cuts.get(number)] for number, text in enumerate(texts)]
    spans = embedder.fit([*starts, *(texts[number][cut:] for number, cut in cuts.items())], PASSAGE_TOKENS)
    for (number, cut), ends in zip(cuts.items(), spans[len(texts) :], strict=True):
        spans[number] = [*spans[number], *((cut + start, cut + end) for start, end in ends)]
    return spans[: len(texts)]


def _heading_run_in(section: Section) -> str:
    """The text, of the same length, with no break after its heading. Alone, a heading matches but tells nothing."""
    if section.heading and (first := _FIRST_LINE.match(section.text)):
        line, heading = (re.sub(r"[\W_]", "", fold(text)) for text in (first[1], section.heading))
        if heading in line and len(line) <= len(heading) + _NUMBERING:
            return first[0].replace("\n", " ") + section.text[first.end() :]
    return section.text
