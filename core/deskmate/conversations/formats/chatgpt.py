"""ChatGPT's export. A conversation is a tree, with a branch for each edit and each regenerated reply."""

import json
import re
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
from deskmate.text import storable

# A mark is a kind and its fields between private-use characters. ChatGPT shows it as a link, a name or a picture.
_MARK = re.compile("( ?)\ue200([a-z_]+)(?:\ue202([^\ue200\ue201]*))?\ue201")
_CUT_MARK = re.compile(" ?\ue200[a-z_]+\ue202[^\ue200\ue201\n]*$")  # of a reply that was stopped
_STRAY = re.compile("[\ue200-\ue206]")  # some enclose the words that a citation bears on
_CITATION = re.compile(" ?\ue200(?:file)?cite\ue202[^\ue201]*\ue201")  # all that the first release took out


def read(record: Record) -> Iterator[Entry]:
    name = label(record, "conversation_id") or required_label(record, "id")
    nodes = field(record, "mapping", dict)
    parents = {key: field(node, "parent", str, "") for key, node in nodes.items()}
    start, times, drafts = parse_time(record.get("create_time") or None), dict[str, datetime | None](), {}
    for node in top_down(parents):
        message = field(nodes[node], "message", dict, {})
        times[node] = time = parse_time(message.get("create_time") or None) or times.get(parents[node], start)
        role = message and ROLES.get(field(field(message, "author", dict), "role", str))
        if role and (former := _CITATION.sub("", marked := _shown_text(message))):
            text = _unmarked(marked)
            drafts[node] = Draft(role, text, time, key=label(message, "id"), former=None if former == text else former)
    if (current := label(record, "current_node")) not in nodes:
        inner = set(parents.values())
        leaves = [key for key in reversed(parents) if key not in inner]
        current = max(leaves, key=lambda key: _written(nodes[key]), default=None)
    yield from tree(name, label(record, "title") or "", parents, current, drafts)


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
    return text_of(parts)


def _unmarked(text: str) -> str:
    if not _STRAY.search(text):
        return text
    text = _STRAY.sub("", _CUT_MARK.sub("", _MARK.sub(_shown, text)))
    return text if text.strip() else "…"  # a reply of pictures alone


def _shown(mark: re.Match[str]) -> str:
    """The words that stand for a mark in its sentence. Citations and pictures are not in the export, and have none."""
    space, kind, (first, *others) = mark[1], mark[2], (mark[3] or "").split("\ue202")
    if kind.endswith("entity") or kind == "product":
        words = _name(first)
    elif kind in ("url", "link", "link_title", "video"):
        words = f"[{first}]({others[0]})" if others and re.match("https?://", others[0]) else first
    elif kind == "genui":
        words = _formula(first)
    else:
        words = ""
    return space + storable(words) if words else ""


def _name(text: str) -> str:
    """From a list of a kind, a name and a description, or from the name alone."""
    match _parsed(text):
        case [_, str(name), *_] | [str(name)] | {"name": str(name)}:
            return name
    return "" if text.startswith(("[", "{")) else text


def _formula(text: str) -> str:
    widgets = _parsed(text)
    for kind, widget in widgets.items() if isinstance(widgets, dict) else ():
        if "math" in kind and isinstance(widget, dict) and isinstance(content := widget.get("content"), str):
            return content
    return ""


def _parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None
