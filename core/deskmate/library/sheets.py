"""The spreadsheets of one space, as typed tables."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath
from threading import Event

from deskmate.errors import DeskmateError
from deskmate.library.columns import Table, table_of
from deskmate.records import Block, Citation, Ref
from deskmate.store import Store
from deskmate.store.queries import identifiers
from deskmate.store.sheets import StoredSheet

CITED_ROWS = 5


@dataclass(frozen=True)
class Sheet:
    """One table of a document."""

    document_id: int
    source: str
    place: str  # "sheet Sales", or the file inside an archive
    name: str  # as SQL knows it
    header: tuple[str, ...]
    # Read on first use. None if the sheet has more cells than are kept.
    table: Callable[[], Table | None] = field(repr=False, compare=False)
    row_sources: Callable[[int], list[Ref]] = field(repr=False, compare=False)

    @property
    def ref(self) -> Ref:
        return Ref("document", self.document_id)

    @property
    def file(self) -> str:
        return PurePath(self.source).name


class Sheets:
    """`renew` reads those of some documents again that an earlier reader of sheets has read."""

    def __init__(self, store: Store, space_id: int, renew: Callable[[Container[int], Event | None], None]) -> None:
        self._store = store
        self._space_id = space_id
        self._renew = renew
        self._tables: dict[int, Table | None] = {}  # of the latest question, for those that follow it

    def of(self, document_ids: Iterable[int], stop: Event | None = None) -> list[Sheet]:
        """In the order of the documents. No two have the same name."""
        ids = dict.fromkeys(document_ids)
        self._renew(ids, stop)
        stored = [one for document_id in ids for one in self._store.sheets.of(self._space_id, document_id)]
        self._tables = {one.id: self._tables[one.id] for one in stored if one.id in self._tables}
        files = Counter(one.document_id for one in stored)
        names = identifiers((_title(one, files[one.document_id] > 1, len(files) > 1) for one in stored), "sheet")
        return [
            Sheet(one.document_id, one.source, one.place, name, one.header, partial(self._table, one), self._sources)
            for one, name in zip(stored, names, strict=True)
        ]

    def citations(self, block: Block) -> list[Citation]:
        """The rows that a query's result names as its sources."""
        rows = [ref.id for ref in block.sources if ref.kind == "row"]
        return list(filter(None, map(self._store.sheets.citation, rows[:CITED_ROWS])))

    def _table(self, sheet: StoredSheet) -> Table | None:
        tables = self._tables
        if sheet.id not in tables:
            rows = self._store.sheets.rows(sheet.id)
            if not rows and sheet not in self._store.sheets.of(self._space_id, sheet.document_id):
                raise DeskmateError("The spreadsheet has been read again or removed meanwhile. Ask again.")
            tables[sheet.id] = table_of(sheet.header, rows) if rows else None
        return tables[sheet.id]

    def _sources(self, row_id: int) -> list[Ref]:
        return [*(Ref("passage", passage_id) for passage_id in self._store.sheets.passages(row_id)), Ref("row", row_id)]


def _title(sheet: StoredSheet, has_siblings: bool, among_files: bool) -> str:
    own = re.sub(r"(?:^|(?<=, ))sheet |\.\w+(?=,|$)", "", sheet.place) if has_siblings else ""
    return f"{PurePath(sheet.source).stem[:30] if among_files or not own else ''} {own}"
