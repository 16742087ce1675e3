"""Writes a conversation's running summary, a batch of turns at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import median
from threading import Event
from typing import Any

from deskmate.files import packaged
from deskmate.memory.notes import Remark, is_complete, is_supported, share_topic, statements
from deskmate.models.few_shot import few_shot
from deskmate.records import BLOCK_TOKENS, Message, Note, Summary
from deskmate.store import Store
from deskmate.text import fold, is_chinese, sentences
from deskmate_models import ChatModel, Request

MAX_TOKENS = 380
MIN_NOTE_TOKENS = 100  # left for new notes, however long the user's own text is
OPENING = 1.5
FADE = 0.998  # each turn; a note loses half its weight in 350 turns
MAX_TOKENS_PER_CHARACTER = 1.25  # a model that spells Chinese in bytes cannot write it

Writer = Callable[[Remark], str]


class Summariser:
    """`before_saving` is told a conversation's id and its new summary, while replies still use the old one."""

    def __init__(self, store: Store, before_saving: Callable[[int, Summary, Event | None], None] | None = None) -> None:
        self._store = store
        self._before_saving = before_saving
        self._written: dict[str, str] = {}  # the notes of an unsaved batch, which may take several pauses to finish

    def update(self, conversation_id: int, keep_tokens: int, model: ChatModel, stop: Event | None = None) -> None:
        """Cover the turns that are due."""
        store = self._store
        summary = store.summaries.get(conversation_id)
        messages = store.messages.between(conversation_id, after=summary.through)
        costs = model.count([message.content for message in messages])
        count = due(messages, costs, keep_tokens)
        while count:
            batch, messages, costs = messages[:count], messages[count:], costs[count:]
            read = [*store.messages.between(conversation_id, before=batch[0].id, last=1), *batch]
            covered = cover(model, summary, read, partial(self._note, model, stop))
            count = due(messages, costs, keep_tokens)
            if self._before_saving and not count:
                self._before_saving(conversation_id, covered, stop)
            self._written.clear()
            with store.write():
                # The user may have edited or deleted something while the model worked.
                if store.summaries.get(conversation_id) != summary:
                    return
                if store.messages.several(message.id for message in read) != read:
                    return
                store.summaries.put(conversation_id, covered, [message.ref for message in batch])
            summary = covered

    def _note(self, model: ChatModel, stop: Event | None, statement: Remark) -> str:
        if (note := self._written.get(statement.text)) is None:
            note = self._written[statement.text] = _write(model, stop, statement)
        return note


def due(messages: Sequence[Message], costs: Sequence[int], keep_tokens: int) -> int:
    """How many of the uncovered messages the summary takes next: once they pass `keep_tokens`, the older half.

    Turns leave the prompt in batches because each change at its front makes the model read all of it again. Later
    messages never change a batch, so that the work on it can go on between replies.
    """
    total = 0
    cuts: list[tuple[int, int]] = []  # the end of each turn, in messages and in tokens
    for count, cost in enumerate(costs, 1):
        total += cost + BLOCK_TOKENS
        if count < len(messages) and messages[count].role != "user":
            continue
        if not keep_tokens:
            return count
        # However long this last turn is, it stays: the next message is likely to speak of it.
        if total > keep_tokens and cuts:
            return next((cut for cut, tokens in cuts if total - tokens <= keep_tokens // 2), cuts[-1][0])
        cuts.append((count, total))
    return 0


def cover(model: ChatModel, summary: Summary, messages: Sequence[Message], write: Writer | None = None) -> Summary:
    """The summary with these messages in it. Without `write`, each note is in the user's own words."""
    question = ""
    for message in messages:
        if message.role == "user" and message.id > summary.through:
            summary = replace(summary, notes=tuple(Note(text, weight * FADE) for text, weight in summary.notes))
            for statement in statements(model, message.content, question):
                summary = _add(model, summary, statement, message.speaker, write)
        asks = message.role == "assistant" and message.content.rstrip().endswith(("?", "？"))
        question = sentences(message.content)[-1] if asks else ""
    return replace(_bounded(model, summary), through=messages[-1].id)


def can_write(model: ChatModel, text: str) -> bool:
    """Whether the model's vocabulary holds the language of this text."""
    sample = packaged("memory/summary.toml")["chinese"]["task"]
    return not is_chinese(text) or model.count([sample])[0] <= MAX_TOKENS_PER_CHARACTER * len(sample)


def ask(model: ChatModel, prompt: dict[str, Any], text: str, request: Request, stop: Event | None) -> str:
    """One line from the model, after the examples in `prompt`. Empty if the model cannot take the question."""
    request = replace(request, turns=few_shot(prompt["task"], prompt["examples"], text), stop_texts=("\n",))
    if not can_write(model, text) or model.render(request).tokens + request.max_tokens > model.context_size:
        return ""
    return (request.prefill + "".join(model.stream(request, stop))).strip().partition("\n")[0]


def _add(model: ChatModel, summary: Summary, said: Remark, speaker: str | None, write: Writer | None) -> Summary:
    words = _wording(said.text)
    weight = _standing(model, said, summary)
    quote = Note(words["quote"].format(speaker=speaker or words["speaker"], text=said.text), weight)
    quoted = _with(model, summary, quote)
    # The model is not asked for a note that would have no room.
    if write is None or quote not in quoted.notes:
        return quoted
    text = write(said)
    if text.endswith((".", "。")) and is_supported(text, said.text) and is_complete(text, said):
        return _with(model, summary, Note(text.replace(words["subject"], speaker or words["subject"]), weight))
    return quoted


def _standing(model: ChatModel, statement: Remark, summary: Summary) -> float:
    """Repeated details count for less, a decision always gets in, and a correction outlasts what it corrects."""
    notes = summary.notes
    # A conversation's opening sets its terms, so what comes while the summary is still empty counts for more.
    opening = OPENING * max(1 - model.count([summary.text])[0] / MAX_TOKENS, 0)
    known = fold(summary.text)
    repeated = sum(detail in known for detail in statement.details) / max(len(statement.details), 1)
    rivals = [note.weight for note in notes if statement.corrects and share_topic(statement.text, note.text)]
    if statement.decides and notes:
        rivals.append(median(note.weight for note in notes))
    return max([statement.weight * (1 + opening) * (1 - repeated / 2), *(weight / FADE for weight in rivals)])


def _with(model: ChatModel, summary: Summary, note: Note) -> Summary:
    others = [other for other in summary.notes if fold(other.text) != fold(note.text)]
    return _bounded(model, replace(summary, notes=(*others, note)))


def _bounded(model: ChatModel, summary: Summary) -> Summary:
    notes = list(summary.notes)
    own, *costs = model.count([f"{text}\n" for text in (summary.own, *(note.text for note in notes))])
    while sum(costs) > max(MAX_TOKENS - own, MIN_NOTE_TOKENS):
        lightest = min(range(len(notes)), key=lambda index: notes[index].weight)
        del notes[lightest], costs[lightest]
    return replace(summary, notes=tuple(notes))


def _write(model: ChatModel, stop: Event | None, statement: Remark) -> str:
    words = _wording(statement.text)
    # Left to itself, a small model answers a question and notes the answer as the user's view.
    opening = words["asked" if statement.asks else "subject"]
    # A note much longer than its source saves nothing.
    limit = model.count([statement.text])[0] + 6
    return ask(model, words, statement.text, Request((), limit, prefill=opening, lane="summary"), stop)


def _wording(text: str) -> dict[str, Any]:
    words: dict[str, Any] = packaged("memory/summary.toml")["chinese" if is_chinese(text) else "english"]
    return words
