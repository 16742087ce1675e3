"""Finds a text wherever it is stored, in any case or script. Each search reads a whole table, so it misses nothing."""

from typing import Any

from deskmate.store.database import Database
from deskmate.text import fold


class Traces:
    def __init__(self, db: Database) -> None:
        self._db = db

    def messages(self, space_id: int, text: str) -> list[int]:
        """By their words, their speaker or the id that an import gave them."""
        held = " OR ".join(_holds(column) for column in ("content", "speaker", "key"))
        return self._find(f"SELECT id FROM messages WHERE space_id = ?1 AND ({held}) ORDER BY id", space_id, text)

    def summaries(self, space_id: int, text: str) -> list[int]:
        return self._find(
            "SELECT c.id FROM summaries JOIN conversations c ON c.id = conversation_id"
            f" WHERE space_id = ?1 AND ({_holds('own')} OR {_json_holds('notes')})",
            *(space_id, text),
        )

    def receipts(self, space_id: int, text: str) -> list[int]:
        sql = "SELECT m.id FROM receipts JOIN messages m ON m.id = message_id WHERE space_id = ?1"
        return self._find(f"{sql} AND {_json_holds('receipt')}", space_id, text)

    def requests(self, space_id: int, text: str) -> list[int]:
        return self._find(f"SELECT id FROM requests r WHERE space_id = ?1 AND {_json_holds('r.body')}", space_id, text)

    def documents(self, space_id: int, text: str) -> list[str]:
        return self._find(
            f"SELECT source FROM documents d WHERE space_id = ?1 AND ({_holds('source')} OR EXISTS"
            f" (SELECT 1 FROM sections WHERE document_id = d.id AND ({_holds('text')} OR {_holds('heading')})))",
            *(space_id, text),
        )

    def clear_job_errors(self, space_id: int, text: str) -> None:
        sql = f"UPDATE jobs SET error = '(forgotten)' WHERE space_id = ?1 AND {_holds('error')}"
        self._db.run(sql, space_id, fold(text))

    def _find(self, sql: str, space_id: int, text: str) -> list[Any]:
        return self._db.column(sql, space_id, fold(text))


def _holds(column: str) -> str:
    return f"instr(fold({column}), ?2)"


def _json_holds(column: str) -> str:
    return f"EXISTS (SELECT 1 FROM json_tree({column}) t WHERE t.type = 'text' AND {_holds('t.atom')})"
