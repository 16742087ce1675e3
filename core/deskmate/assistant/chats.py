"""Turns the user's choices into a plan for each reply, and holds upkeep back while it is written."""

import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from deskmate.assistant.events import Event, Preview
from deskmate.assistant.preparing import Plan
from deskmate.assistant.reply import Replier
from deskmate.assistant.writers import Writers
from deskmate.documents.scope import Scope
from deskmate.errors import DeskmateError
from deskmate.memory.part import MemoryPart
from deskmate.memory.presets import Preset
from deskmate.records import Conversation, Message
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.upkeep import Upkeep

REMOTE_REPLY_TOKENS = 8192  # reasoning counts against the limit too


@dataclass(frozen=True)
class Sources:
    """Where a space's replies get their material."""

    preset: Callable[[str], Preset]  # by a list of names; an empty one gives the default
    documents: Callable[[Scope, bool], MemoryPart]  # within a scope, and as the only source or not


# Who replies: a named profile, the default one (True), the local model (False), or the conversation's choice (None).
Remote = str | bool | None


class Chats:
    def __init__(
        self, store: Store, replier: Replier, sources: Sources, writers: Writers, settings: SettingsFile, upkeep: Upkeep
    ) -> None:
        self._store = store
        self._replier = replier
        self._sources = sources
        self._settings = settings
        self._writers = writers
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
        remote: Remote = None,
        stop: threading.Event | None = None,
    ) -> Generator[Event, None, None]:
        """Send a message and stream its reply. The conversation keeps `memory` for its later messages."""
        if memory:
            self.set_memory(conversation, memory)
        plan = self._plan(self._current(conversation), remote, max_tokens, documents_only, scope)
        yield from self._run(conversation, plan, self._replier.send(conversation, text, plan, stop))

    def preview(
        self,
        conversation: Conversation | None,
        text: str,
        *,
        memory: str | None = None,
        max_tokens: int | None = None,
        documents_only: bool = False,
        scope: Scope | None = None,
        remote: Remote = None,
    ) -> Preview:
        """What `send` would give a remote model. Without a conversation, as the start of a new one."""
        chosen = self._current(conversation) if conversation else Conversation(0, 0, "", "", "", datetime.now())
        chosen = replace(chosen, memory=memory or chosen.memory)
        plan = self._plan(chosen, remote or chosen.remote or True, max_tokens, documents_only, scope)
        with self._upkeep.aside():
            return self._replier.preview(chosen.id, text, plan)

    def regenerate(
        self, message: Message, *, remote: Remote = None, stop: threading.Event | None = None
    ) -> Generator[Event, None, None]:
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
        plan = self._plan(conversation, remote)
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

    def set_remote(self, conversation: Conversation, remote: str | bool) -> None:
        """Choose who writes this conversation's replies from now on."""
        profile = self._writers.profile(remote)
        self._store.conversations.set_remote(conversation.id, profile.name if profile else "")

    def _current(self, conversation: Conversation) -> Conversation:
        if stored := self._store.conversations.get(conversation.id):
            return stored
        raise DeskmateError("The conversation has been deleted.")

    def _plan(
        self,
        conversation: Conversation,
        remote: Remote,
        max_tokens: int | None = None,
        documents_only: bool = False,
        scope: Scope | None = None,
    ) -> Plan:
        settings = self._settings.read()
        profile = self._writers.profile(conversation.remote if remote is None else remote)
        preset = self._sources.preset(conversation.memory)
        parts = (*(() if documents_only else preset.parts), self._sources.documents(scope or Scope(), documents_only))
        reply_tokens = max_tokens or max(settings.reply_tokens, REMOTE_REPLY_TOKENS if profile else 0)
        summarise = preset.unsummarised is not None
        return Plan(parts, settings.memory_tokens, reply_tokens, documents_only, summarise, profile)

    def _run(
        self, conversation: Conversation, plan: Plan, events: Generator[Event, None, None]
    ) -> Generator[Event, None, None]:
        with self._upkeep.aside():
            yield from events
            if self._store.db.path and not (plan.documents_only or plan.remote):
                self._upkeep.when_idle(partial(self._replier.read_ahead, conversation, plan))
