"""What the list shows, read in the background. Each entry is worded only when it is painted."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from os import sep
from pathlib import Path
from typing import Literal, NamedTuple

from deskmate.records import Ref
from deskmate.services import Run, is_folder
from deskmate.space import Space

MESSAGES = 200  # of the mailboxes, that a filter shows
FOLDED = 50  # a folder of so many e-mail files, and of nothing else, is one entry
Tab = Literal["documents", "folders", "trouble"]


class Entry(NamedTuple):
    source: str
    # A document's; "refused" for what the library has no record of; "watched", "away" or "mail" for a folder.
    state: str
    error: str = ""
    local_only: bool = False
    documents: int = 0  # in a folder or a mailbox

    @property
    def is_folder(self) -> bool:
        return self.state in ("watched", "away", "mail")


@dataclass(frozen=True)
class Listing:
    entries: Sequence[Entry]  # those of one tab that fit the filter
    counts: Mapping[Tab, int]
    runs: Sequence[Run]
    recorded: Set[str]  # of the refused sources, those that the library has a record of


def read(space: Space, tab: Tab, words: str, refused: Mapping[str, str], shown: Sequence[Entry] = ()) -> Listing:
    """Entries that are `shown` are used again: thousands of new ones would keep the garbage collector busy."""
    documents, marks = space.library.states(), space.privacy.marks()
    mail, count = space.library.message_counts(), len(documents)
    documents += space.library.message_states(words, MESSAGES) if mail and words.strip() and tab == "documents" else []
    held = {ref.id for ref in space.privacy.held(Ref("document", one[0]) for one in documents)} if marks else ()
    known = {one[1] for one in documents if one[1] in refused}
    same: dict[tuple[object, ...], Entry] = {entry: entry for entry in shown}
    values = ((source, state, error, number in held, mail.get(number, 0)) for number, source, state, error in documents)
    entries = [Entry(source, "refused", error) for source, error in refused.items() if source not in known]
    entries += [same.get(one) or Entry(*one) for one in values]
    watched = space.library.watched()
    own = entries[: len(entries) - len(documents) + count]
    trouble = [entry for entry in own if entry.error]
    counts: dict[Tab, int] = {"documents": len(own), "folders": len(watched), "trouble": len(trouble)}
    if tab == "folders":
        marked = {mark.label for mark in marks if mark.ref.kind == "place"}
        entries = [_folder(folder, entries, marked) for folder in watched]
    elif tab == "trouble":
        entries = trouble
    elif not words.strip():
        entries = _folded(entries)
    for word in _plain(words).split():
        entries = [entry for entry in entries if word in _plain(entry.source if sep in word else _name(entry.source))]
    return Listing(entries, counts, space.workflows.unfinished(), known)


def _folded(entries: list[Entry]) -> list[Entry]:
    """What is done to such an entry is done to its folder, so that must hold no other document."""
    inside = defaultdict(list)
    for entry in entries:
        if entry.source.lower().endswith((".eml", ".msg")) and entry.state != "refused":
            inside[entry.source.rpartition(sep)[0]].append(entry)
    for folder, mail in inside.items():
        if len(mail) >= FOLDED and len(
            rest := [one for one in entries if not one.source.startswith(folder + sep)]
        ) + len(mail) == len(entries):
            whole = Entry(folder, "mail", "", all(one.local_only for one in mail), len(mail))
            entries = sorted([*rest, whole])
    return entries


def _folder(folder: Path, entries: Sequence[Entry], marked: Set[str]) -> Entry:
    start = str(folder).rstrip(sep) + sep
    count = sum(entry.documents or 1 for entry in entries if f"{entry.source}{sep}".startswith(start))
    is_marked = any(str(place) in marked for place in (folder, *folder.parents))
    return Entry(str(folder), "watched" if is_folder(folder) else "away", "", is_marked, count)


def _name(source: str) -> str:
    return source if "://" in source else source.rpartition(sep)[2]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
