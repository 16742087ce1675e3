"""Conversations, with their messages, summaries and receipts."""

import json
from collections.abc import Iterable, Sequence, Set
from dataclasses import asdict, fields, replace
from datetime import date, datetime, time
from typing import Any, Literal, NamedTuple

from deskmate.records import Block, Citation, Conversation, Draft, Message, Note, Receipt, Ref, Spent, Step, Summary
from deskmate.store.database import IDS, Database, id_list, local_time, stamp
from deskmate.store.provenance import Provenance
from deskmate.store.search import Entries
from deskmate.text import storable

_FIELDS = [field.name for field in fields(Conversation)]
LAST_ID = 2**63 - 1
_LAST = "FROM messages WHERE conversation_id = ?1 AND shown ORDER BY id DESC LIMIT 1"


class Conversations:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self, space_id: int) -> list[Conversation]:
        """The most recently used first."""
        return self._select("space_id = ? ORDER BY updated DESC, id DESC", space_id)

    def get(self, conversation_id: int) -> Conversation | None:
        return next(iter(self._select("id = ?", conversation_id)), None)

    def named(self, space_id: int, name: str) -> Conversation | None:
        return next(iter(self._select("space_id = ? AND name = ?", space_id, name)), None)

    def ensure(self, space_id: int, name: str, title: str = "") -> Conversation:
        with self._db.write("conversations"):
            self._db.run(
                "INSERT OR IGNORE INTO conversations (space_id, name, title, updated) VALUES (?, ?, ?, ?)",
                *(space_id, name, title, stamp(datetime.now())),
            )
            return self._select("space_id = ? AND name = ?", space_id, name)[0]

    def rename(self, conversation_id: int, title: str) -> None:
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET title = ?, titled_by = 'user' WHERE id = ?", title, conversation_id)

    def replace_name(self, conversation_id: int, name: str) -> None:
        """Only for a name that must be forgotten."""
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET name = ? WHERE id = ?", name, conversation_id)

    def suggest_title(self, conversation_id: int, title: str) -> bool:
        """A model's title never replaces another. Returns whether it was taken."""
        sql = "UPDATE conversations SET title = ?, titled_by = 'model' WHERE id = ? AND title = ''"
        with self._db.write("conversations"):
            return bool(self._db.run(sql, title, conversation_id))

    def withdraw_title(self, conversation_id: int) -> None:
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET title = '' WHERE id = ? AND titled_by = 'model'", conversation_id)

    def remove(self, conversation_id: int) -> None:
        with self._db.write("conversations", "messages"):
            self._db.run("DELETE FROM conversations WHERE id = ?", conversation_id)

    def choose(self, conversation_id: int, what: Literal["memory", "remote", "assistant"], name: str) -> None:
        with self._db.write("conversations"):
            self._db.run(f"UPDATE conversations SET {what} = ? WHERE id = ?", name, conversation_id)

    def pinned(self, space_id: int) -> set[int]:
        return set(self._db.column("SELECT id FROM conversations WHERE space_id = ? AND pinned", space_id))

    def pin(self, conversation_id: int, pinned: bool) -> None:
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET pinned = ? WHERE id = ?", pinned, conversation_id)

    def archive(self, conversation_id: int, archived: bool) -> None:
        with self._db.write("conversations"):
            self._db.run("UPDATE conversations SET archived = ? WHERE id = ?", archived, conversation_id)

    def drafts(self, space_id: int) -> dict[int | None, str]:
        """Unsent text by its conversation, which is None for a new one."""
        rows = self._db.rows("SELECT conversation_id, text FROM drafts WHERE space_id = ?", space_id)
        return {row[0]: row[1] for row in rows}

    def put_draft(self, space_id: int, conversation_id: int | None, text: str) -> None:
        with self._db.write("drafts"):
            self._db.run("DELETE FROM drafts WHERE space_id = ? AND conversation_id IS ?", space_id, conversation_id)
            if text and (conversation_id is None or self.get(conversation_id)):
                self._db.insert("drafts", space_id=space_id, conversation_id=conversation_id, text=text)

    def _select(self, where: str, *values: object) -> list[Conversation]:
        return [
            replace(
                Conversation(**{name: r[name] for name in _FIELDS}),
                updated=local_time(r["updated"]),
                archived=bool(r["archived"]),
            )
            for r in self._db.rows(f"SELECT * FROM conversations WHERE {where}", *values)
        ]


class InContext(NamedTuple):
    message: Message
    before: list[Message]  # up to two, the nearest first


class Messages:
    """Readers get the branch in view, in which ids give the order. Only `every` and `anywhere` reach the others."""

    def __init__(self, db: Database, entries: Entries) -> None:
        self._db = db
        self._entries = entries

    def add(self, conversation: Conversation, drafts: Sequence[Draft]) -> list[Message]:
        """At the end of the branch in view."""
        with self._db.write("messages", "conversations"):
            last, ids = self._db.value(f"SELECT id {_LAST}", conversation.id), []
            for draft in drafts:
                ids.append(last := self._insert(conversation, draft, last, shown=True))
            self.redate(conversation.id)
            return self.several(ids)

    def add_hidden(self, conversation: Conversation, draft: Draft, parent_id: int | None) -> Message:
        with self._db.write("messages"):
            return self.several([self._insert(conversation, draft, parent_id, shown=False)], anywhere=True)[0]

    def redate(self, conversation_id: int) -> None:
        sql = f"UPDATE conversations SET updated = coalesce((SELECT time {_LAST}), updated) WHERE id = ?1"
        self._db.run(sql, conversation_id)

    def rewrite(self, message: Message, content: str) -> Message:
        with self._db.write("messages"):
            self._db.run("UPDATE messages SET content = ? WHERE id = ?", storable(content), message.id)
            self._entries.renew(message.id, storable(content))
        return replace(message, content=storable(content))

    def remove(self, ids: Iterable[int]) -> None:
        with self._db.write("messages", "conversations"):
            self._db.run(f"DELETE FROM messages WHERE id IN {IDS}", id_list(ids))

    def get(self, message_id: int, *, anywhere: bool = False) -> Message | None:
        return next(iter(self.several([message_id], anywhere=anywhere)), None)

    def several(self, ids: Iterable[int], *, anywhere: bool = False) -> list[Message]:
        return self._select(f"id IN {IDS} ORDER BY id", id_list(ids), anywhere=anywhere)

    def every(self, conversation_id: int) -> list[Message]:
        """Those of all its branches, for whatever deletes, guards or copies a conversation."""
        return self._select("conversation_id = ? ORDER BY id", conversation_id, anywhere=True)

    def between(
        self, conversation_id: int, after: int = 0, before: int = LAST_ID, last: int = -1, *, anywhere: bool = False
    ) -> list[Message]:
        """A conversation's messages in order, or only the `last` so many of them."""
        where = "conversation_id = ? AND id > ? AND id < ? ORDER BY id DESC LIMIT ?"
        return self._select(where, conversation_id, after, before, last, anywhere=anywhere)[::-1]

    def starting(self, conversation_id: int, first_id: int, count: int) -> list[Message]:
        return self._select("conversation_id = ? AND id >= ? ORDER BY id LIMIT ?", conversation_id, first_id, count)

    def following(self, ids: Iterable[int], count: int) -> list[int]:
        """The ids of the next few messages after each of these."""
        sql = (
            "SELECT later.id FROM messages m JOIN messages later ON later.id IN (SELECT id FROM messages"
            " WHERE conversation_id = m.conversation_id AND shown AND id > m.id ORDER BY id LIMIT ?)"
            f" WHERE m.id IN {IDS} AND m.shown"
        )
        return self._db.column(sql, count, id_list(ids))

    def in_context(self, ids: Iterable[int]) -> list[InContext]:
        rows = self._db.rows(
            "SELECT m.id, m.parent_id, (SELECT parent_id FROM messages WHERE id = m.parent_id)"
            f" FROM messages m WHERE m.id IN {IDS} ORDER BY m.id",
            id_list(ids),
        )
        known = {message.id: message for message in self.several(i for row in rows for i in row if i)}
        return [InContext(known[r[0]], [known[i] for i in r[1:] if i in known]) for r in rows if r[0] in known]

    def written(self, space_id: int, first: date, last: date, limit: int) -> list[int]:
        sql = "SELECT id FROM messages WHERE space_id = ? AND shown AND time BETWEEN ? AND ? ORDER BY time LIMIT ?"
        bounds = stamp(datetime.combine(first, time.min)), stamp(datetime.combine(last, time.max))
        return self._db.column(sql, space_id, *bounds, limit)

    def from_users(self, space_id: int, first_id: int) -> list[int]:
        sql = "SELECT id FROM messages WHERE space_id = ? AND shown AND id >= ? AND role = 'user' ORDER BY time, id"
        return self._db.column(sql, space_id, first_id)

    def speakers(self, space_id: int) -> list[str]:
        sql = "SELECT DISTINCT speaker FROM messages WHERE space_id = ? AND shown AND speaker IS NOT NULL"
        return self._db.column(sql, space_id)

    def conversations_of(self, ids: Iterable[int]) -> set[int]:
        return set(self._db.column(f"SELECT DISTINCT conversation_id FROM messages WHERE id IN {IDS}", id_list(ids)))

    def first_of_each(self, ids: Iterable[int]) -> dict[int, tuple[int, str]]:
        """By conversation, the id and the content of the earliest of these, on the branch in view if it has one."""
        first = f"SELECT coalesce(min(iif(shown, id, NULL)), min(id)) FROM messages WHERE id IN {IDS}"
        first += " GROUP BY conversation_id"
        rows = self._db.rows(f"SELECT conversation_id, id, content FROM messages WHERE id IN ({first})", id_list(ids))
        return {row[0]: (row[1], row[2]) for row in rows}

    def opening(self, conversation_id: int) -> str:
        sql = "SELECT substr(content, 1, 500) FROM messages WHERE conversation_id = ? AND shown ORDER BY id LIMIT 1"
        return str(self._db.value(sql, conversation_id) or "")

    def length(self, conversation_id: int, before: int) -> int:
        sql = "SELECT total(length(content)) FROM messages WHERE conversation_id = ? AND shown AND id < ?"
        return int(self._db.value(sql, conversation_id, before))

    def any_outside(self, space_id: int, ids: Iterable[int]) -> bool:
        sql = f"SELECT 1 FROM messages WHERE space_id = ? AND id NOT IN {IDS} LIMIT 1"
        return bool(self._db.value(sql, space_id, id_list(ids)))

    def _insert(self, conversation: Conversation, draft: Draft, parent_id: int | None, shown: bool) -> int:
        message_id = self._db.insert(
            "messages",
            space_id=conversation.space_id,
            conversation_id=conversation.id,
            parent_id=parent_id,
            shown=shown,
            role=draft.role,
            time=stamp(draft.time or datetime.now()),
            speaker=draft.speaker,
            key=draft.key,
            content=storable(draft.content),
        )
        self._entries.add_words(message_id, storable(draft.content))
        return message_id

    def _select(self, where: str, *values: object, anywhere: bool = False) -> list[Message]:
        where = where if anywhere else f"shown AND {where}"
        return [
            Message(
                r["id"], r["conversation_id"], r["role"], r["content"], local_time(r["time"]), r["speaker"], r["key"]
            )
            for r in self._db.rows(f"SELECT * FROM messages WHERE {where}", *values)
        ]


class Summaries:
    def __init__(self, db: Database, provenance: Provenance) -> None:
        self._db = db
        self._provenance = provenance

    def get(self, conversation_id: int) -> Summary:
        for row in self._db.rows("SELECT * FROM summaries WHERE conversation_id = ?", conversation_id):
            return Summary(row["own"], tuple(Note(*note) for note in json.loads(row["notes"])), row["through"])
        return Summary()

    def put(self, conversation_id: int, summary: Summary, sources: Iterable[Ref] = ()) -> None:
        with self._db.write("summaries"):
            self._db.run(
                "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?)",
                *(conversation_id, summary.own, json.dumps(summary.notes, ensure_ascii=False), summary.through),
            )
            self._provenance.record(Ref("summary", conversation_id), sources)


class Receipts:
    def __init__(self, db: Database, provenance: Provenance) -> None:
        self._db = db
        self._provenance = provenance

    def add(self, reply_id: int, question_id: int, receipt: Receipt) -> None:
        given = [Ref("message", question_id), *(ref for block in receipt.given for ref in block.sources)]
        given += [ref for step in receipt.steps for ref in step.sources]
        with self._db.write("messages"):
            # The receipt also holds the text that did not fit, which the reply never saw.
            left_out = [ref for block in (*receipt.left_out, *receipt.held_back) for ref in block.sources]
            # What was forgotten while the reply was being written must not come back with it.
            if self._db.path and (gone := self._provenance.gone(given + left_out)):
                receipt = receipt.without(lambda block: not gone.isdisjoint(block.sources))
                if any(ref.kind in ("passage", "document") for ref in gone):
                    receipt = replace(receipt, citations=())
            self.put(reply_id, receipt)
            self._provenance.record(Ref("message", reply_id), given)
            self._provenance.record(Ref("receipt", reply_id), given + left_out)

    def redact(self, reply_id: int, gone: Set[Ref]) -> None:
        """Drop the prompt, and every block that came from something that is gone."""
        if receipt := self.get(reply_id):
            self.put(reply_id, receipt.without(lambda block: not gone.isdisjoint(block.sources)))

    def put(self, reply_id: int, receipt: Receipt) -> None:
        with self._db.write("messages"):
            stored = json.dumps(asdict(receipt), ensure_ascii=False)
            self._db.run("INSERT OR REPLACE INTO receipts VALUES (?, ?)", reply_id, stored)

    def get(self, reply_id: int) -> Receipt | None:
        stored = self._db.value("SELECT receipt FROM receipts WHERE message_id = ?", reply_id)
        if stored is None:
            return None
        values = json.loads(stored)
        values["citations"] = tuple(map(Citation.stored, values["citations"]))
        for name in ("given", "left_out", "held_back"):
            values[name] = tuple(
                replace(Block(**_with_refs(block)), rows=tuple(block.get("rows", ()))) for block in values[name]
            )
        values["steps"] = tuple(Step(**_with_refs(step)) for step in values["steps"])
        return Receipt(**values)

    def spent(self, conversation_id: int) -> Spent:
        prompt, reply, whole, estimated, cost = (
            f"json_extract(receipt, '$.{name}')"
            for name in ("prompt_tokens", "reply_tokens", "whole_tokens", "estimated", "cost")
        )
        ((replies, *tokens, guessed, paid),) = self._db.rows(
            f"SELECT count(*), total({prompt}), total({reply}), total({whole}), max({estimated}), sum({cost})"
            " FROM receipts JOIN messages m ON m.id = message_id WHERE conversation_id = ?",
            conversation_id,
        )
        return Spent(replies, int(tokens[0]), int(tokens[1]), int(tokens[2]), bool(guessed), paid)


def _with_refs(values: dict[str, Any]) -> dict[str, Any]:
    return values | {"sources": tuple(Ref(*ref) for ref in values["sources"])}
