"""The cells of spreadsheets. They hang on their document's sections, and so go wherever its text goes."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from deskmate.records import Cell, Citation, Section
from deskmate.store.database import Database


class StoredSheet(NamedTuple):
    id: int
    document_id: int
    source: str
    place: str
    header: tuple[str, ...]


class Sheets:
    def __init__(self, db: Database) -> None:
        self._db = db

    def put(self, sections: Iterable[tuple[int, Section]]) -> None:
        """Store the sheets of all of a document's sections, each given with its id, in place of any that they had."""
        sheet_id = 0
        with self._db.write("documents"):
            for section_id, section in sections:
                self._db.run("DELETE FROM sheets WHERE section_id = ?", section_id)
                if section.header:
                    sheet_id = self._db.insert("sheets", section_id=section_id, header=_json(section.header))
                if section.rows:
                    self._db.run(
                        "INSERT INTO sheet_rows (sheet_id, section_id, start, length, cells) SELECT ?, ?,"
                        " json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')"
                        " FROM json_each(?) ORDER BY key",
                        *(sheet_id, section_id, _json(section.rows)),
                    )

    def of(self, space_id: int, document_id: int) -> list[StoredSheet]:
        rows = self._db.rows(
            "SELECT t.id, source, place, header FROM sheets t JOIN sections s ON s.id = t.section_id"
            " JOIN documents d ON d.id = s.document_id WHERE d.id = ? AND space_id = ? ORDER BY t.id",
            *(document_id, space_id),
        )
        return [StoredSheet(row[0], document_id, row[1], row[2], tuple(json.loads(row[3]))) for row in rows]

    def rows(self, sheet_id: int) -> dict[int, list[Cell]]:
        """By their ids, in order."""
        rows = self._db.rows("SELECT id, cells FROM sheet_rows WHERE sheet_id = ? ORDER BY id", sheet_id)
        return {row[0]: json.loads(row[1]) for row in rows}

    def extent(self, sheet_id: int) -> range:
        """The ids of its rows, which were stored in one go."""
        ends = (
            self._db.value(f"SELECT {end}(id) FROM sheet_rows WHERE sheet_id = ?", sheet_id) for end in ("min", "max")
        )
        first, last = ends
        return range(first, last + 1) if first else range(0)

    def lead(self, sheet_id: int) -> str:
        """What stands above its rows, such as an invoice's customer and number."""
        sql = (
            "SELECT substr(text, 1, start) FROM sheet_rows r JOIN sections s ON s.id = r.section_id"
            " WHERE sheet_id = ? ORDER BY r.id LIMIT 1"
        )
        return str(self._db.value(sql, sheet_id) or "").strip()

    def touching(self, sheet_id: int, section_id: int, start: int, end: int) -> list[int]:
        """The ids of the rows that a stretch of a section's text touches."""
        sql = "SELECT id FROM sheet_rows WHERE sheet_id = ? AND section_id = ? AND start + length > ? AND start < ?"
        return self._db.column(f"{sql} ORDER BY id", sheet_id, section_id, start, end)

    def written(self, sheet_id: int, ids: range) -> list[tuple[list[Cell], str]]:
        """The cells and the text of some rows."""
        rows = self._db.rows(
            "SELECT cells, section_id, start, length FROM sheet_rows WHERE sheet_id = ? AND id >= ? AND id < ?"
            " ORDER BY id",
            *(sheet_id, ids.start, ids.stop),
        )
        sql = "SELECT text FROM sections WHERE id = ?"
        texts = {section: self._db.value(sql, section) or "" for section in {row[1] for row in rows}}
        return [(json.loads(cells), texts[section][start : start + length]) for cells, section, start, length in rows]

    def citation(self, row_id: int) -> Citation | None:
        rows = self._db.rows(
            "SELECT source, page, substr(text, start + 1, length), place, s.id, start FROM sheet_rows r"
            " JOIN sections s ON s.id = r.section_id JOIN documents d ON d.id = s.document_id WHERE r.id = ?",
            row_id,
        )
        return next((Citation(*row) for row in rows), None)

    def passages(self, row_id: int) -> list[int]:
        """The ids of those that hold the row."""
        return self._db.column(
            "SELECT p.id FROM sheet_rows r JOIN passages p USING (section_id) WHERE r.id = ?"
            " AND p.start < r.start + r.length AND r.start < p.start + length(p.content) ORDER BY p.id",
            row_id,
        )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
