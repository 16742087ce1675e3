"""Summaries of documents. Triggers drop one as soon as the text of any of its documents changes or goes."""

import json
from collections.abc import Iterable
from typing import Any

from deskmate.phrases import Phrase
from deskmate.store.database import IDS, Database, id_list


class DocumentSummaries:
    """Each is known by the ids of its documents."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, document_ids: Iterable[int]) -> dict[str, Any] | None:
        stored = self._db.value("SELECT summary FROM document_summaries WHERE documents = ?", _key(document_ids))
        return dict(json.loads(stored)) if stored else None

    def put(self, space_id: int, document_ids: Iterable[int], summary: dict[str, Any]) -> None:
        key, stored = _key(document_ids), json.dumps(summary, ensure_ascii=False)
        with self._db.write("summaries"):
            self._db.run("DELETE FROM document_summaries WHERE documents = ?", key)
            made = self._db.insert("document_summaries", space_id=space_id, documents=key, summary=stored)
            self._db.run("INSERT INTO summarised SELECT value, ? FROM json_each(?)", made, key)

    def holding(self, space_id: int, phrase: Phrase) -> list[int]:
        return self._db.column(
            "SELECT s.id FROM document_summaries s WHERE space_id = ?"
            " AND EXISTS (SELECT 1 FROM json_tree(summary) t WHERE t.type = 'text' AND holds(t.atom, ?, ?))",
            *(space_id, phrase.text, phrase.as_name),
        )

    def remove(self, ids: Iterable[int]) -> None:
        with self._db.write("summaries"):
            self._db.run(f"DELETE FROM document_summaries WHERE id IN {IDS}", id_list(ids))


def _key(document_ids: Iterable[int]) -> str:
    return id_list(sorted(document_ids))
