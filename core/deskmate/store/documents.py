"""Documents, their sections and passages, and the watched folders. Queued documents are the library's durable queue."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from deskmate.disk import RECORDINGS
from deskmate.records import Document, DocumentState, Moment, Passage, Section, Stamp, boxes_of
from deskmate.store.database import IDS, Database, id_list, local_time, text_list
from deskmate.store.mail import Mail
from deskmate.store.search import Entries
from deskmate.text import clock
from deskmate_models import Span

_PASSAGES = "FROM passages p JOIN sections s ON s.id = p.section_id WHERE s.document_id = ?"
_OWN = "space_id = ? AND mailbox_id IS NULL"  # a mailbox stands for its messages
_FILE = "substr({}.digest, 1, 64)"  # without the encoding and the gaps
_IS_RECORDING = " OR ".join(f"source LIKE '%{ending}'" for ending in RECORDINGS)
_MOMENT = "SELECT seconds FROM moments m WHERE m.section_id = {} AND m.start <= {} ORDER BY m.start DESC LIMIT 1"


class Documents:
    def __init__(self, db: Database, entries: Entries, mail: Mail) -> None:
        self._db = db
        self._mail = mail
        self._entries = entries
        self._listed = lru_cache(2)(
            lambda where, space_id, revision: self._select(f"{where} ORDER BY source", space_id)
        )

    def revision(self) -> int:
        """While it stays the same, so do the documents and their passages."""
        return int(self._db.value("SELECT mark FROM library_revision"))

    def all(self, space_id: int, *, mail: bool = False) -> list[Document]:
        """With `mail`, the mailboxes' messages too. Each reply asks, so they are read again only after a change."""
        return list(self._listed("space_id = ?" if mail else _OWN, space_id, self.revision()))

    def several(self, ids: Iterable[int]) -> list[Document]:
        return self._select(f"id IN {IDS}", id_list(ids))

    def messages_in(self, mailbox_ids: Iterable[int]) -> list[Document]:
        return self._select(f"mailbox_id IN {IDS}", id_list(mailbox_ids))

    def states(self, space_id: int) -> list[tuple[int, str, DocumentState, str]]:
        """The id, source, state and error of each: enough for a list, and much quicker than `all`."""
        sql = f"SELECT id, source, state, coalesce(error, '') FROM documents WHERE {_OWN}"
        rows = self._db.rows(f"{sql} ORDER BY source COLLATE NOCASE", space_id)
        return [(row[0], row[1], row[2], row[3]) for row in rows]

    def message_states(
        self, space_id: int, words: Sequence[str], most: int
    ) -> list[tuple[int, str, DocumentState, str]]:
        """The same of the newest messages in mailboxes whose names hold all the words."""
        rows = self._db.rows(
            "SELECT d.id, d.source, d.state, coalesce(d.error, '') FROM documents d JOIN documents box"
            " ON box.id = d.mailbox_id WHERE d.space_id = ? AND NOT EXISTS (SELECT 1 FROM json_each(?)"
            " WHERE NOT instr(lower(substr(d.source, length(box.source) + 1)), lower(value)))"
            " ORDER BY d.time_ns DESC LIMIT ?",
            *(space_id, text_list(words), most),
        )
        return [(row[0], row[1], row[2], row[3]) for row in rows]

    def first_passages(self, space_id: int) -> list[tuple[int, str, str]]:
        """The id, source and first passage of each that has any text and lies in no mailbox."""
        first = (
            "SELECT content FROM sections s JOIN passages p ON p.section_id = s.id"
            " WHERE s.document_id = d.id ORDER BY s.id, p.id LIMIT 1"
        )
        rows = self._db.rows(f"SELECT id, source, ({first}) FROM documents d WHERE {_OWN}", space_id)
        return [(row[0], row[1], row[2]) for row in rows if row[2]]

    def get(self, document_id: int) -> Document | None:
        return next(iter(self._select("id = ?", document_id)), None)

    def find(self, space_id: int, source: str) -> Document | None:
        return next(iter(self._select("space_id = ? AND source = ?", space_id, source)), None)

    def next_queued(self, space_id: int, *, recording: bool = False) -> Document | None:
        """A mailbox that has been begun may take hours, so the others go first. Recordings have their own queue."""
        queued = f"space_id = ? AND state = 'queued' AND ({_IS_RECORDING}) = ?"
        begun = "SELECT 1 FROM mail_slots WHERE mailbox_id = documents.id"
        found = self._select(f"{queued} AND NOT EXISTS ({begun}) ORDER BY id LIMIT 1", space_id, recording)
        return next(iter(found or self._select(f"{queued} ORDER BY id LIMIT 1", space_id, recording)), None)

    def any_due(self, space_id: int) -> bool:
        """Whether one, other than a recording, is queued in this space or in another that is not paused or failing."""
        working = "SELECT space_id FROM jobs WHERE kind = 'index' AND NOT attempts"
        others = f"{working} EXCEPT SELECT space_id FROM paused_libraries"
        queued = f"state = 'queued' AND NOT ({_IS_RECORDING})"
        sql = f"SELECT 1 FROM documents WHERE {queued} AND space_id IN ({others} UNION SELECT ?) LIMIT 1"
        return bool(self._db.value(sql, space_id))

    def counts(self, space_id: int) -> dict[DocumentState, int]:
        rows = self._db.rows(f"SELECT state, count(*) FROM documents WHERE {_OWN} GROUP BY state", space_id)
        return {row[0]: row[1] for row in rows}

    def queue(self, space_id: int, source: str, stamp: Stamp, encoding: str | None = None) -> Document:
        """Have a source read, for the first time or again. An encoding stays until another is named."""
        with self._db.write("documents"):
            self._db.run(
                "INSERT INTO documents (space_id, source, encoding, size, time_ns, drive) VALUES (?, ?, ?, ?, ?, ?)"
                " ON CONFLICT (space_id, source) DO UPDATE SET state = 'queued', error = NULL,"
                " outdated = outdated OR time_ns != ?5 OR size NOT IN (?4, -1),"
                " encoding = coalesce(?3, encoding), size = ?4, time_ns = ?5, drive = ?6",
                *(space_id, source, encoding, *stamp),
            )
            return self._select("space_id = ? AND source = ?", space_id, source)[0]

    def mark(self, document_id: int, stamp: Stamp, state: DocumentState, error: str | None = None) -> None:
        """Note how reading the file with this stamp ended."""
        with self._db.write("documents"):
            sql = "UPDATE documents SET state = ?, error = ?, size = ?, time_ns = ?, drive = ? WHERE id = ?"
            self._db.run(sql, state, error, *stamp, document_id)
            if state == "ready":
                self._db.run("UPDATE documents SET outdated = 0 WHERE id = ? AND outdated", document_id)

    def followed(self, space_id: int) -> set[int]:
        """The ids of those whose files a scan looks at even outside a watched folder."""
        return set(self._db.column(f"SELECT id FROM documents WHERE {_OWN} AND followed", space_id))

    def follow(self, space_id: int, sources: Iterable[str], followed: bool) -> None:
        sql = f"UPDATE documents SET followed = ? WHERE space_id = ? AND followed != ? AND source IN {IDS}"
        self._db.run(sql, followed, space_id, followed, text_list(sources))

    def is_outdated(self, document_id: int) -> bool:
        """Whether its file has been seen with another size or time since its text was read."""
        return bool(self._db.value("SELECT outdated FROM documents WHERE id = ?", document_id))

    def edition(self, document_id: int) -> int:
        """Of the readers that gave its text."""
        return int(self._db.value("SELECT edition FROM documents WHERE id = ?", document_id) or 0)

    def untried(self, space_id: int, edition: int) -> list[tuple[int, str, int]]:
        """The id and source of each ready or failed one that this edition has not tried, and the last that has."""
        sql = f"SELECT id, source, tried_edition FROM documents WHERE {_OWN} AND state IN ('ready', 'failed')"
        return [(row[0], row[1], row[2]) for row in self._db.rows(f"{sql} AND tried_edition < ?", space_id, edition)]

    def set_edition(self, document_id: int, edition: int, *, read: bool = True) -> None:
        with self._db.write():
            sql = "UPDATE documents SET tried_edition = ?1, edition = iif(?2, ?1, edition) WHERE id = ?3"
            self._db.run(sql, edition, read, document_id)

    def with_pictures_waiting(self, space_id: int) -> list[tuple[int, str]]:
        """The id and source of each ready one whose pictures have not been through OCR."""
        sql = f"SELECT id, source FROM documents WHERE {_OWN} AND state = 'ready' AND pictures_wait"
        return [(row[0], row[1]) for row in self._db.rows(sql, space_id)]

    def set_pictures_wait(self, document_id: int, wait: bool) -> None:
        sql = "UPDATE documents SET pictures_wait = ?1 WHERE id = ?2 AND pictures_wait != ?1"
        with self._db.write():
            self._db.run(sql, wait, document_id)

    def signs(self) -> dict[int, list[str] | None]:
        """What the file of each document, in any space, was last known by. None until it has been looked at."""
        rows = self._db.rows("SELECT id, signs FROM documents INDEXED BY files WHERE mailbox_id IS NULL")
        return {document_id: signs and json.loads(signs) for document_id, signs in rows}

    def set_signs(self, document_id: int, signs: Sequence[str]) -> None:
        self._db.run("UPDATE documents SET signs = ?1 WHERE id = ?2 AND signs IS NOT ?1", text_list(signs), document_id)

    def put(self, document: Document, digest: str, parts: Iterable[tuple[Section, Sequence[Span]]]) -> None:
        """Store a document's sections and passages in place of any that it had. Unchanged ones keep their vectors."""
        with self._db.write("documents"):
            space_id = self._db.value("SELECT space_id FROM documents WHERE id = ?", document.id)
            old_sections = self._db.column("SELECT id FROM sections WHERE document_id = ?", document.id)
            old = {row[0]: row[1] for row in self._db.rows(f"SELECT p.content, p.id {_PASSAGES}", document.id)}
            if old:
                self._db.run(
                    "INSERT INTO former_readings SELECT id, digest, ?, ?, (SELECT min(p.id) "
                    f"{_PASSAGES}), (SELECT max(p.id) {_PASSAGES}) FROM documents WHERE id = ?",
                    *(min(old_sections), max(old_sections), *[document.id] * 3),
                )
            if old_sections:
                self._mail.release(document.id)
            name = PurePath(document.source).stem
            for section, spans in parts:
                section_id = self._add_section(document.id, section)
                for start, end in self._mail.note(space_id, document.id, section_id, section, spans):
                    text = section.text[start:end]
                    passage_id = self._db.insert(
                        "passages", space_id=space_id, section_id=section_id, start=start, content=text
                    )
                    self._entries.add_words(passage_id, _keywords(name, section.heading, text))
                    if text in old:
                        self._copy_vectors(old[text], passage_id)
            self._db.run(f"DELETE FROM sections WHERE id IN {IDS}", id_list(old_sections))
            self._db.run("UPDATE documents SET digest = ? WHERE id = ?", digest, document.id)

    def move(self, document_id: int, source: str, stamp: Stamp) -> None:
        """A mailbox takes its messages along."""
        with self._db.write("documents"):
            rest = "substr(source, 1 + (SELECT length(source) FROM documents WHERE id = ?2))"
            self._db.run(f"UPDATE documents SET source = ?1 || {rest} WHERE mailbox_id = ?2", source, document_id)
            sql = "UPDATE documents SET source = ?, size = ?, time_ns = ?, drive = ? WHERE id = ?"
            self._db.run(sql, source, *stamp, document_id)
            name = PurePath(source).stem
            for passage_id, heading, text in self._db.rows(f"SELECT p.id, heading, content {_PASSAGES}", document_id):
                self._entries.replace_words(passage_id, _keywords(name, heading, text))

    def remove(self, ids: Iterable[int]) -> None:
        with self._db.write("documents"):
            self._db.run(f"DELETE FROM documents WHERE id IN {IDS}", id_list(ids))

    def paused(self, space_id: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM paused_libraries WHERE space_id = ?", space_id))

    def set_paused(self, space_id: int, paused: bool) -> None:
        with self._db.write("documents"):
            self._db.run("DELETE FROM paused_libraries WHERE space_id = ?", space_id)
            if paused:
                self._db.insert("paused_libraries", space_id=space_id)

    def _add_section(self, document_id: int, section: Section) -> int:
        section_id = self._db.insert(
            "sections",
            document_id=document_id,
            page=section.page,
            heading=section.heading,
            place=section.place,
            boxes=json.dumps(section.boxes),
            text=section.text,
        )
        for start, seconds in section.moments:
            self._db.insert("moments", section_id=section_id, start=start, seconds=seconds)
        return section_id

    def _copy_vectors(self, old_id: int, new_id: int) -> None:
        self._db.run(
            "INSERT INTO vectors (collection_id, item_id, digest, vector)"
            " SELECT collection_id, ?, digest, vector FROM vectors"
            " WHERE item_id = ? AND collection_id IN (SELECT id FROM collections WHERE kind = 'passage')",
            *(new_id, old_id),
        )

    def _select(self, where: str, *values: object) -> list[Document]:
        rows = self._db.rows(
            "SELECT id, source, state, error, digest, encoding, mailbox_id, sender, sent, size, time_ns, drive"
            f" FROM documents LEFT JOIN envelopes ON document_id = id WHERE {where}",
            *values,
        )
        return [
            Document(number, source, state, error, digest, encoding, Stamp(*stamp), box, by, sent and local_time(sent))
            for number, source, state, error, digest, encoding, box, by, sent, *stamp in rows
        ]


def _keywords(name: str, heading: str, text: str) -> str:
    return f"{name}\n{heading}\n{text}"


class Extent(NamedTuple):
    id: int
    page: int | None
    length: int


class Opening(NamedTuple):
    """The start of a section, and the ids of its passages."""

    page: int | None
    heading: str
    place: str
    text: str
    passages: range


class FormerReading(NamedTuple):
    source: str  # as it is now
    section_id: int  # its first
    is_same_file: bool  # as the one that gave the present text


class Sections:
    def __init__(self, db: Database) -> None:
        self._db = db

    def source_of(self, space_id: int, section_id: int) -> str | None:
        sql = "SELECT source FROM sections s JOIN documents d ON d.id = document_id WHERE s.id = ? AND space_id = ?"
        source: str | None = self._db.value(sql, section_id, space_id)
        return source

    def former(self, space_id: int, kind: Literal["section", "passage"], item_id: int) -> FormerReading | None:
        """The reading that had a section or passage which a later one has replaced."""
        rows = self._db.rows(
            f"SELECT source, first_section, {_FILE.format('r')} = {_FILE.format('d')} FROM former_readings r"
            f" JOIN documents d ON d.id = document_id WHERE space_id = ? AND ? BETWEEN first_{kind} AND last_{kind}",
            *(space_id, item_id),
        )
        return next((FormerReading(row[0], row[1], bool(row[2])) for row in rows), None)

    def extents(self, document_id: int) -> list[Extent]:
        """In reading order."""
        sql = "SELECT id, page, length(text) FROM sections WHERE document_id = ? ORDER BY id"
        return [Extent(*row) for row in self._db.rows(sql, document_id)]

    def count(self, document_id: int) -> int:
        return int(self._db.value("SELECT count(*) FROM sections WHERE document_id = ?", document_id))

    def openings(self, document_id: int, length: int) -> list[Opening]:
        """In reading order, with `length` characters of each."""
        sql = f"SELECT page, heading, place, substr(text, 1, ?), min(p.id), max(p.id) {_PASSAGES} GROUP BY s.id"
        return [
            Opening(page, heading, place, text, range(first, last + 1))
            for page, heading, place, text, first, last in self._db.rows(f"{sql} ORDER BY s.id", length, document_id)
        ]

    def moments(self, section_id: int) -> tuple[Moment, ...]:
        sql = "SELECT start, seconds FROM moments WHERE section_id = ? ORDER BY start"
        return tuple((row[0], row[1]) for row in self._db.rows(sql, section_id))

    def several(self, ids: Iterable[int]) -> dict[int, Section]:
        sql = f"SELECT id, text, page, heading, place, boxes FROM sections WHERE id IN {IDS}"
        return {
            section_id: Section(text, page, heading, place, boxes_of(json.loads(boxes)))
            for section_id, text, page, heading, place, boxes in self._db.rows(sql, id_list(ids))
        }


class Passages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def several(self, ids: Iterable[int]) -> dict[int, Passage]:
        return {passage.id: passage for passage in self._select(f"p.id IN {IDS}", id_list(ids))}

    def documents_of(self, ids: Iterable[int]) -> list[int]:
        """The id of each passage's document, or 0 where there is no such passage."""
        one = "SELECT s.document_id FROM passages p JOIN sections s ON s.id = p.section_id WHERE p.id = value"
        return self._db.column(f"SELECT coalesce(({one}), 0) FROM json_each(?)", id_list(ids))

    def ids_in(self, document_ids: Iterable[int]) -> set[int]:
        sql = f"SELECT p.id FROM passages p JOIN sections s ON s.id = p.section_id WHERE s.document_id IN {IDS}"
        return set(self._db.column(sql, id_list(document_ids)))

    def first_in(self, document_id: int, count: int) -> list[int]:
        return self._db.column(f"SELECT p.id {_PASSAGES} ORDER BY s.id, p.id LIMIT ?", document_id, count)

    def text(self, section_id: int, start: int, end: int) -> str:
        sql = "SELECT substr(text, ?, ?) FROM sections WHERE id = ?"
        return str(self._db.value(sql, start + 1, end - start, section_id) or "")

    def seconds(self, section_id: int, offset: int) -> float | None:
        """When the word at this offset is said, if the section is of a recording."""
        seconds: float | None = self._db.value(_MOMENT.format("?", "?"), section_id, offset)
        return seconds

    def surroundings(self, passage: Passage, reach: int) -> tuple[int, str]:
        """The section's text from `reach` characters before the passage to as many after it, and where that starts."""
        start = max(0, passage.start - reach)
        return start, self.text(passage.section_id, start, passage.start + len(passage.text) + reach)

    def _select(self, where: str, *values: object) -> list[Passage]:
        rows = self._db.rows(
            "SELECT p.id, d.id, d.source, s.page, s.heading, s.id, p.start, p.content, s.place,"
            f" ({_MOMENT.format('s.id', 'p.start')}) FROM passages p"
            f" JOIN sections s ON s.id = p.section_id JOIN documents d ON d.id = s.document_id WHERE {where}",
            *values,
        )
        found = (Passage(*row) for row in rows)
        return [one if one.seconds is None else replace(one, place=clock(one.seconds)) for one in found]


class Folders:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self, space_id: int) -> list[Path]:
        sql = "SELECT path FROM watched_folders WHERE space_id = ? ORDER BY path"
        return [Path(path) for path in self._db.column(sql, space_id)]

    def identities(self, space_id: int) -> dict[Path, str]:
        """What each is known by after a rename. Empty until a scan has seen it."""
        sql = "SELECT path, coalesce(identity, '') FROM watched_folders WHERE space_id = ? ORDER BY path"
        return {Path(path): identity for path, identity in self._db.rows(sql, space_id)}

    def identify(self, space_id: int, folder: Path, identity: str) -> None:
        with self._db.write():
            sql = "UPDATE watched_folders SET identity = ? WHERE space_id = ? AND path = ?"
            self._db.run(sql, identity, space_id, str(folder))

    def add(self, space_id: int, folder: Path) -> None:
        with self._db.write("documents"):
            self._db.run("INSERT OR IGNORE INTO watched_folders (space_id, path) VALUES (?, ?)", space_id, str(folder))

    def remove(self, space_id: int, folder: Path) -> None:
        with self._db.write("documents"):
            self._db.run("DELETE FROM watched_folders WHERE space_id = ? AND path = ?", space_id, str(folder))
