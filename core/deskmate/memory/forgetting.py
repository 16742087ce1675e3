"""Removes messages together with everything that was made from them, by walking the provenance table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from deskmate.records import Conversation, Message, Ref, Summary
from deskmate.store import Store
from deskmate.text import details, key_terms

REPEATED_SHARE = 0.5


@dataclass
class Loss:
    """What will go. It is shown to the user before anything is removed."""

    messages: list[Message] = field(default_factory=list)
    derived: set[Ref] = field(default_factory=set)
    conversations: list[Conversation] = field(default_factory=list)

    def ids(self, kind: str) -> list[int]:
        return sorted(ref.id for ref in self.derived if ref.kind == kind)


class Forgetting:
    """`on_erased` clears the caches that live outside the database."""

    def __init__(self, store: Store, space_id: int, on_erased: Callable[[], None] = lambda: None) -> None:
        self._store = store
        self._space_id = space_id
        self._on_erased = on_erased

    def of_messages(self, messages: Iterable[Message], *, echoes: bool) -> Loss:
        """With `echoes`, replies that repeat the messages go too."""
        loss = Loss(list(messages))
        gone = {message.id for message in loss.messages}
        for message in loss.messages:  # grows as echoes are found
            for ref in self._store.provenance.descendants(message.ref, through=("summary", "fact")):
                if ref.kind != "message":
                    loss.derived.add(ref)
                elif echoes and ref.id not in gone and (reply := self._echo(ref.id, message, gone)):
                    gone.add(reply.id)
                    loss.messages.append(reply)
        return loss

    def of_conversation(self, conversation: Conversation, *, echoes: bool) -> Loss:
        loss = self.of_messages(self._store.messages.between(conversation.id), echoes=echoes)
        return replace(loss, conversations=[conversation])

    def erase(self, loss: Loss) -> None:
        with self._store.write():
            # More may have been derived since the user was shown the loss.
            late = [m for conversation in loss.conversations for m in self._store.messages.between(conversation.id)]
            fresh = self.of_messages({*loss.messages, *late}, echoes=False)
            loss = replace(loss, messages=fresh.messages, derived=loss.derived | fresh.derived)
            self._retract(loss)
            self._store.messages.remove(message.id for message in loss.messages)
            for conversation in loss.conversations:
                self._store.conversations.remove(conversation.id)
        self._wipe()

    def rewrite(self, message: Message, text: str) -> Message:
        """Change a message in place. What was derived from the old text is made again from the new."""
        with self._store.write():
            self._retract(self.of_messages([message], echoes=False))
            changed = self._store.messages.rewrite(message, text)
            self._store.jobs.add("embed", self._space_id, self._space_id)
            if message.role == "user":
                self._store.jobs.add("learn", self._space_id, message.id)
        return changed

    def _retract(self, loss: Loss) -> None:
        store = self._store
        for message in loss.messages:
            if conversation := store.conversations.get(message.conversation_id):
                store.tombstones.add(self._space_id, "message", conversation.name, message.role, message.content)
        store.facts.retract(self._space_id, [message.id for message in loss.messages])
        for conversation_id in loss.ids("summary"):
            if store.conversations.get(conversation_id):
                store.summaries.put(conversation_id, Summary(own=store.summaries.get(conversation_id).own))
                store.jobs.add("summarise", self._space_id, conversation_id)
        for conversation_id in loss.ids("title"):
            store.conversations.withdraw_title(conversation_id)
            store.jobs.add("title", self._space_id, conversation_id)
        gone = loss.derived | {message.ref for message in loss.messages}
        for reply_id in loss.ids("receipt"):
            store.receipts.redact(reply_id, gone)

    def _wipe(self) -> None:
        self._store.message_entries.compact()
        self._on_erased()
        self._store.db.wipe_log()

    def _echo(self, reply_id: int, source: Message, gone: set[int]) -> Message | None:
        """The reply, if it has a name or number from the source, or much of its wording, that its question lacks."""
        reply = self._store.messages.get(reply_id)
        if reply is None:
            return None
        before = self._store.messages.between(reply.conversation_id, before=reply.id, last=1)
        asked = {term for message in before if message.id not in gone for term in key_terms(message.content)}
        known, said = set(key_terms(source.content)) - asked, set(key_terms(reply.content)) - asked
        named = set(key_terms(" ".join(details(source.content))))
        shared = known & said
        return (
            reply if shared and (shared & named or len(shared) >= REPEATED_SHARE * min(len(known), len(said))) else None
        )
