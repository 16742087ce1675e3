"""Files outside the data folder that hold some of its content, and so are beyond the reach of forgetting."""

from datetime import datetime
from pathlib import Path

from deskmate.records import Copy, CopyKind
from deskmate.store.database import Database, local_time, stamp


class Copies:
    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, space_id: int, path: Path, kind: CopyKind, conversation_id: int | None = None) -> None:
        last = "(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?)"
        self._db.run(
            f"INSERT OR REPLACE INTO copies VALUES (?, ?, ?, ?, ?, {last})",
            *(path.resolve().as_uri(), space_id, kind, stamp(datetime.now()), conversation_id, kind),
        )

    def all(self, space_id: int) -> list[Copy]:
        from urllib.request import url2pathname

        # A path is stored as a URI, since a file's name need not be valid Unicode.
        return [
            Copy(
                Path(url2pathname(r["uri"].removeprefix("file://"))),
                *(r["kind"], local_time(r["time"]), r["conversation_id"], r["through"]),
            )
            for r in self._db.rows("SELECT * FROM copies WHERE space_id = ? ORDER BY time", space_id)
        ]

    def remove(self, copy: Copy) -> None:
        self._db.run("DELETE FROM copies WHERE uri = ?", copy.path.as_uri())
