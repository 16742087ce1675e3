"""Reads the keyword index of one kind of item: which items hold a word, and how long each is."""

from collections.abc import Sequence
from functools import cache, reduce
from typing import NamedTuple

from deskmate.store.database import Database, text_list
from deskmate.store.schema import TOKENIZER


class Revision(NamedTuple):
    """While it stays the same, so does the keyword index."""

    edits: int  # how often an entry was removed or replaced
    last_id: int


class Postings:
    """Ids come as one text with commas, which is many times quicker than a row for each."""

    def __init__(self, db: Database, kind: str) -> None:
        self._db = db
        self._kind = kind
        self._words = f"{kind}_words"

    def revision(self) -> Revision:
        sql = f"SELECT edits, (SELECT coalesce(max(id), 0) FROM {self._kind}s) FROM keyword_edits WHERE kind = ?"
        return Revision(*self._db.rows(sql, self._kind)[0])

    def in_space(self, space_id: int, after: int, through: int) -> str:
        sql = f"SELECT group_concat(id) FROM {self._kind}s WHERE space_id = ? AND id > ? AND id <= ?"
        return self._db.value(sql, space_id, after, through) or ""

    def lengths(self, after: int, through: int) -> tuple[str, list[int]]:
        """The items of every space in this range of ids, and the number of terms in each."""
        sql = f"SELECT group_concat(id), group_concat(hex(sz)) FROM {self._words}_docsize WHERE id > ? AND id <= ?"
        ids, sizes = self._db.rows(sql, after, through)[0]
        return (ids, list(map(cache(_varint), sizes.split(",")))) if ids else ("", [])

    def keys(self, words: Sequence[str]) -> list[str]:
        """What to look up for each word: its stem or, for a phrase, itself in quotes."""
        # SQL cannot call the tokenizer, so the words pass through a scratch table in this thread's memory.
        for table in (
            f"asked USING fts5(word, content = '', columnsize = 0, tokenize = '{TOKENIZER}')",
            "asked_stems USING fts5vocab(asked, instance)",
            f"{self._kind}_stems USING fts5vocab(main, {self._words}, instance)",
        ):
            self._db.run(f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.{table}")
        self._db.run("INSERT INTO asked (asked) VALUES ('delete-all')")
        self._db.run("INSERT INTO asked (rowid, word) SELECT key, value FROM json_each(?)", text_list(words))
        rows = self._db.rows("SELECT doc, term FROM asked_stems GROUP BY doc HAVING count(*) = 1")
        stems = {row[0]: row[1] for row in rows}
        # Terms hold only letters and digits, so quoting them keeps all of FTS5's syntax out.
        return [stems.get(place, f'"{word}"') for place, word in enumerate(words)]

    def occurrences(self, key: str) -> str:
        """An item's id for each time that it holds a stem, or once if it holds a phrase."""
        if key.startswith('"'):
            return self._db.value(f"SELECT group_concat(rowid) FROM {self._words}(?)", key) or ""
        return self._db.value(f"SELECT group_concat(doc) FROM {self._kind}_stems WHERE term = ?", key) or ""


def _varint(digits: str) -> int:
    return reduce(lambda number, byte: number << 7 | byte & 0x7F, bytes.fromhex(digits), 0)
