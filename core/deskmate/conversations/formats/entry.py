"""What every format is read into, and the checks that they share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from deskmate.records import Draft, MessageRole
from deskmate.text import storable

Record = Mapping[str, Any]
LocalOnly = Literal["", "message", "conversation", "space"]  # how far the mark reaches

ROLES: dict[str, MessageRole] = {"user": "user", "human": "user", "assistant": "assistant", "ai": "assistant"}
UNSEEN_ROLES = {"system", "developer", "tool", "function"}
KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object"}


@dataclass(frozen=True)
class Branch:
    """The whole of a conversation as the user last saw it, and the ids of the messages on its other branches."""

    drafts: Sequence[Draft]
    left: frozenset[str]


class Entry(NamedTuple):
    """One message, with the name and title of its conversation."""

    conversation: str
    title: str
    draft: Draft | None  # None if it only carries extras
    local_only: LocalOnly = ""
    extras: Record = MappingProxyType({})  # see `history.extras`
    branch: Branch | None = None  # on the first message, where the export knows of branches


@dataclass(frozen=True)
class Problem:
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}."


class Unreadable(Exception):
    """The message is the cause. Whoever catches it knows the place."""


def field(record: object, name: str, kind: type, default: Any = None) -> Any:
    """The value of a field, which must be there unless it has a default."""
    if not isinstance(record, dict):
        raise Unreadable(f"an object with '{name}' was expected")
    value = record.get(name)
    if value is None:
        if default is None:
            raise Unreadable(f"'{name}' is missing")
        return default
    if not isinstance(value, kind):
        raise Unreadable(f"'{name}' must be {KINDS[kind]}")
    return storable(value) if isinstance(value, str) else value


def label(record: Record, name: str) -> str | None:
    """A name or an id, which people write as text or as a number."""
    value = record.get(name)
    return str(value) if isinstance(value, int | float) else field(record, name, str, "").strip() or None


def required_label(record: Record, name: str) -> str:
    if found := label(record, name):
        return found
    raise Unreadable(f"'{name}' is missing")


def role_of(spelling: str) -> MessageRole | None:
    """None for instructions and tools, which are no part of what was said."""
    word = spelling.strip().lower()
    if word not in ROLES and word not in UNSEEN_ROLES:
        raise Unreadable(f"the role '{spelling}' is unknown; use user or assistant")
    return ROLES.get(word)


def marking(record: Record) -> LocalOnly:
    """Any other word, or `true`, marks the conversation: a mark is never dropped for its spelling."""
    value = record.get("local_only")
    return "" if not value else "message" if value == "message" else "space" if value == "space" else "conversation"


def on_branch(name: str, title: str, drafts: Sequence[Draft], left: Iterable[str]) -> list[Entry]:
    whole = Branch(drafts, frozenset(left))
    return [Entry(name, title, draft, branch=None if place else whole) for place, draft in enumerate(drafts)]


def text_of(blocks: list[Any]) -> str:
    """The words in a list of content blocks, without reasoning, tool calls or pictures."""
    texts = [
        storable(block) if isinstance(block, str) else field(block, "text", str, "")
        for block in blocks
        if isinstance(block, str) or (isinstance(block, dict) and block.get("type") == "text")
    ]
    return "\n\n".join(text for text in texts if text.strip())


def branch(parents: Mapping[str, str | None], last: str | None) -> list[str]:
    """The ids from the first message down to `last`."""
    path: dict[str, None] = {}
    while last is not None and last in parents:
        if last in path:
            raise Unreadable(f"the message {last} is its own ancestor")
        path[last] = None
        last = parents[last]
    return list(reversed(path))
