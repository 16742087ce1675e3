"""Keeps rejected and forgotten facts away. Only salted hashes are stored."""

from collections.abc import Iterator

from deskmate.records import Statement
from deskmate.store import Store
from deskmate.text import fold


class Bans:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def add(self, statement: Statement, anywhere: bool = True) -> None:
        """Unless `anywhere`, it is only never read from its own message again."""
        for identity in self._identities(statement, anywhere):
            self._store.tombstones.add(self._space_id, *identity)

    def has(self, statement: Statement) -> bool:
        banned = (self._store.tombstones.has(self._space_id, *identity) for identity in self._identities(statement))
        return statement.effect != "ends" and any(banned)

    def _identities(self, statement: Statement, anywhere: bool = True) -> Iterator[tuple[str, ...]]:
        """The subject goes by its names, since an entity that loses its last fact comes back with a new id."""
        for subject in self._store.entities.several([statement.subject_id]):
            for name in {f"#{subject.id}", fold(subject.name), *map(fold, () if subject.is_user else subject.names)}:
                if anywhere:
                    yield "fact", name, statement.key, statement.topic, str(statement.negated)
                if statement.message_id:  # another model may file the same words under another topic
                    yield "claim", name, statement.key, str(statement.message_id)
