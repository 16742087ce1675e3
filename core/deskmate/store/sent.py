"""The log of requests to remote models."""

from collections.abc import Iterable
from datetime import datetime

from deskmate.records import Ref, Sent
from deskmate.store.database import IDS, Database, id_list, local_time, stamp
from deskmate.store.provenance import Provenance

KEPT = 10_000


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
