"""Transcriptions that have not ended. Each stretch is kept as it is heard, so a restart goes on from there."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskmate.records import Stamp
from deskmate.store.database import Database
from deskmate_models import Word


class Hearing(NamedTuple):
    digest: str
    until: float  # the second that it has come to
    length: float


class Hearings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, document_id: int) -> Hearing | None:
        rows = self._db.rows("SELECT digest, until, length FROM hearings WHERE document_id = ?", document_id)
        return next((Hearing(*row) for row in rows), None)

    def digest(self, document_id: int, stamp: Stamp) -> str:
        """Of the file that is being heard, if it still has this stamp. It spares reading gigabytes at each step."""
        sql = "SELECT digest FROM hearings WHERE document_id = ? AND size = ? AND time_ns = ?"
        return str(self._db.value(sql, document_id, stamp.size, stamp.time_ns) or "")

    def begin(self, document_id: int, digest: str, stamp: Stamp) -> None:
        """What was heard of the same bytes stays."""
        with self._db.write():
            self._db.run("DELETE FROM hearings WHERE document_id = ? AND digest != ?", document_id, digest)
            self._db.run(
                "INSERT INTO hearings (document_id, digest, size, time_ns) SELECT id, ?2, ?3, ?4 FROM documents"
                " WHERE id = ?1 ON CONFLICT DO UPDATE SET size = ?3, time_ns = ?4",
                *(document_id, digest, stamp.size, stamp.time_ns),
            )

    def add(self, document_id: int, before: Hearing, after: Hearing, words: Sequence[Word]) -> None:
        """Nothing is added if the document has gone, or another process has heard the same stretch."""
        sql = "UPDATE hearings SET until = ?, length = ? WHERE document_id = ? AND digest = ? AND until = ?"
        with self._db.write("documents"):
            if self._db.run(sql, after.until, after.length, document_id, before.digest, before.until) and words:
                places = json.dumps([(len(word.text), word.seconds) for word in words])
                self._db.insert("heard", document_id=document_id, text="".join(w.text for w in words), words=places)

    def words(self, document_id: int) -> Iterator[Word]:
        sql = "SELECT text, words FROM heard WHERE document_id = ? ORDER BY id"
        for text, places in self._db.rows(sql, document_id):
            start = 0
            for length, seconds in json.loads(places):
                yield Word(text[start : start + length], seconds)
                start += length

    def end(self, document_id: int) -> None:
        with self._db.write():
            self._db.run("DELETE FROM hearings WHERE document_id = ?", document_id)

    def retry(self, space_id: int) -> bool:
        """Queue those that failed through no fault of their file. Returns whether there were any."""
        where = "space_id = ? AND state = 'failed' AND id IN (SELECT document_id FROM hearings)"
        if not self._db.value(f"SELECT 1 FROM documents WHERE {where}", space_id):
            return False
        with self._db.write("documents"):
            return bool(self._db.run(f"UPDATE documents SET state = 'queued', error = NULL WHERE {where}", space_id))
