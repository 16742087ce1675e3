"""Entities, the names and roles that they go by, and the messages that used each."""

from collections.abc import Iterable
from datetime import datetime

from deskmate.records import USER, Entity, Label, Message
from deskmate.store.database import IDS, Database, id_list, local_time, stamp, text_list
from deskmate.text import fold, has_chinese

OWNERS_SHOWN = 3  # "user's sister's husband"; roles can also form a ring


class Entities:
    def __init__(self, db: Database) -> None:
        self._db = db

    def create(self, space_id: int, is_user: bool = False) -> int:
        return self._db.insert("entities", space_id=space_id, is_user=is_user)

    def user(self, space_id: int) -> int | None:
        user_id: int | None = self._db.value("SELECT id FROM entities WHERE space_id = ? AND is_user", space_id)
        return user_id

    def ids(self, space_id: int) -> list[int]:
        return self._db.column("SELECT id FROM entities WHERE space_id = ? ORDER BY id", space_id)

    def spoken_of(self, space_id: int) -> list[int]:
        """All but those that only a message names, as a place does whose fact was corrected or rejected."""
        return self._db.column(
            "SELECT id FROM entities e WHERE space_id = ? AND (is_user"
            " OR EXISTS (SELECT 1 FROM facts WHERE subject_id = e.id)"
            " OR EXISTS (SELECT 1 FROM facts WHERE object_id = e.id)"
            " OR EXISTS (SELECT 1 FROM labels WHERE entity_id = e.id AND role != '')"
            " OR EXISTS (SELECT 1 FROM labels WHERE owner_id = e.id)) ORDER BY id",
            space_id,
        )

    def get(self, entity_id: int, depth: int = OWNERS_SHOWN) -> Entity | None:
        for row in self._db.rows("SELECT * FROM entities WHERE id = ?", entity_id):
            labels = self._labels("entity_id = ?", entity_id)
            name = USER if row["is_user"] else self._name(labels, depth)
            return Entity(entity_id, row["space_id"], name, tuple(labels), bool(row["is_user"]), bool(row["settled"]))
        return None

    def several(self, ids: Iterable[int]) -> list[Entity]:
        return [entity for entity_id in dict.fromkeys(ids) if (entity := self.get(entity_id))]

    def named(self, space_id: int, names: Iterable[str]) -> list[Label]:
        return self._labels(f"space_id = ? AND role = '' AND folded IN {IDS}", space_id, text_list(map(fold, names)))

    def owned(self, owner_id: int, role: str | None = None) -> list[Label]:
        return self._labels("owner_id = ?1 AND (?2 IS NULL OR role = ?2)", owner_id, role)

    def used_in(self, message_id: int) -> list[Label]:
        return self._labels("id IN (SELECT label_id FROM mentions WHERE message_id = ?)", message_id)

    def holding(self, space_id: int, text: str) -> list[Label]:
        return self._labels("space_id = ? AND instr(folded, ?)", space_id, fold(text))

    def label(self, space_id: int, entity_id: int, words: str, role: str = "", owner_id: int | None = None) -> int:
        key = {"entity_id": entity_id, "folded": fold(words), "role": role, "owner_id": owner_id}
        sql = "SELECT id FROM labels WHERE entity_id = ? AND folded = ? AND role = ? AND owner_id IS ?"
        known: int | None = self._db.value(sql, *key.values())
        return known or self._db.insert("labels", space_id=space_id, words=words, **key)

    def mention(self, label_id: int, message: Message | None, origin: Message | None = None) -> None:
        """Without a message it is the user's own doing. `origin` holds the words, where the message says "she"."""
        message_id, origin_id = (item and item.id for item in (message, origin or message))
        time = stamp(message.time if message else datetime.now())
        self._db.insert("mentions", label_id=label_id, message_id=message_id, origin_id=origin_id, time=time)

    def mentions(self, label_id: int) -> list[tuple[int | None, int | None, datetime]]:
        """Each one's message, origin and time, the earliest first."""
        sql = "SELECT message_id, origin_id, time FROM mentions WHERE label_id = ? ORDER BY time"
        return [(row[0], row[1], local_time(row[2])) for row in self._db.rows(sql, label_id)]

    def shaped_by_user(self, space_id: int) -> list[int]:
        """Those that the user has named, merged or split."""
        named = "SELECT entity_id FROM mentions JOIN labels l ON l.id = label_id WHERE message_id IS NULL"
        return self._db.column(f"SELECT id FROM entities WHERE space_id = ? AND (settled OR id IN ({named}))", space_id)

    def last_mentioned(self, entity_id: int, before: datetime) -> datetime | None:
        latest = "SELECT max(time) FROM mentions WHERE label_id = l.id AND time <= ?"
        time = self._db.value(f"SELECT max(({latest})) FROM labels l WHERE entity_id = ?", stamp(before), entity_id)
        return local_time(time) if time else None

    def messages(self, entity_id: int) -> list[int]:
        return self._db.column(
            "SELECT DISTINCT message_id FROM mentions JOIN labels l ON l.id = label_id"
            " WHERE entity_id = ? AND message_id IS NOT NULL",
            entity_id,
        )

    def origins(self, entity_id: int) -> list[int]:
        """The first message to hold each of its names and roles."""
        first = "SELECT origin_id FROM mentions WHERE label_id = labels.id ORDER BY time LIMIT 1"
        return [i for i in self._db.column(f"SELECT ({first}) FROM labels WHERE entity_id = ?", entity_id) if i]

    def naming_facts(self, entity_id: int) -> list[int]:
        """The user's own facts that gave it a name or a role, which no message need hold."""
        return self._db.column(
            "SELECT fact_id FROM statements WHERE own AND fact_id IS NOT NULL AND"
            " (object_id = ?1 AND topic LIKE 'role:%' OR subject_id = ?1 AND topic IN ('name', 'nickname'))",
            entity_id,
        )

    def prefer(self, label_id: int) -> None:
        """Show its entity under this name."""
        self._db.run(
            "UPDATE labels SET rank = 1 + (SELECT max(rank) FROM labels l WHERE l.entity_id = labels.entity_id)"
            " WHERE id = ?",
            label_id,
        )

    def settle(self, entity_id: int) -> None:
        self._db.run("UPDATE entities SET settled = 1 WHERE id = ?", entity_id)

    def move(self, source: Entity, target_id: int, message_ids: Iterable[int] | None = None) -> None:
        """Hand over the mentions of `source`, and of the roles that it owns: all, or those in some messages."""
        chosen = None if message_ids is None else id_list(message_ids)
        labels = self._labels("entity_id = ?1 OR owner_id = ?1", source.id)
        for label in labels:
            entity_id = target_id if label.entity_id == source.id else label.entity_id
            owner_id = target_id if label.owner_id == source.id else label.owner_id
            if entity_id != owner_id:
                self._db.run(
                    f"UPDATE mentions SET label_id = ? WHERE label_id = ? AND (? IS NULL OR message_id IN {IDS})",
                    self.label(source.space_id, entity_id, label.words, label.role, owner_id),
                    *(label.id, chosen, chosen),
                )
        self.sweep({target_id, *(label.entity_id for label in labels)}, whole=False)

    def unmention(self, message_ids: Iterable[int], borrowed: bool) -> set[int]:
        """Drop the mentions in these messages, and those `borrowed` from them. Returns the entities concerned."""
        where = f"message_id IN {IDS} OR origin_id IN {IDS}"
        ids = list(message_ids)
        values = id_list(ids), id_list(ids if borrowed else [])
        sql = f"SELECT entity_id FROM labels WHERE id IN (SELECT label_id FROM mentions WHERE {where})"
        entity_ids = set(self._db.column(sql, *values))
        self._db.run(f"DELETE FROM mentions WHERE {where}", *values)
        return entity_ids

    def remove_labels(self, ids: Iterable[int]) -> None:
        self._db.run(f"DELETE FROM labels WHERE id IN {IDS}", id_list(ids))

    def remove(self, entity_id: int) -> None:
        self._db.run("DELETE FROM entities WHERE id = ?", entity_id)

    def sweep(self, entity_ids: Iterable[int], whole: bool = True) -> None:
        """Remove names that nothing uses and, if `whole`, entities that no message or statement speaks of."""
        ids = id_list(entity_ids)
        used = "SELECT 1 FROM mentions WHERE label_id = labels.id"
        self._db.run(f"DELETE FROM labels WHERE entity_id IN {IDS} AND NOT EXISTS ({used})", ids)
        if whole:
            self._db.run(
                f"DELETE FROM entities WHERE id IN {IDS} AND NOT is_user"
                " AND NOT EXISTS (SELECT 1 FROM statements WHERE subject_id = entities.id)"
                " AND NOT EXISTS (SELECT 1 FROM statements WHERE object_id = entities.id)"
                " AND NOT EXISTS (SELECT 1 FROM labels l JOIN mentions ON label_id = l.id"
                " WHERE entity_id = entities.id AND +message_id IS NOT NULL)"
                " AND NOT EXISTS (SELECT 1 FROM labels l JOIN statements s ON s.subject_id = l.entity_id"
                " WHERE owner_id = entities.id AND s.own AND +s.message_id IS NULL)",
                ids,
            )

    def _name(self, labels: list[Label], depth: int) -> str:
        for label in sorted(labels, key=lambda label: bool(label.role)):
            if not label.owner_id:
                return label.words
            if depth and (owner := self.get(label.owner_id, depth - 1)):
                return owner.name + ("的" if has_chinese(label.words) else "'s ") + label.words
        return "someone"

    def _labels(self, where: str, *values: object) -> list[Label]:
        sql = f"SELECT id, entity_id, words, role, owner_id FROM labels WHERE {where} ORDER BY rank DESC, id"
        return [Label(*row) for row in self._db.rows(sql, *values)]
