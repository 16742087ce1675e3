"""The conversations of one space."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePath

from deskmate.conversations.hits import Hit, hit_in
from deskmate.errors import DeskmateError
from deskmate.privacy.forgetting import Forgetting
from deskmate.records import Conversation, Draft, Message, Receipt, Spent, Summary
from deskmate.search import codes
from deskmate.store import Store, prompt_caches
from deskmate.store.branches import Branches
from deskmate.store.conversations import LAST_ID
from deskmate.text import fold, shorten, storable, unmarked

LABEL_LENGTH = 60
MAX_MESSAGE = 1_000_000  # characters


@dataclass(frozen=True)
class Page:
    """A stretch of a conversation."""

    messages: tuple[Message, ...] = ()
    has_earlier: bool = False
    has_later: bool = False


def check_message(text: str) -> None:
    if not text.strip():
        raise DeskmateError("The message is empty.")
    if len(text) > MAX_MESSAGE:
        raise DeskmateError(f"A message may hold {MAX_MESSAGE:,} characters. Add longer text as a document.")


class Conversations:
    def __init__(self, store: Store, space_id: int, forgetting: Forgetting) -> None:
        self._forgetting = forgetting
        self._store = store
        self._branches = Branches(store)
        self._space_id = space_id

    def all(self) -> list[Conversation]:
        """The most recently used first."""
        return self._store.conversations.all(self._space_id)

    def search(self, text: str) -> list[Conversation]:
        """Those whose title or an attached file's name holds the text, or that have a message with all of its words."""
        return list(self.hits(text))

    def hits(self, text: str) -> dict[Conversation, Hit | None]:
        """As `search`, each with the first such message."""
        entries = self._store.message_entries
        wordings = codes.respelt(text, entries.postings.holds)
        first = self._store.messages.first_of_each(
            [found for words in wordings for found in entries.holding_all(self._space_id, words)]
        )
        wanted, places = fold(text), self._store.sources.of_conversations(self._space_id)
        attached = {owner for owner, place in places if wanted in fold(PurePath(place).name)}
        return {
            one: hit_in(*first[one.id], text) if one.id in first else None
            for one in self.all()
            if one.id in first or one.id in attached or wanted in fold(one.title)
        }

    def open(self, name: str | None = None) -> Conversation:
        """The conversation of this name, which is started if there is none. Without a name, a new one."""
        name = storable(name or "").strip()
        if not name:
            return self._store.conversations.ensure(self._space_id, f"{datetime.now():%Y%m%d}-{secrets.token_hex(4)}")
        return self.find(name) or self._store.conversations.ensure(self._space_id, name, title=name)

    def get(self, name: str) -> Conversation:
        if found := self.find(storable(name).strip()):
            return found
        raise DeskmateError(f"There is no conversation called '{name}'.")

    def rename(self, conversation: Conversation, title: str) -> None:
        if not title.strip():
            raise DeskmateError("The title is empty.")
        self._store.conversations.rename(conversation.id, " ".join(storable(title).split()))

    def pin(self, conversation: Conversation, pinned: bool = True) -> None:
        self._store.conversations.pin(conversation.id, pinned)

    def archive(self, conversation: Conversation, archived: bool = True) -> None:
        self._store.conversations.archive(conversation.id, archived)

    def pinned(self) -> set[int]:
        return self._store.conversations.pinned(self._space_id)

    def draft(self, conversation: Conversation | None) -> str:
        """What was typed there and not sent. None stands for a new conversation."""
        return self._store.conversations.drafts(self._space_id).get(conversation.id if conversation else None, "")

    def save_draft(self, conversation: Conversation | None, text: str) -> None:
        self._store.conversations.put_draft(self._space_id, conversation.id if conversation else None, storable(text))

    def delete(self, conversation: Conversation, keep_facts: bool = False) -> None:
        """Remove it with the facts and summaries made from it. Replies in other conversations stay."""
        loss = self._forgetting.of_conversation(conversation, echoes=False)
        self._forgetting.erase(replace(loss, keep_facts=keep_facts))

    def edit(self, message: Message, text: str) -> Message:
        """Correct it in place. The old words go, and later messages stay."""
        check_message(text)
        if text != message.content:
            message = self._forgetting.rewrite(self.message(message.id), text)
            prompt_caches.clear(self._store.db.path)
        return message

    def reword(self, message: Message, text: str) -> Message:
        """Start a branch with a new version of it. The old one keeps the messages that followed it."""
        check_message(text)
        with self._store.write():
            old, conversation = self.message(message.id), self.conversation_of(message)
            new = self._branches.add_version(conversation, old, Draft(old.role, text, speaker=old.speaker))
            self._store.provenance.record(new.ref, [old.ref])  # what kept the old words local keeps the new ones
            self._store.jobs.add("embed", self._space_id, self._space_id)
        return new

    def versions(self, message: Message) -> list[int]:
        """The ids of all that stand in its place on some branch, its own among them, the oldest first."""
        return self._branches.versions(message)

    def switch(self, message_id: int) -> Message:
        """Bring the branch of this message into view, for the user, the model and memory alike."""
        if not self._store.messages.get(message_id):
            with self._store.write():
                self._branches.show(self.conversation_of(self.message(message_id)), message_id)
        return self.message(message_id)

    def label(self, conversation: Conversation) -> str:
        """Its title or, until it has one, the start of its first message."""
        return conversation.title or shorten(unmarked(self._store.messages.opening(conversation.id)), LABEL_LENGTH)

    def messages(self, conversation: Conversation) -> list[Message]:
        """The branch in view."""
        return self._store.messages.between(conversation.id)

    def page(self, conversation: Conversation, at: int | None = None, *, before: int = 0, after: int = 0) -> Page:
        """So many messages before the id `at`, or else the end, and so many from it on. No others are read."""
        messages, at = self._store.messages, at or LAST_ID
        earlier = messages.between(conversation.id, before=at, last=before + 1)
        later = messages.starting(conversation.id, at, after + 1)
        kept = (*earlier[max(len(earlier) - before, 0) :], *later[:after])
        return Page(kept, len(earlier) > before, len(later) > after)

    def current(self, conversation: Conversation) -> Conversation | None:
        """As it is now, or None if it has been deleted."""
        return self._store.conversations.get(conversation.id)

    def message(self, message_id: int) -> Message:
        message = self._store.messages.get(message_id, anywhere=True)
        if message is None or self.conversation_of(message).space_id != self._space_id:
            raise DeskmateError(f"There is no message {message_id}.")
        return message

    def conversation_of(self, message: Message) -> Conversation:
        if conversation := self._store.conversations.get(message.conversation_id):
            return conversation
        raise DeskmateError("The conversation has been deleted.")

    def receipt(self, reply: Message) -> Receipt | None:
        """None for a message that Deskmate did not write."""
        return self._store.receipts.get(reply.id)

    def spent(self, conversation: Conversation) -> Spent:
        return self._store.receipts.spent(conversation.id)

    def summary(self, conversation: Conversation) -> Summary:
        return self._store.summaries.get(conversation.id)

    def edit_summary(self, conversation: Conversation, text: str) -> None:
        """The text becomes the user's own. Upkeep adds notes on later turns after it, and never changes it."""
        with self._store.write():
            through = self._store.summaries.get(conversation.id).through
            self._store.summaries.put(conversation.id, Summary(storable(text).strip(), (), through))

    def find(self, name: str) -> Conversation | None:
        if named := self._store.conversations.named(self._space_id, name):
            return named
        titled = [conversation for conversation in self.all() if fold(conversation.title) == fold(name)]
        if len(titled) > 1:
            names = ", ".join(conversation.name for conversation in titled)
            raise DeskmateError(f"Several conversations are titled '{name}'. Use one of their names: {names}.")
        return titled[0] if titled else None
