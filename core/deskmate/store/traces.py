"""Finds a text wherever it is stored, in any case or script. Each search reads a whole table, so it misses nothing."""

from collections.abc import Iterator
from typing import Any

from deskmate.phrases import Phrase
from deskmate.store.database import Database

BATCH = 500
# All that the searches below and `TextRemoval` look at, by table. A second column is JSON.
_TEXTS = (
    ("messages", "content || char(10) || coalesce(speaker, '')", "NULL"),
    ("conversations", "name || char(10) || title", "NULL"),
    ("sources", "place || char(10) || error", "NULL"),
    ("projects", "name || char(10) || instructions", "NULL"),
    ("drafts", "text", "NULL"),
    ("summaries", "own", "notes"),
    ("document_summaries", "''", "summary"),
    ("receipts", "''", "receipt"),
    ("requests", "''", "body"),
    ("labels", "words", "NULL"),
    ("statements", "relation || ' ' || value || ' ' || quote", "NULL"),
    ("documents", "source", "NULL"),
    ("sections", "heading || char(10) || text", "NULL"),
    ("heard", "text", "NULL"),
    ("jobs", "coalesce(error, '')", "NULL"),
    ("places", "path", "NULL"),
    ("copies", "uri", "NULL"),
)


class Traces:
    def __init__(self, db: Database) -> None:
        self._db = db

    def messages(self, space_id: int, phrase: Phrase) -> list[int]:
        """By their words or their speaker."""
        held = f"{_holds('content')} OR {_holds('speaker')}"
        return self._find(f"SELECT id FROM messages WHERE space_id = ?1 AND ({held}) ORDER BY id", space_id, phrase)

    def summaries(self, space_id: int, phrase: Phrase) -> list[int]:
        return self._find(
            "SELECT c.id FROM summaries JOIN conversations c ON c.id = conversation_id"
            f" WHERE space_id = ?1 AND ({_holds('own')} OR {_json_holds('notes')})",
            *(space_id, phrase),
        )

    def receipts(self, space_id: int, phrase: Phrase) -> list[int]:
        sql = "SELECT m.id FROM receipts JOIN messages m ON m.id = message_id WHERE space_id = ?1"
        return self._find(f"{sql} AND {_json_holds('receipt')}", space_id, phrase)

    def requests(self, space_id: int, phrase: Phrase) -> list[int]:
        sql = f"SELECT id FROM requests r WHERE space_id = ?1 AND {_json_holds('r.body')}"
        return self._find(sql, space_id, phrase)

    def documents(self, space_id: int, phrase: Phrase) -> list[str]:
        return self._find(
            f"SELECT source FROM documents d WHERE space_id = ?1 AND ({_holds('source')} OR EXISTS"
            f" (SELECT 1 FROM heard WHERE document_id = d.id AND {_holds('text')}) OR EXISTS"
            f" (SELECT 1 FROM sections WHERE document_id = d.id AND ({_holds('text')} OR {_holds('heading')})))",
            *(space_id, phrase),
        )

    def clear_job_errors(self, space_id: int, phrase: Phrase) -> None:
        sql = f"UPDATE jobs SET error = '(forgotten)' WHERE space_id = ?1 AND {_holds('error')}"
        self._db.run(sql, space_id, phrase.text, phrase.as_name)

    def every_text(self) -> Iterator[str]:
        """For finding a text that is known only by its hash."""
        for table, plain, structured in _TEXTS:
            atoms = f"(SELECT group_concat(atom, char(10)) FROM json_tree(t.{structured}) WHERE type = 'text')"
            text = plain if structured == "NULL" else f"{plain} || char(10) || coalesce({atoms}, '')"
            sql, last = f"SELECT rowid, {text} FROM {table} t WHERE rowid > ? ORDER BY rowid LIMIT ?", 0
            while rows := self._db.rows(sql, last, BATCH):
                yield from (row[1] for row in rows)
                last = rows[-1][0]

    def _find(self, sql: str, space_id: int, phrase: Phrase) -> list[Any]:
        return self._db.column(sql, space_id, phrase.text, phrase.as_name)


def _holds(column: str) -> str:
    return f"holds({column}, ?2, ?3)"


def _json_holds(column: str) -> str:
    return f"EXISTS (SELECT 1 FROM json_tree({column}) t WHERE t.type = 'text' AND {_holds('t.atom')})"
