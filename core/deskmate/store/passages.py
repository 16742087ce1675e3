"""Passages as search reads them."""

from collections.abc import Iterable

from deskmate.records import Passage
from deskmate.store.database import IDS, Database, id_list


class Passages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def several(self, ids: Iterable[int]) -> dict[int, Passage]:
        return {passage.id: passage for passage in self._select(f"p.id IN {IDS}", id_list(ids))}

    def documents_of(self, ids: Iterable[int]) -> list[int]:
        """The id of each passage's document, or 0 where there is no such passage."""
        one = "SELECT s.document_id FROM passages p JOIN sections s ON s.id = p.section_id WHERE p.id = value"
        return self._db.column(f"SELECT coalesce(({one}), 0) FROM json_each(?)", id_list(ids))

    def ids_in(self, document_ids: Iterable[int]) -> set[int]:
        sql = f"SELECT p.id FROM passages p JOIN sections s ON s.id = p.section_id WHERE s.document_id IN {IDS}"
        return set(self._db.column(sql, id_list(document_ids)))

    def surroundings(self, passage: Passage, reach: int) -> tuple[int, str]:
        """The section's text from `reach` characters before the passage to as many after it, and where that starts."""
        start = max(0, passage.start - reach)
        length = passage.start - start + len(passage.text) + reach
        text = self._db.value(
            "SELECT substr(text, ?, ?) FROM sections WHERE id = ?", start + 1, length, passage.section_id
        )
        return start, text or ""

    def _select(self, where: str, *values: object) -> list[Passage]:
        rows = self._db.rows(
            "SELECT p.id, d.id, d.source, s.page, s.heading, s.id, p.start, p.content, s.place FROM passages p"
            f" JOIN sections s ON s.id = p.section_id JOIN documents d ON d.id = s.document_id WHERE {where}",
            *values,
        )
        return [Passage(*row) for row in rows]
