"""Narrows a search to some of the documents."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from pathlib import Path, PurePath

from deskmate.disk import is_folder
from deskmate.errors import DeskmateError
from deskmate.records import Document
from deskmate.store import Store
from deskmate.text import fold


@dataclass(frozen=True)
class Scope:
    """A document must meet every filter that is set."""

    places: tuple[str, ...] = ()  # files or folders, by path or by name
    types: tuple[str, ...] = ()  # file endings
    since: date | None = None  # of the file's last change, or of the day that an e-mail was sent
    until: date | None = None
    nothing: bool = False  # no document meets it
    senders: tuple[str, ...] = ()  # of e-mail: parts of names or addresses

    def __bool__(self) -> bool:
        return self != Scope()

    def documents(self, store: Store, space_id: int) -> list[Document]:
        """With no filter, a mailbox stands for its messages."""
        return self.select(store.documents.all(space_id, mail=bool(self)))

    def select(self, documents: Sequence[Document]) -> list[Document]:
        if self.nothing:
            return []
        files = [document.source for document in documents if not document.mailbox_id]
        # A selection in the window may name thousands of files, each by its whole path.
        chosen = {document.source for document in documents}.intersection(self.places)
        chosen -= {place for place in chosen if is_folder(Path(place))}  # A Maildir may hold others.
        for place in [place for place in self.places if place not in chosen]:
            holds = _lies_in(place)
            if not (inside := set(filter(holds, files)) or set(filter(holds, (one.source for one in documents)))):
                raise DeskmateError(f"There is no file or folder '{place}' in the library.")
            chosen |= inside
        endings = tuple(f".{ending.lower().lstrip('*.')}" for ending in self.types)
        mailboxes = {document.id for document in documents if document.source in chosen}
        is_from = cache(self._is_from)
        return [
            document
            for document in documents
            if (not self.places or document.source in chosen or document.mailbox_id in mailboxes)
            and (not self.senders or is_from(document.sender or ""))
            and document.source.lower().endswith(endings or "")
            and self._is_in_time(document)
        ]

    def _is_from(self, sender: str) -> bool:
        """Each word that is asked for begins one of the sender's, so "ann" finds Anna and not Joanna."""
        sender = bare(sender)
        return bool(sender) and any(
            all(
                re.search(f"(?<![a-z]){re.escape(word)}" if word[0].isalpha() else re.escape(word), sender)
                for word in bare(one).split()
            )
            for one in self.senders
        )

    def _is_in_time(self, document: Document) -> bool:
        return not (self.since or self.until) or (
            (self.since or date.min) <= (document.sent or document.modified).date() <= (self.until or date.max)
        )


def bare(name: str) -> str:
    """Folded, and without accents: people type "Ines" for Inês."""
    return "".join(letter for letter in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(letter))


def named_in(text: str, documents: Iterable[Document]) -> tuple[tuple[str, ...], str]:
    """The files that a message points at, as "@lease" or "lease.pdf", and the message without their names."""
    if "@" not in text and "." not in text.rstrip("."):
        return (), text
    folded, sources, names = fold(text), [], set()
    for document in documents:
        if _folded_stem(document.source) not in folded:
            continue
        path = PurePath(document.source)
        for name in map(fold, (f"@{path.name}", f"@{path.stem}", *([path.name] if path.suffix else []))):
            before, found, after = folded.partition(name)
            if found and not _is_wordlike(before[-1:]) and not _is_wordlike(after[:1]):
                sources.append(document.source)
                names.add(name)
                break
    for name in sorted(names, key=len, reverse=True):
        folded = folded.replace(name, " ")
    return tuple(sources), folded if sources else text


@lru_cache(2**16)  # each message is compared with every file's name
def _folded_stem(source: str) -> str:
    return fold(PurePath(source).stem)


def _is_wordlike(letter: str) -> bool:
    return letter.isascii() and (letter.isalnum() or letter in ("-", "_"))


def _lies_in(place: str) -> Callable[[str], bool]:
    """A place is a whole path, a name, or a stretch of the path such as "2023/lease.pdf"."""
    absolute = os.path.normcase(os.path.abspath(os.path.expanduser(place)))  # noqa: PTH100, PTH111
    whole = PurePath(absolute).parts
    folded = cache(fold)  # the names of folders recur
    wanted = [folded(part) for part in PurePath(place).parts]

    def holds(source: str) -> bool:
        if not (os.path.normcase(source).startswith(absolute) or (wanted and wanted[-1] in fold(source))):
            return False  # without taking the path apart, which is slow
        path = PurePath(source)
        if tuple(map(os.path.normcase, path.parts[: len(whole)])) == whole:  # links stay as they were added
            return bool(place)
        parts = [folded(part) for part in path.parts]
        stretches = (parts[start : start + len(wanted)] for start in range(len(parts)))
        return bool(wanted) and (wanted in stretches or wanted == [fold(path.stem)])

    return holds
