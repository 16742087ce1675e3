"""Adds imported messages to a space, leaving out those that it has and those that the user deleted."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from deskmate.history.formats.entry import Problem
from deskmate.history.formats.reading import Placed
from deskmate.records import Conversation, Draft, Message
from deskmate.store import Store
from deskmate.store.messages import LAST_ID

PAGE = 1000
CONVERSATIONS_IN_MIND = 500


def _mark(message: Draft | Message, time: datetime | None = None) -> int:
    """Stands for a message, so that its text need not be held."""
    return hash((message.role, message.content, time and time.timestamp()))


class _Stored:
    """What one conversation holds."""

    def __init__(self) -> None:
        self.keys: dict[str, int] = {}  # the mark of each message that has a key
        self.ids: dict[int, list[int]] = {}  # by mark, both with and without the time
        self._through = 0

    def catch_up(self, store: Store, conversation_id: int) -> None:
        after, before = self._through, LAST_ID
        while page := store.messages.between(conversation_id, after, before, last=PAGE):
            before, self._through = page[0].id, max(self._through, page[-1].id)
            for message in reversed(page):
                if message.key is not None:
                    self.keys[message.key] = _mark(message)
                for mark in (_mark(message), _mark(message, message.time)):
                    self.ids.setdefault(mark, []).append(message.id)


class Merge:
    """One import. A message without an id is known by its words, and by its time if it gives one."""

    def __init__(self, store: Store, space_id: int) -> None:
        self.added = 0
        self._store = store
        self._space_id = space_id
        self._stored = lru_cache(CONVERSATIONS_IN_MIND)(lambda conversation_id: _Stored())
        # Each stored message answers for one in the file, so that a second "Yes" is not lost. A byte for each id.
        self._claimed = {timed: bytearray() for timed in (False, True)}

    def add(self, batch: Sequence[Placed]) -> list[Problem]:
        """One transaction."""
        groups: dict[str, list[Placed]] = {}
        for place, entry in batch:
            groups.setdefault(entry.conversation, []).append((place, entry))
        with self._store.write():
            return [problem for name, group in groups.items() for problem in self._add_to(name, group)]

    def _add_to(self, name: str, group: list[Placed]) -> list[Problem]:
        stored = _Stored()
        if conversation := self._store.conversations.named(self._space_id, name):
            stored = self._stored(conversation.id)
            stored.catch_up(self._store, conversation.id)
        new, problems = [], []
        for place, entry in group:
            draft = entry.draft
            if self._store.tombstones.has(self._space_id, "message", name, draft.role, draft.content):
                continue
            if draft.key is None:
                if not self._claim_one(stored.ids.get(_mark(draft, draft.time), []), timed=draft.time is not None):
                    new.append(draft)
            elif draft.key not in stored.keys:
                stored.keys[draft.key] = _mark(draft)
                new.append(draft)
            elif stored.keys[draft.key] != _mark(draft):
                problems.append(Problem(place, f"another message in '{name}' already has the id '{draft.key}'"))
        if new:
            title = next((entry.title for _, entry in group if entry.title != name), name)
            self._write(conversation or self._store.conversations.ensure(self._space_id, name, title), new)
        return problems

    def _write(self, conversation: Conversation, drafts: list[Draft]) -> None:
        jobs = self._store.jobs
        for message in self._store.messages.add(conversation, drafts):
            self._claim(message.id, timed=False)
            self._claim(message.id, timed=True)
            if message.role == "user":
                jobs.add("learn", self._space_id, message.id, backlog=True)
        jobs.add("embed", self._space_id, self._space_id)
        jobs.add("summarise", self._space_id, conversation.id, backlog=True)
        if not conversation.title:
            jobs.add("title", self._space_id, conversation.id, backlog=True)
        self.added += len(drafts)

    def _claim_one(self, ids: list[int], timed: bool) -> bool:
        while ids:
            if self._claim(ids.pop(), timed):
                return True
        return False

    def _claim(self, message_id: int, timed: bool) -> bool:
        """Whether it was still free."""
        claimed = self._claimed[timed]
        claimed.extend(bytes(max(0, message_id + 1 - len(claimed))))
        free, claimed[message_id] = not claimed[message_id], 1
        return free
