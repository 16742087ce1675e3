"""Deskmate's own format: JSON Lines, one message a line."""

import json
from collections.abc import Callable, Iterator, Sequence

from deskmate.history.formats.entry import Entry, Record, field, label, required_label, role_of
from deskmate.history.formats.times import parse_time
from deskmate.records import Conversation, Draft, Message


def read(record: Record) -> Iterator[Entry]:
    row = {name.strip().lower(): value for name, value in record.items()}
    name = required_label(row, "conversation")
    if role := role_of(field(row, "role", str)):
        time = parse_time(row.get("time"))
        draft = Draft(role, field(row, "content", str), time, label(row, "name"), label(row, "id"))
        yield Entry(name, field(row, "title", str, name), draft)


def write(conversations: Sequence[Conversation], messages: Callable[[Conversation], list[Message]]) -> Iterator[str]:
    for conversation in conversations:
        for message in messages(conversation):
            row = {
                "conversation": conversation.name,
                "title": None if conversation.title == conversation.name else conversation.title,
                "id": message.key,
                "role": message.role,
                "name": message.speaker,
                "time": message.time.isoformat(),
                "content": message.content,
            }
            present = {name: value for name, value in row.items() if value is not None}
            yield json.dumps(present, ensure_ascii=False) + "\n"
