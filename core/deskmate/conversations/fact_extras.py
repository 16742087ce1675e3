"""The user's own work on facts, as an export carries it to another space. All else is learned again there.

Messages and entities go by numbers that mean something only within the file.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from deskmate.clock import local
from deskmate.privacy.bans import Bans
from deskmate.privacy.gate import Guard
from deskmate.privacy.loss import unseal
from deskmate.records import Entity, Ref, Statement
from deskmate.store import Store
from deskmate.store.database import stamp
from deskmate.store.ledger import Ledger
from deskmate.text import fold, storable
from deskmate.values import key_of

Text = Annotated[str, AfterValidator(storable)]
Hex = Annotated[str, Field(pattern="^([0-9a-f]{2})+$")]
Number = Annotated[int, Field(gt=0, lt=2**63)]
Time = Annotated[AwareDatetime, Field(gt="0002-01-01T00:00:00Z", lt="9999-01-01T00:00:00Z"), AfterValidator(local)]
_COPIED = {
    "relation",
    "value",
    "topic",
    "said",
    "since",
    "quote",
    "single",
    "negated",
    "effect",
    "own",
    "held",
    "edited",
    "pinned",
}


class Row(BaseModel):
    """Fields that a later release adds are passed over."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class LabelRow(Row):
    words: Text
    role: Text = ""
    owner: Number | None = None
    since: Time
    # The message that used it and the one that holds its words, or neither where the user gave it.
    mentions: list[tuple[Number | None, Number | None]]

    @property
    def identity(self) -> tuple[str, ...]:
        return "label", self.words, self.role, stamp(self.since)


class EntityRow(Row):
    user: bool = False
    settled: bool = False
    labels: list[LabelRow] = []


class StatementRow(Row):
    subject: Number
    object: Number | None = None
    message: Number | None = None
    relation: Text
    value: Text
    topic: Text
    said: Time
    since: Time
    quote: Text = ""
    single: bool = False
    negated: bool = False
    effect: Literal["states", "past"] = "states"
    own: bool = False
    held: bool = False
    edited: Time | None = None
    pinned: bool = False
    local_only: bool = False
    former: list[tuple[Hex, Number]] = []  # its message's id under each salt, by which a correction bans the old words

    @property
    def identity(self) -> tuple[str | bool, ...]:
        return "statement", stamp(self.said), self.relation, self.value, self.effect, self.own, self.pinned


class FactsRow(Row):
    entities: dict[Number, EntityRow] = {}
    statements: list[StatementRow] = []
    rejected: dict[Hex, list[Hex]] = {}  # hashes, by their salt

    @model_validator(mode="after")
    def _whole(self) -> Self:
        named = {label.owner for entity in self.entities.values() for label in entity.labels}
        named.update(end for row in self.statements for end in (row.subject, row.object))
        if missing := named - {None, *self.entities}:
            raise ValueError(f"the entity {missing.pop()} is not described")
        return self

    @property
    def messages(self) -> set[int]:
        labels = (label for entity in self.entities.values() for label in entity.labels)
        numbers = [number for label in labels for mention in label.mentions for number in mention]
        return set(filter(None, [*numbers, *(row.message for row in self.statements)]))


def pack(store: Store, space_id: int) -> FactsRow:
    marked = {ref.id for ref in store.marks.all(space_id) if ref.kind == "fact"}
    statements = store.statements.of_facts(marked | store.statements.facts_of_user(space_id))
    # A fact with a message is held by way of that message. One without has only its own mark.
    stated = {statement.fact_id for statement in statements if statement.message_id}
    bare = {Ref("fact", s.fact_id) for s in statements if s.fact_id and s.fact_id not in stated}
    marked.update(ref.id for ref in Guard(store, space_id).made_from_marked(bare))
    entities: dict[int, EntityRow] = {}
    waiting = [*store.entities.shaped_by_user(space_id), *(e for s in statements for e in (s.subject_id, s.object_id))]
    for entity_id in waiting:
        if entity_id and entity_id not in entities and (entity := store.entities.get(entity_id)):
            entities[entity_id] = _entity_row(store, entity)
            waiting += [label.owner_id for label in entity.labels]
    rows = [_statement_row(store, statement, statement.fact_id in marked) for statement in statements]
    rejected = {
        salt.hex(): [one.hex() for one in hashes] for salt, hashes in store.carried.tombstones(space_id).items()
    }
    return FactsRow(entities=entities, statements=rows, rejected=rejected)


def identities(facts: FactsRow) -> list[tuple[str | bool, ...]]:
    labels = (label for entity in facts.entities.values() for label in entity.labels)
    return [*(label.identity for label in labels), *(row.identity for row in facts.statements)]


def _entity_row(store: Store, entity: Entity) -> EntityRow:
    labels = []
    for label in entity.labels:
        if mentions := store.entities.mentions(label.id):
            used = list(dict.fromkeys(mention[:2] for mention in mentions))
            labels.append(
                LabelRow(words=label.words, role=label.role, owner=label.owner_id, since=mentions[0][2], mentions=used)
            )
    return EntityRow(user=entity.is_user, settled=entity.settled, labels=labels)


def _statement_row(store: Store, statement: Statement, local_only: bool) -> StatementRow:
    message_id = statement.message_id
    former = [(store.carried.salt(), message_id), *store.carried.former_ids(message_id)] if message_id else []
    return StatementRow(
        subject=statement.subject_id,
        object=statement.object_id,
        message=message_id,
        local_only=local_only,
        former=[(salt.hex(), number) for salt, number in former if statement.own],
        **{name: getattr(statement, name) for name in _COPIED},
    )


def _forgotten(store: Store, space_id: int, facts: FactsRow) -> set[tuple[str | bool, ...]]:
    """The identities of what the user has forgotten here since it was written."""
    deletions = [d for d in store.deletions.all() if d.texts or "own" in d.hashes]
    deletions = [deletion for deletion in deletions if store.deletions.space_of(deletion) == space_id]
    labels = [label for entity in facts.entities.values() for label in entity.labels]
    words = {row.identity: f"{row.relation} {row.value} {row.quote}" for row in facts.statements}
    words |= {label.identity: label.words for label in labels}
    texts = unseal(words.values, deletions)

    def is_gone(text: str, time: datetime) -> bool:
        later = (deletion for deletion in deletions if deletion.time >= stamp(time))
        return any(phrase.found_in(text) for deletion in later for phrase in texts[deletion.salt])

    gone: set[tuple[str | bool, ...]] = {label.identity for label in labels if is_gone(label.words, label.since)}
    nameless = {
        number
        for number, entity in facts.entities.items()
        if entity.labels and not entity.user and all(label.identity in gone for label in entity.labels)
    }
    for row in facts.statements:
        by_hand = row.message is None and any(deletion.has("own", stamp(row.said)) for deletion in deletions)
        if by_hand or nameless & {row.subject, row.object} or is_gone(words[row.identity], row.edited or row.said):
            gone.add(row.identity)
    return gone


class Unpacking:
    """`messages` gives the id here of each number in the file. With `local_only`, every fact is marked."""

    def __init__(
        self, store: Store, space_id: int, facts: FactsRow, messages: Mapping[int, int], local_only: bool
    ) -> None:
        self._store = store
        self._space_id = space_id
        self._facts = facts
        stored = {message.id: message for message in store.messages.several(messages.values(), anywhere=True)}
        self._messages = {number: stored[found] for number, found in messages.items() if found in stored}
        self._local_only = local_only
        self._entities: dict[int, int] = {}
        self._new: set[tuple[str | bool, ...]] = set()
        self._forgotten = _forgotten(store, space_id, facts)
        self._ledger = Ledger(store, space_id)
        self._bans = Bans(store, space_id)

    def run(self) -> None:
        store, facts = self._store, self._facts
        rows = [row for row in facts.statements if row.message is None or row.message in self._messages]
        with store.write("facts"):
            known = identities(facts.model_copy(update={"statements": rows}))
            self._new = {identity for identity in known if store.carried.note(self._space_id, *identity)}
            self._new -= self._forgotten
            for number, entity in facts.entities.items():
                if any(label.identity in self._new for label in entity.labels):
                    self._entity(number)
            self._add([row for row in rows if row.identity in self._new], rows)
            for row in (row for row in rows if row.local_only or self._local_only):
                for said in store.statements.said_at(self._space_id, row.said):
                    if said.fact_id and said.key == key_of(row.value):
                        store.marks.add(self._space_id, Ref("fact", said.fact_id))
            hashes = {bytes.fromhex(salt): map(bytes.fromhex, hashes) for salt, hashes in facts.rejected.items()}
            if store.carried.add_tombstones(self._space_id, hashes):
                learned = store.statements.of_facts(fact.id for fact in store.facts.all(self._space_id))
                self._ledger.remove([s for s in learned if not (s.own or s.pinned) and self._bans.has(s)])
            store.entities.sweep(self._entities.values())

    def _add(self, new: Sequence[StatementRow], every: Sequence[StatementRow]) -> None:
        """Each takes the place of what was learned from its words here, or of its form in an earlier export."""
        standing = {(row.said, key_of(row.value)) for row in every}
        removed: dict[Statement, None] = {}
        added = []
        for row in new:
            statement = self._statement(row)
            for other in self._store.statements.said_at(self._space_id, row.said):
                outdated = other.own and other.quote == row.quote and (other.said, other.key) not in standing
                alike = other.key == statement.key and (other.subject_id == statement.subject_id or other.own)
                if (other.message_id, other.effect) == (statement.message_id, row.effect) and (alike or outdated):
                    removed[other] = None
                    statement = replace(statement, fact_id=other.fact_id)
            added.append(statement)
            for salt, number in row.former if statement.message_id else ():
                self._store.carried.add_former_id(statement.message_id or 0, bytes.fromhex(salt), number)
        self._ledger.change(list(removed), added)

    def _statement(self, row: StatementRow) -> Statement:
        return Statement(
            subject_id=self._entity(row.subject),
            object_id=self._entity(row.object) if row.object else None,
            message_id=self._messages[row.message].id if row.message else None,
            key=key_of(row.value),
            **{name: getattr(row, name) for name in _COPIED},
        )

    def _entity(self, number: int) -> int:
        """Its mentions are what makes learning find it again, merged, split or renamed as the user left it."""
        if number in self._entities:
            return self._entities[number]
        entities, row = self._store.entities, self._facts.entities[number]
        found = entities.user(self._space_id) if row.user else self._match(row)
        entity_id = self._entities[number] = found or entities.create(self._space_id, is_user=row.user)
        if row.settled:
            entities.settle(entity_id)
        labels = [label for label in row.labels if label.identity not in self._forgotten]
        for label in (label for label in labels if label.identity in self._new or not found):
            owner_id = self._entity(label.owner) if label.owner else None
            label_id = entities.label(self._space_id, entity_id, label.words, label.role, owner_id)
            if label is row.labels[0]:
                entities.prefer(label_id)
            for used, origin in label.mentions:
                if used is None or used in self._messages:
                    entities.mention(label_id, self._messages.get(used or 0), self._messages.get(origin or 0))
        return entity_id

    def _match(self, row: EntityRow) -> int | None:
        """One that the same message already calls so, or else a namesake with no other names or roles."""
        entities = self._store.entities
        labels = {(fold(label.words), label.role) for label in row.labels}
        used = {self._messages[n].id for label in row.labels for n, _ in label.mentions if n and n in self._messages}
        ids = [
            label.entity_id
            for message_id in sorted(used)
            for label in entities.used_in(message_id)
            if (fold(label.words), label.role) in labels
        ]
        named = entities.named(self._space_id, [label.words for label in row.labels if not label.role])
        for entity in entities.several(label.entity_id for label in named):
            theirs = {(fold(label.words), label.role) for label in entity.labels}
            if theirs <= labels or labels <= theirs:
                ids.append(entity.id)
        taken = {entities.user(self._space_id), *self._entities.values()}
        return next((entity_id for entity_id in ids if entity_id not in taken), None)
