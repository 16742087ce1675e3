"""Has the model write a conversation's running summary, a batch of turns at a time."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from threading import Event
from typing import Any

from deskmate.files import packaged
from deskmate.models.few_shot import few_shot
from deskmate.records import BLOCK_TOKENS, Message, Note, Summary
from deskmate.store import Store
from deskmate.text import fold, is_chinese, sentences, storable
from deskmate_models import ChatModel, Cut, Request

MAX_TOKENS = 380
BATCH_TOKENS = 120  # the most that one batch adds; this much is left however long the user's own text is
MESSAGE_TOKENS = 240  # read of one message
READ_TOKENS = 1500  # read of one batch
LINE_TOKENS = 24  # no message is cut shorter

_BULLET = re.compile(r"^(?:[-*•]\s+|[-*•](?!\d))")

Writer = Callable[[Request], str]


class Summariser:
    """`before_saving` is told a conversation's id and its new summary, while replies still use the old one."""

    def __init__(self, store: Store, before_saving: Callable[[int, Summary, Event | None], None] | None = None) -> None:
        self._store = store
        self._before_saving = before_saving
        # The work on an unsaved batch, which may take several pauses to finish.
        self._written: dict[Request, str] = {}
        self._begun: dict[Request, str] = {}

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
            covered = cover(model, summary, read, partial(self._write, model, stop))
            count = due(messages, costs, keep_tokens)
            if self._before_saving and not count:
                self._before_saving(conversation_id, covered, stop)
            self._written.clear()
            self._begun.clear()
            with store.write():
                # The user may have edited or deleted something while the model worked.
                if store.summaries.get(conversation_id) != summary:
                    return
                if store.messages.several(message.id for message in read) != read:
                    return
                store.summaries.put(conversation_id, covered, [message.ref for message in batch])
            summary = covered

    def _write(self, model: ChatModel, stop: Event | None, request: Request) -> str:
        """After an interruption, the model goes on from the line that it had reached."""
        if request not in self._written:
            text = self._begun.get(request, "")
            left = max(request.max_tokens - model.count([text])[0], 1)
            for piece in model.respond(replace(request, prefill=text, max_tokens=left), stop):
                if isinstance(piece, str):
                    text += piece
                    if "\n-" in text:
                        self._begun[request] = text[: text.rindex("\n-") + 2]
                elif isinstance(piece, Cut):  # half a line may say the opposite of the whole
                    text = text.rpartition("\n")[0]
            self._written[request] = text
        return self._written[request]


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
    """The summary with these messages in it. Without `write` nothing is generated, and excerpts stand in for notes."""
    lines = _distinct([*(note.text for note in summary.notes), *_noted(model, summary, messages, write)])
    room = max(MAX_TOKENS - model.count([summary.own])[0], BATCH_TOKENS)
    if _fitting(model, lines, room) != lines:
        # Well under the bound, so that several batches pass before the next time.
        kept = len(lines) - len(_fitting(model, lines[::-1], room // 4))
        lines = _distinct([*_condensed(model, lines[:kept], room // 2, write), *lines[kept:]])
    return Summary(summary.own, tuple(map(Note, lines)), messages[-1].id)


def _noted(model: ChatModel, summary: Summary, messages: Sequence[Message], write: Writer | None) -> list[str]:
    batch = [message for message in messages if message.id > summary.through]
    words = _wording(message.content for message in [m for m in batch if m.role == "user"] or batch)
    # "Tomasz Nowak." means nothing without the question that ended the batch before.
    asked = [
        replace(message, content=sentences(message.content)[-1])
        for message in messages
        if message.id <= summary.through and message.content.rstrip().endswith(("?", "？"))
    ]
    costs, share = model.count([message.content for message in batch]), MESSAGE_TOKENS
    while share > LINE_TOKENS and sum(min(cost, share) for cost in costs) > min(READ_TOKENS, model.context_size // 3):
        share = max(share * 3 // 4, LINE_TOKENS)
    said = [_line(model, words, message, share) for message in (*asked, *batch)]
    return _ask(model, words["noting"], said, BATCH_TOKENS, "summary", write) or _fitting(
        model, [_line(model, words, message, LINE_TOKENS) for message in batch], BATCH_TOKENS
    )


def _condensed(model: ChatModel, lines: Sequence[str], tokens: int, write: Writer | None) -> list[str]:
    prompt, listed = _wording(lines)["condensing"], [f"- {line}" for line in lines]
    return _ask(model, prompt, listed, tokens, "condensing", write) or _fitting(model, lines, tokens)


def _ask(
    model: ChatModel, prompt: dict[str, Any], lines: Sequence[str], tokens: int, lane: str, write: Writer | None
) -> list[str]:
    """The model's lines, within `tokens`. There are none if it cannot take the question."""
    framed = prompt["frame"].format
    examples = [(framed(text=text), answer) for text, answer in prompt["examples"]]
    request = Request(few_shot(prompt["task"], examples, framed(text="\n".join(lines))), tokens, lane=lane)
    if write is None or model.render(request).tokens + tokens > model.context_size:
        return []
    written = (_BULLET.sub("", line.strip()) for line in storable(write(request)).splitlines())
    # A line that ends in a colon only introduces the others.
    return _fitting(model, _distinct(line for line in written if line and not line.endswith((":", "："))), tokens)


def _line(model: ChatModel, words: dict[str, Any], message: Message, tokens: int) -> str:
    """Quoted and on one line, so that nothing in a message passes for another speaker or for the task."""
    speaker = _cut(model, message.speaker or words["user" if message.role == "user" else "assistant"], LINE_TOKENS)
    return f"{speaker}: {json.dumps(_cut(model, message.content, tokens), ensure_ascii=False)}"


def _cut(model: ChatModel, text: str, tokens: int) -> str:
    """The middle goes, since a request stands before or after its paste, and a reply ends on its advice."""
    whole = text = " ".join(text.split())
    length = len(whole)
    while (cost := model.count([text])[0]) > tokens or len(text) > 10 * tokens:
        length = min(length * tokens // max(cost, 1), length - 1, 10 * tokens - 3)
        tail = length // 3
        text = f"{whole[: length - tail]} … {whole[len(whole) - tail :]}"
    return text


def _fitting(model: ChatModel, lines: Sequence[str], tokens: int) -> list[str]:
    """The first lines, as many as fit."""
    totals = accumulate(model.count([f"{line}\n" for line in lines]))
    return [line for line, total in zip(lines, totals, strict=True) if total <= tokens]


def _distinct(lines: Iterable[str]) -> list[str]:
    """A repeated line takes its later place: a choice that is made again outranks what came between."""
    return list({fold(line): line for line in reversed(list(lines))}.values())[::-1]


def _wording(texts: Iterable[str]) -> dict[str, Any]:
    language = "chinese" if is_chinese(" ".join(text[:300] for text in texts)) else "english"
    words: dict[str, Any] = packaged("memory/summary.toml")[language]
    return words
