"""Lets facts outlast the conversation that taught them. They keep their dates and their marks, and no quote."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from deskmate.privacy.gate import Guard
from deskmate.privacy.loss import Loss
from deskmate.records import Ref, Statement
from deskmate.store import Store
from deskmate.store.ledger import Ledger


@contextmanager
def keeping_facts(store: Store, space_id: int, loss: Loss) -> Iterator[None]:
    """Around the removal of the loss, which then finds none of its facts resting on a message."""
    ledger, going = Ledger(store, space_id), {message.id for message in loss.messages}
    ended = [fact for fact in store.facts.all(space_id) if fact.until]
    held = Guard(store, space_id).made_from_marked({Ref("fact", fact.id) for fact in (*loss.facts, *ended)})
    old = store.statements.of_facts(fact.id for fact in loss.facts)
    _keep_names(store, old, going)
    ledger.change(old, [replace(statement, message_id=None, quote="", own=True) for statement in old])
    yield
    # What the conversation ended stays ended.
    until = {fact.id: fact.until for fact in ended}
    reopened = [fact for fact in store.facts.several(space_id, until) if fact.current]
    for fact in reopened:
        last, time = store.statements.of_facts([fact.id])[-1], until[fact.id] or fact.since
        mark = replace(last, message_id=None, quote="", own=True, held=True, pinned=False, effect="past")
        ledger.change(added=[replace(mark, said=max(time, last.said), since=time)])
    for fact in (*loss.facts, *reopened):
        if Ref("fact", fact.id) in held:  # It needs a mark of its own, now that what was marked is gone.
            store.marks.add(space_id, Ref("fact", fact.id))


def _keep_names(store: Store, statements: list[Statement], going: set[int]) -> None:
    """The names and roles on the facts' cards, where nothing else holds them."""
    waiting = list({end for one in statements for end in (one.subject_id, one.object_id) if end})
    for entity_id in waiting:
        for label in (label for entity in store.entities.several([entity_id]) for label in entity.labels):
            if all(going & {used, origin} for used, origin, _ in store.entities.mentions(label.id)):
                store.entities.mention(label.id, None)
            if label.owner_id and label.owner_id not in waiting:
                waiting.append(label.owner_id)
