"""Decides which entity each mention in a message stands for."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from deskmate.memory.claims import SPEAKER, Mention, listed
from deskmate.records import Entity, Label, Message
from deskmate.store import Store
from deskmate.store.ledger import Ledger
from deskmate.text import fold

SPEAKS = "speaker"  # the role, without an owner, of someone who writes messages under their name
SAME_TALK = timedelta(hours=6)


class Identities:
    """For one message. `kept` are the labels that it used when it was last read.

    A mention that it had then keeps its entity, which is how merges and splits outlast a rebuild.
    """

    def __init__(
        self, store: Store, space_id: int, message: Message, earlier: Sequence[Message], kept: Sequence[Label]
    ) -> None:
        self._store = store
        self._entities = store.entities
        self._space_id = space_id
        self._message = message
        self._earlier = earlier
        self._kept = kept
        self._found: dict[Mention, int] = {}
        self._merged: dict[int, int] = {}

    def of(self, mention: Mention) -> int:
        if mention not in self._found:
            self._found[mention] = self._other(mention) if mention.name or mention.role else self._speaker()
        entity_id = self._found[mention]
        while entity_id in self._merged:
            entity_id = self._merged[entity_id]
        return entity_id

    def call(self, mention: Mention, name: str) -> None:
        """Give an entity a further name. Someone known only by that name turns out to be the same."""
        entity_id = self.of(mention)
        others = [other for other in self._named(name) if other.id != entity_id]
        self._note(entity_id, name)
        self._note_first_name(entity_id, name)
        if len(others) == 1 and not any(label.owner_id for label in others[0].labels):
            self._merge(others[0], entity_id)

    def _speaker(self) -> int:
        name = (self._message.speaker or "").strip()
        if not name:
            return self._entities.user(self._space_id) or self._entities.create(self._space_id, is_user=True)
        named = self._named(name)
        speakers = [entity for entity in named if any(label.role == SPEAKS for label in entity.labels)]
        found = self._before(name, SPEAKS) or self._latest(speakers or [e for e in named if not e.is_user])
        entity_id = found.id if found else self._entities.create(self._space_id)
        self._note(entity_id, name)
        self._note(entity_id, name, SPEAKS)
        self._note_first_name(entity_id, name)
        return entity_id

    def _other(self, mention: Mention) -> int:
        if mention.role:
            self.of(mention.owner or SPEAKER)
        found = self._before(mention.name, mention.role) or self._known(mention)
        entity_id = found.id if found else self._entities.create(self._space_id)
        if mention.name:
            self._note(entity_id, mention.name)
        if mention.role:
            self._note(entity_id, mention.role_words or mention.role, mention.role, self.of(mention.owner or SPEAKER))
            self._note_first_name(entity_id, mention.name)
        return entity_id

    def _known(self, mention: Mention) -> Entity | None:
        named = self._named(mention.name) or self._by_first_name(mention.name)
        if not mention.role:
            return self._latest(named)
        owner_id = self.of(mention.owner or SPEAKER)
        labels = self._entities.owned(owner_id, mention.role)
        holders = self._entities.several(
            label.entity_id for label in labels if not _are_apart(label.words, mention.role_words)
        )
        if both := [entity for entity in named if entity in holders]:
            return self._latest(both)
        if mention.role in listed("roles")["many"]:
            holders = [entity for entity in holders if self._is_fresh(entity)]
        if not mention.name:
            return self._latest(holders)
        unnamed = self._latest([entity for entity in holders if not entity.names])
        namesake = self._latest([entity for entity in named if _may_hold(entity, mention.role, owner_id)])
        if unnamed and namesake:
            self._merge(unnamed, namesake.id)
        return namesake or unnamed

    def _before(self, name: str, role: str) -> Entity | None:
        by_name = {label.entity_id for label in self._kept if not label.role and fold(label.words) == fold(name)}
        by_role = {label.entity_id for label in self._kept if role and label.role == role}
        return self._latest(self._entities.several(by_name & by_role or (by_name if name else by_role)))

    def _named(self, name: str) -> list[Entity]:
        return self._entities.several(label.entity_id for label in self._entities.named(self._space_id, [name]))

    def _by_first_name(self, name: str) -> list[Entity]:
        """Maya Chen may be the sister who was only Maya so far, but Leeds United is not Leeds."""
        people = [entity for entity in self._named(_first_name(name)) if any(label.role for label in entity.labels)]
        return [person for person in people if not any(map(_first_name, person.names))]

    def _latest(self, entities: Iterable[Entity]) -> Entity | None:
        def recency(entity: Entity) -> tuple[float, int]:
            last = self._entities.last_mentioned(entity.id, self._message.time)
            return last.timestamp() if last else float("-inf"), -entity.id

        return max(entities, key=recency, default=None)

    def _is_fresh(self, entity: Entity) -> bool:
        last = self._entities.last_mentioned(entity.id, self._message.time + SAME_TALK)
        return last is not None and self._message.time - last <= SAME_TALK

    def _merge(self, source: Entity, target_id: int) -> None:
        """Never against the user, who may have told these two apart."""
        if not source.is_user and not any(e.settled for e in self._entities.several([source.id, target_id])):
            Ledger(self._store, self._space_id).merge(source, target_id)
            self._merged[source.id] = target_id

    def _note_first_name(self, entity_id: int, name: str) -> None:
        if first := _first_name(name):
            self._note(entity_id, first)

    def _note(self, entity_id: int, words: str, role: str = "", owner_id: int | None = None) -> None:
        nearest = (self._message, *reversed(self._earlier))
        origin = next((m for m in nearest if fold(words) in fold(f"{m.speaker or ''} {m.content}")), None)
        label_id = self._entities.label(self._space_id, entity_id, words, role, owner_id)
        self._entities.mention(label_id, self._message, origin)


def _first_name(name: str) -> str:
    words = name.split()
    return words[0] if len(words) > 1 and fold(words[0]).rstrip(".") not in listed("titles") else ""


def _are_apart(one: str, other: str) -> bool:
    return any((a in one and b in other) or (b in one and a in other) for a, b in listed("roles")["apart"])


def _may_hold(entity: Entity, role: str, owner_id: int) -> bool:
    alike = {role}.union(*(group for group in listed("roles")["alike"] if role in group))
    conflict = any(label.owner_id == owner_id and label.role not in alike for label in entity.labels)
    return not (conflict or entity.is_user or entity.id == owner_id)
