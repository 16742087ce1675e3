import json
from collections.abc import Iterable

from deskmate.records import Note, Ref, Summary
from deskmate.store.database import Database
from deskmate.store.provenance import Provenance


class Summaries:
    def __init__(self, db: Database, provenance: Provenance) -> None:
        self._db = db
        self._provenance = provenance

    def get(self, conversation_id: int) -> Summary:
        for row in self._db.rows("SELECT * FROM summaries WHERE conversation_id = ?", conversation_id):
            return Summary(row["own"], tuple(Note(*note) for note in json.loads(row["notes"])), row["through"])
        return Summary()

    def put(self, conversation_id: int, summary: Summary, sources: Iterable[Ref] = ()) -> None:
        with self._db.write("summaries"):
            self._db.run(
                "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?)",
                *(conversation_id, summary.own, json.dumps(summary.notes, ensure_ascii=False), summary.through),
            )
            self._provenance.record(Ref("summary", conversation_id), sources)
