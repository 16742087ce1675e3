"""Everything before the model speaks: gather from the parts, hold back what is local-only, and fit the budget."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from deskmate.chat.budget import document_tokens
from deskmate.chat.documents import IN_VIEW, Look
from deskmate.chat.layout import MIN_REPLY_TOKENS, Layout, assemble, check_length, wording
from deskmate.chat.map_reduce import framed_sizes
from deskmate.chat.plan import Plan
from deskmate.chat.working import CAUTION, OPENING, without_working
from deskmate.files import packaged
from deskmate.memory.intents import intent_of
from deskmate.privacy.gate import Guard, LocalOnly
from deskmate.records import BLOCK_TOKENS, Block, Message, Receipt, Scene, Summary
from deskmate.store import Store, prompt_caches
from deskmate.text import is_chinese, split_quote
from deskmate.tools.tool import Tool, functions_of
from deskmate_models import ChatModel, Request, Stopped

UNSENT_ID = 2**62  # after every stored message
HISTORY = 400  # messages; more never fit a prompt
EXAMPLE_SHARE = 0.4
ASKING = 400  # characters at each end of a paste that is too long, where people say what they want
STEP_WORDS = 256  # tokens that a task or a check may add to a message
SOURCE_SHARE = 0.75  # of what the instructions, the message and the reply leave of the context


@dataclass(frozen=True)
class Prepared:
    request: Request
    receipt: Receipt
    question: str  # the message, or the two ends of one that is too long
    look: Look
    room: int  # tokens for the documents
    # The same with further sources, and perhaps another task in place of the message's own.
    refit: Callable[[Sequence[Block], str | None], tuple[Request, Receipt]]
    tools: Callable[[Sequence[Block]], Sequence[Tool]]  # to look at the documents again, given what has been read
    unstyled: Callable[[Request], Request]  # without the user's wishes


def answer_wording(text: str) -> dict[str, Any]:
    words: dict[str, Any] = packaged("chat/answer.toml")["chinese" if is_chinese(text) else "english"]
    return words


def prepare(
    store: Store,
    model: ChatModel,
    message: Message,
    plan: Plan,
    guard: Guard | None,
    stop: threading.Event | None,
    summary: Summary | None = None,
) -> Prepared:
    """With a `guard`, the prompt is one that may leave the computer. A `summary` stands in for the saved one."""
    # A summary that is not saved yet, or a reply to go on from, may hold what has been forgotten since it was read.
    cache_file = None if plan.remote or plan.begun or summary else _cache_file(store, message)
    scene = _scene(store, model, message, summary or store.summaries.get(message.conversation_id))
    text, pasted = message.content, list[Block]()
    tokens = model.render(_layout(scene, scene.history, plan).request([])).tokens
    if len(text) > 2 * ASKING and tokens + STEP_WORDS + MIN_REPLY_TOKENS > model.context_size:
        paste, asking = split_quote(text)
        if not 0 < len(asking) <= 2 * ASKING:
            paste, asking = text, f"{text[:ASKING]}\n…\n{text[-ASKING:]}"
        pasted = [Block("notes", paste, (message.ref,), label=answer_wording(text)["paste"], place="source")]
        scene = replace(scene, message=replace(message, content=asking))
    bare = check_length(model, _layout(scene, scene.history, plan))
    spare = model.context_size - min(plan.reply_tokens, model.context_size // 2) - bare
    most = max(int(spare * SOURCE_SHARE), MIN_REPLY_TOKENS)
    room = min(document_tokens(plan.settings, model, plan.thorough), most)
    blocks = list(plan.wishes)
    for part in plan.parts:
        if stop and stop.is_set():
            raise Stopped
        blocks += part.offer(scene)
    look = Look(long=tuple(pasted), asks=plan.documents_only and bool(plan.begun))
    if plan.documents and not pasted:
        look = plan.documents.look(scene, _in_view(store, scene), room)
    most = min(most, room + plan.settings.memory_tokens)
    if look.wish == "whole" and look.complete and sum(framed_sizes(model, look.blocks)) > most:  # Its size was a guess.
        look = replace(look, blocks=(), long=tuple(replace(block, came_with=0) for block in look.blocks))
    blocks += look.blocks

    refs = [ref for block in (*blocks, *look.long) for ref in block.sources]
    refs += [*(earlier.ref for earlier in scene.history), *(sheet.ref for sheet in look.sheets)]
    held = guard.held(refs) if guard else set()
    tables = (Block("table", one.place or one.file, (one.ref,), label=one.file) for one in look.sheets)
    held_back = tuple(block for block in (*blocks, *look.long, *tables) if not held.isdisjoint(block.sources))
    best = [block.sources for block in (*look.blocks, *look.long) if block.priority > IN_VIEW][:1]
    if plan.documents_only and any(not held.isdisjoint(refs) for refs in (*best, [one.ref for one in look.sheets])):
        raise LocalOnly("The answer is in a document that is marked local-only, so nothing was sent.")
    long, sheets = [b for b in look.long if b not in held_back], [one for one in look.sheets if one.ref not in held]
    look = replace(look, long=tuple(long), sheets=tuple(sheets))
    allowed = [block for block in blocks if held.isdisjoint(block.sources)]

    examples, spent = _fitting(model, plan)
    history = [earlier for earlier in scene.history if earlier.ref not in held]
    layout = replace(_layout(scene, history, plan), examples=examples)
    layout = replace(layout, asked=replace(layout.asked, cache_file=cache_file))
    if look.asks:  # Figures are to be copied, not varied.
        layout = replace(layout, asked=replace(layout.asked, temperature=plan.temperature or 0.0))
    wished = _wish_tokens(model, layout, plan.wishes)  # They are instructions, and take no room from memory.
    whole = bare + spent + wished + _history_tokens(store, scene)

    def refit(found: Sequence[Block], task: str | None) -> tuple[Request, Receipt]:
        offered = [*allowed, *found]
        laid = replace(layout, task=task or _task(look, offered, plan, layout.message))
        memory, reply = plan.settings.memory_tokens - spent + wished, plan.reply_tokens
        request, receipt = assemble(model, laid, offered, memory, reply, room * (2 if found else 1))
        return request, replace(receipt, assistant=plan.assistant, held_back=held_back, whole_tokens=whole)

    def tools(read: Sequence[Block]) -> Sequence[Tool]:
        return plan.documents.tools(look.scope, read, room) if plan.documents else ()

    return Prepared(*refit((), None), layout.message, look, room, refit, tools, partial(layout.without, plan.wishes))


def _cache_file(store: Store, message: Message) -> Path | None:
    """None if the message was deleted or edited while the model loaded."""
    file = prompt_caches.file_for(store.db.path, message.conversation_id)
    if message.id == UNSENT_ID or not message.content:
        return file
    stored = store.messages.get(message.id)
    return file if stored and stored.content == message.content else None


def _task(look: Look, blocks: Sequence[Block], plan: Plan, message: str) -> str:
    words = answer_wording(message)
    if not any(block.place == "source" and (look.asks or not block.came_with) for block in blocks):
        return "{message}"
    name = "beside" if not look.asks else "only" if plan.documents_only else "pointed" if look.scope else "beside"
    return str(words[name])


def _in_view(store: Store, scene: Scene) -> list[Block]:
    """The pages and query results that the last reply read, each with the message that it first came with."""
    for asked, reply in list(pairwise(scene.history))[-1:]:
        if receipt := store.receipts.get(reply.id):
            read = (block for block in receipt.given if block.place == "source" and block.kind in ("passage", "table"))
            return [replace(block, came_with=block.came_with or asked.id) for block in read]
    return []


def _scene(store: Store, model: ChatModel, message: Message, summary: Summary) -> Scene:
    stored = store.messages.between(message.conversation_id, before=message.id, last=HISTORY)
    history = [_as_written(store, earlier) for earlier in stored]
    tokens = model.count([earlier.content for earlier in history])
    # An earlier message that is answered again must not see a summary of what came after it.
    summary = summary if summary.through < message.id else Summary(own=summary.own)
    return Scene(message, tuple(history), summary, tuple(tokens), intent_of(message.content))


def _as_written(store: Store, message: Message) -> Message:
    receipt = store.receipts.get(message.id) if OPENING in message.content or CAUTION in message.content else None
    return replace(message, content=without_working(message.content, receipt)) if receipt else message


def _layout(scene: Scene, history: Sequence[Message], plan: Plan) -> Layout:
    # The oldest message sets the language, so that the prompt's start stays the same from turn to turn.
    words = wording(split_quote((*history, scene.message)[0].content)[1])
    functions = functions_of(plan.tools)
    asked = Request((), temperature=plan.temperature, reasoning=plan.reasoning, prefill=plan.begun, functions=functions)
    return Layout(plan.instructions or words["instructions"], scene.message.content, asked=asked)


def _fitting(model: ChatModel, plan: Plan) -> tuple[tuple[tuple[str, str], ...], int]:
    """The best examples that fit their share of the budget, the very best last, and their tokens."""
    room = min(plan.settings.memory_tokens, model.context_size // 2) * EXAMPLE_SHARE
    costs = model.count(["\n".join(example) for example in plan.examples])
    taken: list[tuple[str, str]] = []
    spent = 0
    for example, cost in zip(plan.examples, costs, strict=True):
        if spent + cost + 2 * BLOCK_TOKENS <= room:
            taken.insert(0, example)
            spent += cost + 2 * BLOCK_TOKENS
    return tuple(taken), spent


def _wish_tokens(model: ChatModel, layout: Layout, wishes: Sequence[Block]) -> int:
    if not wishes:
        return 0
    added = model.render(layout.request(wishes)).tokens - model.render(layout.request([])).tokens
    return added + BLOCK_TOKENS * len(wishes)


def _history_tokens(store: Store, scene: Scene) -> int:
    """What the whole conversation would add. Messages beyond the scene are reckoned by their length."""
    counted = sum(scene.tokens) + BLOCK_TOKENS * len(scene.tokens)
    if len(scene.history) < HISTORY:
        return counted
    letters = store.messages.length(scene.message.conversation_id, before=scene.message.id)
    return counted * letters // max(sum(len(message.content) for message in scene.history), 1)
