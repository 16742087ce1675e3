"""What the list shows, read in the background. Each entry is worded only when it is painted."""

import unicodedata
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from os import sep
from pathlib import Path
from typing import Literal, NamedTuple

from deskmate.records import Ref
from deskmate.services import Run, is_folder
from deskmate.space import Space

Tab = Literal["documents", "folders", "trouble"]


class Entry(NamedTuple):
    source: str
    state: str  # a document's; "refused" for what the library has no record of; "watched" or "away" for a folder
    error: str = ""
    local_only: bool = False
    documents: int = 0  # in a folder

    @property
    def is_folder(self) -> bool:
        return self.state in ("watched", "away")


@dataclass(frozen=True)
class Listing:
    entries: Sequence[Entry]  # those of one tab that fit the filter
    counts: Mapping[Tab, int]
    runs: Sequence[Run]
    recorded: Set[str]  # of the refused sources, those that the library has a record of


def read(space: Space, tab: Tab, words: str, refused: Mapping[str, str], shown: Sequence[Entry] = ()) -> Listing:
    """Entries that are `shown` are used again: thousands of new ones would keep the garbage collector busy."""
    documents, marks = space.library.states(), space.privacy.marks()
    held = {ref.id for ref in space.privacy.held(Ref("document", one[0]) for one in documents)} if marks else ()
    known = {one[1] for one in documents if one[1] in refused}
    same: dict[tuple[object, ...], Entry] = {entry: entry for entry in shown}
    values = ((source, state, error, number in held, 0) for number, source, state, error in documents)
    entries = [Entry(source, "refused", error) for source, error in refused.items() if source not in known]
    entries += [same.get(one) or Entry(*one) for one in values]
    watched = space.library.watched()
    trouble = [entry for entry in entries if entry.error]
    counts: dict[Tab, int] = {"documents": len(entries), "folders": len(watched), "trouble": len(trouble)}
    if tab == "folders":
        marked = {mark.label for mark in marks if mark.ref.kind == "place"}
        entries = [_folder(folder, entries, marked) for folder in watched]
    elif tab == "trouble":
        entries = trouble
    for word in _plain(words).split():
        entries = [entry for entry in entries if word in _plain(entry.source if sep in word else _name(entry.source))]
    return Listing(entries, counts, space.workflows.unfinished(), known)


def _folder(folder: Path, entries: Sequence[Entry], marked: Set[str]) -> Entry:
    start = str(folder).rstrip(sep) + sep
    count = sum(entry.source.startswith(start) for entry in entries)
    is_marked = any(str(place) in marked for place in (folder, *folder.parents))
    return Entry(str(folder), "watched" if is_folder(folder) else "away", "", is_marked, count)


def _name(source: str) -> str:
    return source if "://" in source else source.rpartition(sep)[2]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
