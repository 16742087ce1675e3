"""Turns a sheet's cells into a typed table: it finds each column's kind, and the rows that are no data."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import zip_longest
from typing import Literal, TypeVar

from deskmate.library import cells
from deskmate.records import Cell
from deskmate.store.queries import identifiers
from deskmate.text import fold

_T = TypeVar("_T")
Value = str | float | None
_BLANK = {"", "-", "--", "–", "—", "－"}
_ORDER = re.compile(r"(?i)\b(?:(dd?[-/.]mm?)|mm?[-/.]dd?)[-/.]yy")
_TOTALS = (
    r"(?:grand |sub[- ]?)?totals?|sum|average|mean|totale|totaal|totalt|summe|gesamt(?:summe)?|zwischensumme|suma|итого"
)
_CHINESE_TOTALS = "合计|总计|小计|共计|累计|总和|总额|汇总|平均值?"
_TOTAL = re.compile(rf"(?:{_TOTALS}|{_CHINESE_TOTALS}) ?:?")
_LIKE_TOTAL = re.compile(rf"\b(?:{_TOTALS})\b|{_CHINESE_TOTALS}")


@dataclass(frozen=True)
class Column:
    name: str  # as SQL knows it
    heading: str
    kind: Literal["number", "date", "text"]
    values: Sequence[Value]  # a date is YYYY-MM-DD
    units: tuple[str, ...] = ()
    strays: Mapping[int, str] = field(default_factory=dict)  # by position: cells that are not of its kind, and so None
    # If the column does not tell whether the day or the month comes first, `values` take the day, and these the month.
    otherwise: Sequence[Value] = ()
    written: Sequence[Cell] = ()
    doubt: str = ""  # a cell such as 1.200, if nothing tells its decimal mark

    @property
    def is_amount(self) -> bool:
        """Whether it may be added up unasked. Plain whole numbers may be years or ids."""
        if self.units:
            return len(self.units) == 1 and self.units != ("%",)
        return any(isinstance(value, float) and not value.is_integer() for value in self.values)


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    row_ids: list[int]
    totals: int  # rows that sum up others, and are left out


def table_of(header: Sequence[str], rows: Mapping[int, Sequence[Cell]]) -> Table:
    """`rows` are by their ids."""
    ids = list(rows)
    written: list[Sequence[Cell]] = [
        ["" if cell in _BLANK else cell for cell in column] for column in zip_longest(*rows.values(), fillvalue="")
    ]
    written += [[""] * len(ids)] * (len(header) - len(written))
    reader = _Reader()
    columns = reader.columns(header, written)
    # The reader of the file takes no row for the header of a single column.
    if len(columns) == 1 and not any(header) and 0 in columns[0].strays:
        return table_of([columns[0].strays[0]], {row_id: rows[row_id] for row_id in ids[1:]})
    notes = _notes(columns)
    totals = _totals(columns, [at for at in range(len(ids)) if at not in notes])
    kept = [at for at in range(len(ids)) if at not in notes and at not in totals]
    if len(kept) < len(ids):
        columns = reader.columns(header, [[column[at] for at in kept] for column in written])
    columns = [one for column in columns if column.heading or any(column.written) for one in reader.parted(column)]
    names = identifiers((column.heading for column in columns), "column")
    named = [replace(column, name=name) for column, name in zip(columns, names, strict=True)]
    return Table(named, [ids[at] for at in kept], len(totals))


class _Reader:
    def __init__(self) -> None:
        self._amount = cache(cells.amount)
        self._day = cache(cells.day)

    def columns(self, header: Sequence[str], written: Sequence[Sequence[Cell]]) -> list[Column]:
        counts = [Counter(cell for cell in column if cell != "") for column in written]
        days = [_most(self._day, count) for count in counts]
        amounts = [{} if dates else self._amounts(count) for count, dates in zip(counts, days, strict=True)]
        # A column that does not tell follows the others.
        day_first = _takes_first(one for dates in days for one in dates.values())
        point = _takes_first(one for found in amounts for one in found.values())
        return [
            _dates(heading, column, dates, day_first)
            if dates
            else _numbers(heading, column, found, point)
            if found
            else Column("", heading, "text", [_text(cell) or None for cell in column], written=column)
            for heading, column, dates, found in zip(header, written, days, amounts, strict=True)
        ]

    def parted(self, column: Column) -> list[Column]:
        """A time of day stands beside its date, so that a day is equal to itself. So do units, where they differ."""
        beside: list[Value] = []
        if column.kind == "date":
            beside = [(day.time or None) if (day := self._day(cell)) else None for cell in column.written]
        elif len(column.units) > 1:
            beside = [(found.unit or None) if (found := self._amount(cell)) else None for cell in column.written]
        heading = f"{column.heading} {'time' if column.kind == 'date' else 'unit'}"
        return [column, Column("", heading, "text", beside)] if any(beside) else [column]

    def _amounts(self, counts: Counter[Cell]) -> dict[Cell, cells.Amount]:
        if any(map(cells.is_code, counts)):
            return {}
        found = _most(self._amount, counts)
        if len({one.unit for one in found.values()}) > 1:
            return _most(lambda cell: one if (one := found.get(cell)) and one.has_known_unit else None, counts)
        return found


def _most(read: Callable[[Cell], _T | None], counts: Counter[Cell]) -> dict[Cell, _T]:
    """The cells that can be read so, unless more than half cannot."""
    found, spare = {}, counts.total() / 2
    for cell, count in counts.items():
        if (value := read(cell)) is not None:
            found[cell] = value
        elif (spare := spare - count) < 0:
            return {}
    return found


def _takes_first(readings: Iterable[cells.Amount | cells.Day]) -> bool | None:
    """Whether the cells that can be read in one way only all take the first way. None if they do not tell."""
    ways = {first is not None for first, second, _ in readings if first is None or second is None}
    return ways.pop() if len(ways) == 1 else None


def _values(written: Sequence[Cell], read: Mapping[Cell, cells.Amount | cells.Day], first: bool) -> list[Value]:
    chosen = {
        cell: one if other is None or (first and one is not None) else other for cell, (one, other, _) in read.items()
    }
    return list(map(chosen.get, written))


def _strays(written: Sequence[Cell], read: Container[Cell]) -> dict[int, str]:
    return {at: _text(cell) for at, cell in enumerate(written) if cell != "" and cell not in read}


def _dates(heading: str, written: Sequence[Cell], days: Mapping[Cell, cells.Day], others: bool | None) -> Column:
    named = _ORDER.search(heading)
    ways = (_takes_first(days.values()), bool(named[1]) if named else None, others)
    day_first = next((way for way in ways if way is not None), None)
    values = _values(written, days, day_first is not False)
    otherwise = _values(written, days, False) if day_first is None else values
    strays = _strays(written, days)
    return Column("", heading, "date", values, (), strays, otherwise if otherwise != values else (), written)


def _numbers(heading: str, written: Sequence[Cell], found: Mapping[Cell, cells.Amount], others: bool | None) -> Column:
    point = others if (own := _takes_first(found.values())) is None else own
    headed = re.findall("[$€£¥￥]", heading)[:1]  # which its name cannot hold
    units = tuple(dict.fromkeys([one.unit for one in found.values() if one.unit] or headed))
    open_ones = (str(cell) for cell, (one, other, _) in found.items() if one and other and abs(one) < abs(other))
    doubt = next(open_ones, "") if point is None else ""
    values = _values(written, found, point is not False)
    return Column("", heading, "number", values, units, _strays(written, found), (), written, doubt)


def _text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def _notes(columns: Sequence[Column]) -> set[int]:
    """The rows that hold nothing but some words, where a number or a date belongs."""
    strays = {at for column in columns for at in column.strays} if len(columns) > 1 else set()
    return {at for at in strays if len({column.written[at] for column in columns} - {""}) == 1}


def _totals(columns: Sequence[Column], places: Sequence[int]) -> set[int]:
    """A shop may be called Total, so the word alone makes no row a total. Its figures or its gaps must agree."""
    numbers = [column for column in columns if column.kind == "number"]
    others = [column for column in columns if column.kind != "number"]
    full = [column for column in others if 2 * column.written.count("") < len(places)]
    words = {cell for column in others for cell in column.written if column.kind == "text"}
    words |= {cell for column in columns for cell in column.strays.values()}
    labels = {cell: folded for cell in words if _LIKE_TOTAL.search(folded := _label(_text(cell)))}
    labelled = {at for column in columns for at, cell in enumerate(column.written) if cell in labels}

    def figures(at: int) -> list[float]:
        return [value if isinstance(value := column.values[at], float) else 0.0 for column in numbers]

    foot = next((at for at in reversed(places) if at not in labelled), 0)
    whole = [sum(column) for column in zip(*(figures(at) for at in places if at not in labelled), strict=True)]
    running = [0.0] * len(numbers)
    starts = [{0.0} for _ in numbers]  # the running sums at which a total may begin
    totals, since = set[int](), 0
    for at in places if numbers else ():
        own = figures(at)
        if at in labelled or at == foot:
            said = {column.written[at] for column in others} | {column.strays.get(at, "") for column in numbers}
            is_bare = len(said - {""}) <= 1
            has_gaps = any(column.written[at] == "" or at in column.strays for column in full)
            adds_up = any(
                figure and (round(running[n] - figure, 2) in starts[n] or (whole and abs(whole[n] - figure) < 0.005))
                for n, figure in enumerate(own)
            )
            if at in labelled:
                is_dated = any(column.kind == "date" and column.values[at] for column in others)
                is_exact = any(_TOTAL.fullmatch(labels.get(cell, "")) for cell in said)
                is_proven = adds_up and (is_bare or has_gaps or (since > 1 and not is_dated))
                is_total = is_proven or (is_bare and is_exact + has_gaps + (at > foot) > 1)
            else:
                is_total = adds_up and is_bare and has_gaps and at - len(totals) > 1
            if is_total:
                totals.add(at)
                since = 0
                for known, value in zip(starts, running, strict=True):
                    known.add(round(value, 2))
                continue
        running = [value + figure for value, figure in zip(running, own, strict=True)]
        since += 1
    return totals


def _label(text: str) -> str:
    """Chinese labels are often spaced out, as in 合 计."""
    return re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])", "", fold(text)) if len(text) <= cells.LONGEST else ""
