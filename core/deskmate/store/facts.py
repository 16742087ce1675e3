from collections.abc import Iterable

from deskmate.records import Fact, Message, Ref
from deskmate.store.database import IDS, Database, id_list, local_time, stamp
from deskmate.store.provenance import Provenance
from deskmate.text import fold


class Facts:
    def __init__(self, db: Database, provenance: Provenance) -> None:
        self._db = db
        self._provenance = provenance

    def add(self, space_id: int, message: Message, subject: str, relation: str, value: str, quote: str) -> None:
        """Saying a thing again adds a source and no second fact."""
        with self._db.write("facts"):
            text = fold(f"{subject} {relation} {value}")
            fact_id = next((fact.id for fact in self.all(space_id) if fold(fact.text) == text), None)
            fact_id = fact_id or self._db.insert(
                "facts",
                space_id=space_id,
                subject=subject,
                relation=relation,
                value=value,
                quote=quote,
                message_id=message.id,
                since=stamp(message.time),
            )
            self._provenance.record(Ref("fact", fact_id), [message.ref])

    def retract(self, space_id: int, message_ids: Iterable[int]) -> None:
        with self._db.write("facts"):
            self._db.run(f"DELETE FROM facts WHERE message_id IN {IDS}", id_list(message_ids))

    def all(self, space_id: int) -> list[Fact]:
        return [
            Fact(
                **{name: r[name] for name in ("id", "subject", "relation", "value", "quote", "message_id")},
                since=local_time(r["since"]),
                until=r["until"] and local_time(r["until"]),
            )
            for r in self._db.rows("SELECT * FROM facts WHERE space_id = ? ORDER BY since, id", space_id)
        ]
