"""One space: conversations, facts and documents that belong together. This file wires its parts."""

import threading
from collections.abc import Generator
from contextlib import closing
from functools import partial
from pathlib import Path

from deskmate.assistant.events import Answer, Event, Reply
from deskmate.assistant.reply import Plan, Replier
from deskmate.documents.evidence import Evidence
from deskmate.documents.library import Library
from deskmate.documents.search import DocumentSearch
from deskmate.history.conversations import History
from deskmate.history.transfer import Transfer
from deskmate.memory.facts import Facts
from deskmate.memory.presets import Preset, combine, presets
from deskmate.memory.recall import Recall, message_pieces
from deskmate.memory.summary import Summariser
from deskmate.models import Models
from deskmate.records import Conversation, Job
from deskmate.search.index import Index
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.upkeep import Upkeep
from deskmate_models.process import Child

ANSWER_TOKENS = 120


class Space:
    def __init__(
        self,
        space_id: int,
        store: Store,
        settings: SettingsFile,
        models: Models,
        upkeep: Upkeep,
        reader: Child,
        index_folder: Path,
    ) -> None:
        self.id = space_id
        self._store = store
        self._settings = settings
        self._models = models
        self._upkeep = upkeep
        self._messages = Index(store.message_entries, space_id, models, index_folder, message_pieces)
        self._passages = Index(store.passage_entries, space_id, models, index_folder)
        self._replier = Replier(store, store.documents, models)
        self.history = History(store, space_id)
        self.transfer = Transfer(store, space_id, self._messages)
        self.recall = Recall(store, space_id, self._messages, models)
        self.facts = Facts(store, space_id, models)
        self.library = Library(store, space_id, self._passages, models, reader)
        self.search = DocumentSearch(store, space_id, self._passages, models)
        self._evidence = Evidence(self.search, models)

    def chat(
        self,
        conversation: Conversation,
        text: str,
        *,
        memory: str | None = None,
        max_tokens: int | None = None,
        documents_only: bool = False,
        stop: threading.Event | None = None,
    ) -> Generator[Event, None, None]:
        """Send a message and stream its reply. The conversation keeps `memory` for its later messages."""
        settings = self._settings.read()
        preset = self._preset(conversation.id, memory)
        if memory:
            self._store.conversations.set_memory(conversation.id, memory)
        plan = Plan(
            (self._evidence,) if documents_only else (*preset.parts, self.search),
            settings.memory_tokens,
            max_tokens or settings.reply_tokens,
            documents_only,
            summarise=preset.unsummarised is not None,
        )
        with self._upkeep.aside():
            yield from self._replier.send(conversation, text, plan, stop)
            self._upkeep.when_idle(partial(self._replier.read_ahead, conversation, plan))

    def ask(self, text: str) -> Answer:
        """Answer from the documents alone, and keep nothing."""
        plan = Plan((self._evidence,), self._settings.read().memory_tokens, ANSWER_TOKENS, documents_only=True)
        with self._upkeep.aside(), closing(Store(None)) as scratch:
            conversation = History(scratch, scratch.spaces.ensure("ask")).open()
            *_, reply = Replier(scratch, self._store.documents, self._models).send(conversation, text, plan)
        assert isinstance(reply, Reply)
        return Answer(bool(reply.receipt.citations), reply.message.content, reply.receipt.citations)

    def run(self, job: Job, stop: threading.Event) -> None:
        match job.kind:
            case "embed":
                self._messages.catch_up(stop=stop)
                self._passages.catch_up(stop=stop)
            case "learn":
                self.facts.learn(job.target, stop)
            case "summarise":
                if (keep := self._preset(job.target).unsummarised) is not None:
                    Summariser(self._store, self._models).update(job.target, keep, stop)

    def faults(self) -> list[str]:
        return self._messages.faults() + self._passages.faults()

    def _preset(self, conversation_id: int, memory: str | None = None) -> Preset:
        settings = self._settings.read()
        stored = self._store.conversations.get(conversation_id)
        names = memory or (stored and stored.memory) or settings.memory
        return combine(names, presets(settings, self.recall, self.facts, self.facts))
