"""What a forgetting takes, and the salted hashes by which the same is found in a backup.

An id alone is never trusted, since two states of one database may have given it to different things.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from deskmate.phrases import Phrase
from deskmate.records import Conversation, Copy, Entity, Fact, Message, Ref, Statement
from deskmate.store import Store
from deskmate.store.copies import Backup
from deskmate.store.database import stamp
from deskmate.store.deletions import Deletion
from deskmate.text import fold

# Not between two letters. `Phrase` has the whole rule; this only spares most of the hashing.
_EDGE = r"(?:(?<![a-z])|(?![a-z])|(?<=\\[nrt]))"


@dataclass
class Loss:
    """What will go. It is shown to the user before anything is removed."""

    messages: list[Message] = field(default_factory=list)
    derived: set[Ref] = field(default_factory=set)  # facts, summaries, titles and receipts that are redone or go
    conversations: list[Conversation] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)  # those that keep no source
    entities: list[Entity] = field(default_factory=list)
    banned: list[Fact] = field(default_factory=list)  # these are never learned again
    texts: list[Phrase] = field(default_factory=list)  # these are struck wherever they stand
    own: list[Statement] = field(default_factory=list)  # what the user entered by hand, where a backup has it
    echoes: bool = False  # replies that repeat any of this go too
    keep_facts: bool = False  # `facts` stay after all, without their quotes
    until: datetime | None = None  # where it is done again in a backup: what is dated later stays
    runs: int = 0  # unfinished runs of workflows, which are dropped since they may hold one of the texts
    # What forgetting cannot reach, and the user should hear of.
    copies: list[Copy] = field(default_factory=list)
    backups: list[Backup] = field(default_factory=list)
    documents: list[str] = field(default_factory=list)
    spared: list[Message] = field(default_factory=list)  # these have an entity's name only as an ordinary word

    @property
    def empty(self) -> bool:
        return not (self.messages or self.derived or self.conversations or self.facts or self.entities)

    def covers(self, time: datetime) -> bool:
        return self.until is None or time <= self.until

    def ids(self, kind: str) -> list[int]:
        return sorted(ref.id for ref in self.derived if ref.kind == kind)


def deletion_of(store: Store, space_id: int, loss: Loss, statements: Iterable[Statement]) -> Deletion:
    """Call it before anything is removed. `statements` are those that go."""
    deletion, going = store.deletions.begin(space_id), {message.id for message in loss.messages}
    deletion.messages, deletion.echoes = sorted(going), loss.echoes
    for conversation in filter(None, map(store.conversations.get, store.messages.conversations_of(going))):
        deletion.add("place", conversation.name)
        messages = store.messages.every(conversation.id)
        staying = {_words(conversation, message) for message in messages if message.id not in going}
        for message in (message for message in messages if message.id in going):
            deletion.add("message", _slot(message), *({_words(conversation, message)} - staying))
    for conversation in loss.conversations:
        deletion.add("conversation", conversation.name)
    if loss.keep_facts:
        deletion.add("keep facts")
        statements = []
    for statement in store.statements.of_facts(fact.id for fact in loss.banned):
        deletion.add("fact", _claim(statement))
    for statement in (statement for statement in statements if not statement.message_id):
        deletion.add("own", stamp(statement.said))
    for entity in loss.entities:
        deletion.add("entity", *_labels(entity))
    for source in loss.documents:
        deletion.add("kept document", source)
    for phrase in loss.texts:
        deletion.seal(phrase)
    return deletion


def loss_of(store: Store, space_id: int, deletion: Deletion) -> Loss:
    """All but the texts."""
    loss, kin = (
        Loss(echoes=deletion.echoes, keep_facts="keep facts" in deletion.hashes),
        store.deletions.is_kin(deletion),
    )
    if kin:
        loss.messages += [m for m in store.messages.several(deletion.messages, anywhere=True) if took(deletion, m)]
    for conversation in store.conversations.all(space_id):
        if kin and deletion.has("conversation", conversation.name):
            loss.conversations.append(conversation)
            loss.messages += store.messages.every(conversation.id)
        elif deletion.has("place", conversation.name):
            messages = store.messages.every(conversation.id)
            loss.messages += [m for m in messages if deletion.has("message", _words(conversation, m))]
    if kin and deletion.hashes.keys() & {"fact", "own"}:
        statements = store.statements.of_facts(fact.id for fact in store.facts.all(space_id))
        loss.own = [s for s in statements if not s.message_id and deletion.has("own", stamp(s.said))]
        banned = (s.fact_id for s in statements if s.fact_id and deletion.has("fact", _claim(s)))
        loss.banned = store.facts.several(space_id, banned)
        sources = (source.message_id for fact in loss.banned for source in fact.sources)
        loss.messages += store.messages.several(sources, anywhere=True)
    if kin and "entity" in deletion.hashes:
        entities = store.entities.several(store.entities.ids(space_id))
        loss.entities = [entity for entity in entities if deletion.has("entity", *_labels(entity))]
    return loss


def took(deletion: Deletion, message: Message) -> bool:
    """Whether it took this very message, whatever date that bears."""
    return deletion.has("message", _slot(message))


def unseal(every_text: Callable[[], Iterable[str]], deletions: Sequence[Deletion]) -> dict[str, list[Phrase]]:
    """The texts of each deletion that stand in one of `every_text`, by the deletion's salt."""
    found: dict[str, list[Phrase]] = {deletion.salt: [] for deletion in deletions}
    sought = [(deletion, sealed) for deletion in deletions for sealed in deletion.texts]
    for text in map(fold, every_text()) if sought else ():
        lengths = {sealed.length for _, sealed in sought}
        pieces = {length: set(re.findall(f"{_EDGE}(?=(.{{{length}}}){_EDGE})", text)) for length in lengths}
        for deletion, sealed in list(sought):
            if piece := next((piece for piece in pieces[sealed.length] if deletion.hash(piece) == sealed.hash), None):
                found[deletion.salt].append(Phrase(piece if sealed.lower else _capital(piece), sealed.as_name))
                sought.remove((deletion, sealed))
        if not sought:
            break
    return found


def _capital(folded: str) -> str:
    return folded.capitalize() if fold(folded.capitalize()) == folded else folded


def _slot(message: Message) -> tuple[int, str]:
    """Stays the same when the message is corrected in place."""
    return message.id, stamp(message.time)


def _words(conversation: Conversation, message: Message) -> tuple[str, ...]:
    """Stays the same when it is imported again."""
    return conversation.name, message.role, message.content


def _claim(statement: Statement) -> tuple[object, ...]:
    return statement.subject_id, statement.topic, statement.key, statement.negated


def _labels(entity: Entity) -> list[tuple[int, str]]:
    return [(entity.id, fold(label.words)) for label in entity.labels]
