"""Keeps a mailbox's messages in the library. Each is a document of its own, named as if the mailbox were its folder."""

import hashlib
import os
import re
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

import numpy as np

from deskmate import disk
from deskmate.clock import local
from deskmate.errors import DeskmateError, explain
from deskmate.library import mailbox_files
from deskmate.library.readers import formats
from deskmate.privacy.document_removal import DocumentRemoval
from deskmate.records import Document, Envelope, Ref, Section, Stamp
from deskmate.store import Store
from deskmate.text import shorten, storable
from deskmate_models import Progress, Span

BATCH, BATCH_CHARACTERS = 100, 500_000  # what one transaction stores at most
NAMED = 5
REMOVED = "mail"  # the kind of tombstone


@dataclass
class Read:
    """What came of reading one message."""

    sections: Sequence[Section] = ()
    error: str | None = None  # why it failed, or which parts were left out
    pictures_wait: bool = False
    spans: Sequence[Sequence[Span]] = ()


@dataclass(frozen=True)
class Way:
    """How one pass over a mailbox reads."""

    read: Callable[[bytes], Read]
    split: Callable[[Sequence[Read]], None]  # gives each its spans
    heed: Callable[[Progress], None]  # is called between batches, and may raise
    stop: Event | None = None
    pictures: bool = False  # those that wait are read
    trouble: bool = False  # what was not read whole is tried again
    every: bool = False


@dataclass
class _Batch:
    slots: list[tuple[int, str | None]] = field(default_factory=list)  # each with its message's key, if it is wanted
    read: dict[str, Read] = field(default_factory=dict)
    characters: int = 0


class Mailboxes:
    def __init__(self, store: Store, space_id: int, removal: DocumentRemoval) -> None:
        self._store = store
        self._space_id = space_id
        self._removal = removal

    def sync(self, mailbox: Document, stamp: Stamp, way: Way) -> bool:
        """Read the messages that are new, and drop those that are gone. Returns whether there were any.

        Each batch is stored whole, so a pass that is cut short goes on where it was.
        """
        mail, path = self._store.mail, Path(mailbox.source)
        known = mail.slots(mailbox.id)
        box = mailbox_files.listed(path, way.stop)
        is_whole = disk.stamp_of(path) == stamp  # A file that is being rewritten lacks messages that are not gone.
        due = mail.due(mailbox.id, formats.EDITION, pictures=way.pictures, trouble=way.trouble, every=way.every)
        new = np.flatnonzero(~np.isin(box.slots, known) | np.isin(box.slots, list(due)))
        again, batch, changed = set(due.values()), _Batch(), False
        for done, number in enumerate(map(int, new), 1):
            is_whole &= self._take(mailbox, box, number, way, again, batch)
            if way.pictures or done == len(new) or len(batch.slots) == BATCH or batch.characters > BATCH_CHARACTERS:
                changed |= self._keep(mailbox, batch, way)
                batch = _Batch()
                if self._is_gone(mailbox):
                    return changed
                way.heed(Progress("Reading mail", done, len(new)))
        # A file that is not whole has changed, and the next scan brings it back here.
        if not (is_whole and self._drop(mailbox, np.setdiff1d(known, box.slots).tolist(), again)):
            return changed
        if mail.due(mailbox.id, formats.EDITION, pictures=False, trouble=False, every=False):  # the heirs
            self.sync(mailbox, stamp, replace(way, trouble=False, every=False))
        return True

    def finish(self, mailbox: Document, stamp: Stamp, *, pictures_read: bool) -> str | None:
        """Mark it as read. Returns what to say of the messages that were not read whole."""
        store, note = self._store, None
        if troubles := store.mail.troubles(mailbox.id):
            named = [f"{Path(source).name}: {error}" for source, error, _ in troubles[:NAMED]]
            more = f" And {len(troubles) - NAMED:,} more." if len(troubles) > NAMED else ""
            note = f"Left out: {' '.join(one.replace(': Left out: ', ', ', 1) for one in named)}{more}"
        with store.write():
            if not self._is_gone(mailbox):
                # Its bytes change all the time, so its digest only says that it was read, and in which encoding.
                digest = (mailbox.digest[:64] or secrets.token_hex(32)) + (mailbox.encoding or "")
                store.documents.put(mailbox, digest, ())
                store.documents.mark(mailbox.id, stamp, "ready", note)
                store.documents.set_edition(mailbox.id, formats.EDITION)
                are_waiting = not pictures_read and store.mail.has_pictures_waiting(mailbox.id)
                store.documents.set_pictures_wait(mailbox.id, are_waiting)
        return note

    def keep_out(self, message: Document) -> list[Document]:
        """The user has removed it. It stays out, in whichever mailbox it comes to lie. Returns it and its copies."""
        store, key = self._store, self._store.mail.key(message.id)
        store.tombstones.add(self._space_id, REMOVED, key)
        return store.documents.several(store.mail.copies(self._space_id, key))

    def _is_gone(self, mailbox: Document) -> bool:
        """Meanwhile the user may have removed it, or a scan may have followed it to another name."""
        current = self._store.documents.get(mailbox.id)
        return current is None or current.source != mailbox.source

    def _take(
        self, mailbox: Document, box: mailbox_files.Box, number: int, way: Way, again: set[int], batch: _Batch
    ) -> bool:
        """False if the message is no longer where it was listed."""
        slot = box.slots[number]
        try:
            if (data := box.message(number)) is None:
                return False
        except DeskmateError as error:
            key = hashlib.sha256(f"{mailbox.source} {slot}".encode()).hexdigest()
            batch.slots.append((slot, key))
            batch.read[key] = Read(error=storable(explain(error)))
            return True
        key = mailbox_files.key_of(data)
        if (
            not data.strip()
            or mailbox_files.is_deleted(data)
            or self._store.tombstones.has(self._space_id, REMOVED, key)
        ):
            batch.slots.append((slot, None))
            return True
        batch.slots.append((slot, key))
        known = self._store.mail.with_key(mailbox.id, key)
        if key not in batch.read and (known is None or known in again):
            read = batch.read[key] = way.read(data)
            batch.characters += sum(len(section.text) for section in read.sections)
        return True

    def _keep(self, mailbox: Document, batch: _Batch, way: Way) -> bool:
        store, changed = self._store, False
        way.split(list(batch.read.values()))
        with store.write("documents"):
            if self._is_gone(mailbox):
                return False
            marks = [Ref("document", mailbox.id), *store.provenance.sources(Ref("document", mailbox.id))]
            for slot, key in batch.slots:
                message_id = store.mail.with_key(mailbox.id, key) if key else None
                if key and (read := batch.read.pop(key, None)):
                    if message_id is None:
                        message_id = self._add(mailbox, key, read)
                        store.provenance.record(Ref("document", message_id), marks)
                    changed |= self._put(message_id, key, read)
                if message_id or not key:
                    store.mail.fill(mailbox.id, slot, message_id)
            store.jobs.add("index", self._space_id, self._space_id)
        return changed

    def _add(self, mailbox: Document, key: str, read: Read) -> int:
        about = read.sections[0].envelope if read.sections else None
        name = _name(about) if about else ""
        if not name or self._store.documents.find(self._space_id, f"{mailbox.source}{os.sep}{name}.eml"):
            name = f"{name or 'message'} {key[:10]}"
        sent = round(about.sent.timestamp()) * 10**9 if about and about.sent else mailbox.stamp.time_ns
        source, stamp = f"{mailbox.source}{os.sep}{name}.eml", Stamp(0, sent, mailbox.stamp.drive)
        return self._store.mail.add(self._space_id, mailbox, key, source, stamp)

    def _put(self, message_id: int, key: str, read: Read) -> bool:
        """A later reading that gives the same, or loses an attachment that a password opened, changes nothing."""
        store = self._store
        (message,) = store.documents.several([message_id])
        old = (
            list(store.sections.several(one.id for one in store.sections.extents(message_id)).values())
            if message.digest
            else []
        )
        lost = {section.place for section in old} - {section.place for section in read.sections}
        is_loss = bool(lost and read.error)
        is_heir = not store.documents.edition(message_id)  # of a text that was indexed under another message
        if changed := not is_loss and (is_heir or old != list(read.sections)):
            store.documents.put(message, key, zip(read.sections, read.spans, strict=True))
            if any(section.header for section in read.sections):
                ids = (extent.id for extent in store.sections.extents(message_id))
                store.sheets.put(zip(ids, read.sections, strict=True))
        error = message.error if is_loss else read.error
        store.mail.mark(message_id, bool(read.sections or old), error, formats.EDITION, read.pictures_wait)
        return changed

    def _drop(self, mailbox: Document, slots: list[int], again: set[int]) -> bool:
        with self._store.write():
            if gone := self._store.documents.several(self._store.mail.vacate(mailbox.id, slots, again)):
                self._removal.remove(gone)
        if gone:
            self._removal.scrub()
        return bool(gone)


def _name(about: Envelope) -> str:
    """Nothing in it can pass for a folder."""
    day = f"{local(about.sent):%Y-%m-%d} " if about.sent else ""
    who = about.sender.partition("<")[0].strip('" ') or about.sender.strip("<>")
    words = day + " - ".join(filter(None, [shorten(who, 40), shorten(about.subject, 80)]))
    return " ".join("".join(letter for letter in re.sub(r"[/\\:]", " ", words) if letter.isprintable()).split())
