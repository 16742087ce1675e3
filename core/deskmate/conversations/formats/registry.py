"""The formats that can be imported and exported. What each record holds tells which format it is."""

import lzma
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from zipfile import BadZipFile

from deskmate.conversations.formats import chatgpt, claude, langchain, lines, markdown
from deskmate.conversations.formats.entry import Entry, Problem, Unreadable
from deskmate.conversations.formats.sources import Source, sources
from deskmate.conversations.formats.stream import UNKNOWN, Value, values
from deskmate.errors import DeskmateError
from deskmate.records import Conversation
from deskmate.text import shorten, storable
from deskmate_models import OnProgress, Progress

PATIENCE = 20  # a file that opens with so many records of no known format is given up

Located = tuple[str, Entry]
Writer = Callable[[Sequence[Conversation], Callable[[Conversation], list[Entry]]], Iterator[str]]

WRITERS: dict[str, Writer] = {"jsonl": lines.write, "langchain": langchain.write, "markdown": markdown.write}
ENDINGS = {".json": "langchain", ".md": "markdown", ".markdown": "markdown"}


def read(path: Path, on_progress: OnProgress) -> Generator[Located | Problem, None, None]:
    with sources(path) as found:
        total, before = sum(source.size for source in found), 0
        on_progress(Progress("Importing", 0, total, "B"))
        for source in found:
            try:
                with source.open() as file, closing(values(file, source.place)) as stream:
                    position = 0
                    for item in _entries(source, stream):
                        yield item
                        if position != (position := file.tell()):
                            on_progress(Progress("Importing", before + position, total, "B"))
            except Unreadable as error:
                yield Problem(source.place, str(error))
            except (BadZipFile, EOFError, UnicodeError, zlib.error, lzma.LZMAError) as error:
                yield Problem(source.place, f"the file is cut short or damaged ({error})")
            before += source.size
        on_progress(Progress("Importing", total, total, "B"))


def _entries(source: Source, stream: Iterator[Value | Problem]) -> Iterator[Located | Problem]:
    known = False
    strangers: list[Problem] = []  # held back until it is clear that the file is an export at all
    for value in stream:
        if isinstance(value, Problem):
            yield value
            continue
        if (reader := _reader(value, source)) is None:
            strangers.append(Problem(value.place, "it is neither a conversation nor a message"))
        else:
            known = True
        if known:
            yield from strangers
            strangers.clear()
        elif len(strangers) == PATIENCE:
            break
        place = _place(value)
        try:
            # A conversation is taken whole or not at all.
            entries = list(reader or ())
        except Unreadable as error:
            yield Problem(place, str(error))
        else:
            yield from ((place, entry) for entry in entries)
    if strangers:
        raise Unreadable(UNKNOWN)


def _reader(value: Value, source: Source) -> Iterator[Entry] | None:
    fields = {name.strip().lower() for name in value.data} if isinstance(value.data, dict) else set()
    if "mapping" in fields:
        return chatgpt.read(value.data)
    if "chat_messages" in fields:
        return claude.read(value.data)
    if "data_files" in fields:
        raise Unreadable(claude.MANIFEST)
    if fields >= {"type", "data"}:
        return langchain.read(value.data, value.key or source.stem)
    if fields & {"conversation", "role"}:
        return lines.read(value.data)
    return None


def _place(value: Value) -> str:
    data = value.data if isinstance(value.data, dict) else {}
    title = data.get("title") if "mapping" in data else data.get("name") if "chat_messages" in data else None
    return f"{value.place} ('{shorten(storable(str(title)), 60)}')" if title else value.place


def writer_for(path: Path, name: str | None) -> Writer:
    name = name or ENDINGS.get(path.suffix.lower(), "jsonl")
    if name not in WRITERS:
        raise DeskmateError(f"There is no format called '{name}'. The formats are {', '.join(WRITERS)}.")
    return WRITERS[name]


def holds_versions(write: Writer) -> bool:
    return write is not markdown.write
