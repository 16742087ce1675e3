"""The stretches of a space's history, by message id, in which learning was paused."""

from deskmate.store.database import Database

_LAST_MESSAGE = "(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'messages')"
_OPEN = "space_id = ? AND through IS NULL"


class Pauses:
    def __init__(self, db: Database) -> None:
        self._db = db

    def active(self, space_id: int) -> bool:
        return bool(self._db.value(f"SELECT 1 FROM pauses WHERE {_OPEN}", space_id))

    def covers(self, space_id: int, message_id: int) -> bool:
        sql = "SELECT 1 FROM pauses WHERE space_id = ?1 AND after < ?2 AND ?2 <= coalesce(through, ?2)"
        return bool(self._db.value(sql, space_id, message_id))

    def begin(self, space_id: int) -> None:
        with self._db.write("facts"):
            if not self.active(space_id):
                self._db.run(f"INSERT INTO pauses (space_id, after) VALUES (?, {_LAST_MESSAGE})", space_id)

    def put_off(self, space_id: int, message_id: int) -> None:
        """Note that a message from before the pause is still to be learned."""
        sql = f"UPDATE pauses SET unread = min(coalesce(unread, ?), ?) WHERE {_OPEN}"
        self._db.run(sql, message_id, message_id, space_id)

    def end(self, space_id: int) -> int | None:
        """Returns the first message that was put off."""
        with self._db.write("facts"):
            unread: int | None = self._db.value(f"SELECT unread FROM pauses WHERE {_OPEN}", space_id)
            self._db.run(f"UPDATE pauses SET through = {_LAST_MESSAGE} WHERE {_OPEN}", space_id)
            return unread
