"""Keeps rejected and forgotten facts away. Only salted hashes are stored."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deskmate.records import Message, Statement
from deskmate.store import Store
from deskmate.text import fold, sentences


class Bans:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def add(self, statement: Statement, anywhere: bool = True) -> None:
        """Unless `anywhere`, it is only never read from its own message again."""
        edited = None if anywhere else statement.message_id
        for identity in self._identities(statement, anywhere):
            self._store.tombstones.add(self._space_id, *identity, message_id=edited)
        if statement.quote:
            holding = (clause for clause in _clauses(statement.quote) if fold(statement.value) in fold(clause))
            clause = fold(next(holding, statement.quote))
            self._store.tombstones.add(self._space_id, "overruled", clause, message_id=edited)

    def standing(self, message: Message) -> str:
        """A message without the clauses whose facts the user has corrected or rejected."""
        text = message.content
        overruled = list(filter(self._is_overruled, [*sentences(text), *_clauses(text)]))
        # A correction keeps its quote, and so can be told even where it left no such trace.
        corrected = (statement for statement in self._store.statements.of_message(message.id) if statement.own)
        changed = (each.quote for each in corrected if fold(each.value) not in fold(each.quote))
        overruled += [quote for quote in changed if not any(clause in quote for clause in overruled)]
        for sentence in filter(None, overruled):
            text = text.replace(sentence, "")
        return text.strip()

    def has(self, statement: Statement) -> bool:
        banned = (self._store.tombstones.has(self._space_id, *identity) for identity in self._identities(statement))
        return statement.effect != "ends" and (any(banned) or any(self._carried(statement)))

    def _carried(self, statement: Statement) -> Iterator[bool]:
        """Looks among the bans that imports brought from other spaces, where ids meant other things."""
        carried = self._store.carried
        for salt in carried.salts(self._space_id):
            former = [number for under, number in carried.former_ids(statement.message_id or 0) if under == salt]
            for message_id in former or [0]:
                for identity in self._identities(replace(statement, message_id=message_id)):
                    if identity[1] != f"#{statement.subject_id}":
                        yield carried.has_tombstone(self._space_id, salt, *identity)

    def _is_overruled(self, sentence: str) -> bool:
        store, identity = self._store, ("overruled", fold(sentence))
        return store.tombstones.has(self._space_id, *identity) or any(
            store.carried.has_tombstone(self._space_id, salt, *identity) for salt in store.carried.salts(self._space_id)
        )

    def _identities(self, statement: Statement, anywhere: bool = True) -> Iterator[tuple[str, ...]]:
        """The subject goes by its names, since an entity that loses its last fact comes back with a new id."""
        for subject in self._store.entities.several([statement.subject_id]):
            for name in {f"#{subject.id}", fold(subject.name), *map(fold, () if subject.is_user else subject.names)}:
                if anywhere:
                    yield "fact", name, statement.key, statement.topic, str(statement.negated)
                if statement.message_id:  # another model may file the same words under another topic
                    yield "claim", name, statement.key, str(statement.message_id)


def _clauses(text: str) -> list[str]:
    return [clause for sentence in sentences(text) for clause in re.split(r"(?<=[,;]) |(?<=[，；])", sentence)]
