"""LangChain's `messages_to_dict`: a list is one conversation. Several are an object of such lists, keyed by name."""

import json
from collections.abc import Callable, Iterator, Sequence

from deskmate.conversations.formats.entry import Entry, Record, field, label, marking, parse_time, role_of, text_of
from deskmate.conversations.formats.lines import read_versions, version_rows
from deskmate.records import Conversation, Draft


def read(record: Record, name: str) -> Iterator[Entry]:
    data = field(record, "data", dict)
    kind = field(record, "type", str).removesuffix("MessageChunk").lower()
    ours = field(field(data, "response_metadata", dict, {}), "deskmate", dict, {})
    extras = field(ours, "extras", dict, {})
    if kind == "remove" or not (role := role_of(field(data, "role", str) if kind == "chat" else kind)):
        yield from [Entry(name, name, None, marking(ours), extras)] if extras else ()
        return
    content = data.get("content")
    text = text_of(content) if isinstance(content, list) else field(data, "content", str)
    if text.strip() or ours:
        name = label(ours, "conversation") or name
        draft = Draft(role, text, parse_time(ours.get("time")), label(data, "name"), label(data, "id"))
        yield Entry(name, field(ours, "title", str, name), draft, marking(ours), extras, read_versions(ours, name))


def write(conversations: Sequence[Conversation], entries: Callable[[Conversation], list[Entry]]) -> Iterator[str]:
    def listed(conversation: Conversation) -> str:
        return "[\n" + ",\n".join(_json(_record(entry)) for entry in entries(conversation)) + "\n]"

    if len(conversations) <= 1:
        yield (listed(conversations[0]) if conversations else "[]") + "\n"
        return
    for number, conversation in enumerate(conversations):
        yield (",\n" if number else "{\n") + f"{_json(conversation.name)}: {listed(conversation)}"
    yield "\n}\n"


def _record(entry: Entry) -> Record:
    message = entry.draft or Draft("user", "")
    kind = "system" if entry.draft is None else "human" if message.role == "user" else "ai"
    more = {
        "time": message.time and message.time.isoformat(),
        "local_only": entry.local_only,
        "extras": entry.extras,
        "versions": version_rows(entry),
    }
    # LangChain has no field for these, but keeps metadata and never sends it to a model.
    ours = {"conversation": entry.conversation, "title": entry.title} | {name: v for name, v in more.items() if v}
    data = {
        "content": message.content,
        "additional_kwargs": {},
        "response_metadata": {"deskmate": ours},
        "type": kind,
        "name": message.speaker,
        "id": message.key,
    }
    return {"type": kind, "data": data}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
