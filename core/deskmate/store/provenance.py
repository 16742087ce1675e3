"""One table of what was made from what."""

from collections.abc import Collection, Container, Iterable

from deskmate.records import Ref
from deskmate.store.database import Database, id_list


class Provenance:
    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, made: Ref, sources: Iterable[Ref]) -> None:
        with self._db.write():
            for source in sources:
                self._db.run("INSERT OR IGNORE INTO provenance VALUES (?, ?, ?, ?)", *made, *source)

    def gone(self, refs: Collection[Ref]) -> set[Ref]:
        """The messages, facts, passages and documents among these that have been deleted."""
        return {
            Ref(kind, missing)
            for kind in ("message", "fact", "passage", "document")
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
