"""Everything before the model speaks: gather from the parts, hold back what is local-only, and fit the budget."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from deskmate.chat.layout import Layout, assemble, check_length, wording
from deskmate.chat.plan import Plan
from deskmate.library.questions import standing_alone
from deskmate.memory.intents import intent_of
from deskmate.privacy.gate import Guard, LocalOnly
from deskmate.records import ANSWER, BLOCK_TOKENS, NEAREST, Block, Message, Receipt, Ref, Scene, Summary
from deskmate.store import Store
from deskmate.tools.tool import functions_of
from deskmate_models import ChatModel, Request, Stopped

HISTORY = 400  # messages; more never fit a prompt
EXAMPLE_SHARE = 0.4
ECHOED = 3  # questions that a follow-up may reach back over


@dataclass(frozen=True)
class Prepared:
    request: Request | None  # None if the one block that was given is the whole reply
    receipt: Receipt
    question: str = ""  # the message, or a follow-up with the subject that it left out
    echoed: tuple[Ref, ...] = ()  # the messages which that subject came from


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
    scene = _scene(store, model, message, summary or store.summaries.get(message.conversation_id))
    bare = check_length(model, _layout(scene, scene.history, plan))
    blocks: list[Block] = []
    for part in plan.parts:
        if stop and stop.is_set():
            raise Stopped
        blocks += part.offer(scene)
    if plan.begun:  # Nothing may take the place of words that the user already has.
        blocks = [block for block in blocks if block.kind not in (ANSWER, NEAREST)]
    if ready := next((block for block in blocks if block.kind == ANSWER), None):
        return Prepared(None, Receipt("", "", 0, 0, (ready,), tuple(b for b in blocks if b.kind == NEAREST)))
    refs = [*(earlier.ref for earlier in scene.history), *(ref for block in blocks for ref in block.sources)]
    held = guard.held(refs) if guard else set()
    held_back = tuple(block for block in blocks if not held.isdisjoint(block.sources))
    if held_back and plan.documents_only:
        raise LocalOnly("The answer is in a document that is marked local-only, so nothing was sent.")
    history = [earlier for earlier in scene.history if earlier.ref not in held]
    examples, spent = _fitting(model, plan)
    layout = replace(_layout(scene, history, plan), examples=examples)
    echoed = [m.ref for m in history if m.role == "user"][-ECHOED:] if layout.message != message.content else []
    allowed = [block for block in blocks if held.isdisjoint(block.sources)]
    request, receipt = assemble(model, layout, allowed, plan.memory_tokens - spent, plan.reply_tokens)
    whole = bare + spent + _history_tokens(store, scene)
    return Prepared(
        request,
        replace(receipt, assistant=plan.assistant, held_back=held_back, whole_tokens=whole),
        layout.message,
        tuple(echoed),
    )


def _scene(store: Store, model: ChatModel, message: Message, summary: Summary) -> Scene:
    history = store.messages.between(message.conversation_id, before=message.id, last=HISTORY)
    tokens = model.count([earlier.content for earlier in history])
    # An earlier message that is answered again must not see a summary of what came after it.
    summary = summary if summary.through < message.id else Summary(own=summary.own)
    return Scene(message, tuple(history), summary, tuple(tokens), intent_of(message.content))


def _layout(scene: Scene, history: Sequence[Message], plan: Plan) -> Layout:
    # The oldest message sets the language, so that the prompt's start stays the same from turn to turn.
    words = wording((*history, scene.message)[0].content)
    functions = functions_of(plan.tools)
    asked = Request((), temperature=plan.temperature, reasoning=plan.reasoning, prefill=plan.begun, functions=functions)
    if not plan.documents_only:
        return Layout(plan.instructions or words["instructions"], scene.message.content, asked=asked)
    earlier = [message.content for message in history if message.role == "user"]
    question = standing_alone(scene.message.content, earlier)
    return Layout(plan.instructions or words["documents_only"], question, asked=asked, notes_apart=False)


def _fitting(model: ChatModel, plan: Plan) -> tuple[tuple[tuple[str, str], ...], int]:
    """The best examples that fit their share of the budget, the very best last, and their tokens."""
    room = min(plan.memory_tokens, model.context_size // 2) * EXAMPLE_SHARE
    costs = model.count(["\n".join(example) for example in plan.examples])
    taken: list[tuple[str, str]] = []
    spent = 0
    for example, cost in zip(plan.examples, costs, strict=True):
        if spent + cost + 2 * BLOCK_TOKENS <= room:
            taken.insert(0, example)
            spent += cost + 2 * BLOCK_TOKENS
    return tuple(taken), spent


def _history_tokens(store: Store, scene: Scene) -> int:
    """What the whole conversation would add. Messages beyond the scene are reckoned by their length."""
    counted = sum(scene.tokens) + BLOCK_TOKENS * len(scene.tokens)
    if len(scene.history) < HISTORY:
        return counted
    letters = store.messages.length(scene.message.conversation_id, before=scene.message.id)
    return counted * letters // max(sum(len(message.content) for message in scene.history), 1)
