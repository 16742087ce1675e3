"""A conversation is a tree. One branch, from a first message down to a last, is in view, and memory follows it.

The messages that have one parent are versions of each other.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from deskmate.records import Conversation, Draft, Message, Ref, Summary
from deskmate.store import Store
from deskmate.store.database import IDS, id_list
from deskmate.store.ledger import Ledger

MANY = 16  # more messages than this are learned from again as a backlog


class Link(NamedTuple):
    parent_id: int | None
    shown: bool
    last_shown: int
    key: str | None


class Branches:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._db = store.db

    def links(self, conversation_id: int) -> dict[int, Link]:
        """By each message's id, in order."""
        sql = "SELECT id, parent_id, shown, last_shown, key FROM messages WHERE conversation_id = ? ORDER BY id"
        return {row[0]: Link(row[1], bool(row[2]), row[3], row[4]) for row in self._db.rows(sql, conversation_id)}

    def any_hidden(self, conversation_id: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM messages WHERE conversation_id = ? AND NOT shown", conversation_id))

    def parent(self, message: Message) -> Message | None:
        parent_id = self._db.value("SELECT parent_id FROM messages WHERE id = ?", message.id)
        return self._store.messages.get(parent_id, anywhere=True) if parent_id else None

    def children(self, message_id: int) -> list[int]:
        return self._db.column("SELECT id FROM messages WHERE parent_id = ? ORDER BY id", message_id)

    def versions(self, message: Message) -> list[int]:
        """Itself among them, the oldest first."""
        return self._db.column(
            "SELECT v.id FROM messages m CROSS JOIN messages v ON v.parent_id IS m.parent_id"
            " AND v.conversation_id = m.conversation_id WHERE m.id = ? ORDER BY v.time, v.id",
            message.id,
        )

    def link(self, message_id: int, parent_id: int | None) -> None:
        """Hang it elsewhere. `show` must follow in the same transaction."""
        self._db.run("UPDATE messages SET parent_id = ? WHERE id = ?", parent_id, message_id)

    def add_version(self, conversation: Conversation, old: Message, draft: Draft) -> Message:
        """It comes into view, in place of the old one and of all that followed that."""
        with self._store.write():
            parent = self.parent(old)
            new = self._store.messages.add_hidden(conversation, draft, parent.id if parent else None)
            self.show(conversation, new.id)
            self._store.messages.redate(conversation.id)
        return new

    def show(self, conversation: Conversation, message_id: int | None, *, backlog: bool = False) -> None:
        """Bring a branch through this message into view: the one that was last in view, or else the newest."""
        with self._store.write():
            links = self.links(conversation.id)
            path, shown = _path(links, message_id), {i for i, link in links.items() if link.shown}
            if path == shown:
                return
            with self._store.write("messages", "conversations"):
                leaving, turn = shown - path, 1 + max(link.last_shown for link in links.values())
                self._db.run(f"UPDATE messages SET shown = 0, last_shown = ? WHERE id IN {IDS}", turn, id_list(leaving))
                self._db.run(f"UPDATE messages SET shown = 1 WHERE id IN {IDS}", id_list(path - shown))
                self._store.message_entries.note_edit()
                self._unlearn(conversation, leaving)
                self._learn(conversation, self._store.messages.several(path - shown), backlog)
                self._retell(conversation, leaving, min(path ^ shown), backlog)

    def mend(self, conversation: Conversation) -> None:
        """After a deletion the view may stop short of messages, to which no arrow would then lead."""
        last = self._store.messages.between(conversation.id, last=1)
        self.show(conversation, last[0].id if last else None)

    def set_aside(self, conversation: Conversation, after: Message) -> None:
        """A new reply must not know what later turns taught. If it fails and they stay, they are read again."""
        with self._store.write():
            later = self._store.messages.between(conversation.id, after=after.id)
            self._unlearn(conversation, [message.id for message in later])
            self._learn(conversation, later, backlog=False)

    def _unlearn(self, conversation: Conversation, message_ids: Iterable[int]) -> None:
        """The facts and people that the user has worked on stay, since no reading would bring that work back."""
        store, space_id = self._store, conversation.space_id
        said = {i: store.statements.of_message(i) for i in message_ids}
        said = {i: statements for i, statements in said.items() if statements or store.entities.used_in(i)}
        if not said:
            return
        store.marks.tie_to_facts()
        facts = store.statements.facts_of_user(space_id) | {r.id for r in store.marks.all(space_id) if r.kind == "fact"}
        people = set(store.entities.shaped_by_user(space_id))
        untouched = [
            message_id
            for message_id, statements in said.items()
            if facts.isdisjoint(statement.fact_id for statement in statements)
            and people.isdisjoint(label.entity_id for label in store.entities.used_in(message_id))
        ]
        going = [
            statement for statements in said.values() for statement in statements if statement.fact_id not in facts
        ]
        Ledger(store, space_id).remove(going, store.entities.unmention(untouched, borrowed=False))

    def _learn(self, conversation: Conversation, messages: Sequence[Message], backlog: bool) -> None:
        backlog = backlog or len(messages) > MANY
        for message in (message for message in messages if message.role == "user"):
            self._store.jobs.add("learn", conversation.space_id, message.id, backlog=backlog, time=message.time)

    def _retell(self, conversation: Conversation, leaving: set[int], first_changed: int, backlog: bool) -> None:
        store, place = self._store, (conversation.space_id, conversation.id)
        if (summary := store.summaries.get(conversation.id)).through >= first_changed:
            store.summaries.put(conversation.id, Summary(own=summary.own))
        store.jobs.add("summarise", *place, backlog=backlog)
        if any(source.id in leaving for source in store.provenance.sources(Ref("title", conversation.id))):
            store.conversations.withdraw_title(conversation.id)
            store.jobs.add("title", *place, backlog=backlog)


def ancestry(links: Mapping[int, Link], message_id: int | None) -> Iterable[int]:
    """The message, its parent, and so on."""
    while message_id is not None:
        yield message_id
        message_id = links[message_id].parent_id


def _path(links: Mapping[int, Link], through: int | None) -> set[int]:
    ranked = sorted(links, key=lambda i: (links[i].shown, links[i].last_shown, i))
    best_child = {links[i].parent_id: i for i in ranked}
    while through in best_child:
        through = best_child[through]
    return set(ancestry(links, through))
