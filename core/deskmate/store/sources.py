"""The files, folders and web pages that a conversation is about. A trigger has each follow its document's moves."""

from collections.abc import Iterable

from deskmate.phrases import Phrase
from deskmate.records import Attached, Ref
from deskmate.store.database import IDS, Database, text_list
from deskmate.text import storable

_OWNED = "owner_kind = ? AND owner_id = ?"
_VACANT = r"""NOT EXISTS (SELECT 1 FROM documents d WHERE d.space_id = sources.space_id
    AND substr(source, 1, length(place)) = place AND substr(source, length(place) + 1, 1) IN ('', '/', '\'))"""


class Sources:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, owner: Ref) -> list[Attached]:
        """In the order in which they were added."""
        rows = self._db.rows(f"SELECT place, is_on, error, moved FROM sources WHERE {_OWNED} ORDER BY id", *owner)
        return [Attached(row[0], bool(row[1]), row[2], bool(row[3])) for row in rows]

    def of_conversations(self, space_id: int) -> list[tuple[int, str]]:
        """Each place, with the id of a conversation that has it."""
        sql = "SELECT owner_id, place FROM sources WHERE space_id = ? AND owner_kind = 'conversation'"
        return [(row[0], row[1]) for row in self._db.rows(sql, space_id)]

    def put(self, space_id: int, owner: Ref, sources: Iterable[Attached]) -> None:
        """Add them, or change those that it has."""
        with self._db.write("conversations"):
            for one in sources:
                self._db.run(
                    "INSERT INTO sources (space_id, owner_kind, owner_id, place, is_on, error)"
                    " VALUES (?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (owner_kind, owner_id, place) DO UPDATE SET is_on = ?5, error = ?6, moved = 0",
                    *(space_id, *owner, storable(one.place), one.is_on, storable(one.error)),
                )

    def remove(self, owner: Ref, places: Iterable[str]) -> None:
        with self._db.write("conversations"):
            self._db.run(f"DELETE FROM sources WHERE {_OWNED} AND place IN {IDS}", *owner, text_list(places))

    def settle(self, owner: Ref) -> None:
        """The user has been told of the moves."""
        with self._db.write("conversations"):
            self._db.run(f"UPDATE sources SET moved = 0 WHERE {_OWNED}", *owner)

    def vacant(self, space_id: int, phrase: Phrase | None = None) -> list[str]:
        """The places where the library has nothing. With a phrase, those that hold it."""
        sql = f"SELECT DISTINCT place, error FROM sources WHERE space_id = ? AND place != '' AND {_VACANT}"
        return [row[0] for row in self._db.rows(sql, space_id) if not phrase or phrase.found_in(*row)]

    def unname(self, space_id: int, places: Iterable[str]) -> None:
        """A nameless source stays, or its conversation would turn to the whole library."""
        with self._db.write("conversations"):
            sql = f"UPDATE OR REPLACE sources SET place = '', error = '' WHERE space_id = ? AND place IN {IDS}"
            self._db.run(sql, space_id, text_list(places))
