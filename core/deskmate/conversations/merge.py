"""Adds imported messages to a space, with their branches, and without what it has or has forgotten."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache

from deskmate.clock import local
from deskmate.conversations.formats.entry import Entry, Problem
from deskmate.conversations.formats.registry import Located
from deskmate.conversations.grafting import Grafting
from deskmate.records import Conversation, Draft, Message
from deskmate.store import Store
from deskmate.store.branches import Branches
from deskmate.store.conversations import LAST_ID

PAGE = 1000
CONVERSATIONS_IN_MIND = 500

# Is given an entry's place, the entry, its message's id unless that was deleted, and whether it is new.
TakeExtras = Callable[[str, Entry, int | None, bool], list[Problem]]


def _wordings(draft: Draft) -> list[Draft]:
    return [draft, replace(draft, content=draft.former)] if draft.former else [draft]


def _was_deleted(store: Store, space_id: int, name: str, draft: Draft) -> bool:
    return any(store.tombstones.has(space_id, "message", name, one.role, one.content) for one in _wordings(draft))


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
        while page := store.messages.between(conversation_id, after, before, last=PAGE, anywhere=True):
            before, self._through = page[0].id, max(self._through, page[-1].id)
            for message in reversed(page):
                if message.key is not None:
                    self.keys[message.key] = _mark(message), message.id
                for mark in (_mark(message), _mark(message, message.time)):
                    self.ids.setdefault(mark, []).append(message.id)


@dataclass
class _Item:
    """One entry of the file, and what becomes of it."""

    place: str
    entry: Entry
    parent: "_Item | None" = None  # of a version, if that is a version too
    versions: "list[_Item]" = field(default_factory=list)
    id: int | None = None  # of its message, unless that was deleted
    new: Draft | None = None
    changed: bool = False  # the stored message has other words

    @classmethod
    def of(cls, place: str, entry: Entry) -> "_Item":
        item = cls(place, entry)
        for parent, version in entry.versions:
            item.versions.append(cls(place, version, None if parent is None else item.versions[parent]))
        return item


class Merge:
    """One import. A message without an id is known by its words, and by its time if it gives one."""

    def __init__(self, store: Store, space_id: int, take_extras: TakeExtras) -> None:
        self.added = 0
        self._take_extras = take_extras
        self._store = store
        self._space_id = space_id
        self._stored = lru_cache(CONVERSATIONS_IN_MIND)(lambda conversation_id: _Stored())
        self._previous: dict[int, int] = {}  # by conversation, the message on which the last batch ended
        # Each stored message answers for one in the file, so that a second "Yes" is not lost. A byte for each id.
        self._claimed = {timed: bytearray() for timed in (False, True)}

    def add(self, batch: Sequence[Located]) -> list[Problem]:
        """One transaction."""
        groups: list[list[Located]] = []
        latest: dict[str, list[Located]] = {}
        for place, entry in batch:
            if entry.opens or entry.conversation not in latest:
                groups.append([])
                latest[entry.conversation] = groups[-1]
            latest[entry.conversation].append((place, entry))
        with self._store.write():
            return [problem for group in groups for problem in self._add_group(group)]

    def _add_group(self, group: list[Located]) -> list[Problem]:
        store, name, stored = self._store, group[0][1].conversation, _Stored()
        if conversation := store.conversations.named(self._space_id, name):
            stored = self._stored(conversation.id)
            stored.catch_up(store, conversation.id)
        path = [_Item.of(place, entry) for place, entry in group]
        items = [item for host in path for item in (*host.versions, host)]  # the facts on the last need all before it
        problems = [problem for item in (*path, *_versions(path)) for problem in self._recognise(item, name, stored)]
        if any(item.new for item in items):
            title = next((entry.title for _, entry in group if entry.title != name), name)
            conversation = conversation or store.conversations.ensure(self._space_id, name, title)
        if conversation:
            self._write(conversation, path)
        for item in items:
            if item.entry.local_only or item.entry.extras:
                problems += self._take_extras(item.place, item.entry, None if item.changed else item.id, bool(item.new))
        return problems

    def _recognise(self, item: _Item, name: str, stored: _Stored) -> list[Problem]:
        if (draft := item.entry.draft) is None:
            return []
        is_deleted = _was_deleted(self._store, self._space_id, name, draft)
        if draft.key is None:
            same = next(filter(None, (stored.ids.get(_mark(one, one.time)) for one in _wordings(draft))), list[int]())
            item.id = self._claim_one(same, draft.time is not None)
            item.new = None if item.id or is_deleted else draft
        elif draft.key in stored.keys:
            mark, item.id = stored.keys[draft.key]
            item.changed = mark not in map(_mark, _wordings(draft))
            if item.changed and not is_deleted:
                return [Problem(item.place, f"another message in '{name}' already has the id '{draft.key}'")]
        elif not is_deleted:
            stored.keys[draft.key], item.new = (_mark(draft), None), draft
        return []

    def _write(self, conversation: Conversation, path: list[_Item]) -> None:
        store, first = self._store, path[0].entry
        new = [item for item in path if item.new]
        # With nothing new, or from an older export, the user stays on the branch that they are on.
        follow = bool(new) and not (first.linked and self._is_outdated(conversation, path))
        before = store.messages.between(conversation.id, last=1)
        if new:
            messages = store.messages.add(conversation, [item.new for item in new if item.new])
            for item, message in zip(new, messages, strict=True):
                item.id = message.id
            self._queue(conversation, messages)
        previous = None if first.linked else self._previous.get(conversation.id)
        if _versions(path) or (before and (first.linked or Branches(store).any_hidden(conversation.id))):
            grafting = Grafting(store, conversation)
            _graft(grafting, path, previous)
            grafting.finish(new[-1].id if follow else before[0].id if before else None)
        if last := next((item.id for item in reversed(path) if item.id), None):
            self._previous[conversation.id] = last
        if added := [item.id for item in (*path, *_versions(path)) if item.new and item.id]:
            store.jobs.add("embed", self._space_id, self._space_id)
            self.added += len(added)
            for message_id in added:
                self._claim(message_id, timed=False)
                self._claim(message_id, timed=True)

    def _is_outdated(self, conversation: Conversation, path: list[_Item]) -> bool:
        """Whether an earlier import brought a later message than any of this export's."""
        drafts = (item.entry.draft for item in (*path, *_versions(path)))
        end = max((local(draft.time) for draft in drafts if draft and draft.time), default=None)
        return end is not None and any(m.key and m.time > end for m in self._store.messages.every(conversation.id))

    def _queue(self, conversation: Conversation, messages: list[Message]) -> None:
        jobs, latest = self._store.jobs, max(message.time for message in messages)
        for message in messages:
            if message.role == "user":
                jobs.add("learn", self._space_id, message.id, backlog=True, time=message.time)
        jobs.add("summarise", self._space_id, conversation.id, backlog=True, time=latest)
        if not conversation.title:
            jobs.add("title", self._space_id, conversation.id, backlog=True, time=latest)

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


def _versions(path: Sequence[_Item]) -> list[_Item]:
    return [version for item in path for version in item.versions]


def _graft(grafting: Grafting, path: Sequence[_Item], previous: int | None) -> None:
    # The user may have deleted a message since an earlier batch saw it.
    previous = previous if grafting.has(previous) else None
    for item in (*path, *_versions(path)):
        item.id = item.id if grafting.has(item.id) else None
    for item in path:
        if item.id and item.entry.linked and item.entry.draft and item.entry.draft.key:
            grafting.place_exactly(item.id, previous)
        elif item.id and item.new:
            grafting.place_new(item.id, previous, next((v.id for v in item.versions if v.id and not v.parent), None))
        for version in item.versions:
            above = version.parent
            while above and not above.id:
                above = above.parent
            if version.new:
                fork = grafting.parent(item.id) if item.id else previous
                version.id = grafting.add_hidden(version.new, above.id if above else fork)
            elif version.id and version.entry.linked:
                grafting.place_exactly(version.id, above.id if above else previous)
        previous = item.id or previous
