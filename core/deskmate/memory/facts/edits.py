"""The user's own changes. Only what is said after one can outrank it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from deskmate.errors import DeskmateError
from deskmate.memory.claims import NAME, NICKNAME, NOTE, NOTE_RELATIONS, is_dated
from deskmate.memory.facts import typed
from deskmate.memory.facts.claim_reader import filed, is_name
from deskmate.memory.facts.sentences import spoken
from deskmate.privacy.bans import Bans
from deskmate.records import ROLE, USER, Entity, Fact, Statement
from deskmate.store import Store
from deskmate.store.ledger import Ledger
from deskmate.text import fold, has_chinese, storable
from deskmate.values import key_of

MAX_LENGTH = 1000  # characters
MYSELF = (USER, "i", "me", "我")


class Edits:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id
        self._ledger = Ledger(store, space_id)
        self._bans = Bans(store, space_id)

    def add(self, subject: Entity | str, relation: str, value: str) -> Fact:
        """A subject given as text is the user, or else a new entity."""
        now = datetime.now().astimezone()
        with self._store.write():
            blank = Statement(self._subject(subject), None, "", "", "", "", said=now, since=now, own=True, held=True)
            return self._put([], [self._worded(blank, relation, value)])

    def edit(
        self, fact: Fact, relation: str | None = None, value: str | None = None, subject: Entity | str | None = None
    ) -> Fact:
        """It keeps its sources and dates."""
        relation, value = fact.relation if relation is None else relation, fact.value if value is None else value
        with self._store.write():
            old = self._statements(fact)
            for statement in old:
                self._bans.add(statement, anywhere=False)
            now = datetime.now().astimezone()
            subject_id = self._subject(subject) if subject else fact.subject_id
            mine = (replace(s, own=True, held=fact.current, edited=now, subject_id=subject_id) for s in old)
            new = [self._worded(statement, relation, value) for statement in mine]
            if (key_of(value), new[-1].topic, subject_id) != (key_of(fact.value), fact.topic, fact.subject_id):
                self._unlabel(fact)
            edited = self._put(old, new)
            self._store.entities.sweep(filter(None, (fact.subject_id, fact.object_id)))
            return edited

    def tell(self, sentence: str, about: Entity | None = None) -> Fact:
        """Add a fact, given as a sentence. One that is kept word for word goes on the card that it is `about`."""
        with self._store.write():
            subject, relation, value, ended = self._read(sentence)
            return self._ending(self.add(subject or about or USER, relation, value), ended)

    def correct(self, fact: Fact, sentence: str) -> Fact:
        """`sentence` is what `spoken` gave, as the user has changed it."""
        if sentence.split() == spoken(fact).split():
            return fact
        with self._store.write():
            subject, relation, value, ended = self._read(sentence, fact)
            same = isinstance(subject, Entity) and subject.id == fact.subject_id
            return self._ending(self.edit(fact, relation, value, None if same else subject), ended)

    def end(self, fact: Fact) -> None:
        """It was true, and no longer is."""
        if not fact.current:
            raise DeskmateError(f"Fact {fact.id} has already ended.")
        now = datetime.now().astimezone()
        with self._store.write():
            last = replace(self._statements(fact)[-1], message_id=None, quote="", own=True, held=True, pinned=False)
            self._ledger.change(added=[replace(last, effect="past", said=max(now, last.said), since=now)])

    def pin(self, fact: Fact, pinned: bool = True) -> None:
        """A pinned fact goes with every reply, and nothing that is learned ends it."""
        if pinned and not fact.current:
            raise DeskmateError(f"Fact {fact.id} has ended, so it cannot be pinned.")
        with self._store.write():
            old = self._statements(fact)
            self._ledger.change(old, [replace(statement, pinned=pinned) for statement in old])

    def reject(self, fact: Fact) -> None:
        """It is wrong, and is not learned again. Its messages stay."""
        with self._store.write():
            statements = self._statements(fact)
            for statement in statements:
                self._bans.add(statement)
            self._unlabel(fact)
            self._ledger.remove(statements)

    def rename(self, entity: Entity, name: str) -> None:
        """Its other names still find it."""
        with self._store.write("facts"):
            self._store.entities.prefer(self._call(self._fresh(entity).id, name))

    def merge(self, kept: Entity, other: Entity) -> None:
        if kept.id == other.id:
            raise DeskmateError("These are one entity already.")
        with self._store.write():
            kept, other = sorted(map(self._fresh, (kept, other)), key=lambda entity: not entity.is_user)
            self._ledger.merge(other, kept.id)
            self._store.entities.settle(kept.id)

    def split(self, entity: Entity, facts: Sequence[Fact], name: str | None = None) -> Entity:
        """The messages behind these facts were about someone else. All that they say of the entity moves."""
        store = self._store
        if entity.is_user and not name:
            raise DeskmateError("Give the name of the person that these facts are about.")
        if not facts or any(entity.id not in (fact.subject_id, fact.object_id) for fact in facts):
            raise DeskmateError(f"Choose facts that are about {entity.name}.")
        with store.write():
            entity = self._fresh(entity)
            chosen = [statement for fact in facts for statement in self._statements(fact)]
            messages = {statement.message_id for statement in chosen if statement.message_id}
            new_id = store.entities.create(self._space_id)
            if entity.is_user:
                # "I" is always the user, so these statements are held in place instead.
                for statement in chosen:
                    self._bans.add(statement, anywhere=False)
                moving = [replace(statement, own=True) for statement in chosen]
            else:
                moving = [s for s in store.statements.of_entity(entity.id) if s.message_id in messages or s in chosen]
                store.entities.move(entity, new_id, messages)
            self._ledger.move(entity, new_id, moving)
            if name or not messages:
                store.entities.prefer(self._call(new_id, name or entity.name))
            for entity_id in (entity.id, new_id):
                store.entities.settle(entity_id)
            store.entities.sweep([entity.id])
            return store.entities.several([new_id])[0]

    def _read(self, sentence: str, like: Fact | None = None) -> typed.Reading:
        store = self._store
        entities = store.entities.several(store.entities.ids(self._space_id))
        return typed.read(_clean(sentence, "fact"), entities, store.statements.relations(self._space_id), like)

    def _ending(self, fact: Fact, ended: bool) -> Fact:
        if ended and fact.current:
            self.end(fact)
        return self._store.facts.several(self._space_id, [fact.id])[0]

    def _put(self, old: Sequence[Statement], new: Sequence[Statement]) -> Fact:
        last = new[-1]
        if last.topic in (NAME, NICKNAME):
            self._call(last.subject_id, last.value)
        self._ledger.change(old, new)
        stored = self._store.statements.on_topic(last.subject_id, last.topic, last.key)
        fact_ids = [statement.fact_id or 0 for statement in stored if statement.own and statement.said == last.said]
        return self._store.facts.several(self._space_id, fact_ids)[0]

    def _worded(self, statement: Statement, relation: str, value: str) -> Statement:
        relation, value = _clean(relation, "relation"), _clean(value, "value")
        refiled = fold(relation) != fold(statement.relation) and not is_dated(statement.topic)
        if relation in NOTE_RELATIONS:
            # A correction in free words stays on its topic, unless that would make them someone's name.
            if statement.topic in ("", NAME, NICKNAME) or statement.topic.startswith(ROLE):
                statement = replace(statement, topic=NOTE, single=False)
            return replace(statement, relation=relation, value=value, key=key_of(value), object_id=None, negated=False)
        if refiled:
            like = self._store.statements.worded(self._space_id, relation)
            topic, single, negated = (like.topic, like.single, like.negated) if like else filed(relation, value)
            statement = replace(statement, topic=topic, single=single, negated=negated)
        if key_of(value) != statement.key or (refiled and statement.topic.startswith(ROLE)):
            named = {label.entity_id for label in self._store.entities.named(self._space_id, [value])}
            named.discard(statement.subject_id)
            object_id = named.pop() if len(named) == 1 else None
            if statement.topic.startswith(ROLE):
                object_id = object_id or self._subject(value)
                role = statement.topic.removeprefix(ROLE)
                self._call(object_id, role, role, statement.subject_id)
            elif not (object_id or named or has_chinese(value)) and statement.topic not in (NAME, NICKNAME):
                # As in learning, a value that is written as a name has a card.
                object_id = self._subject(value) if is_name(value) and fold(value) not in MYSELF else None
            statement = replace(statement, object_id=object_id)
        return replace(statement, relation=relation, value=value, key=key_of(value))

    def _subject(self, subject: Entity | str) -> int:
        entities = self._store.entities
        if isinstance(subject, Entity):
            # The entity now has to outlast the messages that named it.
            if not self._fresh(subject).is_user:
                for label in sorted(subject.labels, key=lambda label: bool(label.role))[:1]:
                    entities.mention(label.id, None)
            return subject.id
        if fold(subject) in MYSELF:
            return entities.user(self._space_id) or entities.create(self._space_id, is_user=True)
        entity_id = entities.create(self._space_id)
        self._call(entity_id, subject)
        return entity_id

    def _call(self, entity_id: int, words: str, role: str = "", owner_id: int | None = None) -> int:
        label_id = self._store.entities.label(self._space_id, entity_id, _clean(words, "name"), role, owner_id)
        self._store.entities.mention(label_id, None)
        return label_id

    def _unlabel(self, fact: Fact) -> None:
        """Take away the role or the name that a wrong fact gave."""
        entities = self._store.entities
        if fact.topic.startswith(ROLE):
            holders = entities.owned(fact.subject_id, fact.topic.removeprefix(ROLE))
            entities.remove_labels(label.id for label in holders if label.entity_id == fact.object_id)
        elif fact.topic in (NAME, NICKNAME):
            named = entities.named(self._space_id, [fact.value])
            entities.remove_labels(label.id for label in named if label.entity_id == fact.subject_id)

    def _statements(self, fact: Fact) -> list[Statement]:
        if statements := self._store.statements.of_facts([fact.id]):
            return statements
        raise DeskmateError(f"There is no fact {fact.id}.")

    def _fresh(self, entity: Entity) -> Entity:
        if fresh := self._store.entities.get(entity.id):
            return fresh
        raise DeskmateError(f"{entity.name} is no longer known.")


def _clean(text: str, what: str) -> str:
    text = " ".join(storable(text).replace("\0", " ").split())
    if not 0 < len(text) <= MAX_LENGTH:
        raise DeskmateError(f"The {what} must hold between 1 and {MAX_LENGTH:,} characters.")
    return text
