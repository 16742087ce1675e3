"""Strikes a text from the places that provenance does not reach: what the user typed outside messages, and logs."""

import hashlib
import re
from dataclasses import replace
from datetime import datetime

from deskmate.phrases import Phrase
from deskmate.records import Conversation, Entity, Label, Project, Ref, Statement, Summary
from deskmate.store import Store
from deskmate.text import fold, sentence_spans

_MACHINE_MADE = re.compile(r"(?i)(?=.*\d)(?:[0-9a-f]+(?:-[0-9a-f]+)+|[0-9a-f]{16,})")


def used_after(store: Store, label: Label, time: datetime | None) -> bool:
    return time is not None and any(mention[2] > time for mention in store.entities.mentions(label.id))


class TextRemoval:
    """It spares the names that were used after `until`, and the conversations that were begun after it."""

    def __init__(self, store: Store, space_id: int, phrase: Phrase, until: datetime | None = None) -> None:
        self._until = until
        self._store = store
        self._space_id = space_id
        self._phrase = phrase

    def holds(self, *texts: str) -> bool:
        return self._phrase.found_in(*texts)

    def derived(self) -> set[Ref]:
        traces = self._store.traces
        return {
            *(Ref("summary", i) for i in self._summaries()),
            *(Ref("receipt", i) for i in traces.receipts(self._space_id, self._phrase)),
            *(Ref("request", i) for i in traces.requests(self._space_id, self._phrase)),
            *(Ref("title", conversation.id) for conversation in self._conversations()),
            *(Ref("source", n) for n, _ in enumerate(self._store.sources.vacant(self._space_id, self._phrase))),
            *(Ref("document summary", i) for i in self._store.document_summaries.holding(self._space_id, self._phrase)),
            *(project.ref for project in self._projects()),
            *(Ref("draft", conversation_id or 0) for conversation_id in self._drafts()),
        }

    def entities(self) -> list[Entity]:
        """Those that have no other name or role."""
        labels = self._labels()
        named = self._store.entities.several(label.entity_id for label in labels)
        return [entity for entity in named if not entity.is_user and set(entity.labels) <= set(labels)]

    def statements(self) -> list[Statement]:
        found = self._store.statements.holding(self._space_id, self._phrase.text)
        return [s for s in found if self.holds(f"{s.relation} {s.value} {s.quote}", s.quote)]

    def strike(self) -> None:
        store = self._store
        store.entities.remove_labels(label.id for label in self._labels())
        for conversation_id in self._summaries():
            store.summaries.put(conversation_id, Summary(own=self._without(store.summaries.get(conversation_id).own)))
            store.jobs.add("summarise", self._space_id, conversation_id)
        for reply_id in store.traces.receipts(self._space_id, self._phrase):
            self._redact(reply_id)
        for conversation in self._conversations():
            self._retitle(conversation)
        for project in self._projects():
            name = "" if self.holds(project.name) else project.name
            store.projects.put(replace(project, name=name, instructions=self._without(project.instructions)))
        for place, draft in self._drafts().items():
            store.conversations.put_draft(self._space_id, place, self._without(draft))
        store.traces.clear_job_errors(self._space_id, self._phrase)
        store.sources.unname(self._space_id, store.sources.vacant(self._space_id, self._phrase))
        store.document_summaries.remove(store.document_summaries.holding(self._space_id, self._phrase))
        store.runs.clear(self._space_id)
        store.marks.strike(self._space_id, self._phrase)
        for copy in store.copies.all(self._space_id):
            if self.holds(str(copy.path)):
                store.copies.remove(copy)

    def _conversations(self) -> list[Conversation]:
        every = self._store.conversations.all(self._space_id)
        return [c for c in every if (self._names(c.name) or self._names(c.title)) and not self._is_later(c.id)]

    def _projects(self) -> list[Project]:
        every = (one for one in self._store.projects.all(self._space_id) if self.holds(one.name, one.instructions))
        return [one for one in every if not (self._until and one.created > self._until)]

    def _summaries(self) -> list[int]:
        return [i for i in self._store.traces.summaries(self._space_id, self._phrase) if not self._is_later(i)]

    def _is_later(self, conversation_id: int | None) -> bool:
        if not (self._until and conversation_id):
            return False
        times = [message.time for message in self._store.messages.every(conversation_id)]
        return bool(times) and min(times) > self._until

    def _names(self, name: str) -> bool:
        """An id that happens to spell the text was never said."""
        return fold(name) == self._phrase.folded if _MACHINE_MADE.fullmatch(name) else self.holds(name)

    def _labels(self) -> list[Label]:
        found = self._store.entities.holding(self._space_id, self._phrase.text)
        found = [label for label in found if not used_after(self._store, label, self._until)]
        return [label for label in found if self.holds(label.words) or fold(label.words) == self._phrase.folded]

    def _drafts(self) -> dict[int | None, str]:
        drafts = self._store.conversations.drafts(self._space_id)
        return {place: draft for place, draft in drafts.items() if self.holds(draft) and not self._is_later(place)}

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
        if self._names(conversation.title):
            store.conversations.rename(conversation.id, "")
            store.jobs.add("title", self._space_id, conversation.id)
        if self._names(conversation.name):
            # A repeated import would no longer know these messages, and would bring the old name back with them.
            for message in store.messages.every(conversation.id):
                store.tombstones.add(self._space_id, "message", conversation.name, message.role, message.content)
            # Each backup must come to the same name, so that a later deletion finds the conversation there.
            name = hashlib.sha256(f"{store.deletions.origin()} {conversation.id}".encode()).hexdigest()
            store.conversations.replace_name(conversation.id, f"{conversation.id}-{name[:8]}")
