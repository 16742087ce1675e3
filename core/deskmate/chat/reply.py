"""The way of a message: prepare the prompt, stream, store the reply, queue upkeep."""

import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime

from deskmate.chat.answer import Answerer
from deskmate.chat.cautions import cautions
from deskmate.chat.events import Event, Notice, Preview, Reply
from deskmate.chat.plan import Plan
from deskmate.chat.prompt import UNSENT_ID, prepare
from deskmate.chat.stream import ReplyStream, first_request
from deskmate.chat.toolbox import Toolbox
from deskmate.conversations.conversations import check_message
from deskmate.errors import DeskmateError
from deskmate.library.citations import cite_claims, merged, sentences_of
from deskmate.models.profiles import Profile
from deskmate.privacy.chat_models import ChatModels
from deskmate.privacy.forgetting import Forgetting
from deskmate.privacy.gate import LocalOnly
from deskmate.records import NEAREST, Block, Citation, Conversation, Draft, Message, Passage, Receipt, Ref, Scene
from deskmate.store import Store
from deskmate.store.branches import Branches
from deskmate.store.documents import Passages
from deskmate_models import ModelError, Stopped, Usage

STAYS_LOCAL = "This is marked local-only, so the local model answers."
CUT = "The reply reached its length limit before it was finished."


class RemoteFailed(DeskmateError):
    """The message is stored, and the local model can still answer it."""

    def __init__(self, cause: str, message: Message) -> None:
        super().__init__(cause)
        self.message = message


@dataclass(frozen=True)
class _GivenBefore:
    blocks: Sequence[Block]

    def offer(self, scene: Scene) -> Sequence[Block]:
        return self.blocks


class Replier:
    """`store` holds the conversation. It is a store in memory when the conversation must leave no trace."""

    def __init__(
        self,
        store: Store,
        space_id: int,
        passages: Passages,
        rows: Callable[[Block], Sequence[Citation]],
        chat_models: ChatModels,
    ) -> None:
        self._store = store
        self._space_id = space_id
        self._passages = passages
        self._rows = rows  # that a query of a sheet covered
        self._chat_models = chat_models
        self._guard = chat_models.guard

    def answer(
        self,
        conversation: Conversation,
        message: Message,
        plan: Plan,
        stop: threading.Event | None = None,
        old: Message | None = None,
    ) -> Generator[Event, None, None]:
        """Reply to a stored message, as a new version of the `old` reply, or going on from it if `begun`."""
        continued = [old.ref] if old and plan.begun else []
        earlier = self._store.receipts.get(old.id) if old and plan.begun else None
        if earlier:  # Its tools have done their work, and all that was found for it is given again.
            found = [block for block in earlier.given if block.place in ("note", "source")]
            plan = replace(plan, tools=(), documents=None, parts=(*plan.parts, _GivenBefore(found)))
        if plan.remote and self._guard.held([message.ref, *continued]):
            plan = replace(plan, remote=None)
            yield Notice(STAYS_LOCAL)
        reply = None
        with (
            suppress(Stopped),
            _offering_local(plan, message),
            self._chat_models.open(plan.remote, "reply", stop) as access,
        ):
            prepared = prepare(self._store, access.model, message, plan, self._guard if plan.remote else None, stop)
            given = [ref for block in prepared.receipt.given for ref in block.sources]
            toolbox = Toolbox(plan, message.ref, access, self._guard, self._store, stop)
            toolbox.reading([*continued, *given])
            stream = ReplyStream(access.model, stop)
            agent = Answerer(stream, prepared, plan, toolbox)
            cited: tuple[Citation, ...] | None = None
            try:
                yield from agent.run()
                if stream.finished and not stream.cut:  # A cut reply must end where it can go on.
                    cited = self._citations(message.content, agent.claims, agent.receipt, plan)
                    if caution := cautions(message.content, agent.claims, cited, agent.receipt.given):
                        yield stream.show(caution)
            finally:
                # Words that the user has seen are kept, whatever cut the reply short. So is the record of a deed.
                if len(stream.text) > len(plan.begun) or stream.finished or (toolbox.acted and not old):
                    if cited is None:
                        cited = self._citations(message.content, agent.claims, agent.receipt, plan)
                    receipt = self._receipt(agent.receipt, cited, plan, stream)
                    receipt = _joined(earlier, receipt) if earlier else receipt
                    with self._store.write():
                        reply = self._keep(conversation, message, stream.text.strip(), receipt, plan, old)
                        self._store.provenance.record(reply.message.ref, toolbox.read)
        if reply:
            if reply.receipt.cut:
                yield Notice(CUT)
            yield reply

    def preview(self, conversation: Conversation, text: str, plan: Plan) -> Preview:
        """What a remote model would be sent for this text. Nothing is stored or sent."""
        check_message(text)
        if self.is_local_only(conversation):
            raise LocalOnly("This is marked local-only, so nothing would be sent.")
        message = Message(UNSENT_ID, conversation.id, "user", text, datetime.now().astimezone(), None, None)
        with self._chat_models.open(plan.remote, "reply") as access:
            outlet = access.outlet
            assert outlet is not None
            prepared = prepare(self._store, access.model, message, plan, self._guard, None)
            receipt = replace(prepared.receipt, remote=outlet.profile.name)
            toolbox = Toolbox(plan, message.ref, access, self._guard, self._store, None)
            if not (
                request := first_request(access.model, lambda stream: Answerer(stream, prepared, plan, toolbox).run())
            ):
                return Preview(outlet.model.url, None, receipt)
            prompt = access.model.render(request)
            receipt = replace(receipt, prompt=prompt.text, prompt_tokens=prompt.tokens)
            return Preview(outlet.model.url, outlet.model.body(request), receipt)

    def is_local_only(self, conversation: Conversation) -> bool:
        """One that is not stored yet is as its project."""
        ref = conversation.ref if conversation.id else Ref("project", conversation.project_id or 0)
        marked = self._store.marks.has(ref)
        return marked or bool(self._guard.held([Ref("space", self._space_id)]))

    def nearest(self, receipt: Receipt) -> tuple[Passage, ...]:
        """The passages to show beside "not found"."""
        ids = [block.sources[0].id for block in receipt.left_out if block.kind == NEAREST]
        passages = self._passages.several(ids)
        return tuple(passages[i] for i in ids if i in passages)

    def _receipt(self, receipt: Receipt, citations: tuple[Citation, ...], plan: Plan, stream: ReplyStream) -> Receipt:
        receipt = replace(receipt, citations=citations, stopped=not stream.finished, cut=stream.cut and stream.finished)
        receipt = replace(receipt, documents_only=plan.documents_only)
        if not stream.prompt:  # No model was asked.
            return receipt
        usage = stream.usage
        return replace(
            receipt,
            prompt=stream.prompt,
            reasoning=stream.reasoning.strip(),
            prompt_tokens=usage.prompt_tokens,
            reply_tokens=usage.reply_tokens,
            whole_tokens=receipt.whole_tokens * usage.prompt_tokens // max(receipt.prompt_tokens, 1),
            estimated=stream.guessed,
            remote=plan.remote.name if plan.remote else "",
            cost=_cost(plan.remote, usage) if plan.remote else None,
        )

    def _keep(
        self, conversation: Conversation, message: Message, text: str, receipt: Receipt, plan: Plan, old: Message | None
    ) -> Reply:
        with self._store.write():
            if not all(self._store.messages.get(each.id, anywhere=True) for each in filter(None, (message, old))):
                raise DeskmateError("The message was deleted while its reply was being written.")
            remembered = [ref for block in receipt.given for ref in block.sources if ref.kind in ("message", "fact")]
            if not self._store.incognito and self._store.provenance.gone(remembered):  # the reply may repeat it
                raise DeskmateError("This reply was not kept: something that it drew on was forgotten meanwhile.")
            draft = Draft("assistant", text)
            if old and plan.begun:
                reply = Forgetting(self._store, conversation.space_id).rewrite(old, text, keep_log=True)
            elif old:
                reply = Branches(self._store).add_version(conversation, old, draft)
            elif self._store.messages.get(message.id):
                (reply,) = self._store.messages.add(conversation, [draft])
            else:  # The user has gone to another branch meanwhile.
                reply = self._store.messages.add_hidden(conversation, draft, message.id)
            self._store.receipts.add(reply.id, message.id, receipt)
            self._store.jobs.add("embed", conversation.space_id, conversation.space_id)
            if plan.summarise:
                self._store.jobs.add("summarise", conversation.space_id, conversation.id)
            if not conversation.title:
                self._store.jobs.add("title", conversation.space_id, conversation.id)
        return Reply(reply, receipt, conversation.name)

    def _citations(self, question: str, answer: str, receipt: Receipt, plan: Plan) -> tuple[Citation, ...]:
        if not receipt.found:
            return ()
        passages, sentences, rows = self._passages, list[Citation](), list[Citation]()
        for block in receipt.given:
            if block.kind == "table":
                rows += self._rows(block)
            elif block.kind != "result":  # whose sources are all that the model had read
                own = passages.several(ref.id for ref in block.sources if ref.kind == "passage").values()
                sentences += [sentence for passage in own for sentence in sentences_of(passages, passage)]
        sentences = list(dict.fromkeys(sentences))
        claimed = cite_claims(question, answer, sentences, always=plan.documents_only and not rows)
        return merged([*rows, *claimed])


def _joined(earlier: Receipt, later: Receipt) -> Receipt:
    """The receipt of a reply that was written in two parts."""
    costs = [cost for cost in (earlier.cost, later.cost) if cost is not None]
    known = {block.text for block in later.given}
    return replace(
        later,
        given=(*later.given, *(block for block in earlier.given if block.text not in known)),
        steps=earlier.steps,
        reasoning=f"{earlier.reasoning}\n\n{later.reasoning}".strip(),
        remote=later.remote or earlier.remote,
        prompt_tokens=earlier.prompt_tokens + later.prompt_tokens,
        reply_tokens=earlier.reply_tokens + later.reply_tokens,
        whole_tokens=earlier.whole_tokens + later.whole_tokens,
        estimated=earlier.estimated or later.estimated,
        cost=sum(costs) if costs else None,
    )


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
