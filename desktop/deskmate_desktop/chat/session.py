"""The open conversation and the reply being written. It has no widgets, so any view can show it."""

import threading
from collections.abc import Generator
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, Signal

from deskmate.assistant.events import Event, Stored, Text
from deskmate.history.conversations import History
from deskmate.records import Conversation, Message, Receipt
from deskmate.space import Space
from deskmate_desktop.runner import Runner

PAGE = 20  # messages


@dataclass(frozen=True)
class Entry:
    message: Message
    receipt: Receipt | None


@dataclass(frozen=True)
class Tail:
    """The end of a conversation: as much as the user has scrolled back to."""

    entries: tuple[Entry, ...] = ()
    has_earlier: bool = False


@dataclass
class Exchange:
    """A message on its way, and what has come of its reply."""

    conversation: Conversation | None
    text: str
    visit: int
    stored: Message | None = None
    reply: str = ""
    stop: threading.Event = field(default_factory=threading.Event)


class ChatSession(QObject):
    opened = Signal()  # another conversation, or a new one
    changed = Signal()  # the messages, the error, or whether a reply is being written
    streamed = Signal()
    returned = Signal(str)  # a message that was not stored
    finished = Signal()

    def __init__(self, space: Space, runner: Runner) -> None:
        super().__init__()
        self._space = space
        self._runner = runner
        self._exchange: Exchange | None = None
        self._errors: dict[int | None, str] = {}
        self._visit = 0  # counts openings, so that a late result for an earlier one is dropped
        self.conversation: Conversation | None = None  # a new chat is not stored until its first message
        self.tail = Tail()

    @property
    def busy(self) -> bool:
        return self._exchange is not None

    @property
    def error(self) -> str | None:
        return self._errors.get(_id(self.conversation))

    @property
    def live_reply(self) -> str | None:
        """The reply being written to the last message in sight, if there is one."""
        exchange, entries = self._exchange, self.tail.entries
        return exchange.reply if exchange and entries and entries[-1].message == exchange.stored else None

    def open(self, conversation: Conversation | None) -> None:
        self._visit += 1
        self._errors.pop(None, None)
        self.conversation, self.tail = conversation, Tail()
        self.opened.emit()
        self.changed.emit()
        self.refresh()

    def refresh(self, earlier: int = 0) -> None:
        if self.conversation:
            first = self.tail.entries[0].message.id if self.tail.entries else None
            read = partial(_read, self._space.history, self.conversation, first, earlier)
            self._runner.run(read, partial(self._loaded, self._visit))

    def load_earlier(self) -> None:
        if self.tail.has_earlier:
            self.refresh(PAGE)

    def send(self, text: str, *, documents_only: bool = False) -> None:
        self.dismiss_error()
        known = self.conversation
        exchange = self._exchange = Exchange(known, text, self._visit)

        def work(stop: threading.Event) -> Generator[Conversation | Event, None, None]:
            conversation = known or self._space.history.open()
            yield conversation
            yield from self._space.chat(conversation, text, documents_only=documents_only, stop=stop)

        exchange.stop = self._runner.stream(
            work,
            partial(self._heard, exchange),
            lane="chat",
            failed=partial(self._failed, exchange),
            ended=partial(self._ended, exchange),
        )
        self.changed.emit()

    def stop(self) -> None:
        if self._exchange:
            self._exchange.stop.set()

    def dismiss_error(self) -> None:
        self._errors.pop(_id(self.conversation), None)

    def _loaded(self, visit: int, tail: Tail) -> None:
        if visit == self._visit:
            self.tail = tail
            self.changed.emit()

    def _heard(self, exchange: Exchange, event: Conversation | Event) -> None:
        match event:
            case Conversation():
                exchange.conversation = event
                if exchange.visit == self._visit and self.conversation is None:
                    self.conversation = event
                    self.opened.emit()
            case Stored(message):
                exchange.stored = message
                self.refresh()
            case Text(text):
                exchange.reply += text
                self.streamed.emit()

    def _failed(self, exchange: Exchange, reason: str) -> None:
        self._errors[_id(exchange.conversation)] = reason

    def _ended(self, exchange: Exchange) -> None:
        if exchange.stored is None:
            self.returned.emit(exchange.text)
        self.refresh()
        # Queued behind the refresh, so that the streamed words stay until the stored reply replaces them.
        self._runner.run(lambda: None, self._finish)

    def _finish(self, _: None) -> None:
        self._exchange = None
        self.changed.emit()
        self.finished.emit()


def _id(conversation: Conversation | None) -> int | None:
    return conversation.id if conversation else None


def _read(history: History, conversation: Conversation, first: int | None, earlier: int) -> Tail:
    """From `earlier` messages before the message `first`, or else the last page."""
    messages = history.messages(conversation)
    start = len(messages) - PAGE if first is None else sum(message.id < first for message in messages) - earlier
    return Tail(tuple(Entry(message, history.receipt(message)) for message in messages[max(start, 0) :]), start > 0)
