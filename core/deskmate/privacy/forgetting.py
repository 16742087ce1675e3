"""Works out what goes with a thing, by walking the provenance table, and removes it once the user has seen that."""

from collections.abc import Callable, Container, Iterable
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime

from deskmate.errors import DeskmateError
from deskmate.phrases import Phrase
from deskmate.privacy.bans import Bans
from deskmate.privacy.kept_facts import keeping_facts
from deskmate.privacy.loss import Loss, deletion_of, loss_of, took
from deskmate.privacy.text_removal import TextRemoval, used_after
from deskmate.records import Conversation, Copy, Entity, Fact, Message, Ref, Statement, Summary
from deskmate.store import Store
from deskmate.store.branches import Branches
from deskmate.store.deletions import Deletion
from deskmate.store.ledger import Ledger
from deskmate.store.snapshots import Contents
from deskmate.text import details, fold, key_terms, storable

REPEATED_SHARE = 0.5


def echo(store: Store, reply_id: int, source: str, gone: Container[int]) -> Message | None:
    """The reply, if it has a name or number from the source, or much of its wording, that its question lacks."""
    reply = store.messages.get(reply_id, anywhere=True)
    if reply is None or reply.role != "assistant":
        return None
    before = Branches(store).parent(reply)
    asked = set(key_terms(before.content if before and before.id not in gone else ""))
    known, said = set(key_terms(source)) - asked, set(key_terms(reply.content)) - asked
    named = set(key_terms(" ".join(details(source))))
    shared = known & said
    return reply if shared and (shared & named or len(shared) >= REPEATED_SHARE * min(len(known), len(said))) else None


class Forgetting:
    """`on_erased` clears the caches that live outside the database."""

    def __init__(self, store: Store, space_id: int, on_erased: Callable[[], None] = lambda: None) -> None:
        self._store = store
        self._space_id = space_id
        self._on_erased = on_erased
        self._ledger = Ledger(store, space_id)
        self._branches = Branches(store)

    def of_messages(self, messages: Iterable[Message], *, echoes: bool) -> Loss:
        """Each goes in all its versions. With `echoes`, replies that repeat them go too."""
        versions = (v for m in messages for v in self._messages(self._branches.versions(m)) if v.role == m.role)
        return self._shown(Loss(list(dict.fromkeys(versions)), echoes=echoes))

    def of_conversation(self, conversation: Conversation, *, echoes: bool) -> Loss:
        messages = self._store.messages.every(conversation.id)
        return self._shown(Loss(messages, conversations=[conversation], echoes=echoes))

    def of_fact(self, fact: Fact) -> Loss:
        """The messages that state it go too, or recall would still find it there."""
        messages = self._messages(source.message_id for source in fact.sources)
        return self._shown(Loss(messages, banned=[fact], echoes=True))

    def of_entity(self, entity: Entity) -> Loss:
        """All that was said of it, and all that holds a name that is its alone."""
        if entity.is_user:
            raise DeskmateError("To forget all about yourself, delete the space.")
        store = self._store
        names = [
            name
            for name in entity.names
            if all(label.entity_id == entity.id for label in store.entities.named(self._space_id, [name]))
        ]
        texts = [Phrase(name, as_name=True) for name in names]
        messages = self._messages({*store.entities.messages(entity.id), *self._holding(texts)})
        loss = self._shown(Loss(messages, entities=[entity], texts=texts, echoes=True))
        loss.spared = self._messages(self._holding(map(Phrase, names)) - {m.id for m in loss.messages})
        return loss

    def of_text(self, text: str) -> Loss:
        if not fold(text := storable(text)):
            raise DeskmateError("Say which text to forget.")
        texts = [Phrase(text)]
        return self._shown(Loss(self._messages(self._holding(texts)), texts=texts, echoes=True))

    def erase(self, loss: Loss) -> None:
        store = self._store
        with store.write():
            # More may have been said or derived since the user was shown the loss.
            late = [m for conversation in loss.conversations for m in store.messages.every(conversation.id)]
            messages = self._messages(message.id for message in (*loss.messages, *late))
            loss = self._traced(replace(loss, messages=messages, derived=set(loss.derived)), echoes=False)
            deletion = deletion_of(store, self._space_id, loss, self._statements(loss))
            self._remove(loss)
            store.deletions.add(deletion, loss.texts)
            store.wipes.owe()
        store.message_entries.compact()
        if loss.texts:  # It may have stood in an earlier version of a file.
            store.passage_entries.compact()
        self._on_erased()
        store.wipes.finish()

    def repeat(self, deletion: Deletion, texts: list[Phrase], until: datetime | None) -> bool:
        """Do a deletion again, in the database of a backup. Returns whether anything went."""
        loss = replace(loss_of(self._store, self._space_id, deletion), texts=texts, until=until)
        messages = self._messages(self._holding(texts) | {message.id for message in loss.messages})
        loss.messages = [m for m in messages if loss.covers(m.time) or took(deletion, m)]
        loss = self._traced(self._sparing(loss), loss.echoes)
        self._remove(loss)
        if deletion.texts:  # a run may hold it in other words
            self._store.runs.clear(self._space_id)
        return not loss.empty

    def keep_later(self, until: datetime) -> bool:
        """If any message is dated later, remove all earlier ones, and the earlier facts. Returns whether one is."""
        store = self._store
        conversations = store.conversations.all(self._space_id)
        messages = [message for one in conversations for message in store.messages.every(one.id)]
        earlier = [message for message in messages if message.time <= until]
        if len(earlier) == len(messages):
            return False
        own = store.statements.of_facts(store.statements.facts_of_user(self._space_id))
        entities = store.entities.several(store.entities.ids(self._space_id))
        others = [entity for entity in entities if not entity.is_user]
        loss = Loss(earlier, conversations=conversations, entities=others, own=own, until=until)
        self._remove(self._traced(self._sparing(loss), echoes=False))
        return True

    def rewrite(self, message: Message, text: str, *, keep_log: bool = False) -> Message:
        """Change a message in place. What was derived from the old text is made again from the new."""
        with self._store.write():
            loss = self._traced(Loss([message]), echoes=False)
            resting = self._retract(loss)
            if not keep_log:
                self._redact_log(loss)
            changed = self._store.messages.rewrite(message, text)
            self._store.jobs.add("embed", self._space_id, self._space_id)
            if message.role == "user":
                self._store.jobs.add("learn", self._space_id, message.id)
            for message_id in sorted({statement.message_id or message.id for statement in resting} - {message.id}):
                self._store.jobs.add("learn", self._space_id, message_id)
        return changed

    def _sparing(self, loss: Loss) -> Loss:
        """A conversation or an entity stays for the sake of what was said later."""
        store, going = self._store, {message.id for message in loss.messages}
        loss.conversations = [
            one for one in loss.conversations if all(m.id in going for m in store.messages.every(one.id))
        ]
        loss.entities = [
            one for one in loss.entities if not any(used_after(store, label, loss.until) for label in one.labels)
        ]
        return loss

    def _remove(self, loss: Loss) -> None:
        with keeping_facts(self._store, self._space_id, loss) if loss.keep_facts else nullcontext():
            self._remove_all(loss)

    def _remove_all(self, loss: Loss) -> None:
        store = self._store
        for statement in store.statements.of_facts(fact.id for fact in loss.banned):
            Bans(store, self._space_id).add(statement)
        self._ledger.remove(self._statements(loss))
        self._retract(loss)
        self._redact_log(loss)
        store.messages.remove(message.id for message in loss.messages)
        for entity in loss.entities:
            store.entities.remove(entity.id)
        for conversation in loss.conversations:
            store.conversations.remove(conversation.id)
        for conversation in filter(None, map(store.conversations.get, {m.conversation_id for m in loss.messages})):
            self._branches.mend(conversation)
        for text in loss.texts:
            TextRemoval(store, self._space_id, text, loss.until).strike()

    def _messages(self, ids: Iterable[int]) -> list[Message]:
        return self._store.messages.several(ids, anywhere=True)

    def _holding(self, texts: Iterable[Phrase]) -> set[int]:
        return {found for text in texts for found in self._store.traces.messages(self._space_id, text)}

    def _shown(self, loss: Loss) -> Loss:
        """Complete a loss that so far names only what the user chose, and add what is out of reach."""
        store, loss = self._store, self._traced(loss, loss.echoes)
        loss.runs = len(store.runs.all(self._space_id)) if loss.texts else 0
        loss.documents = sorted({name for text in loss.texts for name in store.traces.documents(self._space_id, text)})
        loss.copies = [copy for copy in store.copies.all(self._space_id) if _holds(copy, loss) and copy.path.exists()]
        loss.backups = [backup for backup in store.copies.backups() if _may_hold(backup.contents, loss)]
        return loss

    def _traced(self, loss: Loss, echoes: bool) -> Loss:
        store = self._store
        for text in loss.texts:
            removal = TextRemoval(store, self._space_id, text, loss.until)
            loss.derived |= removal.derived()
            loss.entities = list({e.id: e for e in (*loss.entities, *removal.entities())}.values())
        going = {statement.id: statement for statement in self._statements(loss)}
        touched = {statement.fact_id for statement in going.values() if statement.fact_id}
        kept = {statement.fact_id for statement in store.statements.of_facts(touched) if statement.id not in going}
        loss.facts = store.facts.several(self._space_id, touched - kept)
        loss.derived |= {Ref("fact", fact_id) for fact_id in touched}
        self._descend(loss, echoes)
        return loss

    def _descend(self, loss: Loss, echoes: bool) -> None:
        gone = {message.id for message in loss.messages}
        sources = [(message.ref, message.content) for message in loss.messages]
        sources += [(Ref("fact", fact.id), f"{fact.relation} {fact.value}") for fact in loss.facts]
        for source, text in sources:  # grows as echoes are found
            made = self._store.provenance.descendants(source, through=("summary", "fact"))
            loss.derived.update(ref for ref in made if ref.kind != "message")
            # An imported reply has no receipt to say what it was given.
            following = self._branches.children(source.id) if source.kind == "message" else []
            for reply_id in [*(ref.id for ref in made if ref.kind == "message"), *following] if echoes else ():
                if (
                    reply_id not in gone
                    and (reply := echo(self._store, reply_id, text, gone))
                    and loss.covers(reply.time)
                ):
                    gone.add(reply.id)
                    loss.messages.append(reply)
                    sources.append((reply.ref, reply.content))

    def _statements(self, loss: Loss) -> list[Statement]:
        statements = self._store.statements
        found = loss.own + statements.resting_on([message.id for message in loss.messages])
        found += statements.of_facts(fact.id for fact in loss.banned)
        found += [statement for entity in loss.entities for statement in statements.of_entity(entity.id)]
        found += [s for text in loss.texts for s in TextRemoval(self._store, self._space_id, text).statements()]
        taken = {message.id for message in loss.messages}
        found = [statement for statement in found if loss.covers(statement.said) or statement.message_id in taken]
        # The mark that `end` leaves repeats the value, so it goes with the last statement that it ended.
        going = {statement.id for statement in found}
        left = [s for s in statements.of_facts({s.fact_id for s in found if s.fact_id}) if s.id not in going]
        stated = {s.fact_id for s in left if s.message_id or s.effect == "states"}
        return list(dict.fromkeys(found + [s for s in left if s.fact_id not in stated]))

    def _retract(self, loss: Loss) -> list[Statement]:
        store = self._store
        for message in loss.messages:
            if conversation := store.conversations.get(message.conversation_id):
                words = conversation.name, message.role, message.content
                store.tombstones.add(self._space_id, "message", *words, message_id=message.id)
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
        return self._ledger.retract([message.id for message in loss.messages])

    def _redact_log(self, loss: Loss) -> None:
        store = self._store
        # A request of upkeep names its whole conversation as its source.
        places = {Ref("conversation", message.conversation_id) for message in loss.messages}
        made = loss.derived.union(*map(store.provenance.made_from, places))
        store.sent.redact(ref.id for ref in made if ref.kind == "request")


def _may_hold(backup: Contents, loss: Loss) -> bool:
    """Ids tell for messages and facts. A text may also have stood in a draft, a title or something deleted since."""
    if loss.texts or not backup.origin or not (loss.messages or loss.ids("fact")):
        return bool(loss.texts) or not loss.empty
    old_message = any(message.id <= backup.last_message for message in loss.messages)
    return old_message or any(fact.id <= backup.last_fact for fact in (*loss.facts, *loss.banned))


def _holds(copy: Copy, loss: Loss) -> bool:
    """Whether any of the loss was there to be written when the copy was made."""
    if copy.kind == "facts":
        return any(fact_id <= copy.through for fact_id in loss.ids("fact"))
    places = {message.conversation_id for message in loss.messages if message.id <= copy.through}
    places.update(loss.ids("title") if loss.texts and not loss.messages else ())
    return bool(places) and copy.conversation_id in (None, *places)
