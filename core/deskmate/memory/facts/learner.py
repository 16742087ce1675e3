"""Files what a message claims as statements about entities."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time
from threading import Event
from typing import TYPE_CHECKING

from deskmate.clock import local
from deskmate.errors import DeskmateError
from deskmate.memory.claims import NAME, NICKNAME, SPEAKER, Claim, Mention, listed
from deskmate.memory.facts.identity import Identities
from deskmate.models import Models
from deskmate.privacy.bans import Bans
from deskmate.records import ROLE, Message, Statement
from deskmate.store import Store
from deskmate.store.ledger import Ledger
from deskmate.text import has_chinese
from deskmate.values import key_of, one_names_other
from deskmate_models import ChatModel

if TYPE_CHECKING:
    from deskmate.memory.reading.judge import Scales

EARLIER = 6  # messages in which "she" and "it" are looked up


class KnownNames:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and bool(self._store.entities.named(self._space_id, [name]))


class Learner:
    def __init__(self, store: Store, space_id: int, models: Models) -> None:
        self._store = store
        self._space_id = space_id
        self._models = models
        self._scales: Scales = {}
        self._ledger = Ledger(store, space_id)
        self._bans = Bans(store, space_id)

    @property
    def paused(self) -> bool:
        return self._store.pauses.active(self._space_id)

    def pause(self) -> None:
        """Nothing that is said from now until `resume` is ever learned from."""
        self._store.pauses.begin(self._space_id)

    def resume(self) -> None:
        with self._store.write():
            if unread := self._store.pauses.end(self._space_id):
                self._queue(unread)

    def rebuild(self) -> int:
        """Queue every message to be read again, and return how many. Each keeps its facts until its turn."""
        if self.paused:
            raise DeskmateError("Learning is paused. Resume it first.")
        return self._queue(0)

    def undo(self, message: Message) -> None:
        """Take back what one message taught, for good. The message stays."""
        with self._store.write():
            self._store.tombstones.add(self._space_id, "undone", str(message.id), message.content)
            said = self._store.statements.of_message(message.id)
            self._ledger.remove(said, self._store.entities.unmention([message.id], borrowed=False))

    def learn(self, message_id: int, stop: Event | None = None, model: Callable[[], ChatModel] | None = None) -> None:
        from deskmate.memory.reading import read_claims
        from deskmate.memory.reading.judge import Judge

        store = self._store
        message = store.messages.get(message_id)
        if message is None or not self._is_wanted(message):
            return
        earlier = self._earlier(message)
        judge = Judge(model or self._models.chat, self._scales, stop)
        claims = read_claims(judge, message, earlier, KnownNames(store, self._space_id))
        with store.write():
            # The user may have edited or forgotten any of these while the model worked.
            if store.messages.get(message_id) != message or not self._is_wanted(message):
                return
            if self._earlier(message) == earlier:
                self.record(message, claims, earlier)
            else:
                store.jobs.add("learn", self._space_id, message_id)

    def record(self, message: Message, claims: Sequence[Claim], earlier: Sequence[Message] = ()) -> None:
        """These claims take the place of any that the message made before, except where the user has stepped in."""
        store = self._store
        claims = [c for c in claims if c.quote and c.quote in message.content and (c.value or c.effect == "ends")]
        with store.write():
            kept = store.entities.used_in(message.id)
            if not any(_is_locked(statement) for statement in store.statements.of_message(message.id)):
                store.entities.unmention([message.id], borrowed=False)
            identities = Identities(store, self._space_id, message, earlier, kept)
            new = self._statements(message, claims, identities)
            old = store.statements.of_message(message.id)
            self._swap(old, [s for s in new if not self._bans.has(s) and not any(_overrules(o, s) for o in old)])
            store.entities.sweep(label.entity_id for label in kept)

    def _statements(self, message: Message, claims: Sequence[Claim], identities: Identities) -> list[Statement]:
        def is_banned(claim: Claim) -> bool:
            return self._bans.has(_statement(replace(claim, object=None), message, identities))

        whole = [part for claim in claims for part in _with_links(claim)]
        # A rejected link must not give its role back to the person.
        links = (claim for claim in whole if claim.topic.startswith(ROLE))
        banned = {link.object: Mention(link.value) for link in links if link.object and is_banned(link)}
        whole = [
            replace(c, subject=banned.get(c.subject, c.subject), object=c.object and banned.get(c.object, c.object))
            for c in whole
        ]
        # Naming can merge entities, so all of it comes before any id is written down.
        for claim in whole:
            if _is_naming(claim) and not is_banned(claim):
                identities.call(claim.subject, claim.value)
            for mention in filter(None, (claim.subject, claim.object)):
                identities.of(mention)
        distinct: dict[tuple[object, ...], Statement] = {}
        for found in (_statement(claim, message, identities) for claim in whole):
            distinct.setdefault((*_identity(found), found.object_id, found.effect), found)
        return list(distinct.values())

    def _swap(self, old: Sequence[Statement], new: Sequence[Statement]) -> None:
        unchanged = [replace(statement, id=0, fact_id=None) for statement in old]
        removed = [s for s, bare in zip(old, unchanged, strict=True) if bare not in new and not _is_locked(s)]
        fact_ids = {_identity(statement): statement.fact_id for statement in removed}
        added = [
            s if s.effect == "ends" else replace(s, fact_id=fact_ids.get(_identity(s)))
            for s in new
            if s not in unchanged
        ]
        if removed or added:
            self._ledger.change(removed, added)

    def _is_wanted(self, message: Message) -> bool:
        store = self._store
        if message.role != "user" or store.pauses.covers(self._space_id, message.id):
            return False
        if self.paused:
            store.pauses.put_off(self._space_id, message.id)
            return False
        return not store.tombstones.has(self._space_id, "undone", str(message.id), message.content)

    def _earlier(self, message: Message) -> list[Message]:
        return self._store.messages.between(message.conversation_id, before=message.id, last=EARLIER)

    def _queue(self, first_id: int) -> int:
        with self._store.write():
            ids = self._store.messages.from_users(self._space_id, first_id)
            for message_id in ids:
                self._store.jobs.add("learn", self._space_id, message_id)
        return len(ids)


def _statement(claim: Claim, message: Message, identities: Identities) -> Statement:
    dated = claim.when and claim.when < message.time.date() and claim.when.year > 1900
    return Statement(
        subject_id=identities.of(claim.subject),
        object_id=identities.of(claim.object) if claim.object else None,
        relation=claim.relation,
        value=claim.value,
        topic=claim.topic,
        key=key_of(claim.value),
        said=message.time,
        since=local(datetime.combine(claim.when, time(12))) if claim.when and dated else message.time,
        message_id=message.id,
        quote=claim.quote,
        single=claim.single,
        negated=claim.negated,
        effect=claim.effect,
    )


def _with_links(claim: Claim) -> list[Claim]:
    subject = claim.subject
    if claim.effect == "ends":  # it goes by its value, and "the Skoda" is no new entity
        claim = replace(claim, object=None)
    if claim.topic == NAME and _is_naming(claim) and subject.role and not subject.name:
        # "My sister is called Maya" says no more than its link does.
        return list(_links(replace(subject, name=claim.value), claim))
    return [claim, *_links(subject, claim), *_links(claim.object, claim)]


def _links(mention: Mention | None, claim: Claim) -> Iterator[Claim]:
    """The facts within a mention: "my sister Maya" says that the speaker has the sister Maya."""
    while mention and mention.role:
        owner, words = mention.owner or SPEAKER, mention.role_words or mention.role
        # A name that came from an earlier message has its link there, and "I left my husband Tom" makes none.
        written = mention.name and mention.name.casefold() in claim.quote.casefold()
        if written and (mention != claim.object or claim.effect == "states"):
            relation = f"的{words}是" if has_chinese(words) else f"has {words}"
            single = mention.role in listed("roles")["sole"]
            yield Claim(owner, relation, mention.name, claim.quote, ROLE + mention.role, single, object=mention)
        mention = owner


def _is_naming(claim: Claim) -> bool:
    return claim.topic in (NAME, NICKNAME) and claim.effect == "states" and not claim.negated


def _identity(statement: Statement) -> tuple[int, str, str, bool]:
    return statement.subject_id, statement.topic, statement.key, statement.negated


def _is_locked(statement: Statement) -> bool:
    return statement.own or statement.pinned


def _overrules(old: Statement, new: Statement) -> bool:
    """Whether the user has already settled what these words mean."""
    if not _is_locked(old) or old.subject_id != new.subject_id or new.effect == "ends":
        return False
    return one_names_other(old.key, new.key) or (old.single and old.topic == new.topic)
