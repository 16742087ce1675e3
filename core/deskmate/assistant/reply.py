"""The way of a message: prepare the prompt, stream, store the reply, queue upkeep."""

import threading
from collections.abc import Generator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime

from deskmate.assistant.agent import Agent, LocalCaller, NativeCaller, Toolbox, first_request
from deskmate.assistant.events import Event, Notice, Preview, Reply
from deskmate.assistant.preparing import Plan, Prepared, prepare
from deskmate.assistant.writers import Writers
from deskmate.assistant.writing import Written, write
from deskmate.documents.citations import cite, sentences_of
from deskmate.errors import DeskmateError
from deskmate.history.conversations import check_message
from deskmate.memory.forgetting import Forgetting
from deskmate.models import Models
from deskmate.records import NEAREST, Citation, Conversation, Draft, Message, Passage, Receipt, Ref
from deskmate.remote.gate import LocalOnly
from deskmate.remote.profiles import Profile
from deskmate.store import Store
from deskmate.store.passages import Passages
from deskmate_models import ChatModel, ModelError, Stopped, Usage

UNSENT_ID = 2**62  # after every stored message
STAYS_LOCAL = "This is marked local-only, so the local model answers."


class RemoteFailed(DeskmateError):
    """The message is stored, and the local model can still answer it."""

    def __init__(self, cause: str, message: Message) -> None:
        super().__init__(cause)
        self.message = message


class Replier:
    """`store` holds the conversation. It is a store in memory when the conversation must leave no trace."""

    def __init__(self, store: Store, space_id: int, passages: Passages, writers: Writers, models: Models) -> None:
        self._models = models
        self._store = store
        self._space_id = space_id
        self._passages = passages
        self._writers = writers
        self._guard = writers.guard

    def answer(
        self,
        conversation: Conversation,
        message: Message,
        plan: Plan,
        stop: threading.Event | None = None,
        old: Message | None = None,
    ) -> Generator[Event, None, None]:
        """Reply to a stored message, in place of the `old` reply if it has one."""
        if plan.remote and self._guard.held([message.ref]):
            plan = replace(plan, remote=None)
            yield Notice(STAYS_LOCAL)
        reply = None
        with (
            suppress(Stopped),
            _offering_local(plan, message),
            self._writers.open(plan.remote, "reply", stop) as writer,
        ):
            model, written = writer.model, Written()
            toolbox = Toolbox(plan, message.ref, writer, self._guard, self._store, stop)
            agent = None
            if plan.tools and not plan.documents_only:
                agent = self._agent(model, message, plan, toolbox, written, stop)
                events = agent.run()
            else:
                prepared = self._prepare(model, message, plan, toolbox, stop)
                events = write(model, prepared, written, stop, plan.documents_only)
            try:
                yield from events
            finally:
                # Words that the user has seen are kept, whatever cut the reply short. So is the record of a deed.
                if written.text or written.finished or (toolbox.acted and not old):
                    prepared = agent.prepared if agent else prepared
                    receipt = self._receipt(model, message, prepared, plan, written)
                    with self._store.write():
                        reply = self._keep(conversation, message, written.text.strip(), receipt, plan, old)
                        self._store.provenance.record(reply.message.ref, prepared.echoed)
        if reply:
            yield reply

    def preview(self, conversation_id: int, text: str, plan: Plan) -> Preview:
        """What a remote model would be sent for this text. Nothing is stored or sent."""
        check_message(text)
        if self.is_local_only(conversation_id):
            raise LocalOnly("This is marked local-only, so nothing would be sent.")
        message = Message(UNSENT_ID, conversation_id, "user", text, datetime.now().astimezone(), None, None)
        with self._writers.open(plan.remote, "reply") as writer:
            outlet = writer.outlet
            assert outlet is not None
            prepared = prepare(self._store, writer.model, message, plan, self._guard, None)
            receipt = replace(prepared.receipt, remote=outlet.profile.name)
            if prepared.request is None:
                return Preview(outlet.model.url, None, receipt)
            request = first_request(writer.model, prepared.request, plan.tools, plan.strategy)
            prompt = writer.model.render(request)
            receipt = replace(receipt, prompt=prompt.text, prompt_tokens=prompt.tokens)
            return Preview(outlet.model.url, outlet.model.body(request), receipt)

    def is_local_only(self, conversation_id: int) -> bool:
        marked = self._store.marks.has(Ref("conversation", conversation_id))
        return marked or bool(self._guard.held([Ref("space", self._space_id)]))

    def nearest(self, receipt: Receipt) -> tuple[Passage, ...]:
        """The passages to show beside "not found"."""
        ids = [block.sources[0].id for block in receipt.left_out if block.kind == NEAREST]
        passages = self._passages.several(ids)
        return tuple(passages[i] for i in ids if i in passages)

    def _prepare(
        self, model: ChatModel, message: Message, plan: Plan, toolbox: Toolbox, stop: threading.Event | None
    ) -> Prepared:
        prepared = prepare(self._store, model, message, plan, self._guard if plan.remote else None, stop)
        toolbox.reading([*prepared.echoed, *(ref for block in prepared.receipt.given for ref in block.sources)])
        return prepared

    def _agent(
        self,
        model: ChatModel,
        message: Message,
        plan: Plan,
        toolbox: Toolbox,
        written: Written,
        stop: threading.Event | None,
    ) -> Agent:
        caller = (
            NativeCaller(model, self._prepare(model, message, plan, toolbox, stop), plan.tools, written, stop)
            if plan.remote
            else LocalCaller(model, self._models.embedder, self._store, message, plan, toolbox, written, stop)
        )
        return Agent(caller, toolbox, plan.strategy)

    def _receipt(self, model: ChatModel, message: Message, prepared: Prepared, plan: Plan, written: Written) -> Receipt:
        citations = self._citations(message.content, written.text, prepared.receipt, plan)
        receipt = replace(prepared.receipt, citations=citations, stopped=not written.finished)
        if prepared.request is None:
            return receipt
        # A model that has died cannot count what it wrote.
        said = [written.text, written.reasoning] if written.finished or plan.remote else []
        usage = written.usage or Usage(receipt.prompt_tokens, sum(model.count(said)))
        return replace(
            receipt,
            reasoning=written.reasoning.strip(),
            prompt_tokens=usage.prompt_tokens,
            reply_tokens=usage.reply_tokens,
            whole_tokens=receipt.whole_tokens * usage.prompt_tokens // max(receipt.prompt_tokens, 1),
            estimated=receipt.estimated and (written.usage is None or written.guessed),
            remote=plan.remote.name if plan.remote else "",
            cost=_cost(plan.remote, usage) if plan.remote else None,
        )

    def _keep(
        self, conversation: Conversation, message: Message, text: str, receipt: Receipt, plan: Plan, old: Message | None
    ) -> Reply:
        with self._store.write():
            if self._store.messages.get(message.id) is None:
                raise DeskmateError("The message was deleted while its reply was being written.")
            remembered = [ref for block in receipt.given for ref in block.sources if ref.kind in ("message", "fact")]
            if not self._store.incognito and self._store.provenance.gone(remembered):  # the reply may repeat it
                raise DeskmateError("This reply was not kept: something that it drew on was forgotten meanwhile.")
            if old:
                reply = Forgetting(self._store, conversation.space_id).rewrite(old, text, keep_log=True)
            else:
                (reply,) = self._store.messages.add(conversation, [Draft("assistant", text)])
            self._store.receipts.add(reply.id, message.id, receipt)
            self._store.jobs.add("embed", conversation.space_id, conversation.space_id)
            if plan.summarise:
                self._store.jobs.add("summarise", conversation.space_id, conversation.id)
            if not conversation.title:
                self._store.jobs.add("title", conversation.space_id, conversation.id)
        return Reply(reply, receipt, conversation.name)

    def _citations(self, question: str, answer: str, receipt: Receipt, plan: Plan) -> tuple[Citation, ...]:
        passages = self._passages
        sentences = [
            sentence
            for block in receipt.given
            for passage in passages.several(ref.id for ref in block.sources if ref.kind == "passage").values()
            for sentence in sentences_of(passages, passage)
            if sentence.quote in block.text or not plan.documents_only
        ]
        return tuple(dict.fromkeys(sentences)) if plan.documents_only else cite(question, answer, sentences)


def _cost(profile: Profile, usage: Usage) -> float | None:
    if profile.price_in is None and profile.price_out is None:
        return None
    return (usage.prompt_tokens * (profile.price_in or 0) + usage.reply_tokens * (profile.price_out or 0)) / 1e6


@contextmanager
def _offering_local(plan: Plan, message: Message) -> Generator[None, None, None]:
    try:
        yield
    except (ModelError, DeskmateError) as error:
        if plan.remote:
            raise RemoteFailed(str(error), message) from error
        raise
