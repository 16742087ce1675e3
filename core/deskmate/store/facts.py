"""What was said about each entity, the facts that are derived from it, and the pauses in learning."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from deskmate.records import Fact, Ref, Source, Statement
from deskmate.store.database import IDS, Database, id_list, local_time, stamp, text_list
from deskmate.store.entities import Entities
from deskmate.store.provenance import Provenance
from deskmate.text import fold

_FLAGS = ("single", "negated", "own", "held", "pinned")
_LATEST = "AND (? OR until IS NULL) ORDER BY since DESC, id LIMIT ?"
_LAST_MESSAGE = "(SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'messages')"
_OPEN = "space_id = ? AND through IS NULL"


class Statements:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, statement: Statement, words: Iterable[str]) -> None:
        """`words` are those that it can be found by."""
        row = asdict(statement) | {"id": None, "said": stamp(statement.said), "since": stamp(statement.since)}
        row["edited"] = statement.edited and stamp(statement.edited)
        statement_id = self._db.insert("statements", **row)
        for word in words:
            self._db.insert("statement_words", word=word, subject_id=statement.subject_id, statement_id=statement_id)

    def remove(self, ids: Iterable[int]) -> None:
        self._db.run(f"DELETE FROM statements WHERE id IN {IDS}", id_list(ids))

    def assign(self, ids: Iterable[int], fact_id: int) -> None:
        self._db.run(f"UPDATE statements SET fact_id = ? WHERE id IN {IDS}", fact_id, id_list(ids))

    def of_message(self, message_id: int) -> list[Statement]:
        return self._select("message_id = ?", message_id)

    def of_facts(self, fact_ids: Iterable[int]) -> list[Statement]:
        return self._select(f"fact_id IN {IDS}", id_list(fact_ids))

    def of_entity(self, entity_id: int) -> list[Statement]:
        return self._select("subject_id = ?1 OR object_id = ?1", entity_id)

    def facts_of_user(self, space_id: int) -> set[int]:
        """The ids of those that the user added, corrected, ended or pinned."""
        sql = "SELECT f.id FROM statements s JOIN facts f ON f.id = fact_id WHERE space_id = ? AND (own OR s.pinned)"
        return set(self._db.column(sql, space_id))

    def said_at(self, space_id: int, said: datetime) -> list[Statement]:
        where = "said = ? AND +subject_id IN (SELECT id FROM entities WHERE space_id = ?)"
        return self._select(where, stamp(said), space_id)

    def resting_on(self, message_ids: Iterable[int]) -> list[Statement]:
        """Those of the messages, and later ones whose "she" or "it" they explained."""
        return self._select(
            f"id IN (SELECT id FROM statements WHERE message_id IN {IDS} UNION SELECT s.id FROM mentions m"
            " JOIN labels l ON l.id = m.label_id CROSS JOIN statements s ON s.message_id = m.message_id"
            f" WHERE m.origin_id IN {IDS} AND l.entity_id IN (s.subject_id, s.object_id))",
            *[id_list(message_ids)] * 2,
        )

    def on_topic(self, subject_id: int, topic: str, key: str | None = None) -> list[Statement]:
        """All but the endings, or only those with one value."""
        where = "subject_id = ? AND topic = ? AND effect != 'ends'"
        if key is None:
            return self._select(where, subject_id, topic)
        return self._select(f"{where} AND key = ?", subject_id, topic, key)

    def is_single(self, subject_id: int, topic: str) -> bool:
        sql = "SELECT 1 FROM statements WHERE subject_id = ? AND topic = ? AND single LIMIT 1"
        return bool(self._db.value(sql, subject_id, topic))

    def endings_on(self, subject_id: int, topic: str) -> list[Statement]:
        return self._select("subject_id = ? AND topic = ? AND effect = 'ends'", subject_id, topic)

    def with_words(self, subject_id: int, words: Iterable[str]) -> list[Statement]:
        found = f"SELECT statement_id FROM statement_words WHERE subject_id = ? AND word IN {IDS}"
        return self._select(f"id IN ({found})", subject_id, text_list(words))

    def worded(self, space_id: int, relation: str) -> Statement | None:
        """One that uses this relation, to show what its topic is."""
        where = (
            "subject_id IN (SELECT id FROM entities WHERE space_id = ?) AND effect = 'states' AND fold(relation) = ?"
        )
        return next(iter(self._select(where, space_id, fold(relation))), None)

    def relations(self, space_id: int) -> list[str]:
        """Those of lasting facts."""
        return self._db.column(
            "SELECT DISTINCT relation FROM statements s JOIN facts f ON f.id = fact_id"
            " WHERE space_id = ? AND effect = 'states' AND s.topic NOT LIKE 'event:%' AND s.topic NOT LIKE 'plan:%'",
            space_id,
        )

    def holding(self, space_id: int, text: str) -> list[Statement]:
        return self._select(
            "subject_id IN (SELECT id FROM entities WHERE space_id = ?)"
            " AND instr(fold(relation || ' ' || value || ' ' || quote), ?)",
            *(space_id, fold(text)),
        )

    def _select(self, where: str, *values: object) -> list[Statement]:
        found = []
        for row in self._db.rows(f"SELECT * FROM statements WHERE {where}", *values):
            fields: dict[str, Any] = dict(row) | {name: bool(row[name]) for name in _FLAGS}
            fields.update(said=local_time(row["said"]), since=local_time(row["since"]))
            fields["edited"] = row["edited"] and local_time(row["edited"])
            found.append(Statement(**fields))
        return sorted(found, key=lambda statement: statement.order)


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
                        kept=lead.own and not (lead.message_id or lead.held or lead.edited),
                    )
                )
        return facts


class Pauses:
    def __init__(self, db: Database) -> None:
        self._db = db

    def active(self, space_id: int) -> bool:
        return bool(self._db.value(f"SELECT 1 FROM pauses WHERE {_OPEN}", space_id))

    def covers(self, space_id: int, message_id: int) -> bool:
        sql = "SELECT 1 FROM pauses WHERE space_id = ?1 AND after < ?2 AND ?2 <= coalesce(through, ?2)"
        return bool(self._db.value(sql, space_id, message_id))

    def begin(self, space_id: int) -> None:
        with self._db.write("facts"):
            if not self.active(space_id):
                self._db.run(f"INSERT INTO pauses (space_id, after) VALUES (?, {_LAST_MESSAGE})", space_id)

    def end(self, space_id: int) -> int | None:
        """Returns the first message that was put off."""
        with self._db.write("facts"):
            unread: int | None = self._db.value(f"SELECT unread FROM pauses WHERE {_OPEN}", space_id)
            self._db.run(f"UPDATE pauses SET through = {_LAST_MESSAGE} WHERE {_OPEN}", space_id)
            return unread
