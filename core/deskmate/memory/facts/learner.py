"""Files what a message claims as statements about entities."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime, time
from threading import Event

from deskmate.clock import local
from deskmate.errors import DeskmateError
from deskmate.memory.claims import NAME, NICKNAME, SPEAKER, Claim, Mention, is_dated, listed
from deskmate.memory.facts.claim_reader import is_ended, own_texts, read_claims
from deskmate.memory.facts.identity import Identities
from deskmate.memory.facts.sentences import Voice
from deskmate.privacy.bans import Bans
from deskmate.records import ROLE, Fact, Message, Ref, Statement
from deskmate.store import Store
from deskmate.store.ledger import Ledger
from deskmate.text import has_chinese, key_terms, sentences, stem, terms
from deskmate.values import key_of, lookup_words, one_names_other
from deskmate_models import ChatModel

EARLIER = 6  # messages in which "she" and "it" are looked up
STRETCH, STRETCH_LENGTH = 8, 1600  # messages and characters that are read in one call
NOMINEES = 3  # facts for each message, or later messages for each fact, that the model is asked about

# Gives the model that may read a conversation together with these further sources.
Access = Callable[[int, Sequence[Ref]], AbstractContextManager[Callable[[], ChatModel]]]


class Learner:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id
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

    def learn(self, message_id: int, stop: Event | None, access: Access) -> None:
        """Read this message, and with it those that follow it and are waiting too."""
        store = self._store
        first = store.messages.get(message_id)
        if first is None or not self._is_wanted(first):
            return
        earlier, stretch = self._earlier(first), self._stretch(first)
        jobs = store.jobs.pending("learn", [message.id for message in stretch])
        said = own_texts(stretch, earlier)
        with access(first.conversation_id, ()) as model:
            claims = read_claims(model, stretch, earlier, stop)
        endings = [
            (message, fact)
            for message, own in said.items()
            for fact in self._nominees(message, own, claims[message.id])
            if self._ends(message, fact, stop, access)
        ]
        with store.write():
            # The user may have edited or forgotten any of these while the model worked.
            if self._earlier(first) != earlier or store.messages.several(m.id for m in stretch) != stretch:
                store.jobs.add("learn", self._space_id, message_id)
                return
            for place, message in enumerate(stretch):
                if self._is_wanted(message):
                    ended = [fact for by, fact in endings if by == message]
                    self.record(message, claims[message.id], [*earlier, *stretch[:place]], ended)
        self._meet_later_messages(list(said), stop, access)
        with store.write():  # Only now, so that what a Stop cuts short is done again.
            for job in jobs:
                store.jobs.finish(job)

    def _stretch(self, first: Message) -> list[Message]:
        following = self._store.messages.starting(first.conversation_id, first.id + 1, 2 * STRETCH)
        waiting = {job.target for job in self._store.jobs.pending("learn", [one.id for one in following])}
        stretch, length = [first], len(first.content)
        for message in following:
            if message.role == "user":
                length += len(message.content)
                is_full = length > STRETCH_LENGTH or sum(one.role == "user" for one in stretch) == STRETCH
                if is_full or message.id not in waiting or not self._is_wanted(message):
                    break
            stretch.append(message)
        return stretch

    def _nominees(self, message: Message, own: Sequence[str], claims: Sequence[Claim]) -> list[Fact]:
        """The speaker's lasting facts whose value the message names without stating it again.

        One that tells of an ending in other words ("I quit my job") gets the facts on the topics that it speaks of.
        """
        entities = self._store.entities
        named = [label.entity_id for label in entities.named(self._space_id, [message.speaker or ""])]
        speaker = next(iter(named), None) if message.speaker else entities.user(self._space_id)
        words = lookup_words(" ".join(own))
        # When it is read again, what it ended before is asked about again, or that would hold once more.
        ended = [s.since for s in self._store.statements.of_message(message.id) if s.effect == "ends"]

        def is_open(fact: Fact) -> bool:
            return fact.current or any(fact.until == max(since, fact.since) for since in ended)

        found = self._store.facts.with_words(speaker, words, bool(ended), 10 * NOMINEES) if speaker else []
        found = [fact for fact in found if is_open(fact) and _may_end(fact) and _is_named(fact, " ".join(own))]
        if speaker and not found and any(claim.effect == "ends" for claim in claims):
            found = self._store.facts.on_topics(speaker, listed("endable"), bool(ended))
            found = list(filter(is_open, found))[: NOMINEES + 2]
        return [
            fact
            for fact in found
            if not is_dated(fact.topic)
            and fact.since <= message.time
            and message.id not in (source.message_id for source in fact.sources)
            and not any(_settles(claim, fact) for claim in claims)
        ][: NOMINEES + 2 * any(claim.effect == "ends" for claim in claims)]

    def _meet_later_messages(self, read: Sequence[Message], stop: Event | None, access: Access) -> None:
        """An import is read newest first, so what ends a fact may have been read before it."""
        store = self._store
        for message in read:
            facts = store.facts.several(
                self._space_id, (s.fact_id or 0 for s in store.statements.of_message(message.id))
            )
            for fact in (fact for fact in facts if fact.current and _may_end(fact)):
                words = (terms(word) for word in _names_in(fact.value))
                ids = {i for word in words for i in store.message_entries.holding_all(self._space_id, word, whole=True)}
                ids -= {job.target for job in store.jobs.pending("learn", ids)}
                later = [m for m in store.messages.several(ids) if m.time > message.time and m.role == "user"]
                for other in [m for m in later if m.speaker == message.speaker][-NOMINEES:]:
                    is_settled = any(_settles(said, fact) for said in store.statements.of_message(other.id))
                    if not is_settled and self._is_wanted(other) and self._ends(other, fact, stop, access):
                        with store.write():
                            if store.messages.get(other.id) == other and store.facts.several(self._space_id, [fact.id]):
                                self._ledger.change(added=[_ending(other, fact)])

    def _ends(self, message: Message, fact: Fact, stop: Event | None, access: Access) -> bool:
        voice = Voice(self._store.entities, first_person=False)
        if not (own := own_texts([message], self._earlier(message)).get(message)):
            return False
        with access(message.conversation_id, voice.sources(fact)) as model:
            return is_ended(model(), voice.sentence(fact), " ".join(own), stop)

    def record(
        self, message: Message, claims: Sequence[Claim], earlier: Sequence[Message] = (), ended: Sequence[Fact] = ()
    ) -> None:
        """These claims take the place of any that the message made before, except where the user has stepped in."""
        store = self._store
        claims = [c for c in claims if c.quote and c.quote in message.content and (c.value or c.effect == "ends")]
        with store.write():
            kept = store.entities.used_in(message.id)
            if not any(_is_locked(statement) for statement in store.statements.of_message(message.id)):
                store.entities.unmention([message.id], borrowed=False)
            identities = Identities(store, self._space_id, message, earlier, kept)
            new = self._statements(message, claims, identities)
            new += [_ending(message, fact) for fact in store.facts.several(self._space_id, (one.id for one in ended))]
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
        return not store.tombstones.has(self._space_id, "undone", str(message.id), message.content)

    def _earlier(self, message: Message) -> list[Message]:
        return self._store.messages.between(message.conversation_id, before=message.id, last=EARLIER)

    def _queue(self, first_id: int) -> int:
        with self._store.write():
            ids = self._store.messages.from_users(self._space_id, first_id)
            for message in self._store.messages.several(ids):
                self._store.jobs.add("learn", self._space_id, message.id, backlog=True, time=message.time)
        return len(ids)


def _statement(claim: Claim, message: Message, identities: Identities) -> Statement:
    dated = claim.when and claim.when != message.time.date() and 1900 < claim.when.year < 2200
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


def _ending(message: Message, fact: Fact) -> Statement:
    """It holds only the fact's topic and words of the message, so nothing of a forgotten fact stays in it."""
    names, said = _names_in(fact.value), set(map(stem, terms(message.content)))
    # All its names first, since "Ford" alone would end the Ford Focus with the Ford Fiesta.
    choices = (name for name in (" ".join(names), *names) if one_names_other(key_of(name), key_of(fact.value)))
    value = next((name for name in choices if lookup_words(name) <= said), "")
    quote = max(sentences(message.content), key=lambda one: len(lookup_words(value) & lookup_words(one)))
    time = message.time
    return Statement(
        fact.subject_id, None, "ended", value, fact.topic, key_of(value), time, time, message.id, quote, effect="ends"
    )


def _may_end(fact: Fact) -> bool:
    """Whether a mention of its value is worth a question. A friend or a pastime is mentioned all the time."""
    is_named = any(word[0].isupper() for word in fact.value.split()) or has_chinese(fact.value)
    return not (is_dated(fact.topic) or fact.topic.startswith(ROLE)) and (is_named or fact.topic in listed("single"))


def _settles(said: Claim | Statement, fact: Fact) -> bool:
    """Whether it states the fact again or ends it outright, so that the model need not be asked."""
    return (said.effect == "ends" or said.topic == fact.topic) and one_names_other(
        key_of(said.value), key_of(fact.value)
    )


def _names_in(value: str) -> list[str]:
    """The words by which a value is known again: its names or, if it has none, all of it."""
    return [word for word in value.split() if word[0].isupper() and key_terms(word)] or [value]


def _is_named(fact: Fact, text: str) -> bool:
    return any((words := lookup_words(name)) and words <= lookup_words(text) for name in _names_in(fact.value))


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
