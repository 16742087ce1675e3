"""What every format is read into, and the checks on texts and times that they share."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeVar

from deskmate.clock import local
from deskmate.records import Draft, MessageRole
from deskmate.text import storable

Node = TypeVar("Node", str, int)
Record = Mapping[str, Any]
LocalOnly = Literal["", "message", "conversation", "space"]  # how far the mark reaches

ROLES: dict[str, MessageRole] = {"user": "user", "human": "user", "assistant": "assistant", "ai": "assistant"}
UNSEEN_ROLES = {"system", "developer", "tool", "function"}
KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object"}
ADVICE = "write it like 2025-05-08T13:56:00"
DATES = ["%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %b %d"]
SHORT_DATES = ["%d %m %y", "%m %d %y", "%y %m %d", "%d %b %y"]

_CLOCK = re.compile(
    r"(?:(?<=\d)T)?(?P<before>上午|下午)?\s*(?P<hour>\d{1,2})(?P<rest>:\d\d(?::\d\d(?:\.\d+)?)?)"
    r"\s*(?P<after>[ap]\.?m\.?)?\s*(?P<utc>Z|UTC|GMT)?(?P<offset>[+-]\d\d(?::?\d\d)?)?",
    re.IGNORECASE,
)
_FILLER = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\b(?:at|on|of)\b|(?<=\d)(?:st|nd|rd|th)\b|[-/.,年月日]")


class Entry(NamedTuple):
    """One message, with the name and title of its conversation."""

    conversation: str
    title: str
    draft: Draft | None  # None if it only carries extras
    local_only: LocalOnly = ""
    extras: Record = MappingProxyType({})  # see `conversations.extras`
    versions: Sequence["Version"] = ()  # the branches out of view that part from the conversation here
    linked: bool = False  # the file names every message's parent
    opens: bool = False  # and this is the first of its conversation


class Version(NamedTuple):
    """A message out of view. It follows an earlier one of its list or, with no `parent`, replaces the entry."""

    parent: int | None
    entry: Entry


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


def tree(
    name: str, title: str, parents: Mapping[str, str], current: str | None, drafts: Mapping[str, Draft]
) -> list[Entry]:
    """The branch through `current`, with the others as its versions. Only nodes that have a draft are messages."""
    above: dict[str, str | None] = {}  # the nearest message at or above each node
    links: dict[str, str | None] = {}
    for node in top_down(parents):
        above[node] = above.get(parents[node])
        if node in drafts:
            links[node], above[node] = above[node], node
    last, newest = above.get(current or ""), {parent: node for node, parent in links.items()}
    while last in newest:  # what the user last saw may have been no message, such as a failed reply
        last = newest[last]
    path = []
    while last is not None:
        path.append(last)
        last = links[last]
    entries = {node: Entry(name, title, drafts[node], linked=True) for node in links}
    folded = fold_branches(entries, links, path[::-1])
    return [entry._replace(opens=not place) for place, entry in enumerate(folded)]


def fold_branches(
    entries: Mapping[Node, Entry], parents: Mapping[Node, Node | None], path: Sequence[Node]
) -> list[Entry]:
    """The entries on `path`, each with the branches that part there. In `entries`, parents come first."""
    versions: dict[Node, list[Version]] = {node: [] for node in path}
    places: dict[Node | None, tuple[Node, int | None]] = {parents[node]: (node, None) for node in path}
    for node, entry in entries.items():
        if node not in versions and parents[node] in places:
            host, parent = places[parents[node]]
            places[node] = host, len(versions[host])
            versions[host].append(Version(parent, entry))
    return [entries[node]._replace(versions=versions[node]) for node in path]


def text_of(blocks: list[Any]) -> str:
    """The words in a list of content blocks, without reasoning, tool calls or pictures."""
    texts = [
        storable(block) if isinstance(block, str) else field(block, "text", str, "")
        for block in blocks
        if isinstance(block, str) or (isinstance(block, dict) and block.get("type") == "text")
    ]
    return "\n\n".join(text for text in texts if text.strip())


def top_down(parents: Mapping[str, str]) -> list[str]:
    """Every id, each after its parent's."""
    done: dict[str, None] = {}
    for start in parents:
        node, climbed = start, dict[str, None]()
        while node in parents and node not in done:
            if node in climbed:
                raise Unreadable(f"the message {node} is its own ancestor")
            climbed[node], node = None, parents[node]
        done |= dict.fromkeys(reversed(climbed))
    return list(done)


def parse_time(value: object) -> datetime | None:
    """A time without a zone is local."""
    text = "" if value is None else str(value).strip()
    if not text:
        return None
    try:
        return local(local(_parse(text)).astimezone(UTC))
    except (ValueError, OverflowError, OSError) as error:
        raise Unreadable(f"the time '{text}' is not understood; {ADVICE}") from error


def _parse(text: str) -> datetime:
    if re.fullmatch(r"(\d{9,10}|\d{12,13})(\.\d+)?", text):
        count = float(text)  # of seconds or milliseconds since 1970
        return datetime.fromtimestamp(count / 1000 if count >= 1e11 else count, UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    clock = _CLOCK.search(text)
    days = _days(_CLOCK.sub(" ", text, count=1))
    if len(days) > 1:
        raise Unreadable(f"the time '{text}' could be on {' or '.join(map(str, sorted(days)))}; {ADVICE}")
    (day,) = days
    return datetime.combine(day, _time(clock) if clock else time())


def _days(text: str) -> set[date]:
    """Every day that the text could mean."""
    words = " ".join(_FILLER.sub(" ", text.lower()).split())
    days = set()
    for pattern in DATES + SHORT_DATES:
        with suppress(ValueError):
            days.add(datetime.strptime(words, pattern).date())
    return days


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if (half := (clock["before"] or clock["after"] or "").lower()) and hour <= 12:
        hour = hour % 12 + (12 if half[0] in "p下" else 0)
    return time.fromisoformat(f"{hour:02}{clock['rest']}{clock['offset'] or ('Z' if clock['utc'] else '')}")
