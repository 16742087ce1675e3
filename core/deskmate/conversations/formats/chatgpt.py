"""ChatGPT's export. A conversation is a tree, with a branch for each edit and each regenerated reply."""

import re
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

# ChatGPT shows these marks as links to pages that the export does not hold.
_CITATION = re.compile(" ?\ue200(?:file)?cite\ue202[^\ue201]*\ue201")


def read(record: Record) -> Iterator[Entry]:
    name = label(record, "conversation_id") or required_label(record, "id")
    nodes = field(record, "mapping", dict)
    time = parse_time(record.get("create_time") or None)
    path, drafts = _last_seen(nodes, label(record, "current_node")), []
    for node in path:
        if not (message := field(nodes[node], "message", dict, {})):
            continue
        time = parse_time(message.get("create_time") or None) or time
        role = ROLES.get(field(field(message, "author", dict), "role", str))
        if role and (text := _shown_text(message)):
            drafts.append(Draft(role, text, time, key=label(message, "id")))
    others = (nodes[node].get("message") for node in nodes.keys() - path)
    left = (str(message.get("id")) for message in others if isinstance(message, dict))
    yield from on_branch(name, label(record, "title") or "", drafts, left)


def _last_seen(nodes: Record, current: str | None) -> list[str]:
    parents = {key: field(node, "parent", str, "") for key, node in nodes.items()}
    if current not in nodes:
        inner = set(parents.values())
        leaves = [key for key in reversed(parents) if key not in inner] or list(parents)
        current = max(leaves, key=lambda key: _written(nodes[key]), default=None)
    return branch(parents, current)


def _written(node: Record) -> float:
    time = parse_time(field(node, "message", dict, {}).get("create_time") or None)
    return time.timestamp() if time else 0


def _shown_text(message: Record) -> str:
    content = field(message, "content", dict, {})
    if (
        field(message, "metadata", dict, {}).get("is_visually_hidden_from_conversation")
        or field(message, "recipient", str, "all") != "all"  # addressed to a tool
        or content.get("content_type") not in ("text", "multimodal_text")
    ):
        return ""
    parts = [
        part.get("text") if isinstance(part, dict) and part.get("content_type") == "audio_transcription" else part
        for part in field(content, "parts", list, [])
    ]
    return _CITATION.sub("", text_of(parts))
