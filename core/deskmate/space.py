"""One space: conversations, facts and documents that belong together. This file wires its parts."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from deskmate.errors import DeskmateError
from deskmate.lazy import part
from deskmate.records import Conversation, Job
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate_models import OnProgress, Stopped

if TYPE_CHECKING:
    from deskmate.assistants import Assistants
    from deskmate.assistants.planner import AssistantPlanner
    from deskmate.chat.chats import Chats
    from deskmate.chat.events import Answer
    from deskmate.chat.read_ahead import ReadAhead
    from deskmate.chat.summaries import Summaries
    from deskmate.conversations.conversations import Conversations
    from deskmate.conversations.projects import Projects
    from deskmate.conversations.transfer import Transfer
    from deskmate.extraction import Extractor
    from deskmate.library.library import Library
    from deskmate.library.mail_search import MailSearch
    from deskmate.library.pages import Pages
    from deskmate.library.scope import Scope
    from deskmate.library.search import DocumentSearch
    from deskmate.library.sheets import Sheets
    from deskmate.library.speech import Speech
    from deskmate.memory.facts import Facts
    from deskmate.memory.facts.export import FactExport
    from deskmate.memory.presets import Preset
    from deskmate.memory.recall import Recall
    from deskmate.memory.summary import Summariser
    from deskmate.models import Models
    from deskmate.privacy.chat_models import ChatModels
    from deskmate.privacy.forgetting import Forgetting
    from deskmate.privacy.gate import Gate
    from deskmate.privacy.marks import Privacy
    from deskmate.records import MemoryPart
    from deskmate.search.index import Index
    from deskmate.search.vectors import Pieces
    from deskmate.store.search import Entries
    from deskmate.tools.mcp_client import McpServers
    from deskmate.tools.tool import Tool
    from deskmate.upkeep.backlog import Backlog
    from deskmate.upkeep.runner import Upkeep
    from deskmate.workflows import Workflows
    from deskmate_models.process import Child


@dataclass(frozen=True)
class Incognito:
    """Conversations that use the space's memory and documents, but live in RAM and add nothing to them."""

    conversations: Conversations
    chats: Chats


@dataclass(frozen=True)
class Shared:
    """What all spaces of a data folder use. What is built on first use comes as a function."""

    store: Store
    settings: SettingsFile
    models: Models
    upkeep: Upkeep
    index_folder: Path
    on_notice: Callable[[str], None]
    gate: Callable[[], Gate]
    reader: Callable[[], Child]
    painter: Callable[[], Child]
    assistants: Callable[[], Assistants]
    servers: Callable[[], McpServers]
    own_tools: dict[str, Tool] = field(default_factory=dict)  # those that a program registered
    own_parts: dict[str, Preset] = field(default_factory=dict)


class Space:
    def __init__(self, space_id: int, shared: Shared) -> None:
        self.id = space_id
        self._shared = shared
        self._store = shared.store
        self._settings = shared.settings
        self._models = shared.models
        self._upkeep = shared.upkeep
        self._own_tools = shared.own_tools
        self._own_parts = shared.own_parts

    @part
    def chats(self) -> Chats:
        return self._chats(self._store, self.conversations, self._ahead)

    @part
    def conversations(self) -> Conversations:
        from deskmate.conversations.conversations import Conversations

        return Conversations(self._store, self.id, self.forgetting)

    @part
    def projects(self) -> Projects:
        from deskmate.conversations.projects import Projects

        return Projects(self._store, self.id)

    @part
    def transfer(self) -> Transfer:
        from deskmate.conversations.transfer import Transfer

        return Transfer(self._store, self.id, self._messages, lambda message: self.facts.learning.undo(message))

    @part
    def forgetting(self) -> Forgetting:
        from deskmate.privacy.forgetting import Forgetting

        return Forgetting(self._store, self.id, lambda: self._messages.sync())

    @part
    def recall(self) -> Recall:
        from deskmate.memory.recall import Recall

        return Recall(self._store, self.id, self._messages, self._models)

    @part
    def facts(self) -> Facts:
        from deskmate.memory.facts import Facts

        return Facts(self._store, self.id)

    @part
    def backlog(self) -> Backlog:
        from deskmate.upkeep.backlog import Backlog

        return Backlog(self._store, self.id, self._upkeep, lambda: self.facts.learning.rebuild())

    @part
    def fact_export(self) -> FactExport:
        from deskmate.memory.facts.export import FactExport

        return FactExport(self._store, self.id, self.facts)

    @part
    def library(self) -> Library:
        from deskmate.library.library import Library

        reader = self._shared.reader()
        return Library(
            self._store, self.id, self._passages, self._models, reader, self._upkeep, self._settings, self.speech
        )

    @part
    def speech(self) -> Speech:
        from deskmate.library.speech import Speech

        return Speech(self._store, self.id, self._models, self._shared.reader(), self._settings, self._upkeep)

    @part
    def search(self) -> DocumentSearch:
        from deskmate.library.search import DocumentSearch

        return DocumentSearch(self._store, self.id, self._passages, self._models)

    @part
    def _mail(self) -> MailSearch:
        from deskmate.library.mail_search import MailSearch

        return MailSearch(self._store, self.id, self.search)

    @part
    def sheets(self) -> Sheets:
        from deskmate.library.sheets import Sheets

        return Sheets(self._store, self.id, lambda ids, stop: self.library.renew_sheets(ids, stop))

    @part
    def pages(self) -> Pages:
        from deskmate.library.pages import Pages

        return Pages(self._store, self.id, self._shared.painter())

    @part
    def summaries(self) -> Summaries:
        from deskmate.chat.summaries import Summaries

        ask = partial(self.ask, styled=False)
        return Summaries(self._store, self.id, self._settings, self._models, self._upkeep, ask, self.conversations)

    @part
    def chat_models(self) -> ChatModels:
        from deskmate.privacy.chat_models import ChatModels

        return ChatModels(self._shared.gate(), self.id, self._models)

    @part
    def extractor(self) -> Extractor:
        from deskmate.extraction import Extractor

        return Extractor(self._store, self.id, self.chat_models, self._shared.reader(), self.speech, self._upkeep)

    @part
    def workflows(self) -> Workflows:
        from deskmate.workflows import Workflows

        return Workflows(
            self._store, self.id, self.chat_models, self.extractor, self.search, self._settings, self._upkeep
        )

    @part
    def privacy(self) -> Privacy:
        from deskmate.privacy.marks import Privacy

        return Privacy(self._store, self.id)

    @part
    def _ahead(self) -> ReadAhead:
        from deskmate.chat.read_ahead import ReadAhead

        return ReadAhead(self._store, self._models, self._upkeep)

    @part
    def _summariser(self) -> Summariser:
        from deskmate.memory.summary import Summariser

        return Summariser(self._store, self._ahead.expect)

    @part
    def _messages(self) -> Index:
        from deskmate.memory.recall import message_pieces

        return self._index(self._store.message_entries, message_pieces)

    @part
    def _passages(self) -> Index:
        from deskmate.library.search import passage_pieces

        return self._index(self._store.passage_entries, passage_pieces)

    @contextmanager
    def incognito(self) -> Iterator[Incognito]:
        from deskmate.conversations.conversations import Conversations
        from deskmate.privacy.forgetting import Forgetting

        with closing(Store(None)) as store:
            space_id = store.spaces.ensure("incognito")
            conversations = Conversations(store, space_id, Forgetting(store, space_id))
            yield Incognito(conversations, self._chats(store, conversations))

    def ask(
        self,
        text: str,
        scope: Scope | None = None,
        *,
        stop: threading.Event | None = None,
        thorough: bool = False,
        styled: bool = True,
    ) -> Answer:
        """Answer from the documents alone, and keep nothing."""
        from deskmate.chat.events import Answer, Reply

        with self.incognito() as hidden:
            *_, reply = hidden.chats.send(
                None, text, stop=stop, remote=False, documents_only=True, scope=scope, thorough=thorough, styled=styled
            )
        if not isinstance(reply, Reply) or reply.receipt.stopped:
            raise Stopped
        receipt = reply.receipt
        return Answer(receipt.found, reply.text, receipt.citations, self.chats.nearest(receipt), receipt.steps)

    def presets(self) -> dict[str, Preset]:
        from deskmate.memory.presets import presets

        known = presets(self._settings.read(), self.recall, self.facts.entity_part, self.facts.graph_part)
        return known | self._own_parts

    def tools(self, scope: Scope | None = None) -> dict[str, Tool]:
        from deskmate.tools.builtin import built_in

        tools = built_in(self.search, self.recall, self.facts, self._shared.reader(), self._settings, scope)
        return {tool.name: tool for tool in tools} | self._own_tools

    def register_tool(self, tool: Tool) -> None:
        if tool.name in self.tools().keys() - self._own_tools.keys():
            raise DeskmateError(f"There is already a built-in tool called '{tool.name}'.")
        self._own_tools[tool.name] = tool

    def register_part(self, name: str, part: MemoryPart) -> None:
        from deskmate.memory.presets import Preset, spelling

        if spelling(name) in self.presets().keys() - self._own_parts.keys():
            raise DeskmateError(f"There is already a memory called '{name}'.")
        self._own_parts[spelling(name)] = Preset((part,))

    def growth(self, conversation: Conversation) -> dict[str, list[int]]:
        """The prompt tokens of each turn of a conversation, replayed under each preset."""
        from deskmate.chat.growth import WordRecall, replay
        from deskmate.memory.presets import presets

        settings = self._settings.read()
        replayed = presets(settings, WordRecall(), self.facts.entity_part, self.facts.graph_part)
        messages = self.conversations.messages(conversation)
        return replay(self._models.chat(), messages, replayed, settings.memory_tokens, settings.reply_tokens)

    def catch_up(self, on_progress: OnProgress | None = None, stop: threading.Event | None = None) -> None:
        """Embed all that has no vector yet."""
        self._messages.catch_up(on_progress, stop)
        self._passages.catch_up(on_progress, stop)

    def run(self, job: Job, stop: threading.Event) -> None:
        from deskmate.memory.titles import Titler

        match job.kind:
            case "embed":
                self._messages.catch_up(stop=stop)
            case "index":
                self.library.step(stop)
            case "title":
                with self.chat_models.for_upkeep(job.target) as model:
                    Titler(self._store, model).write(job.target, stop)
            case "learn":
                self.facts.learning.learn(job.target, stop, self.chat_models.for_upkeep)
            case "summarise":
                conversation = self._store.conversations.get(job.target)
                if conversation and (keep := self._preset(conversation.memory).unsummarised) is not None:
                    with self.chat_models.for_upkeep(job.target) as model:
                        self._summariser.update(job.target, keep, model(), stop)

    def faults(self) -> list[str]:
        return self._messages.faults() + self._passages.faults()

    def _index(self, entries: Entries, pieces: Pieces) -> Index:
        from deskmate.search.index import Index

        return Index(entries, self.id, self._models, self._shared.index_folder, pieces, self._shared.on_notice)

    def _preset(self, names: str) -> Preset:
        from deskmate.memory.presets import combine

        return combine(names or self._settings.read().memory, self.presets())

    def _watched_preset(self, chat_store: Store, names: str) -> Preset:
        from deskmate.privacy.plug_ins import watched

        preset = self._preset(names)
        return replace(preset, parts=tuple(watched(part, self._store, self.id, chat_store) for part in preset.parts))

    def planner(self, store: Store | None = None) -> AssistantPlanner:
        """`store` holds the conversation, if that is incognito."""
        from deskmate.assistants.planner import AssistantPlanner
        from deskmate.chat.documents import Documents

        documents = partial(Documents, self._store, self.id, self.search, self._mail, self.sheets)
        shared, preset = self._shared, partial(self._watched_preset, store or self._store)
        return AssistantPlanner(
            self._settings,
            self.chat_models,
            shared.assistants,
            preset,
            documents,
            self.tools,
            shared.servers(),
            self._store.projects.get,
        )

    def _chats(self, store: Store, conversations: Conversations, ahead: ReadAhead | None = None) -> Chats:
        from deskmate.chat.chats import Chats
        from deskmate.chat.reply import Replier
        from deskmate.chat.sources import ChatSources
        from deskmate.privacy.chat_models import ChatModels

        models = ChatModels(self._shared.gate(), self.id, self._models, store)
        replier, planner = (
            Replier(store, self.id, self._store.passages, self.sheets.citations, models),
            self.planner(store),
        )
        sources = ChatSources(store, self._store, self.id)
        return Chats(
            store, conversations, replier, planner, self._preset, models, self._settings, self._upkeep, sources, ahead
        )
