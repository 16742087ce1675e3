"""Deskmate's own format: JSON Lines, one message a line."""

import json
from collections.abc import Callable, Iterator, Sequence

from deskmate.conversations.formats.entry import (
    Entry,
    Record,
    field,
    label,
    marking,
    parse_time,
    required_label,
    role_of,
)
from deskmate.records import Conversation, Draft


def read(record: Record) -> Iterator[Entry]:
    row = {name.strip().lower(): value for name, value in record.items()}
    name, draft = required_label(row, "conversation"), None
    if role := role_of(field(row, "role", str)):
        time = parse_time(row.get("time"))
        draft = Draft(role, field(row, "content", str), time, label(row, "name"), label(row, "id"))
    if draft or "deskmate" in row:
        yield Entry(name, field(row, "title", str, name), draft, marking(row), field(row, "deskmate", dict, {}))


def write(conversations: Sequence[Conversation], entries: Callable[[Conversation], list[Entry]]) -> Iterator[str]:
    for conversation in conversations:
        for entry in entries(conversation):
            draft = entry.draft
            row = {
                "conversation": entry.conversation,
                "title": None if entry.title == entry.conversation else entry.title,
                "id": draft and draft.key,
                "role": draft.role if draft else "system",
                "name": draft and draft.speaker,
                "time": draft and draft.time and draft.time.isoformat(),
                "content": draft.content if draft else "",
                "local_only": entry.local_only or None,
                "deskmate": entry.extras or None,
            }
            present = {name: value for name, value in row.items() if value is not None}
            yield json.dumps(present, ensure_ascii=False) + "\n"
