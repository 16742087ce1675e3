"""Facts, as their statements show them."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from deskmate.records import Fact, Ref, Source, Statement
from deskmate.store.database import IDS, Database, id_list, local_time, stamp, text_list
from deskmate.store.entities import Entities
from deskmate.store.provenance import Provenance
from deskmate.store.statements import Statements

_LATEST = "AND (? OR until IS NULL) ORDER BY since DESC, id LIMIT ?"


class Facts:
    """A fact is a run of statements that say one thing. Its row gives it a lasting id, and the dates it held."""

    def __init__(self, db: Database, statements: Statements, entities: Entities, provenance: Provenance) -> None:
        self._db = db
        self._statements = statements
        self._entities = entities
        self._provenance = provenance

    def put(
        self, space_id: int, fact_id: int | None, run: Sequence[Statement], since: datetime, until: datetime | None
    ) -> int:
        row = {
            "subject_id": run[0].subject_id,
            "object_id": next((statement.object_id for statement in run if statement.object_id), None),
            "topic": run[0].topic,
            "pinned": any(statement.pinned for statement in run),
            "since": stamp(since),
            "until": until and stamp(until),
        }
        if fact_id is None:
            fact_id = self._db.insert("facts", space_id=space_id, **row)
        else:
            columns = ", ".join(f"{name} = ?" for name in row)
            self._db.run(f"UPDATE facts SET {columns} WHERE id = ?", *row.values(), fact_id)
        if joined := [statement for statement in run if statement.fact_id != fact_id]:
            self._statements.assign((statement.id for statement in joined), fact_id)
            self._provenance.record(
                Ref("fact", fact_id), (Ref("message", s.message_id) for s in joined if s.message_id)
            )
        return fact_id

    def sweep(self, ids: Iterable[int]) -> None:
        """Remove those of them that have no statement left."""
        stated = "SELECT 1 FROM statements WHERE fact_id = facts.id"
        self._db.run(f"DELETE FROM facts WHERE id IN {IDS} AND NOT EXISTS ({stated})", id_list(ids))

    def all(self, space_id: int) -> list[Fact]:
        return self._select("space_id = ? ORDER BY since, id", space_id)

    def several(self, space_id: int, ids: Iterable[int]) -> list[Fact]:
        return self._select(f"+space_id = ? AND id IN {IDS} ORDER BY since, id", space_id, id_list(ids))

    def pinned(self, space_id: int) -> list[Fact]:
        return self._select("space_id = ? AND pinned AND until IS NULL ORDER BY id", space_id)

    def about(self, entity_id: int, ended: bool, limit: int = -1) -> list[Fact]:
        """The latest that have the entity as their subject, and then those that have it as their value."""
        own, pointing = (self._select(f"{e}_id = ? {_LATEST}", entity_id, ended, limit) for e in ("subject", "object"))
        return own + [fact for fact in pointing if fact.subject_id != entity_id]

    def on_topics(self, subject_id: int, topics: Iterable[str], ended: bool, limit: int = -1) -> list[Fact]:
        found = f"SELECT id FROM facts WHERE subject_id = ? AND topic IN {IDS}"
        return self._select(f"id IN ({found}) {_LATEST}", subject_id, text_list(topics), ended, limit)

    def with_words(self, subject_id: int, words: Iterable[str], ended: bool, limit: int) -> list[Fact]:
        """Those that hold the most of the words."""
        return self._select(
            "id IN (SELECT f.id FROM statement_words w CROSS JOIN statements s ON s.id = w.statement_id"
            f" CROSS JOIN facts f ON f.id = s.fact_id WHERE w.subject_id = ? AND word IN {IDS}"
            " AND (? OR until IS NULL) GROUP BY f.id ORDER BY count(DISTINCT word) DESC, f.id DESC LIMIT ?)",
            *(subject_id, text_list(words), ended, limit),
        )

    def _select(self, where: str, *values: object) -> list[Fact]:
        rows = self._db.rows(f"SELECT * FROM facts WHERE {where}", *values)
        runs: dict[int | None, list[Statement]] = {}
        for statement in self._statements.of_facts(row["id"] for row in rows):
            runs.setdefault(statement.fact_id, []).append(statement)
        names = {entity.id: entity.name for entity in self._entities.several(row["subject_id"] for row in rows)}
        facts = []
        for row in rows:
            if (run := runs.get(row["id"])) and row["subject_id"] in names:  # else another process just removed it
                lead = max(run, key=lambda statement: statement.own)
                sources = {s.message_id: Source(s.message_id, s.quote, s.said) for s in run if s.message_id}
                facts.append(
                    Fact(
                        id=row["id"],
                        subject_id=row["subject_id"],
                        object_id=row["object_id"],
                        topic=row["topic"],
                        subject=names[row["subject_id"]],
                        relation=lead.relation,
                        value=lead.value,
                        sources=tuple(sources.values()),
                        since=local_time(row["since"]),
                        until=row["until"] and local_time(row["until"]),
                        pinned=bool(row["pinned"]),
                        own=lead.own,
                    )
                )
        return facts
