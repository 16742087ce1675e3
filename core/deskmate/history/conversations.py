"""The conversations of one space."""

import secrets
from datetime import datetime

from deskmate.errors import DeskmateError
from deskmate.records import Conversation, Message, Receipt, Summary
from deskmate.store import Store
from deskmate.text import fold, shorten, storable

LABEL_LENGTH = 60


class History:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def all(self) -> list[Conversation]:
        """The most recently used first."""
        return self._store.conversations.all(self._space_id)

    def open(self, name: str | None = None) -> Conversation:
        """The conversation of this name, which is started if there is none. Without a name, a new one."""
        name = storable(name or "").strip()
        if not name:
            return self._store.conversations.ensure(self._space_id, f"{datetime.now():%Y%m%d}-{secrets.token_hex(4)}")
        return self._find(name) or self._store.conversations.ensure(self._space_id, name, title=name)

    def get(self, name: str) -> Conversation:
        if found := self._find(storable(name).strip()):
            return found
        raise DeskmateError(f"There is no conversation called '{name}'.")

    def label(self, conversation: Conversation) -> str:
        """Its title or, until it has one, the start of its first message."""
        return conversation.title or shorten(self._store.messages.opening(conversation.id), LABEL_LENGTH)

    def messages(self, conversation: Conversation) -> list[Message]:
        return self._store.messages.between(conversation.id)

    def message(self, message_id: int) -> Message:
        message = self._store.messages.get(message_id)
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

    def summary(self, conversation: Conversation) -> Summary:
        return self._store.summaries.get(conversation.id)

    def _find(self, name: str) -> Conversation | None:
        if named := self._store.conversations.named(self._space_id, name):
            return named
        titled = [conversation for conversation in self.all() if fold(conversation.title) == fold(name)]
        if len(titled) > 1:
            names = ", ".join(conversation.name for conversation in titled)
            raise DeskmateError(f"Several conversations are titled '{name}'. Use one of their names: {names}.")
        return titled[0] if titled else None
