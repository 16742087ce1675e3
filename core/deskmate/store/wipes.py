"""Remembers that deleted text may still lie in an index or the log, so that a wipe that is cut short is finished."""

import secrets

from deskmate.store.database import Database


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
        self._db.wipe_log()
        with self._db.write():
            if self.owed() == note:
                self._db.run("PRAGMA user_version = 0")
