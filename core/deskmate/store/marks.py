"""What the user has marked local-only, all that was made from it, and the log of what was sent.

A marked file, folder or URL is a *place*. A mark follows links both ways: it is stored under every spelling of its path
that is known, and it covers a file whose path, as written or resolved, lies under one of them.
"""

import json
import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from deskmate.phrases import Phrase
from deskmate.records import Ref, Sent
from deskmate.store.database import IDS, Database, id_list, local_time, stamp, text_list
from deskmate.store.provenance import Provenance
from deskmate.store.schema import LIES_IN
from deskmate.text import storable

# A marked fact also holds back the messages that state or end it, or recall would send it in their words.
_TELLING = """
    marks CROSS JOIN statements s ON s.fact_id = marks.id
    CROSS JOIN statements o ON o.subject_id = s.subject_id AND o.key = s.key
    WHERE kind = 'fact' AND o.message_id IS NOT NULL AND (o.topic = s.topic OR o.effect = 'ends')
"""
# An imported reply has no receipt to say what it was given, so it counts as made from all before it.
# The walk down to it goes 'past' the user's messages, and does not hold them.
_HELD = f"""
    WITH RECURSIVE held(kind, id) AS (
        SELECT kind, id FROM marks
        UNION SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
        UNION SELECT 'message', m.id FROM marks JOIN messages m ON conversation_id = marks.id
            WHERE kind = 'conversation'
        UNION SELECT 'summary', id FROM marks WHERE kind = 'conversation'
        UNION SELECT source_kind, source_id FROM marks JOIN provenance ON made_kind = kind AND made_id = id
            WHERE kind = 'fact'
        UNION SELECT 'message', o.message_id FROM {_TELLING}
        UNION SELECT iif(m.role = 'user', 'past', 'message'), m.id
            FROM held CROSS JOIN messages m ON parent_id = held.id
            WHERE kind IN ('message', 'past') AND NOT EXISTS (SELECT 1 FROM receipts WHERE message_id = m.id)
        UNION SELECT made_kind, made_id FROM held JOIN provenance ON source_kind = kind AND source_id = id
            WHERE made_kind NOT IN ('receipt', 'request')
    ) SELECT kind, id FROM held WHERE kind != 'past'
"""
_STRUCK = "'forgotten ' || id"  # in place of a path: it is unique, and no file lies in it
KEPT = 10_000


class Place(NamedTuple):
    ref: Ref
    space_id: int
    path: Path
    identity: str | None  # of what was last seen there; None until it has been looked at


class Marks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self, space_id: int) -> list[Ref]:
        return [Ref(*row) for row in self._db.rows("SELECT kind, id FROM marks WHERE space_id = ?", space_id)]

    def has(self, ref: Ref) -> bool:
        return bool(self._db.value("SELECT 1 FROM marks WHERE kind = ? AND id = ?", *ref))

    def add(self, space_id: int, ref: Ref) -> None:
        with self._db.write("marks"):
            self._db.run("INSERT OR IGNORE INTO marks VALUES (?, ?, ?)", *ref, space_id)

    def remove(self, ref: Ref) -> None:
        with self._db.write("marks"):
            self._db.run("DELETE FROM marks WHERE kind = ? AND id = ?", *ref)
            if ref.kind == "place":
                self._db.run("DELETE FROM places WHERE id = ?", ref.id)

    def places(self, space_id: int) -> dict[str, Ref]:
        rows = self._db.rows(
            f"SELECT path, id FROM places WHERE space_id = ? AND path != {_STRUCK} ORDER BY path", space_id
        )
        return {path: Ref("place", place_id) for path, place_id in rows}

    def on_disk(self) -> list[Place]:
        """The marked files and folders of every space."""
        rows = self._db.rows("SELECT id, space_id, path, identity FROM places ORDER BY id")
        places = (Place(Ref("place", row[0]), row[1], Path(row[2]), row[3]) for row in rows)
        return [place for place in places if place.path.is_absolute()]

    def spellings(self, space_id: int, path: Path) -> list[str]:
        """The path as given, as resolved, and as the library has it, which may be by another link or letter case."""
        real = path.resolve()
        sql = "SELECT source FROM documents WHERE space_id = ? AND mailbox_id IS NULL"
        sources = map(Path, self._db.column(sql, space_id))
        known = {place for file in sources if file.is_absolute() for place in (file, *file.parents)}
        same = (place for place in known if place.resolve() == real or _is_same(place, real))
        return sorted({storable(str(name)) for name in (path, real, *same)})

    def covering(self, file: Path) -> list[Ref]:
        """The places, of any space, that a file lies in. For documents, triggers do the same with `LIES_IN`."""
        real = file.resolve()
        return [
            Ref("place", place_id)
            for path, place_id in self._db.rows("SELECT path, id FROM places")
            if file.is_relative_to(path) or real.is_relative_to(Path(path).resolve())
        ]

    def has_places(self) -> bool:
        return bool(self._db.value("SELECT 1 FROM places LIMIT 1"))

    def of_content(self, *signs: str) -> list[Ref]:
        """The places that have held a file or folder with one of these signs. The digest of its bytes is one."""
        sql = f"SELECT DISTINCT place_id FROM place_contents WHERE digest IN {IDS}"
        return [Ref("place", place_id) for place_id in self._db.column(sql, text_list(signs))]

    def remember(self, place: Ref, signs: Iterable[str]) -> None:
        sql = "INSERT OR IGNORE INTO place_contents SELECT value, p.id FROM json_each(?), places p WHERE p.id = ?"
        self._db.run(sql, text_list(signs), place.id)

    def identify(self, place: Ref, identity: str) -> None:
        self._db.run("UPDATE places SET identity = ? WHERE id = ?", identity, place.id)

    def add_place(self, space_id: int, path: str) -> None:
        """A file, folder or URL. Triggers tie each document that ever lies there to it."""
        with self._db.write("marks"):
            if path not in self.places(space_id):
                place_id = self._db.insert("places", space_id=space_id, path=path)
                self.add(space_id, Ref("place", place_id))
                self._tie(place_id)

    def move_place(self, place: Place, path: Path) -> None:
        """The mark goes with its folder. The old path gets one of its own, for what may arrive there later."""
        if str(path) in self.places(place.space_id):
            return
        with self._db.write("marks"):
            sql = "UPDATE OR IGNORE places SET path = ? WHERE id = ? AND path = ?"
            if self._db.run(sql, str(path), place.ref.id, str(place.path)):
                self._tie(place.ref.id)
                self.add_place(place.space_id, str(place.path))

    def strike(self, space_id: int, phrase: Phrase) -> None:
        """For forgetting. A place loses a path that holds the text, unless something still lies there to be guarded.

        Its mark stays, and so goes on holding back what was made from its files, and any file with their bytes.
        """
        with self._db.write("marks"):
            for path, place in self.places(space_id).items():
                if phrase.found_in(path) and not os.path.lexists(path):
                    empty = f"NOT EXISTS (SELECT 1 FROM documents new WHERE {LIES_IN})"
                    self._db.run(f"UPDATE places SET path = {_STRUCK} WHERE id = ? AND {empty}", place.id)

    def held(self, also: Iterable[Ref] = ()) -> set[Ref]:
        """Everything marked, or in `also`, and everything made from those."""
        return {Ref(*row) for row in self._db.rows(_HELD, json.dumps(list(also)))}

    def tie_to_facts(self) -> None:
        """So that the messages which tell of a marked fact stay held once their statements are gone."""
        self._db.run(f"INSERT OR IGNORE INTO provenance SELECT 'message', o.message_id, kind, marks.id FROM {_TELLING}")

    def _tie(self, place_id: int) -> None:
        self._db.run(
            "INSERT OR IGNORE INTO provenance SELECT 'document', new.id, 'place', places.id"
            f" FROM documents new, places WHERE places.id = ? AND {LIES_IN}",
            place_id,
        )


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


class SentLog:
    def __init__(self, db: Database, provenance: Provenance) -> None:
        self._db = db
        self._provenance = provenance

    def add(
        self, space_id: int | None, profile: str, purpose: str, url: str, body: str, sources: Iterable[Ref]
    ) -> None:
        row = {"space_id": space_id, "profile": profile, "purpose": purpose, "url": url, "body": body}
        with self._db.write("requests"):
            request_id = self._db.insert("requests", time=stamp(datetime.now()), **row)
            self._provenance.record(Ref("request", request_id), sources)
            self._db.run("DELETE FROM requests WHERE id <= ?", request_id - KEPT)
            self._db.run("DELETE FROM provenance WHERE made_kind = 'request' AND made_id <= ?", request_id - KEPT)

    def latest(self, space_id: int, count: int) -> list[Sent]:
        """The newest first, with the connection tests, which belong to no space."""
        rows = self._db.rows(
            "SELECT id, time, profile, purpose, url, body FROM requests"
            " WHERE space_id = ? OR space_id IS NULL ORDER BY id DESC LIMIT ?",
            *(space_id, count),
        )
        return [Sent(row[0], local_time(row[1]), *row[2:]) for row in rows]

    def redact(self, ids: Iterable[int]) -> None:
        """The log still says that something was sent, and when."""
        with self._db.write("requests"):
            self._db.run(f"UPDATE requests SET body = NULL WHERE id IN {IDS}", id_list(ids))
