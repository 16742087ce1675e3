import json
from collections.abc import Iterable, Sequence

from deskmate.records import Document, Section
from deskmate.store.database import IDS, Database, id_list
from deskmate.store.entries import Entries
from deskmate_models import Span


class Documents:
    def __init__(self, db: Database, entries: Entries) -> None:
        self._db = db
        self._entries = entries

    def all(self, space_id: int) -> list[Document]:
        return self._select("space_id = ? ORDER BY source", space_id)

    def find(self, space_id: int, source: str) -> Document | None:
        return next(iter(self._select("space_id = ? AND source = ?", space_id, source)), None)

    def put(self, space_id: int, source: str, digest: str, parts: Iterable[tuple[Section, Sequence[Span]]]) -> None:
        """Store a document's sections and their passages, in place of any that it had."""
        with self._db.write("documents"):
            document_id = self._ensure(space_id, source)
            self._db.run("UPDATE documents SET digest = ?, error = NULL WHERE id = ?", digest, document_id)
            self._db.run("DELETE FROM sections WHERE document_id = ?", document_id)
            for section, spans in parts:
                section_id = self._db.insert(
                    "sections",
                    document_id=document_id,
                    page=section.page,
                    heading=section.heading,
                    place=section.place,
                    boxes=json.dumps(section.boxes),
                    text=section.text,
                )
                for start, end in spans:
                    text = section.text[start:end]
                    passage_id = self._db.insert(
                        "passages", space_id=space_id, section_id=section_id, start=start, content=text
                    )
                    self._entries.add_words(passage_id, f"{section.heading}\n{text}")

    def mark(self, space_id: int, source: str, error: str | None) -> None:
        """Note why a file could not be read. What was read from it before stays."""
        with self._db.write("documents"):
            self._db.run("UPDATE documents SET error = ? WHERE id = ?", error, self._ensure(space_id, source))

    def remove(self, ids: Iterable[int]) -> None:
        with self._db.write("documents"):
            self._db.run(f"DELETE FROM documents WHERE id IN {IDS}", id_list(ids))

    def _ensure(self, space_id: int, source: str) -> int:
        known = self.find(space_id, source)
        return known.id if known else self._db.insert("documents", space_id=space_id, source=source)

    def _select(self, where: str, *values: object) -> list[Document]:
        sql = f"SELECT id, source, digest, error FROM documents WHERE {where}"
        return [Document(*row) for row in self._db.rows(sql, *values)]
