"""Runs a model's query on a private copy of some sheets, in memory. It never sees the user's database.

`Workbench` lives in a child process, which is the one way to hold SQLite to a limit on memory.
"""

import fnmatch
import re
import sqlite3
from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from deskmate.errors import DeskmateError
from deskmate.text import fold

MAX_LENGTH = 4000
MAX_ROWS = 30
VALUE_BYTES = 2**20
NAME_LENGTH = 48
ONLY_SELECT = "Only one SELECT is allowed, and it may read nothing but the tables."
_ALLOWED = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?(?:\*/|$)|[xX]?'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^]]*]"""
    r"|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w*|\w+|[<>!=]=|<>|<<|>>|\|\||\S",
    re.DOTALL,
)
_AFTER_WHERE = {"group", "having", "window", "order", "limit", "union", "intersect", "except", ")", ""}
_AFTER_TABLE = {"where", "join", "inner", "left", "right", "full", "cross", "natural", "on", "using", ","}
_ARITHMETIC = {"+", "-", "*", "/"}

Value = str | float | None


class Field(NamedTuple):
    name: str
    is_number: bool
    values: Sequence[Value]


@dataclass
class Outcome:
    names: list[str]
    sums: list[float]  # of each column, over all rows
    rows: list[tuple[Value, ...]] = field(default_factory=list)  # the first MAX_ROWS
    length: int = 0
    # By table, the positions of the rows that met the conditions.
    covered: dict[str, list[int]] = field(default_factory=dict)
    read: set[tuple[str, str]] = field(default_factory=set)  # tables and their columns
    tested: set[str] = field(default_factory=set)  # the words of the conditions, in lower case


def identifiers(texts: Iterable[str], fallback: str) -> list[str]:
    """Distinct names that SQL takes without quotes, and that carry nothing of the text but its letters and digits."""
    names: dict[str, str] = {}
    with closing(sqlite3.connect(":memory:")) as db:
        for number, text in enumerate(texts, 1):
            stem = "_".join(re.findall(r"[^\W_]+", text.replace("%", " percent")))[:NAME_LENGTH] or str(number)
            if stem[0].isdigit() or stem.lower().startswith("sqlite_"):
                stem = f"{fallback}_{stem}"
            elif _is_keyword(db, stem):
                stem += "_"
            numbered = (stem if n == 1 else f"{stem.rstrip('_')}_{n}" for n in count(1))
            name = next(name for name in numbered if name.lower() not in names)
            names[name.lower()] = name
    return list(names.values())


def _is_keyword(db: sqlite3.Connection, word: str) -> bool:
    try:
        return bool(db.execute(f"SELECT {word} FROM (SELECT 7 AS `{word}`) AS {word}").fetchone()[0] != 7)
    except sqlite3.Error:
        return True


def named_in(sql: str) -> set[str]:
    """The words of a query that may name a table, in lower case."""
    return set(_Query(sql).words)


class Workbench:
    def __init__(self) -> None:
        db = self._db = sqlite3.connect(":memory:", isolation_level=None, cached_statements=0)
        db.execute("PRAGMA temp_store = MEMORY")
        folded = cache(fold)

        @cache
        def pattern(like: str) -> re.Pattern[str]:
            """By way of fnmatch, whose expressions do not backtrack without end."""
            return re.compile(
                fnmatch.translate(re.sub(r"[*?[]", r"[\g<0>]", folded(like)).translate({37: "*", 95: "?"}))
            )

        def like(wanted: Value, text: Value) -> bool | None:
            return None if wanted is None or text is None else bool(pattern(_text(wanted)).match(folded(_text(text))))

        db.create_collation("folded", lambda one, other: (folded(one) > folded(other)) - (folded(one) < folded(other)))
        db.create_function("like", 2, like, deterministic=True)
        db.create_function("lower", 1, lambda text: None if text is None else _text(text).lower(), deterministic=True)
        db.create_function("upper", 1, lambda text: None if text is None else _text(text).upper(), deterministic=True)
        self._tables: dict[str, tuple[str, int]] = {}  # the name and length of each, by its name in lower case
        self._numbers: set[str] = set()
        self._texts: set[str] = set()

    def load(self, name: str, fields: Sequence[Field]) -> None:
        """The names come from `identifiers`. A table of the same name is replaced."""
        db = self._db
        columns = ", ".join(f"`{one.name}` {'REAL' if one.is_number else 'TEXT COLLATE folded'}" for one in fields)
        db.set_authorizer(None)
        try:
            db.executescript(f"DROP TABLE IF EXISTS `{name}`; CREATE TABLE `{name}` ({columns}); BEGIN")
            rows = zip(*(one.values for one in fields), strict=True)
            db.executemany(f"INSERT INTO `{name}` VALUES ({', '.join('?' * len(fields))})", rows)
            db.commit()
        except sqlite3.Error as error:
            raise DeskmateError(f"This sheet cannot be queried: {error}.") from None
        self._tables[name.lower()] = name, len(fields[0].values)
        for one in fields:
            (self._numbers if one.is_number else self._texts).add(one.name.lower())

    def run(self, sql: str) -> Outcome:
        query, db = _Query(sql), self._db
        if query.word(0) not in ("select", "with") or ";" in query.words:
            raise DeskmateError(ONLY_SELECT)
        if name := query.reckoned(self._texts - self._numbers):
            raise DeskmateError(f"{name} does not hold numbers, so it cannot be added up or reckoned with.")
        read: set[tuple[str, str]] = set()

        def authorize(action: int, table: str | None, column: str | None, *_: str | None) -> int:
            if action == sqlite3.SQLITE_READ and table and table.lower() in self._tables:
                read.add((self._tables[table.lower()][0], column or ""))
            return sqlite3.SQLITE_OK if action in _ALLOWED else sqlite3.SQLITE_DENY

        db.set_authorizer(authorize)
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, VALUE_BYTES)
        try:
            with closing(db.execute(query.text())) as cursor:
                outcome = _gathered(cursor)
        except sqlite3.Error as error:
            is_denied = getattr(error, "sqlite_errorname", "") == "SQLITE_AUTH"
            raise DeskmateError(ONLY_SELECT if is_denied else f"The query failed: {error}.") from None
        traced, followed = query.traced(self._tables)
        # The authorizer does not hear of a table that is only joined with USING.
        tables = followed | {table.lower() for table, _ in read}
        if not tables:
            raise DeskmateError("The query reads no table.")
        outcome.read, outcome.tested = set(read), query.tested()
        seen = self._seen(traced)
        for key, (name, length) in self._tables.items():
            if key in tables:
                outcome.covered[name] = sorted(seen[key] if key in followed else range(length))
        return outcome

    def _seen(self, traced: str) -> dict[str, set[int]]:
        """Runs the query once more, with each of its conditions made to report the rows that meet it."""
        seen: dict[str, set[int]] = defaultdict(set)

        def see(*pairs: str | int | None) -> bool:
            for table, rowid in zip(pairs[::2], pairs[1::2], strict=True):
                if rowid is not None:
                    seen[str(table)].add(int(rowid) - 1)
            return True

        self._db.create_function("_seen", -1, see)
        try:
            with closing(self._db.execute(traced)) as cursor:
                deque(cursor, maxlen=0)
        except sqlite3.Error:
            raise DeskmateError("The rows that this query covers cannot be told. Write it more simply.") from None
        return seen


def _gathered(cursor: sqlite3.Cursor) -> Outcome:
    outcome = Outcome([column[0] for column in cursor.description], [0.0] * len(cursor.description))
    while rows := cursor.fetchmany(MAX_ROWS):
        outcome.rows = outcome.rows or rows
        outcome.length += len(rows)
        for at, values in enumerate(zip(*rows, strict=True)):
            outcome.sums[at] += sum(value for value in values if isinstance(value, int | float))
    return outcome


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


class _Select(NamedTuple):
    """Positions among a query's tokens."""

    start: int  # of FROM
    where: int  # of WHERE, or the same as `end`
    end: int


class _Query:
    """As much of a query's structure as is needed to check and trace it. SQLite does the real parsing."""

    def __init__(self, sql: str) -> None:
        if len(sql) > MAX_LENGTH:
            raise DeskmateError(f"A query may have at most {MAX_LENGTH:,} characters.")
        found = [one for one in _TOKEN.finditer(sql.replace("\0", " ")) if not one[0].startswith(("--", "/*"))]
        while found and found[-1][0] == ";":
            found.pop()
        # SQLite takes an unknown name in double quotes for a string, but not one in backticks.
        self._tokens = [_in_backticks(one[0]) for one in found]
        self._gaps = [" " * (one.end() < following.start()) for one, following in pairwise(found)] + [""]
        self._bare = [token.lower() for token in self._tokens]
        self.words = [token[1:-1] if token[0] in "`[" and token[1:] else token for token in self._bare]
        steps = ((token == "(") - (token == ")") for token in self._tokens)
        self._depths = list(accumulate(steps, initial=0))  # before each token

    def word(self, at: int) -> str:
        """A keyword or a sign. A quoted name keeps its quotes."""
        return self._bare[at] if 0 <= at < len(self._bare) else ""

    def text(self) -> str:
        return self._joined({})

    def reckoned(self, names: Container[str]) -> str | None:
        """One of these columns that is used as a number. SQLite would take "1,200" for 1, and a date for its year."""
        for at, word in enumerate(self.words):
            first = at - 2 if self.word(at - 1) == "." else at
            before, after = self.word(first - 1), self.word(at + 1)
            is_argument = before == "(" and self.word(first - 2) in ("sum", "avg", "total", "cast", "abs", "round")
            is_used = (is_argument and after in (")", "as", ",")) or not _ARITHMETIC.isdisjoint((before, after))
            if word in names and is_used and after not in ("(", "."):
                return self._tokens[at]
        return None

    def tested(self) -> set[str]:
        return {word for select in self._selects() for word in self.words[select.start : select.end]}

    def traced(self, tables: Container[str]) -> tuple[str, set[str]]:
        """The query without its last LIMIT, calling `_seen` with the rows that meet each WHERE, and their tables."""
        own = {self.words[at - 1] for at in range(len(self.words)) if (self.word(at), self.word(at + 1)) == ("as", "(")}
        before: dict[int, str] = {}
        followed: set[str] = set()
        for select in self._selects():
            sources = [(name, alias) for name, alias in self._sources(select) if name in tables and name not in own]
            if not sources:
                continue
            followed.update(name for name, _ in sources)
            seen = "_seen(" + ", ".join(f"'{name}', {alias}._rowid_" for name, alias in sources) + ")"
            if select.where == select.end:
                before[select.end] = f" WHERE {seen} "
            else:
                before |= {select.where + 1: " CASE WHEN (", select.end: f") THEN {seen} END "}
        limit = next((at for at, word in enumerate(self._bare) if word == "limit" and not self._depths[at]), None)
        return self._joined(before, limit), followed

    def _selects(self) -> Iterator[_Select]:
        for start, word in enumerate(self._bare):
            if word == "from" and self.word(start - 1) != "distinct":
                level = self._level(start, len(self._bare) + 1)
                end = next((at for at in level if self.word(at) in _AFTER_WHERE), len(self._bare))
                yield _Select(start, next((at for at in level if at < end and self.word(at) == "where"), end), end)

    def _sources(self, select: _Select) -> Iterator[tuple[str, str]]:
        """Each name that a FROM lists, with its alias."""
        for at in self._level(select.start, select.where):
            if self.word(at) in ("from", "join", ","):
                at += 3 if self.word(at + 2) == "." else 1
                alias = at + 2 if self.word(at + 1) == "as" else at + 1
                if at < len(self.words):
                    yield self.words[at], self._tokens[at if self.word(alias) in _AFTER_TABLE | _AFTER_WHERE else alias]

    def _level(self, start: int, end: int) -> list[int]:
        return [at for at in range(start, end) if self._depths[at] == self._depths[start]]

    def _joined(self, before: Mapping[int, str], end: int | None = None) -> str:
        end = len(self._tokens) if end is None else end
        parts = []
        for at, token in enumerate(self._tokens[:end]):
            # One count by another is a share, which SQLite would round down. The columns' own numbers are never whole.
            divisor = (word for word in self._bare[at + 1 :] if word not in ("(", "select"))
            is_share = token == "/" and next(divisor, "") == "count"
            parts += [before.get(at, ""), "* 1.0 /" if is_share else token, self._gaps[at]]
        return "".join(parts) + before.get(end, "")


def _in_backticks(token: str) -> str:
    is_quoted = token[0] == '"' and len(token) > 1
    return "`" + token[1:-1].replace('""', '"').replace("`", "``") + "`" if is_quoted else token
