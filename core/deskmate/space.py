"""One space: conversations, facts and documents that belong together. This file wires its parts."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from deskmate.assistant.chats import Chats
from deskmate.assistant.events import Answer, Reply
from deskmate.assistant.extraction import Extractor
from deskmate.assistant.growth import WordRecall, replay
from deskmate.assistant.planning import Planner
from deskmate.assistant.reply import Replier
from deskmate.assistant.tools.builtin import built_in
from deskmate.assistant.tools.mcp_client import McpServers
from deskmate.assistant.tools.tool import Tool
from deskmate.assistant.workflows import Workflows
from deskmate.assistant.writers import Writers
from deskmate.documents.digest import Digests
from deskmate.documents.digest_outline import Outline
from deskmate.documents.evidence import Evidence
from deskmate.documents.library import Library
from deskmate.documents.pages import Pages
from deskmate.documents.part import NOT_FOUND, DocumentPart
from deskmate.documents.scope import Scope
from deskmate.documents.search import DocumentSearch, passage_pieces
from deskmate.errors import DeskmateError
from deskmate.history.conversations import History
from deskmate.history.transfer import Transfer
from deskmate.memory.facts import Facts
from deskmate.memory.facts.exporting import FactExport
from deskmate.memory.forgetting import Forgetting
from deskmate.memory.part import MemoryPart
from deskmate.memory.presets import Preset, combine, presets, spelling
from deskmate.memory.recall import Recall, message_pieces
from deskmate.memory.summary import Summariser
from deskmate.memory.titles import Titler
from deskmate.models import Models
from deskmate.models.calls import watched
from deskmate.records import ANSWER, Conversation, Job
from deskmate.remote.gate import Gate
from deskmate.remote.privacy import Privacy
from deskmate.search.index import Index
from deskmate.store import Store
from deskmate.upkeep import Upkeep
from deskmate_models import ChatModel, OnProgress
from deskmate_models.process import Child

if TYPE_CHECKING:
    from deskmate.assistant.assistants import Assistants

ANSWER_TOKENS = 120


@dataclass(frozen=True)
class Incognito:
    """Conversations that use the space's memory and documents, but live in RAM and add nothing to them."""

    history: History
    chats: Chats


@dataclass(frozen=True)
class Shared:
    """What all spaces of a data folder use."""

    store: Store
    gate: Gate
    models: Models
    upkeep: Upkeep
    reader: Child
    painter: Child
    index_folder: Path
    assistants: "Callable[[], Assistants]"
    servers: McpServers
    own_tools: dict[str, Tool] = field(default_factory=dict)  # those that a program registered
    own_parts: dict[str, Preset] = field(default_factory=dict)


class Space:
    def __init__(self, space_id: int, shared: Shared) -> None:
        self.id = space_id
        self._shared = shared
        self._store = store = shared.store
        self._gate = gate = shared.gate
        self._settings = gate.settings
        self._models = models = shared.models
        self._upkeep = upkeep = shared.upkeep
        self._reader = reader = shared.reader
        self._own_tools = shared.own_tools
        self._own_parts = shared.own_parts
        index_folder = shared.index_folder
        self._messages = Index(store.message_entries, space_id, models, index_folder, message_pieces)
        self._passages = Index(store.passage_entries, space_id, models, index_folder, passage_pieces)
        self.forgetting = Forgetting(store, space_id, self._messages.sync)
        self.history = History(store, space_id, self.forgetting)
        self.transfer = Transfer(store, space_id, self._messages)
        self.recall = Recall(store, space_id, self._messages, models)
        self.facts = Facts(store, space_id, models)
        self.fact_export = FactExport(store, space_id, self.facts)
        self.library = Library(store, space_id, self._passages, models, reader, upkeep, gate.settings)
        self.search = DocumentSearch(store, space_id, self._passages, models)
        self.pages = Pages(store, space_id, shared.painter)
        self._evidence = Evidence(store, self.search, models)
        self._outline = Outline(store, space_id, models)
        self.digests = Digests(store, space_id, self._outline, self._evidence, models, upkeep)
        self.writers = Writers(gate, space_id, models)
        self.extractor = Extractor(store, space_id, self.writers, reader, upkeep)
        self.workflows = Workflows(store, space_id, self.writers, self.extractor, self.search, gate.settings, upkeep)
        self.privacy = Privacy(store, space_id)
        self.chats = self._chats(store)
        self.chat = self.chats.send

    @contextmanager
    def incognito(self) -> Iterator[Incognito]:
        with closing(Store(None)) as store:
            space_id = store.spaces.ensure("incognito")
            yield Incognito(History(store, space_id, Forgetting(store, space_id)), self._chats(store))

    def ask(self, text: str, scope: Scope | None = None) -> Answer:
        """Answer from the documents alone, and keep nothing."""
        with self.incognito() as hidden:
            conversation = hidden.history.open()
            *_, reply = hidden.chats.send(
                conversation, text, remote=False, max_tokens=ANSWER_TOKENS, documents_only=True, scope=scope
            )
        assert isinstance(reply, Reply)
        receipt = reply.receipt
        found = not any(block.kind == ANSWER and block.label == NOT_FOUND for block in receipt.given)
        return Answer(found, reply.message.content, receipt.citations, self.chats.nearest(receipt))

    def presets(self) -> dict[str, Preset]:
        known = presets(self._settings.read(), self.recall, self.facts.entity_part, self.facts.graph_part)
        return known | self._own_parts

    def tools(self) -> dict[str, Tool]:
        tools = built_in(self.search, self.recall, self.facts, self._reader, self._settings)
        return {tool.name: tool for tool in tools} | self._own_tools

    def register_tool(self, tool: Tool) -> None:
        if tool.name in self.tools().keys() - self._own_tools.keys():
            raise DeskmateError(f"There is already a built-in tool called '{tool.name}'.")
        self._own_tools[tool.name] = tool

    def register_part(self, name: str, part: MemoryPart) -> None:
        if spelling(name) in self.presets().keys() - self._own_parts.keys():
            raise DeskmateError(f"There is already a memory called '{name}'.")
        self._own_parts[spelling(name)] = Preset((part,))

    def growth(self, conversation: Conversation) -> dict[str, list[int]]:
        """The prompt tokens of each turn of a conversation, replayed under each preset."""
        settings = self._settings.read()
        replayed = presets(settings, WordRecall(), self.facts.entity_part, self.facts.graph_part)
        messages = self.history.messages(conversation)
        return replay(self._models.chat(), messages, replayed, settings.memory_tokens, settings.reply_tokens)

    def catch_up(self, on_progress: OnProgress | None = None, stop: threading.Event | None = None) -> None:
        """Embed all that has no vector yet."""
        self._messages.catch_up(on_progress, stop)
        self._passages.catch_up(on_progress, stop)

    def run(self, job: Job, stop: threading.Event) -> None:
        match job.kind:
            case "embed":
                self._messages.catch_up(stop=stop)
            case "index":
                self.library.step(stop)
            case "title":
                with self._writer(job.target) as model:
                    Titler(self._store, model).write(job.target, stop)
            case "learn":
                if message := self._store.messages.get(job.target):
                    with self._writer(message.conversation_id) as model:
                        self.facts.learning.learn(job.target, stop, model)
            case "summarise":
                conversation = self._store.conversations.get(job.target)
                if conversation and (keep := self._preset(conversation.memory).unsummarised) is not None:
                    with self._writer(job.target) as model:
                        Summariser(self._store, model).update(job.target, keep, stop)

    def faults(self) -> list[str]:
        return self._messages.faults() + self._passages.faults()

    @contextmanager
    def _writer(self, conversation_id: int) -> Iterator[Callable[[], ChatModel]]:
        """The model for a conversation's upkeep. Many jobs need none, so it is loaded only when it is called for."""
        if own := self._gate.for_upkeep(self.id, conversation_id):
            with closing(own):
                yield lambda: watched(own, self._gate.on_call)
        else:
            yield self._models.chat

    def _preset(self, names: str) -> Preset:
        return combine(names or self._settings.read().memory, self.presets())

    def _chats(self, store: Store) -> Chats:
        documents = partial(DocumentPart, self._store, self.id, self.search, self._evidence, self._outline)
        writers = Writers(self._gate, self.id, self._models, store)
        replier = Replier(store, self.id, self._store.passages, writers, self._models)
        shared = self._shared
        planner = Planner(
            self._settings, writers, shared.assistants, self._preset, documents, self.tools, shared.servers
        )
        return Chats(store, replier, planner, self._upkeep)
