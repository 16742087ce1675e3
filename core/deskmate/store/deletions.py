"""What the user has deleted, remembered only as salted hashes, so that upkeep, imports and restores keep it away."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, Self

from deskmate.phrases import Phrase
from deskmate.store import prompt_caches
from deskmate.store.database import Database, stamp
from deskmate.store.snapshots import origin

WITNESSES = 10
Hashes = Mapping[bytes, Iterable[bytes]]  # by their salt


class Sealed(NamedTuple):
    """Enough to know a forgotten text when it is met again."""

    length: int
    hash: str
    as_name: bool
    lower: bool


@dataclass
class Deletion:
    salt: str = field(default_factory=lambda: secrets.token_hex(12))  # which also names it
    time: str = field(default_factory=lambda: stamp(datetime.now()))
    hashes: dict[str, set[str]] = field(default_factory=dict)  # of what went, by its kind
    texts: list[Sealed] = field(default_factory=list)
    messages: list[int] = field(default_factory=list)  # where to look; the hashes decide
    echoes: bool = False

    def hash(self, text: str) -> str:
        return hashlib.blake2b(text.encode(), key=self.salt.encode(), digest_size=12).hexdigest()

    def add(self, kind: str, *identities: object) -> None:
        """An identity is anything that JSON can hold."""
        self.hashes.setdefault(kind, set()).update(self.hash(json.dumps(one)) for one in identities)

    def has(self, kind: str, *identities: object) -> bool:
        return kind in self.hashes and any(self.hash(json.dumps(one)) in self.hashes[kind] for one in identities)

    def seal(self, phrase: Phrase) -> None:
        self.texts.append(Sealed(len(phrase.folded), self.hash(phrase.folded), phrase.as_name, phrase.text.islower()))

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"hashes": {kind: sorted(hashes) for kind, hashes in self.hashes.items()}}

    @classmethod
    def from_json(cls, row: dict[str, Any]) -> Self:
        hashes = {kind: set(hashes) for kind, hashes in row["hashes"].items()}
        texts = [Sealed(*text) for text in row["texts"]]
        return cls(row["salt"], row["time"], hashes, texts, row["messages"], row["echoes"])


class Deletions:
    def __init__(self, db: Database) -> None:
        self._db = db
        # Until the backups are rewritten, this process knows the texts, and need not find them by their hashes.
        self.in_mind: dict[str, list[Phrase]] = {}

    def origin(self) -> str:
        return origin(self._db.value("SELECT salt FROM salt"))

    def begin(self, space_id: int) -> Deletion:
        deletion = Deletion()
        deletion.add("origin", self.origin())
        for name, token in self._db.rows("SELECT name, token FROM spaces WHERE id = ?", space_id):
            deletion.add("space", token)
            deletion.add("space name", name.casefold())
            if token == f"space {space_id}":
                deletion.add("oldest", *self._oldest(space_id, WITNESSES))
        return deletion

    def add(self, deletion: Deletion, texts: Sequence[Phrase] = ()) -> None:
        """Call it in the transaction that deletes. `texts` are those that it has sealed."""
        if texts:
            self.in_mind[deletion.salt] = list(texts)
        with self._db.write("deletions"):
            self._db.insert("deletions", salt=deletion.salt, deletion=json.dumps(deletion.to_json()))

    def salts(self) -> set[str]:
        return set(self._db.column("SELECT salt FROM deletions"))

    def all(self) -> list[Deletion]:
        """The oldest first."""
        rows = self._db.column("SELECT deletion FROM deletions ORDER BY rowid")
        return [Deletion.from_json(json.loads(row)) for row in rows]

    def is_kin(self, deletion: Deletion) -> bool:
        """Whether it was done in another state of this database, and not in one that was started separately."""
        return deletion.has("origin", self.origin())

    def space_of(self, deletion: Deletion) -> int | None:
        kin = self.is_kin(deletion)
        for space_id, name, token in self._db.rows("SELECT id, name, token FROM spaces"):
            same = deletion.has("space name", name.casefold())
            if kin:
                # A token that was made from the id needs a witness, as a restore once gave ids out again.
                sure = same or token != f"space {space_id}"
                same = deletion.has("space", token) and (sure or deletion.has("oldest", *self._oldest(space_id, -1)))
            if same:
                return int(space_id)
        return None

    def _oldest(self, space_id: int, most: int) -> list[tuple[object, ...]]:
        """Messages and documents, by which a space is known under another name."""
        return [
            tuple(row)
            for table, column in (("messages", "time"), ("documents", "source"))
            for row in self._db.rows(
                f"SELECT id, {column} FROM {table} WHERE space_id = ? ORDER BY id LIMIT ?", space_id, most
            )
        ]


def salted(salt: bytes, identity: tuple[object, ...]) -> bytes:
    return hmac.digest(salt, json.dumps(identity).encode(), "sha256")[:16]


class Tombstones:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, space_id: int, *identity: str, message_id: int | None = None) -> None:
        """While the message with `message_id` lives, it records only a change to that, which a restore takes back."""
        self._db.run(
            "INSERT INTO tombstones VALUES (?1, ?2, (SELECT id FROM messages WHERE id = ?3))"
            " ON CONFLICT (space_id, hash) DO UPDATE SET message_id = excluded.message_id WHERE message_id IS NOT NULL",
            *(space_id, self._hash(identity), message_id),
        )

    def has(self, space_id: int, *identity: str) -> bool:
        sql = "SELECT 1 FROM tombstones WHERE space_id = ? AND hash = ?"
        return bool(self._db.value(sql, space_id, self._hash(identity)))

    def lift(self, space_id: int, *identity: str) -> None:
        self._db.run("DELETE FROM tombstones WHERE space_id = ? AND hash = ?", space_id, self._hash(identity))

    @cached_property
    def _salt(self) -> bytes:
        return bytes(self._db.value("SELECT salt FROM salt"))

    def _hash(self, identity: tuple[str, ...]) -> bytes:
        return salted(self._salt, identity)


class Carried:
    """A hash cannot be given another salt, so the tombstones of another data folder are kept with that folder's."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def salt(self) -> bytes:
        return bytes(self._db.value("SELECT salt FROM salt"))

    def note(self, space_id: int, *identity: object) -> bool:
        """Whether the space has neither written nor read this before. If it has, it may have changed it since."""
        return bool(
            self._db.run("INSERT OR IGNORE INTO carried VALUES (?, ?)", space_id, salted(self.salt(), identity))
        )

    def knows(self, space_id: int, *identity: object) -> bool:
        sql = "SELECT 1 FROM carried WHERE space_id = ? AND hash = ?"
        return bool(self._db.value(sql, space_id, salted(self.salt(), identity)))

    def tombstones(self, space_id: int) -> Hashes:
        """The space's own, and those that it was brought."""
        found: dict[bytes, list[bytes]] = {}
        for salt, hashed in self._db.rows(
            "SELECT salt, hash FROM tombstones, salt WHERE space_id = ?1"
            " UNION SELECT salt, hash FROM carried_tombstones WHERE space_id = ?1 ORDER BY 1, 2",
            space_id,
        ):
            found.setdefault(salt, []).append(hashed)
        return found

    def add_tombstones(self, space_id: int, hashes: Hashes) -> int:
        """Returns how many are new."""
        sql = "INSERT OR IGNORE INTO carried_tombstones VALUES (?, ?, ?)"
        return sum(self._db.run(sql, space_id, salt, hashed) for salt in hashes for hashed in hashes[salt])

    def salts(self, space_id: int) -> list[bytes]:
        sql, found = "SELECT min(salt) FROM carried_tombstones WHERE space_id = ? AND salt > ?", [b""]
        while salt := self._db.value(sql, space_id, found[-1]):
            found.append(salt)
        return found[1:]

    def has_tombstone(self, space_id: int, salt: bytes, *identity: str) -> bool:
        sql = "SELECT 1 FROM carried_tombstones WHERE space_id = ? AND salt = ? AND hash = ?"
        return bool(self._db.value(sql, space_id, salt, salted(salt, identity)))

    def former_ids(self, message_id: int) -> list[tuple[bytes, int]]:
        """What the message was called under each salt."""
        sql = "SELECT salt, former_id FROM former_ids WHERE message_id = ? ORDER BY 1, 2"
        return [(row[0], row[1]) for row in self._db.rows(sql, message_id)]

    def add_former_id(self, message_id: int, salt: bytes, former_id: int) -> None:
        self._db.run("INSERT OR IGNORE INTO former_ids VALUES (?, ?, ?)", message_id, salt, former_id)


class Wipes:
    """The note is a number in the database's header, which is committed with the deletion and costs nothing to read."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._own = 0

    def owed(self) -> int:
        return int(self._db.value("PRAGMA user_version"))

    def owe(self) -> None:
        """Call it in the transaction that deletes."""
        note = secrets.randbelow(2**31 - 1) + 1
        # This wipe may not reach what another deletion left, and then the note must stay.
        self._own = 0 if self.owed() else note
        self._db.run(f"PRAGMA user_version = {note}")

    def finish(self, note: int | None = None) -> None:
        """The last step of a wipe: empty the log, and drop the note unless more has been deleted since."""
        note = note or self._own
        try:
            prompt_caches.clear(self._db.path)
        finally:
            self._db.wipe_log()
        with self._db.write():
            if self.owed() == note:
                self._db.run("PRAGMA user_version = 0")
