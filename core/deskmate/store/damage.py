"""Clears derived rows that are wrong, so that they can be made again. Nothing here touches what the user gave."""

from collections.abc import Iterator

from deskmate.store.database import Database

_MALFORMED_NOTES = """CASE WHEN json_valid(notes) THEN json_type(notes) != 'array' OR EXISTS (
    SELECT 1 FROM json_each(notes) n WHERE CASE n.type WHEN 'array' THEN json_array_length(n.value) != 2 ELSE 1 END
) ELSE 1 END"""
_LOOSE = "effect != 'ends' AND (fact_id IS NULL OR fact_id NOT IN (SELECT id FROM facts))"
_BARE = "NOT EXISTS (SELECT 1 FROM statements WHERE fact_id = facts.id)"
_MISSHAPEN = """length(vector) != (
    SELECT length(vector) FROM vectors WHERE collection_id = ?1 GROUP BY 1 ORDER BY count(*) DESC, 1 DESC LIMIT 1
)"""
BATCH = 1000


class Mending:
    def __init__(self, db: Database) -> None:
        self._db = db

    def faults(self) -> list[str]:
        counts = {
            "summaries cannot be read": len(self.broken_summaries()),
            "statements have lost their facts": self._db.value(f"SELECT count(*) FROM statements WHERE {_LOOSE}"),
            "facts have lost their statements": self._db.value(f"SELECT count(*) FROM facts WHERE {_BARE}"),
            "vectors are cut or misshapen": sum(
                self._db.value(f"SELECT count(*) FROM vectors WHERE collection_id = ?1 AND {_MISSHAPEN}", found)
                for found in self._db.column("SELECT id FROM collections")
            ),
        }
        return [f"{count} {fault}." for fault, count in counts.items() if count]

    def clear_keywords(self) -> None:
        for table in ("message_words", "passage_words"):
            made_by = self._db.value("SELECT sql FROM sqlite_master WHERE name = ?", table)
            self._db.run(f"DROP TABLE {table}")
            self._db.run(made_by)
        self._db.run("UPDATE keyword_edits SET edits = edits + 1")

    def message_texts(self) -> Iterator[tuple[int, str]]:
        last = 0
        while rows := self._db.rows("SELECT id, content FROM messages WHERE id > ? ORDER BY id LIMIT ?", last, BATCH):
            yield from ((row[0], row[1]) for row in rows)
            last = rows[-1][0]

    def reset_vectors(self) -> None:
        """Keep the sound ones. Every item is looked at again, and a new token makes every process build a new graph."""
        self._db.run("DELETE FROM vectors WHERE collection_id NOT IN (SELECT id FROM collections)")
        for collection_id, kind in self._db.rows("SELECT id, kind FROM collections"):
            unsound = f"SELECT item_id FROM vectors WHERE collection_id = ?1 AND {_MISSHAPEN}"
            self._db.run(
                "DELETE FROM vectors WHERE collection_id = ?1"
                f" AND (item_id IN ({unsound}) OR item_id NOT IN (SELECT id FROM {kind}s))",
                collection_id,
            )
        self._db.run("DELETE FROM unembeddable")
        self._db.run("UPDATE collections SET through = 0, token = lower(hex(randomblob(8)))")

    def broken_summaries(self) -> list[int]:
        return self._db.column(f"SELECT conversation_id FROM summaries WHERE {_MALFORMED_NOTES}")

    def clear_notes(self, conversation_id: int) -> None:
        self._db.run("UPDATE summaries SET notes = '[]', through = 0 WHERE conversation_id = ?", conversation_id)

    def detach_loose_statements(self) -> list[int]:
        """Returns the entities that they are about."""
        self._db.run(f"UPDATE statements SET fact_id = NULL WHERE {_LOOSE}")
        return self._db.column(f"SELECT DISTINCT subject_id FROM statements WHERE {_LOOSE}")

    def drop_bare_facts(self) -> list[int]:
        """Returns the messages that they came from."""
        sources = self._db.column(
            "SELECT DISTINCT source_id FROM facts JOIN provenance ON made_kind = 'fact' AND made_id = facts.id"
            f" WHERE source_kind = 'message' AND {_BARE}"
        )
        self._db.run(f"DELETE FROM facts WHERE {_BARE}")
        return sources

    def drop_orphaned_words(self) -> None:
        self._db.run("DELETE FROM statement_words WHERE statement_id NOT IN (SELECT id FROM statements)")

    def space_of_entity(self, entity_id: int) -> int | None:
        space_id: int | None = self._db.value("SELECT space_id FROM entities WHERE id = ?", entity_id)
        return space_id
