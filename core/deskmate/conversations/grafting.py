"""Gives imported messages their places in a conversation's tree."""

from deskmate.records import Conversation, Draft
from deskmate.store import Store
from deskmate.store.branches import Branches, Link, ancestry


class Grafting:
    """One conversation in one transaction. The file's own branch has been stored already, at the end of the view."""

    def __init__(self, store: Store, conversation: Conversation) -> None:
        self._store = store
        self._conversation = conversation
        self._branches = Branches(store)
        self._links = self._branches.links(conversation.id)

    def has(self, message_id: int | None) -> bool:
        return message_id in self._links

    def parent(self, message_id: int) -> int | None:
        return self._links[message_id].parent_id

    def place_new(self, message_id: int, previous: int | None, version: int | None) -> None:
        """Beside a `version` of it that was here before, or else somewhere below the `previous` one of the file."""
        if version:
            self._link(message_id, self.parent(version))
        elif previous and previous not in ancestry(self._links, message_id):
            self._link(message_id, previous)

    def place_exactly(self, message_id: int, parent_id: int | None) -> None:
        """Where the file names each parent. What was said in Deskmate has no key, and may stand in between."""
        above = (i for i in ancestry(self._links, self.parent(message_id)) if self._links[i].key or i == parent_id)
        if next(above, None) != parent_id:
            self._link(message_id, parent_id)

    def add_hidden(self, draft: Draft, parent_id: int | None) -> int:
        message = self._store.messages.add_hidden(self._conversation, draft, parent_id)
        self._links[message.id] = Link(parent_id, False, 0, draft.key)
        return message.id

    def finish(self, in_view: int | None) -> None:
        self._branches.show(self._conversation, in_view, backlog=True)
        self._store.messages.redate(self._conversation.id)

    def _link(self, message_id: int, parent_id: int | None) -> None:
        if (parent_id or 0) < message_id:  # ids give the order of a branch
            self._branches.link(message_id, parent_id)
            self._links[message_id] = self._links[message_id]._replace(parent_id=parent_id)
