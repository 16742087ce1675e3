"""What steps take and give: lists of items, each of which knows where it came from."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from semantic_text_splitter import TextSplitter

from deskmate.assistants.templates import as_text
from deskmate.library.transcripts import Transcript
from deskmate.text import sentences

PASSAGE_LENGTH = 600  # characters: a Chinese passage, its translation and a review must fit in one context
_BULLET = re.compile(r"^[ \t]*(?:[-*+–•◦▪■●]\s+(?:\[ \]\s*)?|\d{1,3}(?:[.)]\s+|、))", re.MULTILINE)


@dataclass(frozen=True)
class Item:
    value: Any
    place: Mapping[str, int] = field(default_factory=dict)  # its position in each list that it descends from
    source: str = ""
    error: str | None = None  # why it has no value
    transcript: Transcript | None = None  # of the recording that it is or comes from
    seconds: float | None = None  # where it starts there

    def parts(self, name: str, values: Sequence[Any]) -> list["Item"]:
        if self.error:
            return [self]
        return [replace(self, value=value, place={**self.place, name: at}) for at, value in enumerate(values)]


class Kin:
    """Finds those of `items` that go with another: they have its position in each of `lists` that they descend from.

    So a passage goes with its file and with what was made from it, but not with another passage.
    """

    def __init__(self, items: Sequence[Item], lists: Collection[str]) -> None:
        self._items = items
        self._found: dict[tuple[str, ...], dict[tuple[int, ...], list[int]]] = {}
        for at, item in enumerate(items):
            shared = {name: item.place[name] for name in lists if name in item.place}
            self._found.setdefault(tuple(shared), {}).setdefault(tuple(shared.values()), []).append(at)

    def of(self, item: Item) -> list[Item]:
        groups = (found.get(tuple(item.place[name] for name in names), []) for names, found in self._found.items())
        return [self._items[at] for at in sorted(at for group in groups for at in group)]


def passages_of(file: Item) -> list[Item]:
    return _timed(file.parts("passages", TextSplitter(PASSAGE_LENGTH).chunks(file.value or "")))


def sentences_of(file: Item) -> list[Item]:
    found = sentences(_BULLET.sub("", file.value or ""))
    return _timed(file.parts("sentences", [one for one in found if any(map(str.isalpha, one))]))


def _timed(parts: list[Item]) -> list[Item]:
    """The parts of one text, in its order."""
    offset = 0
    for at, part in enumerate(parts):
        if part.transcript and (start := part.transcript.text.find(part.value, offset)) >= 0:
            parts[at], offset = replace(part, seconds=part.transcript.seconds_at(start)), start + len(part.value)
    return parts


INPUTS = {"files": lambda file: [file], "passages": passages_of, "sentences": sentences_of}


class Several(Mapping[str, Any]):
    """Values under one placeholder: `{step}` is all of them, and `{step.field}` that field of each."""

    def __init__(self, values: Sequence[Any]) -> None:
        self._values = values
        self._tables = [value for value in values if isinstance(value, Mapping)]

    def __getitem__(self, name: str) -> "Several":
        return Several([table.get(name) for table in self._tables])

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(name for table in self._tables for name in table))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __str__(self) -> str:
        return "\n\n".join(filter(None, map(as_text, self._values)))


def value_of(items: Sequence[Item]) -> Any:
    values = [item.value for item in items if not item.error]
    return values[0] if len(values) == 1 else Several(values)
