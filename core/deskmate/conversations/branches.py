"""Keeps an imported conversation on the branch that the user is on. Each other branch is a conversation of its own."""

from collections.abc import Callable, Sequence
from itertools import count

from deskmate.clock import local
from deskmate.conversations.formats.entry import Branch
from deskmate.records import Conversation, Message, Ref, Summary
from deskmate.store import Store
from deskmate.text import has_chinese


def was_moved(store: Store, space_id: int, name: str, key: str) -> bool:
    """Such a message is kept apart, or was deleted there. Either way an import does not add it again."""
    return store.tombstones.has(space_id, "branch", name, key)


class Branches:
    def __init__(self, store: Store, conversation: Conversation) -> None:
        self._store = store
        self._main = conversation
        self._prefix = f"{conversation.name} (branch "

    def is_outdated(self, branch: Branch) -> bool:
        """Whether an earlier import brought a later message, which this export has never heard of."""
        known, end = branch.left | {draft.key for draft in branch.drafts}, branch.drafts[-1].time
        here = self._store.messages.between(self._main.id)
        return end is not None and any(m.key and m.key not in known and m.time > local(end) for m in here)

    def follow(self, branch: Branch) -> bool:
        """Returns whether any message moved."""
        store, main = self._store, self._main
        path = {draft.key for draft in branch.drafts}
        here = store.messages.between(main.id)
        last = branch.drafts[-1]
        # An older export also lacks the latest messages, but it has nothing new, and does not know them as left.
        is_later = not (
            any(message.key == last.key for message in here)
            or was_moved(store, main.space_id, main.name, last.key or "")
            or store.tombstones.has(main.space_id, "message", main.name, last.role, last.content)
        )
        shared = max((message.id for message in here if message.key in path), default=0)
        leaving = _runs(here, lambda m: m.key not in path and (m.key in branch.left or (is_later and m.id > shared)))
        others, moved = store.conversations.starting_with(main.space_id, self._prefix), bool(leaving)
        if leaving:
            self._move(leaving, main, self._new_other())
        if leaving or is_later or not any(message.key and message.id > shared for message in here):
            for other in others:
                if returning := _runs(store.messages.between(other.id), lambda message: message.key in path):
                    moved = True
                    self._move(returning, other, main)
                    if not (store.messages.between(other.id, last=1) or store.summaries.get(other.id).own):
                        store.conversations.remove(other.id)
        return moved

    def _new_other(self) -> Conversation:
        store, main = self._store, self._main
        names = (f"{self._prefix}{number})" for number in count(1))
        name = next(name for name in names if not store.conversations.named(main.space_id, name))
        title = main.title and main.title + ("（另一分支）" if has_chinese(main.title) else " (other branch)")
        other = store.conversations.ensure(main.space_id, name, title)
        if store.marks.has(Ref("conversation", main.id)):
            store.marks.add(main.space_id, Ref("conversation", other.id))
        if not title:
            store.jobs.add("title", main.space_id, other.id, backlog=True)
        return other

    def _move(self, messages: Sequence[Message], source: Conversation, target: Conversation) -> None:
        store, space_id, was = self._store, self._main.space_id, Ref("conversation", source.id)
        store.messages.move(messages, target)
        for message in messages:
            store.provenance.record(message.ref, [was])  # so that a mark there still holds it
            if message.key:
                store.tombstones.add(space_id, "branch", self._main.name, message.key, message_id=message.id)
        for made in store.provenance.made_from(was):
            if made.kind == "request":  # Forgetting finds the requests of upkeep by their conversation.
                store.provenance.record(made, [Ref("conversation", target.id)])
        for conversation in (source, target):
            store.summaries.put(conversation.id, Summary(own=store.summaries.get(conversation.id).own))
            store.jobs.add("summarise", space_id, conversation.id, backlog=True)


def _runs(messages: Sequence[Message], chosen: Callable[[Message], bool]) -> list[Message]:
    """What was said in Deskmate has no key, and goes with the imported message before it."""
    found, taking = [], False
    for message in messages:
        taking = taking if message.key is None else chosen(message)
        if taking:
            found.append(message)
    return found
