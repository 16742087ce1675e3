"""Claude's export. Newer ones link each message to its parent, and hold the branches that the user left too."""

from collections.abc import Iterator
from datetime import datetime

from deskmate.conversations.formats.entry import (
    ROLES,
    Entry,
    Record,
    field,
    label,
    parse_time,
    required_label,
    text_of,
    top_down,
    tree,
)
from deskmate.records import Draft

MANIFEST = (
    "it is the manifest of a Claude export, which holds only links; open it in a text editor, download each"
    " conversations ZIP (such as conversations-000.zip) from its export_url in the browser where you are signed in"
    " to Claude, and import those"
)


def read(record: Record) -> Iterator[Entry]:
    name = required_label(record, "uuid")
    messages = field(record, "chat_messages", list)
    links = [field(message, "parent_message_uuid", str, "") for message in messages]
    ids = [required_label(message, "uuid") if any(links) else str(place) for place, message in enumerate(messages)]
    by_id = dict(zip(ids, messages, strict=True))
    # A message from before links were kept follows the one above it.
    parents = {key: link or above for key, link, above in zip(ids, links, ["", *ids], strict=False)}
    start, times, drafts = parse_time(record.get("created_at")), dict[str, datetime | None](), {}
    for key in top_down(parents):
        message = by_id[key]
        times[key] = time = parse_time(message.get("created_at")) or times.get(parents[key], start)
        role = ROLES.get(field(message, "sender", str).lower())
        # Where there are blocks, `text` is a flat copy that may include reasoning and tool calls.
        text = text_of(field(message, "content", list, []) or [field(message, "text", str, "")])
        if role and text:
            drafts[key] = Draft(role, text, time, key=label(message, "uuid"))
    if (current := label(record, "current_leaf_message_uuid")) not in by_id:
        inner = set(parents.values())
        leaves = [key for key in reversed(by_id) if key not in inner]
        current = max(leaves, key=lambda key: _written(by_id[key]), default=None)
    yield from tree(name, label(record, "name") or "", parents, current, drafts)


def _written(message: Record) -> float:
    time = parse_time(message.get("created_at"))
    return time.timestamp() if time else 0
