"""What is known of e-mail: each message's envelope, where it lies in its mailbox, and which texts are indexed."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from deskmate.records import Document, Envelope, Section, Stamp
from deskmate.store.database import IDS, Database, id_list, local_time, stamp, text_list
from deskmate.text import fold
from deskmate_models import Span

PAGE = 5000
SIGNATURES = 50
HEIRS = 50  # of a sender's newest messages, among which a signature is looked for
_IN_SPACE = "FROM envelopes e JOIN documents d ON d.id = e.document_id WHERE space_id = ?"


class Letter(NamedTuple):
    """A message, as far as questions about threads need it."""

    id: int
    sent: datetime | None
    thread: str
    topic: str


class Mail:
    def __init__(self, db: Database) -> None:
        self._db = db

    def note(
        self, space_id: int, document_id: int, section_id: int, section: Section, spans: Sequence[Span]
    ) -> list[Span]:
        """Call it as a section is stored. Returns the spans to index: not those of a text that is indexed elsewhere."""
        if about := section.envelope:
            values = about.sender, about.recipients, about.sent and stamp(about.sent), about.subject
            sql = "INSERT OR REPLACE INTO envelopes VALUES (?, ?, ?, ?, ?, ?, ?)"
            self._db.run(sql, document_id, *values, about.thread, about.topic)
            self._claim(space_id, section_id, about)
        if (repeat := section.repeat) and repeat.key:
            sql = "INSERT OR IGNORE INTO mail_texts VALUES (?, ?, ?, 0, ?)"
            signature = fold(section.text[repeat.start :]) if repeat.start else None
            if not self._db.run(sql, space_id, repeat.key, section_id, signature):
                return [span for span in spans if span[0] < repeat.start]
        return list(spans)

    def _claim(self, space_id: int, section_id: int, about: Envelope) -> None:
        """Words are found under their writer's name, also if a reply that quotes them was read first."""
        if about.words:
            quote = "SELECT section_id FROM mail_texts WHERE space_id = ? AND key = ? AND NOT is_own"
            self._db.run(f"DELETE FROM passages WHERE section_id = ({quote})", space_id, about.words)
            sql = "INSERT OR REPLACE INTO mail_texts VALUES (?, ?, ?, 1, NULL)"
            self._db.run(sql, space_id, about.words, section_id)

    def release(self, document_id: int) -> None:
        """Before a document's text is replaced."""
        self._db.run("DELETE FROM envelopes WHERE document_id = ?", document_id)
        sql = "DELETE FROM mail_texts WHERE section_id IN (SELECT id FROM sections WHERE document_id = ?)"
        self._db.run(sql, document_id)

    def bequeath(self, space_id: int, ids: Collection[int]) -> set[int]:
        """Before documents go. A signature or a quote that is indexed under one of them passes to another message.

        That is one with the same signature, or a copy. Returns the mailboxes that must be read for it.
        """
        gone = id_list(ids)
        held = self._db.rows(
            "SELECT sender, signature, message_key FROM sections s JOIN mail_texts ON section_id = s.id"
            " JOIN envelopes USING (document_id) JOIN documents d ON d.id = s.document_id"
            f" WHERE s.document_id IN {IDS} AND NOT is_own",
            gone,
        )
        if not held:
            return set()
        staying = f"{_IN_SPACE} AND mailbox_id IS NOT NULL AND d.id NOT IN {IDS}"
        keys, senders = (text_list({row[at] for row in held if row[at]}) for at in (2, 0))
        heirs = self._db.column(f"SELECT d.id {staying} AND message_key IN {IDS}", space_id, gone, keys)
        written: dict[str, list[int]] = defaultdict(list)
        sql = f"SELECT sender, d.id {staying} AND sender IN {IDS} ORDER BY sent DESC"
        for sender, document_id in self._db.rows(sql, space_id, gone, senders):
            written[sender].append(document_id)
        opening = "SELECT text FROM sections WHERE document_id = ? ORDER BY id LIMIT 1"
        for sender, signature, _ in (row for row in held if row[1]):
            texts = ((one, self._db.value(opening, one) or "") for one in written[sender][:HEIRS])
            heirs += islice((one for one, text in texts if fold(text).endswith(signature)), 1)
        sql = f"UPDATE documents SET edition = 0, tried_edition = 0 WHERE id IN {IDS} RETURNING mailbox_id"
        return set(self._db.column(sql, id_list(heirs)))

    def add(self, space_id: int, mailbox: Document, key: str, source: str, when: Stamp) -> int:
        """A message of a mailbox, so far without text."""
        row = {"space_id": space_id, "source": source, "mailbox_id": mailbox.id, "message_key": key, "followed": 0}
        return self._db.insert("documents", **row, state="ready", **when._asdict())

    def mark(self, document_id: int, has_text: bool, error: str | None, edition: int, pictures_wait: bool) -> None:
        """Note how reading a mailbox's message ended."""
        self._db.run(
            "UPDATE documents SET state = ?, error = ?, edition = ?3, tried_edition = ?3, pictures_wait = ?"
            " WHERE id = ?",
            *("ready" if has_text else "failed", error, edition, pictures_wait, document_id),
        )

    def with_key(self, mailbox_id: int, key: str) -> int | None:
        sql = "SELECT id FROM documents WHERE mailbox_id = ? AND message_key = ?"
        found: int | None = self._db.value(sql, mailbox_id, key)
        return found

    def copies(self, space_id: int, key: str) -> list[int]:
        return self._db.column("SELECT id FROM documents WHERE space_id = ? AND message_key = ?", space_id, key)

    def key(self, document_id: int) -> str:
        return str(self._db.value("SELECT message_key FROM documents WHERE id = ?", document_id))

    def slots(self, mailbox_id: int) -> "array[int]":
        """Those that have been read. Eight bytes each, so that a huge mailbox takes little memory."""
        found, sql = array("q"), "SELECT slot FROM mail_slots WHERE mailbox_id = ? AND slot > ? ORDER BY slot LIMIT ?"
        while page := self._db.column(sql, mailbox_id, found[-1] if found else -1, PAGE):
            found.extend(page)
        return found

    def due(self, mailbox_id: int, edition: int, *, pictures: bool, trouble: bool, every: bool) -> dict[int, int]:
        """The messages to read again, by their slots: those of an earlier edition, and those asked for."""
        rows = self._db.rows(
            "SELECT slot, d.id FROM documents d JOIN mail_slots ON document_id = d.id WHERE d.mailbox_id = ?"
            " AND (tried_edition < ? OR ? AND pictures_wait OR ? AND error IS NOT NULL OR ?)",
            *(mailbox_id, edition, pictures, trouble, every),
        )
        return {row[0]: row[1] for row in rows}

    def retry(self, mailbox_id: int) -> None:
        self._db.run("UPDATE documents SET tried_edition = 0 WHERE mailbox_id = ? AND state = 'failed'", mailbox_id)

    def fill(self, mailbox_id: int, slot: int, document_id: int | None) -> None:
        """A slot without a document holds a message that is left out."""
        self._db.run("INSERT OR REPLACE INTO mail_slots VALUES (?, ?, ?)", mailbox_id, slot, document_id)

    def vacate(self, mailbox_id: int, slots: Iterable[int], others: Iterable[int]) -> list[int]:
        """Returns the messages, of theirs and of the `others`, that now lie nowhere."""
        where, listed = f"mailbox_id = ? AND slot IN {IDS}", id_list(slots)
        held = self._db.column(f"SELECT document_id FROM mail_slots WHERE {where} AND document_id", mailbox_id, listed)
        self._db.run(f"DELETE FROM mail_slots WHERE {where}", mailbox_id, listed)
        gone = "NOT EXISTS (SELECT 1 FROM mail_slots WHERE document_id = value)"
        return self._db.column(f"SELECT DISTINCT value FROM json_each(?) WHERE {gone}", id_list([*held, *others]))

    def troubles(self, mailbox_id: int) -> list[tuple[str, str, bool]]:
        """The source and error of each message that was not read whole, and whether it failed. Those come first."""
        sql = "SELECT source, error, state != 'ready' FROM documents WHERE mailbox_id = ? AND error IS NOT NULL"
        return [(row[0], row[1], bool(row[2])) for row in self._db.rows(f"{sql} ORDER BY 3 DESC, id", mailbox_id)]

    def has_pictures_waiting(self, mailbox_id: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM documents WHERE mailbox_id = ? AND pictures_wait", mailbox_id))

    def counts(self, space_id: int) -> dict[int, int]:
        """How many messages each mailbox has."""
        one = "SELECT count(*) FROM documents WHERE mailbox_id = box.id"
        sql = f"SELECT id, ({one}) FROM documents box WHERE space_id = ? AND mailbox_id IS NULL"
        return {row[0]: row[1] for row in self._db.rows(sql, space_id) if row[1]}

    def senders(self, space_id: int) -> list[str]:
        return self._db.column(f"SELECT DISTINCT sender {_IN_SPACE}", space_id)

    def correspondence(self, space_id: int) -> list[tuple[int, str, str]]:
        """Who has written to whom, in each mailbox. Messages in files of their own count as mailbox 0."""
        rows = self._db.rows(f"SELECT DISTINCT coalesce(mailbox_id, 0), sender, recipients {_IN_SPACE}", space_id)
        return [(row[0], row[1], row[2]) for row in rows]

    def ids(
        self,
        space_id: int,
        *,
        senders: Sequence[str] = (),
        recipients: Sequence[str] = (),
        times: Sequence[tuple[datetime, datetime]] = (),
    ) -> list[int]:
        """The newest first. Each filter that is given must be met in one of its ways."""
        sql, values = f"SELECT d.id {_IN_SPACE}", list[object]([space_id])
        if senders:
            sql += f" AND sender IN {IDS}"
            values.append(text_list(senders))
        if recipients:
            sql += " AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(recipients), value))"
            values.append(text_list(recipients))
        if times:
            sql += f" AND ({' OR '.join(['sent >= ? AND sent < ?'] * len(times))})"
            values += [stamp(end) for ends in times for end in ends]
        return self._db.column(f"{sql} ORDER BY sent DESC, d.id DESC", *values)

    def in_threads(self, space_id: int, letters: Collection[Letter]) -> list[int]:
        """The newest first. Not every program names the thread, so the subject counts too."""
        return self._db.column(
            f"SELECT d.id {_IN_SPACE} AND (thread IN {IDS} OR topic IN {IDS} OR d.id IN {IDS})"
            " ORDER BY sent DESC, d.id DESC",
            space_id,
            text_list(one.thread for one in letters if one.thread),
            text_list(one.topic for one in letters if one.topic),
            id_list(one.id for one in letters),
        )

    def signatures(self, space_id: int, term: str) -> list[tuple[str, str]]:
        """Some senders whose signatures hold these letters, each with the signature."""
        rows = self._db.rows(
            "SELECT sender, signature FROM mail_texts t CROSS JOIN sections s ON s.id = t.section_id"
            " JOIN envelopes USING (document_id) WHERE space_id = ? AND instr(signature, ?)"
            " AND signature IS NOT NULL GROUP BY sender LIMIT ?",
            *(space_id, term, SIGNATURES),
        )
        return [(row[0], row[1]) for row in rows]

    def letters(self, ids: Iterable[int]) -> dict[int, Letter]:
        """Of those that are messages."""
        sql = f"SELECT document_id, sent, thread, topic FROM envelopes WHERE document_id IN {IDS}"
        return {
            number: Letter(number, sent and local_time(sent), thread, topic)
            for number, sent, thread, topic in self._db.rows(sql, id_list(ids))
        }
