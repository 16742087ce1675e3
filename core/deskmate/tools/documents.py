"""The tools with which a reply looks at the documents again, when the first look was not enough."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from threading import Event

from deskmate.errors import DeskmateError
from deskmate.library.excerpts import Excerpts
from deskmate.library.scope import Scope
from deskmate.records import Block, Document, Passage, Ref
from deskmate.store import Store
from deskmate.text import fold, terms
from deskmate.tools.tool import Arguments, Tool

NAMES_LISTED, MAIL_LISTED = 40, 10
TAKES = {"search": ("words",), "open": ("file", "place"), "list": ("type", "words")}


TEXT = {"type": "string", "maxLength": 120}


def form(**fields: object) -> dict[str, object]:
    """The schema of an object with just these fields."""
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


@dataclass(frozen=True)
class DocumentTools:
    """`find` gives the passages that are worth reading for a query. `seen` are the ids of those already read."""

    store: Store
    space_id: int
    scope: Scope
    find: Callable[[str], Sequence[Passage]]
    seen: frozenset[int]
    room: int

    def all(self) -> list[Tool]:
        runs = {"search": self._search, "open": self._open, "list": self._list}
        return [Tool(name, "", form(**dict.fromkeys(takes, TEXT)), runs[name]) for name, takes in TAKES.items()]

    def _search(self, arguments: Arguments, stop: Event) -> list[Block]:
        return self._read([passage for passage in self.find(arguments["words"]) if passage.id not in self.seen])

    def _open(self, arguments: Arguments, stop: Event) -> list[Block]:
        """`place` is a page's number or a heading."""
        documents = self._documents()
        documents = documents if len(documents) == 1 else Scope((arguments["file"],)).select(documents)
        if self.store.sheets.of(self.space_id, documents[0].id):  # A few rows would pass for all of them.
            raise DeskmateError("A spreadsheet is asked with a query, and has no pages to open.")
        place = fold(str(arguments["place"]))
        page = re.fullmatch(r"(?:page|p\.|第)? ?(\d{1,6}) ?页?", place)
        passages = self.store.passages.several(self.store.passages.ids_in([documents[0].id])).values()
        wanted = [one for one in passages if (one.page == int(page[1]) if page else place in fold(one.heading))]
        if not wanted:
            raise DeskmateError(f"There is no page or heading '{arguments['place']}' in this file.")
        return self._read(sorted(wanted, key=lambda passage: passage.id))

    def _list(self, arguments: Arguments, stop: Event) -> list[Block]:
        """The count is of all files, however few are named, and so each is among its sources."""
        ending, words = arguments["type"].lower().strip("*. "), arguments["words"].strip()
        documents = [one for one in self._documents() if one.source.lower().endswith(ending and f".{ending}")]
        what, mention = f"{ending.upper()} files" if ending else "Files", ""
        if terms(words):
            passages = self.store.passage_entries.holding_all(self.space_id, terms(words), whole=True)
            holding = set(self.store.passages.documents_of(passages))
            documents, mention = [one for one in documents if one.id in holding], f" that mention “{words}”"
        mail = sorted((one for one in documents if one.sender is not None), key=lambda one: one.sent or one.modified)
        documents = [one for one in documents if one.sender is None and not one.mailbox_id]
        names = [PurePath(one.source).name + " (not read yet)" * (not one.digest) for one in documents[:NAMES_LISTED]]
        rest = [f"… and {len(documents) - NAMES_LISTED:,} more"] * (len(documents) > NAMES_LISTED)
        text = "\n".join(
            [f"{what}{mention} in the library: {len(documents):,}", *(f"- {name}" for name in names), *rest]
        )
        if mail:
            newest = (f"- {PurePath(one.source).name}" for one in reversed(mail[-MAIL_LISTED:]))
            text = "\n".join([text, f"E-mails{mention}: {len(mail):,}. The newest:", *newest])
        ids = [*(one.mailbox_id or one.id for one in (*documents, *mail)), *(one.id for one in mail[-MAIL_LISTED:])]
        sources = tuple(Ref("document", one) for one in dict.fromkeys(ids)) or (Ref("space", self.space_id),)
        return [Block("listing", text, sources, label="library", place="source")]

    def _documents(self) -> list[Document]:
        return self.scope.select(self.store.documents.all(self.space_id, mail=True))

    def _read(self, hits: Sequence[Passage]) -> list[Block]:
        excerpts = Excerpts(self.store)
        return excerpts.blocks([one for one in excerpts.around(hits, self.room) if one.id not in self.seen])
