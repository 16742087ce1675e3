"""The stretch of a conversation that the page shows. It is read off the window's thread."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from deskmate.records import Citation, Conversation, Message, Receipt
from deskmate.services import Conversations, Page, citation_of
from deskmate.space import Incognito, Space
from deskmate_desktop.shell.runner import Lane, Runner

T = TypeVar("T")
PAGE = 20  # messages
MOST = 3 * PAGE  # beyond these, scrolling one way lets go of the other end

Home = Space | Incognito  # where a conversation lives
Pick = Callable[[Conversations, Conversation], Page]


class Latest:
    """Skips each read that a newer one has overtaken in the queue."""

    def __init__(self, runner: Runner, lane: Lane) -> None:
        self._runner = runner
        self._lane = lane
        self._newest: object = None

    def run(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object] | None = None
    ) -> None:
        self._newest = ticket = object()
        self._runner.run(
            lambda: [work()] if self._newest is ticket else [],
            lambda results: [done(result) for result in results],
            lane=self._lane,
            failed=failed,
        )


@dataclass(frozen=True)
class Entry:
    message: Message
    receipt: Receipt | None = None
    nearest: tuple[Citation, ...] = ()
    versions: tuple[int, ...] = ()  # the ids of all that stand in its place, if there are several
    # Sentences by their fact's id. They come later, to the same widget.
    learned: dict[int, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Stretch:
    entries: tuple[Entry, ...] = ()
    has_earlier: bool = False
    has_later: bool = False

    def after(self, message: Message) -> Message | None:
        return next((entry.message for entry in self.entries if entry.message.id > message.id), None)

    def before(self, message: Message) -> Message | None:
        return next((entry.message for entry in reversed(self.entries) if entry.message.id < message.id), None)

    def again(self, history: Conversations, conversation: Conversation) -> Page:
        if not self.entries:
            return end(history, conversation)
        count = len(self.entries) if self.has_later else MOST
        page = history.page(conversation, self.entries[0].message.id, after=count)
        if not page.messages or (page.has_later and not self.has_later):
            return history.page(conversation, before=MOST - PAGE)
        return page

    def earlier(self, history: Conversations, conversation: Conversation) -> Page:
        return history.page(conversation, self.entries[0].message.id, before=PAGE, after=MOST - PAGE)

    def later(self, history: Conversations, conversation: Conversation) -> Page:
        kept = min(len(self.entries), MOST - PAGE)
        return history.page(conversation, self.entries[-1].message.id + 1, before=kept, after=PAGE)


def end(history: Conversations, conversation: Conversation) -> Page:
    return history.page(conversation, before=PAGE)


def around(message_id: int, history: Conversations, conversation: Conversation) -> Page:
    return history.page(conversation, message_id, before=PAGE // 4, after=PAGE - PAGE // 4)


def from_version(message_id: int, history: Conversations, conversation: Conversation) -> Page:
    return history.page(conversation, message_id, before=PAGE, after=MOST - PAGE)


def read(home: Home, conversation: Conversation, pick: Pick) -> Stretch | None:
    """None if the conversation has been deleted."""
    if home.conversations.current(conversation) is None:
        return None
    page = pick(home.conversations, conversation)
    entries = tuple(replace(_entry(home, message), versions=_versions(home, message)) for message in page.messages)
    return Stretch(entries, page.has_earlier, page.has_later)


def _versions(home: Home, message: Message) -> tuple[int, ...]:
    versions = home.conversations.versions(message)
    return tuple(versions) if versions[1:] and message.id in versions else ()


def _entry(home: Home, message: Message) -> Entry:
    if message.role == "user":
        if not isinstance(home, Space):
            return Entry(message)
        return Entry(message, learned={fact.id: home.facts.sentence(fact) for fact in home.facts.learned_from(message)})
    receipt = home.conversations.receipt(message)
    nearest = home.chats.nearest(receipt) if receipt else ()
    return Entry(message, receipt, tuple(map(citation_of, nearest)))
