"""Deskmate's own format: JSON Lines, one message a line."""

import json
from collections.abc import Callable, Iterator, Sequence

from deskmate.conversations.formats.entry import (
    Entry,
    Record,
    Unreadable,
    Version,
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
    name, draft = required_label(row, "conversation"), _draft(row)
    if draft or "deskmate" in row:
        extras, versions = field(row, "deskmate", dict, {}), read_versions(row, name)
        yield Entry(name, field(row, "title", str, name), draft, marking(row), extras, versions)


def read_versions(record: Record, name: str) -> list[Version]:
    versions: list[Version] = []
    for row in field(record, "versions", list, []):
        draft, parent = _draft(row), row.get("parent")
        if parent is not None and not (type(parent) is int and 0 <= parent < len(versions)):
            raise Unreadable("the 'parent' of a version must be the place of an earlier one, counted from 0")
        versions.append(Version(parent, Entry(name, name, draft, marking(row), field(row, "deskmate", dict, {}))))
    return versions


def _draft(row: Record) -> Draft | None:
    if role := role_of(field(row, "role", str)):
        time = parse_time(row.get("time"))
        return Draft(role, field(row, "content", str), time, label(row, "name"), label(row, "id"))
    return None


def write(conversations: Sequence[Conversation], entries: Callable[[Conversation], list[Entry]]) -> Iterator[str]:
    for conversation in conversations:
        for entry in entries(conversation):
            title = None if entry.title == entry.conversation else entry.title
            yield json.dumps(_row(entry, conversation=entry.conversation, title=title), ensure_ascii=False) + "\n"


def version_rows(entry: Entry) -> list[Record]:
    """They ride on the message in view, so that a program which knows nothing of them reads one branch."""
    return [_row(version.entry, parent=version.parent) for version in entry.versions]


def _row(entry: Entry, **first: object) -> Record:
    draft = entry.draft
    row = first | {
        "id": draft and draft.key,
        "role": draft.role if draft else "system",
        "name": draft and draft.speaker,
        "time": draft and draft.time and draft.time.isoformat(),
        "content": draft.content if draft else "",
        "local_only": entry.local_only or None,
        "deskmate": entry.extras or None,
        "versions": version_rows(entry) or None,
    }
    return {name: value for name, value in row.items() if value is not None}
