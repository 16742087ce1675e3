"""Notes a loss as salted hashes, and finds by them what corresponds to it in a backup.

An id alone is never trusted, since two states of one database may have given it to different things.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from deskmate.phrases import Phrase
from deskmate.privacy.loss import Loss
from deskmate.records import Conversation, Entity, Message, Statement
from deskmate.store import Store
from deskmate.store.database import stamp
from deskmate.store.deletions import Deletion
from deskmate.text import fold

# Not between two letters. `Phrase` has the whole rule; this only spares most of the hashing.
_EDGE = r"(?:(?<![a-z])|(?![a-z])|(?<=\\[nrt]))"


def describe(store: Store, space_id: int, loss: Loss, statements: Iterable[Statement]) -> Deletion:
    """Call it before anything is removed. `statements` are those that go."""
    deletion, going = store.deletions.begin(space_id), {message.id for message in loss.messages}
    deletion.messages, deletion.echoes = sorted(going), loss.echoes
    for conversation in filter(None, map(store.conversations.get, store.messages.conversations_of(going))):
        deletion.add("place", conversation.name)
        messages = store.messages.between(conversation.id)
        staying = {_words(conversation, message) for message in messages if message.id not in going}
        for message in (message for message in messages if message.id in going):
            deletion.add("message", _slot(message), *({_words(conversation, message)} - staying))
    for conversation in loss.conversations:
        deletion.add("conversation", conversation.name)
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


def find(store: Store, space_id: int, deletion: Deletion) -> Loss:
    """All but the texts."""
    loss, kin = Loss(echoes=deletion.echoes), store.deletions.is_kin(deletion)
    if kin:
        loss.messages += [m for m in store.messages.several(deletion.messages) if took(deletion, m)]
    for conversation in store.conversations.all(space_id):
        if kin and deletion.has("conversation", conversation.name):
            loss.conversations.append(conversation)
            loss.messages += store.messages.between(conversation.id)
        elif deletion.has("place", conversation.name):
            messages = store.messages.between(conversation.id)
            loss.messages += [m for m in messages if deletion.has("message", _words(conversation, m))]
    if kin and deletion.hashes.keys() & {"fact", "own"}:
        statements = store.statements.of_facts(fact.id for fact in store.facts.all(space_id))
        loss.own = [s for s in statements if not s.message_id and deletion.has("own", stamp(s.said))]
        banned = (s.fact_id for s in statements if s.fact_id and deletion.has("fact", _claim(s)))
        loss.banned = store.facts.several(space_id, banned)
        loss.messages += store.messages.several(s.message_id for fact in loss.banned for s in fact.sources)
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
    """Stays the same when the message is edited, or moved to another branch."""
    return message.id, stamp(message.time)


def _words(conversation: Conversation, message: Message) -> tuple[str, ...]:
    """Stays the same when it is imported again."""
    return conversation.name, message.role, message.content


def _claim(statement: Statement) -> tuple[object, ...]:
    return statement.subject_id, statement.topic, statement.key, statement.negated


def _labels(entity: Entity) -> list[tuple[int, str]]:
    return [(entity.id, fold(label.words)) for label in entity.labels]
