"""The formats that can be exported."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from deskmate.conversations.formats import langchain, lines, markdown
from deskmate.conversations.formats.entry import Entry
from deskmate.errors import DeskmateError
from deskmate.records import Conversation

Writer = Callable[[Sequence[Conversation], Callable[[Conversation], list[Entry]]], Iterator[str]]

WRITERS: dict[str, Writer] = {"jsonl": lines.write, "langchain": langchain.write, "markdown": markdown.write}
ENDINGS = {".json": "langchain", ".md": "markdown", ".markdown": "markdown"}


def writer_for(path: Path, name: str | None) -> Writer:
    name = name or ENDINGS.get(path.suffix.lower(), "jsonl")
    if name not in WRITERS:
        raise DeskmateError(f"There is no format called '{name}'. The formats are {', '.join(WRITERS)}.")
    return WRITERS[name]
