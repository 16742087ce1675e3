"""What a restore must not take back: deletions, tombstones and local-only marks, as plain values."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from deskmate.records import Ref
from deskmate.store import Store
from deskmate.store.database import IDS, id_list


class Mark(NamedTuple):
    space: str  # its token
    kind: str
    id: int
    sources: list[int]  # the messages that state a fact
    holds: list[tuple[str, int]]  # the messages and summaries that it keeps local


_TIED = "FROM provenance WHERE made_kind = 'document' AND source_kind = 'place' AND source_id = ?"


@dataclass
class Lasting:
    origin: str
    deletions: list[dict[str, Any]] = field(default_factory=list)
    tombstones: dict[str, list[str]] = field(default_factory=dict)  # by their space's token
    marks: list[Mark] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # hashes of the marked spaces and conversations
    places: list[dict[str, Any]] = field(default_factory=list)
    last_ids: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.marks = [Mark(*mark) for mark in self.marks]  # JSON gives lists


def has_any(store: Store) -> bool:
    return bool(store.db.value("SELECT 1 FROM marks UNION ALL SELECT 1 FROM deletions LIMIT 1"))


def read(store: Store, earlier: Lasting) -> Lasting:
    """The database's own, and from `earlier` whatever concerns things that a restore has since taken from it."""
    db, spaces = store.db, _spaces(store)
    now = Lasting(earlier.origin)
    deletions = [*earlier.deletions, *(deletion.to_json() for deletion in store.deletions.all())]
    now.deletions = list({deletion["salt"]: deletion for deletion in deletions}.values())
    now.tombstones = {token: hashes for token, hashes in earlier.tombstones.items() if token not in spaces}
    for token, space_id in spaces.items():
        deleted = "SELECT hex(hash) FROM tombstones WHERE space_id = ? AND message_id IS NULL"
        now.tombstones[token] = db.column(deleted, space_id)
        for ref in store.marks.all(space_id):
            if ref.kind == "place":
                now.places += _place(store, token, ref.id)
            else:
                now.marks.append(_mark(store, token, ref))
    marked = {mark[:3] for mark in now.marks}
    now.marks += [mark for mark in earlier.marks if mark[:3] not in marked and not _knows(store, spaces, mark)]
    refs = {Ref(kind, marked_id) for _, kind, marked_id in marked}
    now.names = [name for name, _, ref in _named(store, now.origin) if ref in refs]
    now.last_ids = dict(earlier.last_ids)
    for table, last in db.rows("SELECT name, seq FROM sqlite_sequence"):
        now.last_ids[table] = max(last, now.last_ids.get(table, 0))
    return now


def apply(store: Store, lasting: Lasting) -> None:
    """All but the deletions. Ids and tombstones mean something only to another state of the same database."""
    kin = lasting.origin == store.deletions.origin()
    with store.write():
        if kin:
            _skip_ids(store, lasting.last_ids)
        spaces = _spaces(store)
        for token, space_id in spaces.items() if kin else ():
            for hashed in lasting.tombstones.get(token, ()):
                store.db.run("INSERT OR IGNORE INTO tombstones VALUES (?, ?, NULL)", space_id, bytes.fromhex(hashed))
        _add_marks(store, spaces, [mark for mark in lasting.marks if kin and _knows(store, spaces, mark)])
        names = set(lasting.names)
        for name, space_id, ref in _named(store, lasting.origin):
            if name in names:
                store.marks.add(space_id, ref)
        for place in lasting.places if spaces else ():
            # A place is guarded in every space, so it outlasts the one in which it was marked.
            _add_place(store, spaces.get(place["space"]) or min(spaces.values()), place, kin)


def _spaces(store: Store) -> dict[str, int]:
    return {row[0]: row[1] for row in store.db.rows("SELECT token, id FROM spaces")}


def _named(store: Store, origin: str) -> list[tuple[str, int, Ref]]:
    """A conversation that is imported again has a new id, and so has all in a data folder that was started afresh."""
    rows = store.db.rows(
        "SELECT id, 'space', id, name, NULL FROM spaces UNION ALL"
        " SELECT s.id, 'conversation', c.id, s.name, c.name FROM conversations c JOIN spaces s ON s.id = space_id"
        " UNION ALL SELECT s.id, 'project', p.id, s.name, p.created FROM projects p JOIN spaces s ON s.id = space_id"
    )
    return [
        (hashlib.sha256(json.dumps([origin, *names]).encode()).hexdigest()[:24], space_id, Ref(kind, named_id))
        for space_id, kind, named_id, *names in rows
    ]


def _mark(store: Store, token: str, ref: Ref) -> Mark:
    sources = [source.id for source in store.provenance.sources(ref) if source.kind == "message"]
    holds = [made for made in store.provenance.made_from(ref) if made.kind in ("message", "summary")]
    if ref.kind == "conversation":
        holds += [
            Ref("message", i) for i in store.db.column("SELECT id FROM messages WHERE conversation_id = ?", ref.id)
        ]
    return Mark(token, ref.kind, ref.id, sources, list(holds))


def _knows(store: Store, spaces: dict[str, int], mark: Mark) -> bool:
    """Whether the database has the marked thing, what it was learned from, or something that it holds back."""
    table = {"space": "spaces", "fact": "facts", "project": "projects"}.get(mark.kind, "conversations")
    messages = [*mark.sources, *(held_id for kind, held_id in mark.holds if kind == "message")]
    return mark.space in spaces and bool(
        store.db.value(f"SELECT 1 FROM {table} WHERE id = ?", mark.id)
        or store.db.value(f"SELECT 1 FROM messages WHERE id IN {IDS}", id_list(messages))
        or store.provenance.made_from(Ref(mark.kind, mark.id))
    )


def _add_marks(store: Store, spaces: dict[str, int], marks: list[Mark]) -> None:
    for mark in marks:
        store.marks.add(spaces[mark.space], Ref(mark.kind, mark.id))
        store.provenance.record(Ref(mark.kind, mark.id), (Ref("message", source) for source in mark.sources))
    held = store.marks.held()
    for mark in marks:
        for loose in {Ref(*pair) for pair in mark.holds} - held:
            store.provenance.record(loose, [Ref(mark.kind, mark.id)])


def _skip_ids(store: Store, last_ids: dict[str, int]) -> None:
    """An id that was given out since the backup must not come to mean something else."""
    for table, last in last_ids.items():
        if not store.db.run("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", last, table):
            store.db.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last)


def _place(store: Store, token: str, place_id: int) -> list[dict[str, Any]]:
    db = store.db
    return [
        {
            "space": token,
            "id": place_id,
            "path": path,
            "contents": db.column("SELECT digest FROM place_contents WHERE place_id = ?", place_id),
            "documents": db.column(f"SELECT made_id {_TIED}", place_id),
        }
        for path in db.column("SELECT path FROM places WHERE id = ?", place_id)
    ]


def _add_place(store: Store, space_id: int, place: dict[str, Any], kin: bool) -> None:
    db, place_id, path = store.db, place["id"], place["path"]
    if path == f"forgotten {place_id}":  # as `Marks.strike` leaves it
        db.run("INSERT OR IGNORE INTO places (id, space_id, path) VALUES (?, ?, ?)", place_id, space_id, path)
        store.marks.add(space_id, Ref("place", place_id))
    else:
        store.marks.add_place(space_id, path)
        place_id = store.marks.places(space_id)[path].id
    for digest in place["contents"]:
        db.run("INSERT OR IGNORE INTO place_contents VALUES (?, ?)", digest, place_id)
    alike = (
        "SELECT d.id FROM documents d JOIN place_contents c ON c.digest = substr(d.digest, 1, 64) WHERE place_id = ?"
    )
    for document_id in (*db.column(alike, place_id), *(place["documents"] if kin else ())):
        store.provenance.record(Ref("document", document_id), [Ref("place", place_id)])
