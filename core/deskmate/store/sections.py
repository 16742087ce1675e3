"""The stored text of documents, as a viewer reads it."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from deskmate.records import Box, Section
from deskmate.store.database import IDS, Database, id_list


class Extent(NamedTuple):
    id: int
    page: int | None
    length: int


class Sections:
    def __init__(self, db: Database) -> None:
        self._db = db

    def source_of(self, space_id: int, section_id: int) -> str | None:
        sql = "SELECT source FROM sections s JOIN documents d ON d.id = document_id WHERE s.id = ? AND space_id = ?"
        source: str | None = self._db.value(sql, section_id, space_id)
        return source

    def extents(self, document_id: int) -> list[Extent]:
        """In reading order."""
        sql = "SELECT id, page, length(text) FROM sections WHERE document_id = ? ORDER BY id"
        return [Extent(*row) for row in self._db.rows(sql, document_id)]

    def several(self, ids: Iterable[int]) -> dict[int, Section]:
        sql = f"SELECT id, text, page, heading, place, boxes FROM sections WHERE id IN {IDS}"
        return {
            section_id: Section(text, page, heading, place, tuple(Box(*box) for box in json.loads(boxes)))
            for section_id, text, page, heading, place, boxes in self._db.rows(sql, id_list(ids))
        }

    def holding(self, document_id: int, words: str, page: int | None) -> int | None:
        """The first section that has these words, on this page if any does."""
        sql = "SELECT id FROM sections WHERE document_id = ? AND instr(text, ?) ORDER BY page IS NOT ?, id LIMIT 1"
        section_id: int | None = self._db.value(sql, document_id, words, page)
        return section_id
