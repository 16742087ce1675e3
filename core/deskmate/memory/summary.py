"""Writes a conversation's running summary, a few turns at a time."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event

from deskmate.files import packaged
from deskmate.memory.notes import is_supported, weigh
from deskmate.models import Models
from deskmate.records import Message, Note
from deskmate.store import Store
from deskmate.text import fold, is_chinese, sentences, shorten
from deskmate_models import ChatModel, Request, Turn

MAX_TOKENS = 360
STEP_MESSAGES = 8
LENGTHS = {"user": 400, "assistant": 160}  # characters of each message that the model reads


class Summariser:
    def __init__(self, store: Store, models: Models) -> None:
        self._store = store
        self._models = models

    def update(self, conversation_id: int, keep_tokens: int, stop: Event | None = None) -> None:
        """Once the uncovered turns pass `keep_tokens`, cover the older half of them.

        Turns leave the prompt in batches because each change at its front makes the model read all of it again.
        """
        model = self._models.chat()
        messages = self._store.messages.between(
            conversation_id, after=self._store.summaries.get(conversation_id).through
        )
        costs = model.count([message.content for message in messages])
        if sum(costs) <= keep_tokens:
            return
        cut = next(
            (i for i, m in enumerate(messages) if m.role == "user" and sum(costs[i:]) <= keep_tokens // 2),
            len(messages),
        )
        for start in range(0, cut, STEP_MESSAGES):
            self._step(model, conversation_id, messages[start : min(cut, start + STEP_MESSAGES)], stop)

    def _step(self, model: ChatModel, conversation_id: int, messages: Sequence[Message], stop: Event | None) -> None:
        before = self._store.summaries.get(conversation_id)
        notes = _bounded(model, [*before.notes, *_notes(model, messages, stop)])
        with self._store.write():
            # The user may have edited or deleted something while the model worked.
            ids = [message.id for message in messages]
            if self._store.summaries.get(conversation_id) == before and self._store.messages.several(ids) == messages:
                summary = replace(before, notes=tuple(notes), through=ids[-1])
                self._store.summaries.put(conversation_id, summary, [message.ref for message in messages])


def _notes(model: ChatModel, messages: Sequence[Message], stop: Event | None) -> list[Note]:
    source = "\n".join(f"{(m.speaker or m.role).title()}: {shorten(m.content, LENGTHS[m.role])}" for m in messages)
    prompt = packaged("memory/summary.toml")["chinese" if is_chinese(source) else "english"]
    turns = (
        Turn("system", prompt["task"]),
        Turn("user", prompt["example"]),
        Turn("assistant", prompt["notes"]),
        Turn("user", source),
    )
    written = "".join(model.stream(Request(turns, max_tokens=80, stop_texts=("\n\n",), lane="summary"), stop))
    return [Note(line, weigh(line)) for line in sentences(written) if is_supported(line, source)]


def _bounded(model: ChatModel, notes: list[Note]) -> list[Note]:
    notes = list({fold(note.text): note for note in notes}.values())
    costs = dict(zip(notes, model.count([note.text + "\n" for note in notes]), strict=True))
    while sum(costs[note] for note in notes) > MAX_TOKENS:
        notes.remove(min(notes, key=lambda note: note.weight))
    return notes
