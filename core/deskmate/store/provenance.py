"""One table of what was made from what."""

import json
from collections.abc import Collection, Container, Iterable

from deskmate.records import Ref
from deskmate.store.database import IDS, Database, id_list

# `e` ended the fact `f`: a fact ends when that statement's own date begins, but never before it began itself.
_ENDINGS = f"""
    SELECT f.id, iif(e.message_id IS NULL, 'fact', 'message'), coalesce(e.message_id, e.fact_id)
    FROM facts f CROSS JOIN statements e ON e.subject_id = f.subject_id
    WHERE f.id IN {IDS} AND f.until IS NOT NULL AND e.fact_id IS NOT f.id AND (e.topic = f.topic OR e.effect = 'ends')
    AND (e.since = f.until OR e.since < f.until AND EXISTS (
        SELECT 1 FROM statements s WHERE s.fact_id = f.id AND s.since = f.until AND s.said <= e.said))
"""


class Provenance:
    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, made: Ref, sources: Iterable[Ref]) -> None:
        """An ended fact brings what ended it. What was made from the fact while it held has no such source."""
        sources = list(sources)
        with self._db.write():
            for source in (*sources, *(ending for _, ending in self.endings(sources))):
                self._db.run("INSERT OR IGNORE INTO provenance VALUES (?, ?, ?, ?)", *made, *source)

    def endings(self, refs: Iterable[Ref]) -> list[tuple[Ref, Ref]]:
        """Each ended fact among these, with the message or the user's own fact that ended it."""
        ids = [ref.id for ref in refs if ref.kind == "fact"]
        rows = self._db.rows(_ENDINGS, id_list(ids)) if ids else []
        return [(Ref("fact", fact_id), Ref(kind, ending_id)) for fact_id, kind, ending_id in rows]

    def accumulate(self, kind: str, sources: Iterable[Ref]) -> Ref:
        """The present state of something that keeps all it is given. Each gain is a new state, made from the last."""
        with self._db.write():
            last = Ref(kind, self._db.value("SELECT max(made_id) FROM provenance WHERE made_kind = ?", kind) or 0)
            gained = self._db.column(
                "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM provenance INDEXED BY"
                " provenance_by_source WHERE source_kind = json_extract(value, '$[0]')"
                " AND source_id = json_extract(value, '$[1]') AND made_kind = ?)",
                *(json.dumps(list(sources)), kind),
            )
            if not gained:
                return last
            self.record(state := Ref(kind, last.id + 1), [last, *(Ref(*json.loads(ref)) for ref in gained)])
            return state

    def used(self, kind: str) -> list[Ref]:
        """All of this kind that anything was made from."""
        sql = "SELECT DISTINCT source_id FROM provenance WHERE source_kind = ?"
        return [Ref(kind, source_id) for source_id in self._db.column(sql, kind)]

    def gone(self, refs: Collection[Ref]) -> set[Ref]:
        """The messages, facts, passages, documents and projects among these that have been deleted."""
        return {
            Ref(kind, missing)
            for kind in ("message", "fact", "passage", "document", "project")
            for missing in self._db.column(
                f"SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM {kind}s k WHERE k.id = value)",
                id_list(ref.id for ref in refs if ref.kind == kind),
            )
        }

    def sources(self, made: Ref) -> list[Ref]:
        sql = "SELECT source_kind, source_id FROM provenance WHERE made_kind = ? AND made_id = ?"
        return [Ref(*row) for row in self._db.rows(sql, *made)]

    def made_from(self, source: Ref) -> list[Ref]:
        sql = "SELECT made_kind, made_id FROM provenance WHERE source_kind = ? AND source_id = ?"
        return [Ref(*row) for row in self._db.rows(sql, *source)]

    def descendants(self, source: Ref, through: Container[str]) -> list[Ref]:
        """What was made from `source`, and in turn from those of them whose kind is in `through`."""
        found = dict.fromkeys(self.made_from(source))
        waiting = list(found)
        for ref in waiting:
            for made in self.made_from(ref) if ref.kind in through else ():
                if made not in found:
                    found[made] = None
                    waiting.append(made)
        return waiting
