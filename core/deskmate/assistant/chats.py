"""Turns the user's choices into a plan for each reply, and holds upkeep back while it is written."""

import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial

from deskmate.assistant.events import Event
from deskmate.assistant.reply import Plan, Replier
from deskmate.documents.scope import Scope
from deskmate.errors import DeskmateError
from deskmate.memory.part import MemoryPart
from deskmate.memory.presets import Preset
from deskmate.records import Conversation, Message
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.upkeep import Upkeep


@dataclass(frozen=True)
class Sources:
    """Where a space's replies get their material."""

    preset: Callable[[str], Preset]  # by a list of names; an empty one gives the default
    documents: Callable[[Scope, bool], MemoryPart]  # within a scope, and as the only source or not


class Chats:
    def __init__(
        self, store: Store, replier: Replier, sources: Sources, settings: SettingsFile, upkeep: Upkeep
    ) -> None:
        self._store = store
        self._replier = replier
        self._sources = sources
        self._settings = settings
        self._upkeep = upkeep

    def send(
        self,
        conversation: Conversation,
        text: str,
        *,
        memory: str | None = None,
        max_tokens: int | None = None,
        documents_only: bool = False,
        scope: Scope | None = None,
        stop: threading.Event | None = None,
    ) -> Generator[Event, None, None]:
        """Send a message and stream its reply. The conversation keeps `memory` for its later messages."""
        if memory:
            self.set_memory(conversation, memory)
        plan = self._plan(conversation, max_tokens, documents_only, scope)
        yield from self._run(conversation, plan, self._replier.send(conversation, text, plan, stop))

    def regenerate(self, message: Message, *, stop: threading.Event | None = None) -> Generator[Event, None, None]:
        """Write a reply again, given either the reply or its question. The old one stays until there is a new."""
        messages = self._store.messages
        pair = (
            messages.between(message.conversation_id, before=message.id + 1, last=2)
            if message.role == "assistant"
            else messages.between(message.conversation_id, after=message.id - 1)[:2]
        )
        conversation = self._store.conversations.get(message.conversation_id)
        roles = [item.role for item in pair]
        if conversation is None or roles not in (["user", "assistant"], ["user"]):
            raise DeskmateError("Only the last message, or one that has a reply, can be answered again.")
        plan = self._plan(conversation, None, False, None)
        old = pair[1] if len(pair) == 2 else None
        yield from self._run(conversation, plan, self._replier.answer(conversation, pair[0], plan, stop, old))

    def check_memory(self, memory: str) -> None:
        self._sources.preset(memory)

    def set_memory(self, conversation: Conversation, memory: str) -> None:
        preset = self._sources.preset(memory)
        with self._store.write():
            self._store.conversations.set_memory(conversation.id, memory)
            if preset.unsummarised is not None:
                self._store.jobs.add("summarise", conversation.space_id, conversation.id)

    def _plan(
        self, conversation: Conversation, max_tokens: int | None, documents_only: bool, scope: Scope | None
    ) -> Plan:
        settings = self._settings.read()
        stored = self._store.conversations.get(conversation.id)
        if stored is None:
            raise DeskmateError("The conversation has been deleted.")
        preset = self._sources.preset(stored.memory)
        parts = (*(() if documents_only else preset.parts), self._sources.documents(scope or Scope(), documents_only))
        summarise = preset.unsummarised is not None
        return Plan(parts, settings.memory_tokens, max_tokens or settings.reply_tokens, documents_only, summarise)

    def _run(
        self, conversation: Conversation, plan: Plan, events: Generator[Event, None, None]
    ) -> Generator[Event, None, None]:
        with self._upkeep.aside():
            yield from events
            if self._store.db.path and not plan.documents_only:
                self._upkeep.when_idle(partial(self._replier.read_ahead, conversation, plan))
