"""Sends messages in conversations, and holds upkeep back while a reply is written."""

import threading
from collections.abc import Callable, Generator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from deskmate.chat.events import Destination, Event, Notice, Preview, Routed, Stored
from deskmate.chat.plan import Choices, Planner
from deskmate.chat.prompt import UNSENT_ID
from deskmate.chat.read_ahead import ReadAhead
from deskmate.chat.reply import Replier
from deskmate.chat.sources import ChatSources
from deskmate.conversations.conversations import Conversations, check_message
from deskmate.conversations.projects import Projects
from deskmate.errors import DeskmateError
from deskmate.memory.presets import Preset
from deskmate.privacy.chat_models import ChatModels
from deskmate.records import Conversation, Draft, Message, Passage, Receipt
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.store.branches import Branches
from deskmate.upkeep.runner import Upkeep
from deskmate_models import Stopped

DRAFT_LETTERS = 1000
ANY_QUESTION = "What is this?"  # a short file is read whole, whatever is asked


@dataclass(frozen=True)
class Chats:
    """Every front sends its messages here. Where a method takes `**chosen`, those are the fields of `Choices`."""

    _store: Store
    _conversations: Conversations
    _replier: Replier
    _planner: Planner
    _preset: Callable[[str], Preset]
    _chat_models: ChatModels
    _settings: SettingsFile
    _upkeep: Upkeep
    sources: ChatSources
    _ahead: ReadAhead | None = None

    def check(self, choices: Choices) -> None:
        self._planner.check(choices)

    def nearest(self, receipt: Receipt) -> tuple[Passage, ...]:
        return self._replier.nearest(receipt)

    def send(
        self, to: Conversation | str | None, text: str, *, stop: threading.Event | None = None, **chosen: Any
    ) -> Generator[Event, None, None]:
        """Send a message to a conversation, the one of that name or a new one, and stream its reply.

        The conversation keeps `memory` and `assistant` for later messages. A refused message starts none.
        """
        choices = Choices(**chosen)
        self.check(choices)
        check_message(text)
        return self._send(to, text, choices, stop)

    def _send(
        self, to: Conversation | str | None, text: str, choices: Choices, stop: threading.Event | None
    ) -> Generator[Event, None, None]:
        with self._upkeep.aside():
            with self._store.write():
                conversation = self._current(to) if isinstance(to, Conversation) else self._conversations.open(to)
                if choices.sources and not isinstance(to, Conversation):
                    self.sources.put(conversation, choices.sources)
                if choices.project_id and not isinstance(to, Conversation):
                    Projects(self._store, conversation.space_id).move(conversation, choices.project_id)
                if choices.memory:
                    self.set_memory(conversation, choices.memory)
                if choices.assistant and not choices.alone:
                    self.set_assistant(conversation, choices.assistant)
                if choices.keep_remote and choices.remote is not None:
                    self.set_remote(conversation, choices.remote)
                (message,) = self._store.messages.add(conversation, [Draft("user", text)])
                self._store.jobs.add("embed", conversation.space_id, conversation.space_id)
                self._store.jobs.add("learn", conversation.space_id, message.id)
            conversation = self._current(conversation)
            yield Stored(message, conversation)
            yield from self._answer(conversation, message, choices, stop)

    def expect(self, conversation: Conversation | None, draft: str = "", **chosen: Any) -> None:
        """Have the local model start on the chat that the user is typing in, and the files that they attach or name."""
        known = self._current_or_new(conversation, chosen)
        choices, _ = self._within_sources(known, draft, Choices(**chosen))
        # The sources that a chat already has are no sign that the user will write in it.
        attached = chosen.get("scope") if conversation else choices.scope
        if self._ahead and (draft.strip() or attached):
            text = draft[:DRAFT_LETTERS].strip() if choices.scope or "@" in draft else ""
            text = text or ANY_QUESTION * bool(choices.scope)
            message = Message(UNSENT_ID, known.id, "user", text, datetime.now().astimezone(), None, None)
            with self._upkeep.aside() if text else nullcontext():  # Documents are worth interrupting a job for.
                self._ahead.begin(message, lambda stop: self._planner.plan(known, text, choices, stop))

    def preview(self, conversation: Conversation | None, text: str, **chosen: Any) -> Preview:
        """What `send` would give a remote model. Without a conversation, as the start of a new one."""
        known, choices = self._current_or_new(conversation, chosen), Choices(**chosen)
        choices, _ = self._within_sources(known, text, choices)
        profile = self._planner.profile(known, choices)
        with self._upkeep.aside():
            plan = self._planner.plan(known, text, replace(choices, remote=profile.name if profile else True))
            return self._replier.preview(known, text, plan)

    def destination(self, conversation: Conversation | None, **chosen: Any) -> Destination:
        known = self._current_or_new(conversation, chosen)
        profile = self._planner.profile(known, Choices(**chosen))
        name = profile.name if profile else ""
        if self._replier.is_local_only(known):
            return Destination("local-only", name)
        if self._settings.read().offline:
            return Destination("offline", name)
        own = None if self._store.incognito else self._chat_models.own()
        return Destination("remote" if profile else "local", name, own.name if own else "")

    def regenerate(
        self, message: Message, *, go_on: bool = False, stop: threading.Event | None = None, **chosen: Any
    ) -> Generator[Event, None, None]:
        """Write a reply again, as a new version of it, given either the reply or its question.

        The old one stays in view until there is a new, and keeps the later messages on its branch.
        With `go_on`, a reply that was cut or stopped keeps its words, and the model writes the rest.
        """
        messages, branches = self._store.messages, Branches(self._store)
        self._conversations.switch(message.id)
        pair = (
            messages.between(message.conversation_id, before=message.id + 1, last=2)
            if message.role == "assistant"
            else messages.starting(message.conversation_id, message.id, 2)
        )
        conversation = self._store.conversations.get(message.conversation_id)
        roles = [item.role for item in pair]
        if conversation is None or roles not in (["user", "assistant"], ["user"]):
            raise DeskmateError("Only the last message, or one that has a reply, can be answered again.")
        old = pair[1] if pair[1:] else None
        receipt = old and self._store.receipts.get(old.id)
        if go_on and not (receipt and (receipt.cut or receipt.stopped)):
            raise DeskmateError("Only a reply that was cut short can be continued.")
        if go_on and receipt:  # The rest is written as the start was.
            chosen |= {"assistant": receipt.assistant, "documents_only": receipt.documents_only}
        with self._upkeep.aside():
            if old and not go_on:
                branches.set_aside(conversation, old)
            yield from self._answer(conversation, pair[0], Choices(**chosen), stop, old, go_on)

    def set_memory(self, conversation: Conversation, memory: str) -> None:
        preset = self._preset(memory)
        with self._store.write():
            self._store.conversations.choose(conversation.id, "memory", memory)
            if preset.unsummarised is not None:
                self._store.jobs.add("summarise", conversation.space_id, conversation.id)

    def set_assistant(self, conversation: Conversation, assistant: str) -> None:
        self.check(Choices(assistant=assistant))
        self._store.conversations.choose(conversation.id, "assistant", assistant.strip().lower())

    def set_remote(self, conversation: Conversation, remote: str | bool) -> None:
        """Choose who writes this conversation's replies from now on."""
        profile = self._chat_models.profile(remote)
        self._store.conversations.choose(conversation.id, "remote", profile.name if profile else "")

    def _within_sources(self, conversation: Conversation, text: str, choices: Choices) -> tuple[Choices, list[str]]:
        if choices.alone:
            return choices, []
        scope, notices = self.sources.apply(conversation, text, choices.scope, choices.sources)
        return replace(choices, scope=scope), notices

    def _current_or_new(self, conversation: Conversation | None, chosen: dict[str, Any]) -> Conversation:
        if conversation:
            return self._current(conversation)
        return Conversation(0, 0, "", "", "", datetime.now(), project_id=chosen.get("project_id"))

    def _current(self, conversation: Conversation) -> Conversation:
        if stored := self._store.conversations.get(conversation.id):
            return stored
        raise DeskmateError("The conversation has been deleted.")

    def _answer(
        self,
        conversation: Conversation,
        message: Message,
        choices: Choices,
        stop: threading.Event | None,
        old: Message | None = None,
        go_on: bool = False,
    ) -> Generator[Event, None, None]:
        choices, notices = self._within_sources(conversation, message.content, choices)
        yield from map(Notice, notices)
        self.sources.settle(conversation)
        with suppress(Stopped):
            plan = self._planner.plan(conversation, message.content, choices, stop)
            if plan.routed:
                yield Routed(plan.assistant)
            begun = old.content if old and go_on else ""
            yield from self._replier.answer(conversation, message, replace(plan, begun=begun), stop, old)
            if self._ahead:
                self._ahead.follow(conversation.id, plan)
