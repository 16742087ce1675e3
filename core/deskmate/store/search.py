"""The keyword and vector entries of messages and passages, and each search model's thresholds."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from typing import Literal, NamedTuple

from deskmate.store.database import IDS, Database, id_list, text_list
from deskmate.store.schema import TOKENIZER
from deskmate.text import terms

ID_BITS = 32
UNSTEMMED = 2  # letters at the start of a word that its stem keeps
_FINDABLE = {"message": "shown", "passage": "1"}  # a message out of view keeps its entries for its return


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
        where = f"space_id = ? AND id > ? AND id <= ? AND {_FINDABLE[self._kind]}"
        sql = f"SELECT group_concat(id) FROM {self._kind}s WHERE {where}"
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

    def holds(self, phrase: str) -> bool:
        """Whether any item has these terms in a row."""
        return bool(self._db.value(f"SELECT 1 FROM {self._words}(?) LIMIT 1", f'"{phrase}"'))

    def occurrences(self, key: str) -> str:
        """An item's id for each time that it holds a stem, or once if it holds a phrase."""
        if key.startswith('"'):
            return self._db.value(f"SELECT group_concat(rowid) FROM {self._words}(?)", key) or ""
        return self._db.value(f"SELECT group_concat(doc) FROM {self._kind}_stems WHERE term = ?", key) or ""


def _varint(digits: str) -> int:
    return reduce(lambda number, byte: number << 7 | byte & 0x7F, bytes.fromhex(digits), 0)


class Collection(NamedTuple):
    """The vectors that one model made for one kind of item in one space."""

    id: int
    space_id: int
    through: int
    removals: int
    token: str


class Vector(NamedTuple):
    digest: bytes  # of the embedded text, so that no text is embedded twice
    data: bytes


def vector_key(item_id: int, vector_id: int) -> int:
    """One number that names a vector and tells its item."""
    return (item_id << ID_BITS) + vector_id


class Entries:
    def __init__(self, db: Database, kind: Literal["message", "passage"]) -> None:
        self._db = db
        self.kind = kind
        self._items = f"{kind}s"
        self._words = f"{kind}_words"
        self.postings = Postings(db, kind)
        self.unchanging = db.write  # keeps other writers out

    def any(self, space_id: int) -> bool:
        return bool(self._db.value(f"SELECT 1 FROM {self._items} WHERE space_id = ? LIMIT 1", space_id))

    def add_words(self, item_id: int, text: str) -> None:
        self._db.insert(self._words, rowid=item_id, words=" ".join(terms(text)))

    def replace_words(self, item_id: int, text: str) -> None:
        self._db.run(f"DELETE FROM {self._words} WHERE rowid = ?", item_id)
        self.note_edit()
        self.add_words(item_id, text)

    def note_edit(self) -> None:
        self._db.run("UPDATE keyword_edits SET edits = edits + 1 WHERE kind = ?", self.kind)

    def renew(self, item_id: int, text: str) -> None:
        """Index an item's new text, and have it embedded again."""
        self.replace_words(item_id, text)
        for collection in self.collections():
            self._db.run("DELETE FROM vectors WHERE collection_id = ? AND item_id = ?", collection.id, item_id)
            self._db.run("DELETE FROM unembeddable WHERE collection_id = ? AND item_id = ?", collection.id, item_id)
            self._db.run("UPDATE collections SET through = min(through, ?) WHERE id = ?", item_id - 1, collection.id)

    def compact(self) -> None:
        """FTS5 keeps deleted terms until its segments are merged."""
        self._db.run(f"INSERT INTO {self._words} ({self._words}) VALUES ('optimize')")

    def count(self) -> int:
        return int(self._db.value(f"SELECT count(*) FROM {self._items}"))

    def holding_all(self, space_id: int, words: Sequence[str], *, whole: bool = False) -> list[int]:
        """Items that hold every one of the words. Unless `whole`, the last may be unfinished."""
        if not words:
            return []
        sql = (
            f"SELECT w.rowid FROM {self._words} w CROSS JOIN {self._items} i ON i.id = w.rowid"
            f" WHERE w.words MATCH ? AND i.space_id = ? AND {_FINDABLE[self.kind]}"
        )
        *before, last = words
        others = "".join(f'"{word}" ' for word in before)
        found = self._db.column(sql, f'{others}"{last}"' + "*" * (not whole), space_id)
        if whole or len(last) <= UNSTEMMED or not (last.isascii() and last.isalpha()):
            return found
        # The index holds stems, and "negotiat" begins no stem of "negotiate". So the words themselves are read too.
        begun = f"{sql} AND instr(' ' || w.words, ?)"
        return sorted({*found, *self._db.column(begun, f'{others}"{last[:UNSTEMMED]}"*', space_id, f" {last}")})

    def collection(self, space_id: int, model: str) -> Collection:
        where = "space_id = ? AND kind = ? AND model = ?"
        if not (found := self._collections(where, space_id, self.kind, model)):
            sql = "INSERT OR IGNORE INTO collections (space_id, kind, model) VALUES (?, ?, ?)"
            self._db.run(sql, space_id, self.kind, model)
            found = self._collections(where, space_id, self.kind, model)
        return found[0]

    def collections(self) -> list[Collection]:
        return self._collections("kind = ?", self.kind)

    def drop(self, collection: Collection) -> None:
        self._db.run("DELETE FROM collections WHERE id = ?", collection.id)

    def unembedded(self, collection: Collection, limit: int) -> dict[int, str]:
        rows = self._db.rows(
            f"SELECT id, content {self._lacking('>')} ORDER BY id LIMIT ?4", *self._key(collection), limit
        )
        return {row[0]: row[1] for row in rows}

    def unembedded_among(self, collection: Collection, ids: Iterable[int]) -> dict[int, str]:
        sql = f"SELECT id, content {self._lacking('>')} AND id IN {IDS} ORDER BY id"
        return {row[0]: row[1] for row in self._db.rows(sql, *self._key(collection), id_list(ids))}

    def backlog_among(self, collection: Collection, ids: Iterable[int]) -> list[int]:
        sql = f"SELECT id {self._lacking('>')} AND id IN {IDS} ORDER BY id"
        return self._db.column(sql, *self._key(collection), id_list(ids))

    def backlog(self, collection: Collection) -> int:
        return int(self._db.value(f"SELECT count(*) {self._lacking('>')}", *self._key(collection)))

    def known(self, collection: Collection, digests: Sequence[bytes]) -> dict[bytes, bytes]:
        """The vectors that these texts have already."""
        one = "SELECT vector FROM vectors WHERE collection_id = ?1 AND digest = column1 LIMIT 1"
        rows = self._db.rows(
            f"SELECT column1, ({one}) FROM (VALUES {', '.join(['(?)'] * len(digests))})", collection.id, *digests
        )
        return {row[0]: row[1] for row in rows if row[1]}

    def add_vectors(
        self, collection: Collection, texts: Mapping[int, str], vectors: Mapping[int, list[Vector]]
    ) -> None:
        """An item with no vectors is set aside until `retry`.

        Items that were changed, removed or embedded by another process in the meantime are passed over.
        """
        with self._db.write():
            if not (found := self._collections("id = ?", collection.id)):
                return  # another model has taken its place
            collection = found[0]
            for item_id, text in self.unembedded_among(collection, texts).items():
                if texts[item_id] != text:
                    continue
                if not vectors[item_id]:
                    self._db.insert("unembeddable", collection_id=collection.id, item_id=item_id)
                for digest, data in vectors[item_id]:
                    self._db.insert("vectors", collection_id=collection.id, item_id=item_id, digest=digest, vector=data)
            last = self._db.value(f"SELECT coalesce(max(id), 0) FROM {self._items}")
            through = min([*self.unembedded(collection, 1), last + 1]) - 1
            # Items that jump the queue leave `through` where it was, so the count tells caches of the change.
            sql = "UPDATE collections SET through = max(through, ?), removals = removals + ? WHERE id = ?"
            self._db.run(sql, through, through < min(texts), collection.id)

    def retry(self, space_id: int | None = None) -> list[int]:
        """Put the items that were set aside back into the backlog, in one space or in all. Returns their spaces."""
        where = "kind = ? AND space_id = coalesce(?, space_id) AND id IN (SELECT collection_id FROM unembeddable)"
        collections = self._collections(where, self.kind, space_id)
        for collection in collections:
            with self._db.write():
                # `through` may end up where it was, so the count is what tells caches of the change.
                self._db.run(
                    "UPDATE collections SET removals = removals + 1, through = min(through, coalesce("
                    " (SELECT min(item_id) - 1 FROM unembeddable WHERE collection_id = ?1), through)) WHERE id = ?1",
                    collection.id,
                )
                self._db.run("DELETE FROM unembeddable WHERE collection_id = ?", collection.id)
        return [collection.space_id for collection in collections]

    def vectors_after(self, collection: Collection, vector_id: int, limit: int) -> list[tuple[int, int, bytes]]:
        """Id, item and vector of up to `limit` vectors. An item's own are written together, and are never parted."""
        sql = "SELECT id, item_id, vector FROM vectors WHERE collection_id = ? AND id > ? ORDER BY id LIMIT ?"
        rows = self._db.rows(sql, collection.id, vector_id, limit + 1)
        cut = rows[-1][1] if len(rows) > limit else None
        return [(row[0], row[1], row[2]) for row in rows if row[1] != cut]

    def vectors_of(self, collection: Collection, item_ids: Iterable[int]) -> list[tuple[int, bytes]]:
        sql = f"SELECT item_id, vector FROM vectors WHERE collection_id = ? AND item_id IN {IDS} ORDER BY item_id, id"
        return [(row[0], row[1]) for row in self._db.rows(sql, collection.id, id_list(item_ids))]

    def vector_keys(self, collection: Collection, *, last_only: bool) -> list[int]:
        """The `vector_key` of every vector, or of each item's last."""
        chosen, grouping = ("max(id)", "GROUP BY item_id") if last_only else ("id", "")
        sql = f"SELECT (item_id << {ID_BITS}) + {chosen} FROM vectors WHERE collection_id = ? {grouping}"
        return self._db.column(sql, collection.id)

    def faults(self) -> list[str]:
        items, words = f"SELECT id FROM {self._items}", f"SELECT rowid FROM {self._words}"
        vectors = (
            f"SELECT item_id FROM vectors v JOIN collections c ON c.id = v.collection_id WHERE kind = '{self.kind}'"
        )
        with self._db.write():
            self._db.run(f"INSERT INTO {self._words} ({self._words}) VALUES ('integrity-check')")
            counts = {
                "are missing from the keyword index": self._db.value(f"SELECT count(*) FROM ({items} EXCEPT {words})"),
                "are gone but still in the keyword index": self._db.value(
                    f"SELECT count(*) FROM ({words} EXCEPT {items})"
                ),
                "are gone but still have vectors": self._db.value(f"SELECT count(*) FROM ({vectors} EXCEPT {items})"),
                "have lost their vectors": sum(
                    self._db.value(f"SELECT count(*) {self._lacking('<=')}", *self._key(collection))
                    for collection in self.collections()
                ),
            }
        return [f"{count} {self._items} {fault}." for fault, count in counts.items() if count]

    def _lacking(self, comparison: str) -> str:
        return (
            f"FROM {self._items} i WHERE space_id = ?1 AND id {comparison} ?2"
            " AND NOT EXISTS (SELECT 1 FROM vectors WHERE collection_id = ?3 AND item_id = i.id)"
            " AND NOT EXISTS (SELECT 1 FROM unembeddable WHERE collection_id = ?3 AND item_id = i.id)"
        )

    @staticmethod
    def _key(collection: Collection) -> tuple[int, int, int]:
        return collection.space_id, collection.through, collection.id

    def _collections(self, where: str, *values: object) -> list[Collection]:
        sql = f"SELECT id, space_id, through, removals, token FROM collections WHERE {where}"
        return [Collection(*row) for row in self._db.rows(sql, *values)]


class Scale(NamedTuple):
    """Where one model's scores pass from unrelated to related, and how widely they scatter."""

    threshold: float
    spread: float

    def margin(self, score: float) -> float:
        """Above 0 for a related text, in a unit that means the same for every model."""
        return (score - self.threshold) / self.spread


class Thresholds:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, model: str) -> Scale | None:
        rows = self._db.rows("SELECT threshold, spread FROM thresholds WHERE model = ?", model)
        return Scale(*rows[0]) if rows else None

    def put(self, model: str, scale: Scale) -> None:
        self._db.run("INSERT OR REPLACE INTO thresholds VALUES (?, ?, ?)", model, *scale)
