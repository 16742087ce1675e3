"""The open conversation and the reply being written. It has no widgets, so any view can show it."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from deskmate.errors import DeskmateError
from deskmate.records import Conversation, Message
from deskmate.services import Destination, Event, Notice, RemoteFailed, Stored
from deskmate.space import Incognito, Space
from deskmate_desktop.chat import stretch
from deskmate_desktop.chat.exchange import Address, Approval, Exchange, Failure
from deskmate_desktop.chat.stretch import Home, Pick, Stretch
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.theme.core_texts import translated
from deskmate_models import Call

News = Approval | Failure | Event
LANE = "chat"  # all that writes to an incognito conversation must share one thread


class ChatSession(QObject):
    leaving = Signal()
    entered = Signal()  # the user went to another conversation, or a new one
    opened = Signal()  # the same, or a new one was stored
    changed = Signal()  # the messages, the failure, or whether a reply is being written
    rerouting = Signal()  # the open chat is about to get another model or assistant
    chose = Signal()
    streamed = Signal()
    returned = Signal(str, Address)  # words that were not stored, and the chat that they were for
    noticed = Signal(str)
    stored = Signal(Exchange)  # its message, so a new chat now has a conversation
    halted = Signal(Exchange)  # its reply was stopped, or failed
    finished = Signal()

    def __init__(self, space: Space, runner: Runner) -> None:
        super().__init__()
        self._space = space
        self._runner = runner
        self._failures: dict[int | None, Failure] = {}
        self._incognito_scope = ExitStack()  # closing it ends the incognito conversation
        self._pick: Pick | None = None  # the stretch that is on its way
        self.visit = 0  # counts openings, so that a late result for an earlier one is dropped
        self.home: Home | None = space  # None while an incognito one is being made
        self.conversation: Conversation | None = None  # a new chat is not stored until its first message
        self.chosen: dict[str, Any] = {}  # the assistant, memory and remote that were picked on this visit
        self.exchange: Exchange | None = None
        self.tail = Stretch()  # the messages on show: the last ones, until the user scrolls away

    @property
    def incognito(self) -> bool:
        return self.home is not self._space

    @property
    def address(self) -> Address:
        return Address(self.conversation, self.visit, self.incognito)

    @property
    def fleeting(self) -> bool:
        """Whether leaving would lose messages."""
        return self.incognito and self.conversation is not None

    @property
    def busy(self) -> bool:
        return self.exchange is not None or self.home is None

    @property
    def answering_here(self) -> bool:
        return self.exchange is not None and self.exchange.is_same_chat(self.address)

    @property
    def can_switch(self) -> bool:
        """A reply needs its own chat's branch to stay, and holds the only thread that may write to an incognito one."""
        return not self.busy or not (self.answering_here or self.incognito)

    @property
    def unanswered(self) -> Message | None:
        """The last message, if it is the user's, and neither a reply nor a failure stands under it."""
        if self.tail.has_later or not self.tail.entries or self.answering_here or self.failure:
            return None
        last = self.tail.entries[-1].message
        return last if last.role == "user" else None

    @property
    def failure(self) -> Failure | None:
        return self._failures.get(_id(self.conversation))

    def open(self, conversation: Conversation | None, *, at: int | None = None, incognito: bool = False) -> None:
        self.leaving.emit()
        if self.incognito:
            if self.exchange and self.exchange.incognito:
                self.stop()
            self.dismiss_failure()
            self._runner.run(self._incognito_scope.close, lane=LANE)
        self.visit += 1
        if incognito or self.conversation is None:  # or else it tells why the new chat's draft came back
            self._failures.pop(None, None)
        self.conversation, self.tail, self.chosen, self._pick = conversation, Stretch(), {}, None
        self.home = None if incognito else self._space
        if incognito:
            enter = partial(self._incognito_scope.enter_context, self._space.incognito())
            self._runner.run(enter, partial(self._enter_incognito, self.visit), lane=LANE)
        self.entered.emit()
        self.opened.emit()
        self.changed.emit()
        self._read(partial(stretch.around, at) if at else stretch.end)

    def refresh(self) -> None:
        self._read(self._pick or self.tail.again)
        if (exchange := self.exchange) and exchange.conversation and not exchange.incognito:
            # A reply to a deleted conversation has nowhere to go.
            find = partial(self._space.conversations.current, exchange.conversation)
            self._runner.run(find, lambda found: None if found else exchange.stop.set())

    def load_earlier(self) -> None:
        if self.tail.has_earlier and self.tail.entries:
            self._read(self.tail.earlier)

    def load_later(self) -> None:
        if self.tail.has_later:
            self._read(self.tail.later)

    def load_end(self) -> None:
        if self.tail.has_later:
            self._read(stretch.end)

    def choose(self, what: str, value: Any) -> None:
        if what in ("remote", "assistant"):
            self.rerouting.emit()
        self.chosen[what] = value
        if self.conversation and self.home:
            chats = self.home.chats
            keep = {"assistant": chats.set_assistant, "memory": chats.set_memory, "remote": chats.set_remote}[what]
            self._runner.run(partial(keep, self.conversation, value), lane=LANE, failed=self.fail)
        self.chose.emit()

    def note_destination(self) -> Future[Destination | None]:
        """Where a message in the open chat would go now, if anywhere."""
        noted: Future[Destination | None] = Future()
        # An incognito chat that is still being made goes where a new one would.
        chats, conversation, chosen = (self.home or self._space).chats, self.conversation, dict(self.chosen)

        def read() -> None:
            destination = None
            try:
                with suppress(DeskmateError):  # Sending will tell.
                    destination = chats.destination(conversation, **chosen)
            finally:
                noted.set_result(destination)

        self._runner.run(read, lane="destination")
        return noted

    def send(self, text: str, noted: Future[Destination | None] | None = None, **options: Any) -> None:
        if not self.busy:
            self.load_end()
        self.send_to(self.address, text, noted, **self.chosen | options)

    def send_to(self, to: Address, text: str, noted: Future[Destination | None] | None = None, **options: Any) -> None:
        """The chat need not be the open one. The text comes back if it would go to a remote model but the `noted`."""
        home = self.home if to.incognito else self._space
        if home is None or self.busy:
            self.returned.emit(text, to)
            return
        moved = self.tr("Your message was not sent: while it waited, its model changed to “{name}”, which is remote.")

        def work(**given: Any) -> Generator[News, None, None]:
            if noted:
                then, now = noted.result(), home.chats.destination(to.conversation, **options)
                if now.kind == "remote" and not (then and then.kind == "remote" and then.profile == now.profile):
                    raise DeskmateError(moved.format(name=now.profile))
            return home.chats.send(to.conversation, text, keep_remote=True, **options | given)

        self._start(Exchange(to.conversation, to.visit, to.incognito, text), work)

    def answer_again(self, question: Message, reworded: str = "", **options: Any) -> None:
        """With `reworded`, answer a new version of the message instead. Either way a branch begins."""
        home, chosen, following = self.home, dict(self.chosen), self.tail.after(question)
        if home is None or self.busy:
            return
        old = following if following and following.role == "assistant" else None
        reworded = "" if reworded == question.content and (old or not following) else reworded

        def work(**given: Any) -> Generator[News, None, None]:
            asked = home.conversations.reword(question, reworded) if reworded else question
            if reworded:
                yield Stored(asked)
            yield from home.chats.regenerate(asked, **chosen | options | given)

        exchange = Exchange(self.conversation, self.visit, self.incognito, reworded)
        if not reworded:
            exchange.question, exchange.old, exchange.go_on = question, old, options.get("go_on", False)
        self._start(exchange, work)

    def switch(self, message_id: int) -> None:
        """Go to the branch of this message."""
        if self.home and self.can_switch:
            visit, pick = self.visit, partial(stretch.from_version, message_id)
            self._runner.run(
                partial(self.home.conversations.switch, message_id),
                lambda _: self._read(pick) if visit == self.visit else None,
                lane="versions" if self.busy else LANE,  # not behind another chat's reply
                failed=partial(self._read_failed, visit),
            )

    def stop(self) -> None:
        if self.exchange:
            self.exchange.stop.set()
            self.halted.emit(self.exchange)

    def finish(self) -> None:
        self.stop()
        self._runner.run(self._incognito_scope.close, lane=LANE)

    def fail(self, reason: str) -> None:
        self._failures[_id(self.conversation)] = Failure(reason)
        self.changed.emit()

    def dismiss_failure(self) -> None:
        self._failures.pop(_id(self.conversation), None)
        self.changed.emit()

    def _enter_incognito(self, visit: int, home: Incognito) -> None:
        if visit == self.visit:
            self.home = home
            self.chose.emit()
            self.changed.emit()

    def _read(self, pick: Pick) -> None:
        if self.conversation and self.home:
            self._pick = pick
            read = partial(stretch.read, self.home, self.conversation, pick)
            self._runner.run(
                read, partial(self._loaded, self.visit, pick), failed=partial(self._read_failed, self.visit)
            )

    def _loaded(self, visit: int, pick: Pick, tail: Stretch | None) -> None:
        if visit != self.visit:
            return
        if self._pick is pick:
            self._pick = None
        if tail is None:
            self.open(None)
        else:
            self.tail = tail
            self.changed.emit()

    def _read_failed(self, visit: int, reason: str) -> None:
        if visit == self.visit:
            self.fail(reason)

    def _start(self, exchange: Exchange, work: Callable[..., Generator[News, None, None]]) -> None:
        hear = partial(self._heard, exchange)

        def run(stop: threading.Event) -> Generator[News, None, None]:
            def approve(call: Call) -> bool:
                approval = Approval(call)
                self._runner.post(partial(hear, approval))
                return approval.wait(stop)

            try:
                yield from work(stop=stop, approve=approve)
            except RemoteFailed as error:
                yield Failure(translated(str(error)), error.message, remote=True)

        self.exchange = exchange
        exchange.stop = self._runner.stream(
            run,
            hear,
            lane=LANE,
            failed=lambda reason: hear(Failure(reason, exchange.question)),
            ended=partial(self._ended, exchange),
        )
        self._failures.pop(_id(exchange.conversation), None)
        self.changed.emit()

    def _heard(self, exchange: Exchange, news: News) -> None:
        here = exchange.visit == self.visit
        match news:
            case Failure() if here or not exchange.incognito:
                self._failures[_id(exchange.conversation)] = news
                self.halted.emit(exchange)
            case Failure():
                pass
            case Notice(text):
                if _id(exchange.conversation) == _id(self.conversation):
                    self.noticed.emit(translated(text))
            case Stored():
                exchange.conversation = news.conversation or exchange.conversation
                if here and self.conversation is None:
                    self.conversation = exchange.conversation
                    self.opened.emit()
                exchange.hear(news)
                self.stored.emit(exchange)
                self.refresh()
            case Approval():
                exchange.approval = news
                self.streamed.emit()
            case _:
                exchange.hear(news)
                self.streamed.emit()

    def _ended(self, exchange: Exchange) -> None:
        # Incognito words must not come back into another conversation's draft.
        if exchange.unsaved and (exchange.visit == self.visit or not exchange.incognito):
            self.returned.emit(exchange.unsaved, exchange)
        self.refresh()
        # Queued behind the refresh, so that the streamed words stay until the stored reply replaces them.
        self._runner.run(lambda: None, self._finish)

    def _finish(self, _: None) -> None:
        self.exchange = None
        self.changed.emit()
        self.finished.emit()


def _id(conversation: Conversation | None) -> int | None:
    return conversation.id if conversation else None
