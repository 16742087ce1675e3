"""Claude's export. Newer ones link each message to its parent, and hold the branches that the user left too."""

from collections.abc import Iterator

from deskmate.conversations.formats.entry import (
    ROLES,
    Entry,
    Record,
    branch,
    field,
    label,
    on_branch,
    parse_time,
    required_label,
    text_of,
)
from deskmate.records import Draft

MANIFEST = (
    "it is the manifest of a Claude export, which holds only links; open it in a text editor, download each"
    " conversations ZIP (such as conversations-000.zip) from its export_url in the browser where you are signed in"
    " to Claude, and import those"
)


def read(record: Record) -> Iterator[Entry]:
    name = required_label(record, "uuid")
    time = parse_time(record.get("created_at"))
    messages, drafts = field(record, "chat_messages", list), []
    for message in (path := _last_seen(messages, label(record, "current_leaf_message_uuid"))):
        time = parse_time(message.get("created_at")) or time
        role = ROLES.get(field(message, "sender", str).lower())
        # Where there are blocks, `text` is a flat copy that may include reasoning and tool calls.
        text = text_of(field(message, "content", list, []) or [field(message, "text", str, "")])
        if role and text:
            drafts.append(Draft(role, text, time, key=label(message, "uuid")))
    left = {label(message, "uuid") for message in messages} - {label(message, "uuid") for message in path}
    yield from on_branch(name, label(record, "name") or "", drafts, filter(None, left))


def _last_seen(messages: list[Record], current: str | None) -> list[Record]:
    links = [field(message, "parent_message_uuid", str, "") for message in messages]
    if not any(links):
        return messages
    ids = [required_label(message, "uuid") for message in messages]
    by_id = dict(zip(ids, messages, strict=True))
    # A message from before links were kept follows the one above it.
    parents = {key: link or above for key, link, above in zip(ids, links, ["", *ids], strict=False)}
    if current not in by_id:
        inner = set(parents.values())
        leaves = [key for key in reversed(by_id) if key not in inner] or list(by_id)
        current = max(leaves, key=lambda key: _written(by_id[key]))
    return [by_id[key] for key in branch(parents, current)]


def _written(message: Record) -> float:
    time = parse_time(message.get("created_at"))
    return time.timestamp() if time else 0
