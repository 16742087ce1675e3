from dataclasses import fields
from datetime import datetime
from typing import Literal

from deskmate.records import Conversation
from deskmate.store.database import Database, local_time, stamp

_FIELDS = [field.name for field in fields(Conversation)]


class Conversations:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self, space_id: int) -> list[Conversation]:
        """The most recently used first."""
        return self._select("space_id = ? ORDER BY updated DESC, id DESC", space_id)

    def get(self, conversation_id: int) -> Conversation | None:
        return next(iter(self._select("id = ?", conversation_id)), None)

    def named(self, space_id: int, name: str) -> Conversation | None:
        return next(iter(self._select("space_id = ? AND name = ?", space_id, name)), None)

    def ensure(self, space_id: int, name: str, title: str = "") -> Conversation:
        with self._db.write("conversations"):
            self._db.run(
                "INSERT OR IGNORE INTO conversations (space_id, name, title, updated) VALUES (?, ?, ?, ?)",
                *(space_id, name, title, stamp(datetime.now())),
            )
            return self._select("space_id = ? AND name = ?", space_id, name)[0]

    def rename(self, conversation_id: int, title: str) -> None:
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET title = ?, titled_by = 'user' WHERE id = ?", title, conversation_id)

    def replace_name(self, conversation_id: int, name: str) -> None:
        """Only for a name that must be forgotten."""
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET name = ? WHERE id = ?", name, conversation_id)

    def suggest_title(self, conversation_id: int, title: str) -> bool:
        """A model's title never replaces another. Returns whether it was taken."""
        sql = "UPDATE conversations SET title = ?, titled_by = 'model' WHERE id = ? AND title = ''"
        with self._db.write("conversations"):
            return bool(self._db.run(sql, title, conversation_id))

    def withdraw_title(self, conversation_id: int) -> None:
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET title = '' WHERE id = ? AND titled_by = 'model'", conversation_id)

    def remove(self, conversation_id: int) -> None:
        with self._db.write("conversations", "messages"):
            self._db.run("DELETE FROM conversations WHERE id = ?", conversation_id)

    def choose(self, conversation_id: int, what: Literal["memory", "remote", "assistant"], name: str) -> None:
        with self._db.write("conversations"):
            self._db.run(f"UPDATE conversations SET {what} = ? WHERE id = ?", name, conversation_id)

    def _select(self, where: str, *values: object) -> list[Conversation]:
        return [
            Conversation(**{**{name: r[name] for name in _FIELDS}, "updated": local_time(r["updated"])})
            for r in self._db.rows(f"SELECT * FROM conversations WHERE {where}", *values)
        ]
