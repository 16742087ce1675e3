"""Strikes a text from the places that provenance does not reach: what the user typed outside messages, and logs."""

import secrets
from dataclasses import replace

from deskmate.records import Conversation, Entity, Ref, Statement, Summary
from deskmate.store import Store
from deskmate.text import fold, sentence_spans


class Striking:
    def __init__(self, store: Store, space_id: int, text: str) -> None:
        self._store = store
        self._space_id = space_id
        self._text = text

    def holds(self, *texts: str) -> bool:
        return any(fold(self._text) in fold(text) for text in texts)

    def derived(self) -> set[Ref]:
        traces = self._store.traces
        return {
            *(Ref("summary", i) for i in traces.summaries(self._space_id, self._text)),
            *(Ref("receipt", i) for i in traces.receipts(self._space_id, self._text)),
            *(Ref("request", i) for i in traces.requests(self._space_id, self._text)),
            *(Ref("title", conversation.id) for conversation in self._conversations()),
            *(Ref("draft", conversation_id or 0) for conversation_id in self._drafts()),
        }

    def entities(self) -> list[Entity]:
        """Those that have no other name or role."""
        labels = self._store.entities.holding(self._space_id, self._text)
        named = self._store.entities.several(label.entity_id for label in labels)
        return [entity for entity in named if not entity.is_user and set(entity.labels) <= set(labels)]

    def statements(self) -> list[Statement]:
        return self._store.statements.holding(self._space_id, self._text)

    def strike(self) -> None:
        store = self._store
        store.entities.remove_labels(label.id for label in store.entities.holding(self._space_id, self._text))
        for conversation_id in store.traces.summaries(self._space_id, self._text):
            store.summaries.put(conversation_id, Summary(own=self._without(store.summaries.get(conversation_id).own)))
            store.jobs.add("summarise", self._space_id, conversation_id)
        for reply_id in store.traces.receipts(self._space_id, self._text):
            self._redact(reply_id)
        for conversation in self._conversations():
            self._retitle(conversation)
        for place, draft in self._drafts().items():
            store.conversations.put_draft(self._space_id, place, self._without(draft))
        store.traces.clear_job_errors(self._space_id, self._text)
        store.runs.clear(self._space_id)
        store.marks.strike(self._space_id, self._text)
        for copy in store.copies.all(self._space_id):
            if self.holds(str(copy.path)):
                store.copies.remove(copy)

    def _conversations(self) -> list[Conversation]:
        return [found for found in self._store.conversations.all(self._space_id) if self.holds(found.name, found.title)]

    def _drafts(self) -> dict[int | None, str]:
        drafts = self._store.conversations.drafts(self._space_id)
        return {place: draft for place, draft in drafts.items() if self.holds(draft)}

    def _without(self, text: str) -> str:
        for start, end in reversed(sentence_spans(text)):
            if self.holds(text[start:end]):
                text = text[:start] + text[end:].lstrip()
        return "" if self.holds(text) else text.strip()

    def _redact(self, reply_id: int) -> None:
        if receipt := self._store.receipts.get(reply_id):
            citations = tuple(cited for cited in receipt.citations if not self.holds(cited.quote, cited.source))
            redacted = receipt.without(lambda block: self.holds(block.text, block.label))
            self._store.receipts.put(reply_id, replace(redacted, citations=citations))

    def _retitle(self, conversation: Conversation) -> None:
        store = self._store
        if self.holds(conversation.title):
            store.conversations.rename(conversation.id, "")
            store.jobs.add("title", self._space_id, conversation.id)
        if self.holds(conversation.name):
            # A repeated import would no longer know these messages, and would bring the old name back with them.
            for message in store.messages.between(conversation.id):
                store.tombstones.add(self._space_id, "message", conversation.name, message.role, message.content)
            store.conversations.replace_name(conversation.id, f"{conversation.updated:%Y%m%d}-{secrets.token_hex(4)}")
