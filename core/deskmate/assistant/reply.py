"""The way of a message: store it, gather, fit the budget, stream, store the reply, queue upkeep."""

import threading
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from deskmate.assistant.events import Event, Reply, Stored, Text
from deskmate.assistant.prompt import Layout, assemble, check_length, wording
from deskmate.documents.citations import checked, cite, sentences_of
from deskmate.documents.questions import standing_alone
from deskmate.errors import DeskmateError
from deskmate.history.conversations import check_message
from deskmate.memory.forgetting import Forgetting
from deskmate.memory.part import MemoryPart, Scene
from deskmate.models import Models
from deskmate.records import ANSWER, NEAREST, Block, Citation, Conversation, Draft, Message, Receipt, Summary
from deskmate.store import Store
from deskmate.store.passages import Passages
from deskmate_models import ChatModel, Stopped

HISTORY = 400  # messages; more never fit a prompt


@dataclass(frozen=True)
class Plan:
    """How one reply is to be made."""

    parts: Sequence[MemoryPart]
    memory_tokens: int
    reply_tokens: int
    documents_only: bool = False
    summarise: bool = False


class Replier:
    """`store` holds the conversation. It is a store in memory when the conversation must leave no trace."""

    def __init__(self, store: Store, passages: Passages, models: Models) -> None:
        self._store = store
        self._passages = passages
        self._models = models

    def send(
        self, conversation: Conversation, text: str, plan: Plan, stop: threading.Event | None = None
    ) -> Generator[Event, None, None]:
        check_message(text)
        with self._store.write():
            (message,) = self._store.messages.add(conversation, [Draft("user", text)])
            self._store.jobs.add("embed", conversation.space_id, conversation.space_id)
            self._store.jobs.add("learn", conversation.space_id, message.id)
        yield Stored(message)
        yield from self.answer(conversation, message, plan, stop)

    def answer(
        self,
        conversation: Conversation,
        message: Message,
        plan: Plan,
        stop: threading.Event | None = None,
        old: Message | None = None,
    ) -> Generator[Event, None, None]:
        """Reply to a stored message, in place of the `old` reply if it has one."""
        model = self._models.chat()
        scene = self._scene(model, message)
        layout = _layout(scene, plan)
        check_length(model, layout)
        blocks: list[Block] = []
        for part in plan.parts:
            if stop and stop.is_set():
                return
            blocks += part.offer(scene)
        if ready := next((block for block in blocks if block.kind == ANSWER), None):
            nearest = tuple(block for block in blocks if block.kind == NEAREST)
            yield Text(ready.text)
            yield self._keep(conversation, message, ready.text, Receipt("", "", 0, 0, (ready,), nearest), plan, old)
            return
        request, receipt = assemble(model, layout, blocks, plan.memory_tokens, plan.reply_tokens)
        stream = model.stream(request, stop)
        if plan.documents_only:
            stream = checked(stream, layout.message, [block.text for block in receipt.given])
        pieces: list[str] = []
        reply, finished = None, False
        try:
            with suppress(Stopped), closing(stream):
                for piece in stream:
                    pieces.append(piece)
                    yield Text(piece)
                finished = True
        finally:
            # Words that the user has seen are kept, whatever cut the reply short.
            if pieces or finished:
                text = "".join(pieces).strip()
                reply = self._keep(conversation, message, text, replace(receipt, stopped=not finished), plan, old)
        if reply:
            yield reply

    def read_ahead(self, conversation: Conversation, plan: Plan, stop: threading.Event) -> None:
        """Have the model read the next prompt's start now, while the user types."""
        model = self._models.chat()
        for last in self._store.messages.between(conversation.id, last=1):
            scene = self._scene(model, replace(last, id=last.id + 1, role="user", content=""))
            blocks: list[Block] = [block for part in plan.parts for block in part.offer(scene)]
            request, _ = assemble(model, _layout(scene, plan), blocks, plan.memory_tokens, plan.reply_tokens)
            model.read_ahead(replace(request, turns=request.turns[:-1]), stop)

    def _scene(self, model: ChatModel, message: Message) -> Scene:
        history = self._store.messages.between(message.conversation_id, before=message.id, last=HISTORY)
        tokens = model.count([earlier.content for earlier in history])
        summary = self._store.summaries.get(message.conversation_id)
        # An earlier message that is answered again must not see a summary of what came after it.
        summary = summary if summary.through < message.id else Summary(own=summary.own)
        return Scene(message, tuple(history), summary, tuple(tokens))

    def _keep(
        self, conversation: Conversation, message: Message, text: str, receipt: Receipt, plan: Plan, old: Message | None
    ) -> Reply:
        receipt = replace(receipt, citations=self._citations(message.content, text, receipt, plan))
        with self._store.write():
            if self._store.messages.get(message.id) is None:
                raise DeskmateError("The message was deleted while its reply was being written.")
            if old:
                reply = Forgetting(self._store, conversation.space_id).rewrite(old, text)
            else:
                (reply,) = self._store.messages.add(conversation, [Draft("assistant", text)])
            self._store.receipts.add(reply.id, message.id, receipt)
            self._store.jobs.add("embed", conversation.space_id, conversation.space_id)
            if plan.summarise:
                self._store.jobs.add("summarise", conversation.space_id, conversation.id)
            if not conversation.title:
                self._store.jobs.add("title", conversation.space_id, conversation.id)
        return Reply(reply, receipt)

    def _citations(self, question: str, answer: str, receipt: Receipt, plan: Plan) -> tuple[Citation, ...]:
        sentences = [
            sentence
            for block in receipt.given
            for passage in self._passages.several(ref.id for ref in block.sources if ref.kind == "passage").values()
            for sentence in sentences_of(self._passages, passage)
            if sentence.quote in block.text or not plan.documents_only
        ]
        return tuple(dict.fromkeys(sentences)) if plan.documents_only else cite(question, answer, sentences)


def _layout(scene: Scene, plan: Plan) -> Layout:
    # The oldest message sets the language, so that the prompt's start stays the same from turn to turn.
    words = wording((*scene.history, scene.message)[0].content)
    if not plan.documents_only:
        return Layout(words["instructions"], scene.message.content)
    earlier = [message.content for message in scene.history if message.role == "user"]
    return Layout(words["documents_only"], standing_alone(scene.message.content, earlier))
