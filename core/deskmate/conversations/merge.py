"""Adds imported messages to a space, on the branch that the user is on, and without what it has or has forgotten."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import count

from deskmate.clock import local
from deskmate.conversations.formats.entry import Branch, Entry, Problem
from deskmate.conversations.formats.registry import Located
from deskmate.records import Conversation, Draft, Message, Ref, Summary
from deskmate.store import Store
from deskmate.store.conversations import LAST_ID
from deskmate.text import has_chinese

PAGE = 1000
CONVERSATIONS_IN_MIND = 500

# Is given an entry's place, the entry, its message's id unless that was deleted, and whether it is new.
TakeExtras = Callable[[str, Entry, int | None, bool], list[Problem]]


def was_moved(store: Store, space_id: int, name: str, key: str) -> bool:
    """Such a message is kept apart, or was deleted there. Either way an import does not add it again."""
    return store.tombstones.has(space_id, "branch", name, key)


def _wordings(draft: Draft) -> list[Draft]:
    return [draft, replace(draft, content=draft.former)] if draft.former else [draft]


def _was_deleted(store: Store, space_id: int, name: str, draft: Draft) -> bool:
    return any(store.tombstones.has(space_id, "message", name, one.role, one.content) for one in _wordings(draft))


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
            or _was_deleted(store, main.space_id, main.name, last)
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


def _mark(message: Draft | Message, time: datetime | None = None) -> int:
    """Stands for a message, so that its text need not be held."""
    return hash((message.role, message.content, time and time.timestamp()))


class _Stored:
    """What one conversation holds."""

    def __init__(self) -> None:
        self.keys: dict[str, tuple[int, int | None]] = {}  # the mark and id of each message that has a key
        self.ids: dict[int, list[int]] = {}  # by mark, both with and without the time
        self._through = 0

    def catch_up(self, store: Store, conversation_id: int) -> None:
        after, before = self._through, LAST_ID
        while page := store.messages.between(conversation_id, after, before, last=PAGE):
            before, self._through = page[0].id, max(self._through, page[-1].id)
            for message in reversed(page):
                if message.key is not None:
                    self.keys[message.key] = _mark(message), message.id
                for mark in (_mark(message), _mark(message, message.time)):
                    self.ids.setdefault(mark, []).append(message.id)


class Merge:
    """One import. A message without an id is known by its words, and by its time if it gives one."""

    def __init__(self, store: Store, space_id: int, take_extras: TakeExtras) -> None:
        self.added = 0
        self._take_extras = take_extras
        self._store = store
        self._space_id = space_id
        self._stored = lru_cache(CONVERSATIONS_IN_MIND)(lambda conversation_id: _Stored())
        self._outdated: set[str] = set()  # conversations in which all that the file could add is an abandoned branch
        # Each stored message answers for one in the file, so that a second "Yes" is not lost. A byte for each id.
        self._claimed = {timed: bytearray() for timed in (False, True)}

    def add(self, batch: Sequence[Located]) -> list[Problem]:
        """One transaction."""
        groups: list[list[Located]] = []
        latest: dict[str, list[Located]] = {}
        for place, entry in batch:
            if entry.branch or entry.conversation not in latest:
                groups.append([])
                latest[entry.conversation] = groups[-1]
            latest[entry.conversation].append((place, entry))
        with self._store.write():
            return [problem for group in groups for problem in self._add_group(group)]

    def _add_group(self, group: list[Located]) -> list[Problem]:
        name, branch = group[0][1].conversation, group[0][1].branch
        stored = _Stored()
        if conversation := self._store.conversations.named(self._space_id, name):
            if branch:
                self._follow(conversation, branch)
            stored = self._stored(conversation.id)
            stored.catch_up(self._store, conversation.id)
        ids: dict[int, int | None] = {}  # of each message that is already there, by its place in the group
        new: dict[int, Draft] = {}
        problems = []
        for number, (place, entry) in enumerate(group):
            if (draft := entry.draft) is None:
                continue
            is_deleted = _was_deleted(self._store, self._space_id, name, draft)
            if draft.key is None:
                same = next(
                    filter(None, (stored.ids.get(_mark(one, one.time)) for one in _wordings(draft))), list[int]()
                )
                ids[number] = self._claim_one(same, draft.time is not None)
                if not (ids[number] or is_deleted):
                    new[number] = draft
            elif draft.key not in stored.keys:
                if not (
                    is_deleted or name in self._outdated or was_moved(self._store, self._space_id, name, draft.key)
                ):
                    stored.keys[draft.key] = _mark(draft), None
                    new[number] = draft
            elif stored.keys[draft.key][0] in map(_mark, _wordings(draft)):
                ids[number] = stored.keys[draft.key][1]
            elif not is_deleted:
                problems.append(Problem(place, f"another message in '{name}' already has the id '{draft.key}'"))
        if new:
            title = next((entry.title for _, entry in group if entry.title != name), name)
            conversation = conversation or self._store.conversations.ensure(self._space_id, name, title)
            ids |= zip(new, self._write(conversation, list(new.values())), strict=True)
        for number, (place, entry) in enumerate(group):
            if entry.local_only or entry.extras:
                problems += self._take_extras(place, entry, ids.get(number), number in new)
        return problems

    def _follow(self, conversation: Conversation, branch: Branch) -> None:
        branches = Branches(self._store, conversation)
        self._outdated.discard(conversation.name)
        if branches.is_outdated(branch):
            self._outdated.add(conversation.name)
        elif branches.follow(branch):
            self._stored.cache_clear()

    def _write(self, conversation: Conversation, drafts: list[Draft]) -> list[int]:
        jobs, messages = self._store.jobs, self._store.messages.add(conversation, drafts)
        for message in messages:
            self._claim(message.id, timed=False)
            self._claim(message.id, timed=True)
            if message.role == "user":
                jobs.add("learn", self._space_id, message.id, backlog=True, time=message.time)
        jobs.add("embed", self._space_id, self._space_id)
        latest = max(message.time for message in messages)
        jobs.add("summarise", self._space_id, conversation.id, backlog=True, time=latest)
        if not conversation.title:
            jobs.add("title", self._space_id, conversation.id, backlog=True, time=latest)
        self.added += len(drafts)
        return [message.id for message in messages]

    def _claim_one(self, ids: list[int], timed: bool) -> int | None:
        while ids:
            if self._claim(message_id := ids.pop(), timed):
                return message_id
        return None

    def _claim(self, message_id: int, timed: bool) -> bool:
        """Whether it was still free."""
        claimed = self._claimed[timed]
        claimed.extend(bytes(max(0, message_id + 1 - len(claimed))))
        free, claimed[message_id] = not claimed[message_id], 1
        return free
