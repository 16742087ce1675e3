"""The names of the spaces."""

from deskmate.store.database import Database


class Spaces:
    def __init__(self, db: Database) -> None:
        self._db = db

    def names(self) -> dict[int, str]:
        return {row["id"]: row["name"] for row in self._db.rows("SELECT id, name FROM spaces ORDER BY id")}

    def find(self, name: str) -> int | None:
        space_id: int | None = self._db.value("SELECT id FROM spaces WHERE name = ?", name)
        return space_id

    def rename(self, space_id: int, name: str) -> None:
        with self._db.write("spaces"):
            self._db.run("UPDATE spaces SET name = ? WHERE id = ?", name, space_id)

    def remove(self, space_id: int) -> None:
        with self._db.write("spaces"):
            self._db.run("DELETE FROM messages WHERE space_id = ?", space_id)
            self._db.run("DELETE FROM spaces WHERE id = ?", space_id)

    def ensure(self, name: str) -> int:
        if space_id := self.find(name):
            return space_id
        with self._db.write("spaces"):
            return self.find(name) or self._db.insert("spaces", name=name)
