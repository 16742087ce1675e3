"""Finds the tables in a grid of cells, and the rows that name their columns.

A wrong header makes a false statement of every row under it, so none is claimed without evidence.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from deskmate.library.readers.cell_kinds import Kind, has_colon, is_name, is_total, kind

SAMPLE = 20  # rows under a header that are weighed
LEVELS = 5  # rows of one header
BANDS = 200  # A sheet with more runs of rows than this is one list in groups.
CONVINCING = 3  # signs that it takes to end one table and begin another
_UNIT = re.compile(r"[(\[（]?(?:[A-Z]{0,3}[$€£¥%]|[^\W\d_]{1,3})[)\]）]?")

Cells = Sequence[str]


class Row(NamedTuple):
    number: int
    cells: list[str]
    is_bold: bool = False


@dataclass
class Table:
    above: list[Row] = field(default_factory=list)  # its titles
    head: list[Row] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    body: list[Row] = field(default_factory=list)
    kinds: dict[int, Kind] = field(default_factory=dict)  # of the columns that hold values other than words
    left: int = 0  # the column of the sheet at which its cells begin


class _Evidence(NamedTuple):
    contrasts: int  # columns whose first cell is of another kind than the values under it
    is_series: bool  # years, dates or steps across the columns
    is_sure: bool  # otherwise it merely looks like a header, and nothing speaks against it


def distinct(cells: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, cells)))


def pairs(cells: Cells) -> list[tuple[str, str]]:
    """The row as labels and their values. Empty if it cannot be read so."""
    filled = [cell for cell, _ in groupby(cells) if cell]
    found = list(zip(filled[::2], filled[1::2], strict=False))
    is_labelled = all(kind(label) == "words" and not has_colon(value) for label, value in found)
    return found if is_labelled and len(filled) % 2 == 0 else []


def is_label(cell: str) -> bool:
    return has_colon(cell) or is_name(cell)


def is_form(rows: Sequence[Row]) -> bool:
    """Whether the rows hold labels with a value beside each, as the details of an invoice do."""
    wide = [pairs(row.cells) for row in rows[:SAMPLE] if len(distinct(row.cells)) > 1]
    found = [pair for row in wide for pair in row]
    if not found or 4 * sum(map(bool, wide)) < 3 * len(wide) or len(dict(found)) < 0.8 * len(found):
        return False
    labels, values = (sum(map(is_label, side)) for side in zip(*found, strict=True))
    return 5 * labels >= 2 * len(found) and labels > 2 * values


def stacked(rows: Sequence[Row], marked: int | None = None, given: Cells = ()) -> list[Table]:
    """The tables that stand below each other. `marked` and `given` are as `tables.numbered_lines` takes them."""
    return _Grid(rows).tables(marked, given) if marked != 0 or given else [Table(body=list(rows))]


def of_sheet(rows: Sequence[Row]) -> list[Table]:
    """In a sheet, tables may also stand side by side."""
    margin = min((next(x for x, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    found = _parted([row._replace(cells=row.cells[margin:]) for row in rows] if margin else rows)
    for table in found:
        table.left += margin
    return found


def _parted(rows: Sequence[Row]) -> list[Table]:
    if found := _side_by_side(rows):
        return found
    waiting: list[Row] = []
    bands = [[row for _, row in band] for _, band in groupby(enumerate(rows), lambda one: one[1].number - one[0])]
    for band in bands:
        if 1 < len(bands) <= BANDS and (beside := _side_by_side(band)):
            found += [*stacked(waiting), *beside]
            waiting = []
        else:
            waiting += band
    return found + stacked(waiting)


def _side_by_side(rows: Sequence[Row]) -> list[Table]:
    """An empty column may also be a mere space in one table, so each side must stand by itself."""
    if len(rows) < 2:
        return []
    width = max(len(row.cells) for row in rows)
    empty = set(range(width))
    for row in rows:
        if any(row.cells[x] for x in empty if x < len(row.cells)) and not _is_banner(row.cells):
            empty -= {x for x, cell in enumerate(row.cells) if cell}
        if not empty:
            return []
    for x in [x for x in range(2, width - 2) if x in empty and x - 1 not in empty][:SAMPLE]:
        left = [row._replace(cells=row.cells[:x]) for row in rows if any(row.cells[:x])]
        banners = {row.number for row in left if row.cells[-1]} & {
            row.number for row in rows if any(row.cells[x : x + 1])
        }
        right = [row._replace(cells=row.cells[x:]) for row in rows if any(row.cells[x:]) and row.number not in banners]
        if left and right and _are_apart(left, right):
            others = of_sheet(right)
            for table in others:
                table.left += x
            return stacked(left) + others
    return []


def _is_banner(cells: Cells) -> bool:
    return len(distinct(cells)) == 1 and _has_groups(cells)


def _are_apart(left: Sequence[Row], right: Sequence[Row]) -> bool:
    one, other = (max(stacked(side[: 2 * SAMPLE]), key=lambda table: bool(table.names)) for side in (left, right))
    if not (one.names or other.names) or not all(len(distinct(t.names)) > 1 or is_form(t.body) for t in (one, other)):
        return False
    if not (one.names and other.names):
        return True
    if one.head[-1].number != other.head[-1].number or distinct(one.names)[0] == distinct(other.names)[0]:
        return True
    key = next(x for x, name in enumerate(other.names) if name)
    has_own_key = other.kinds.get(key) != "number" and all(any(row.cells[key : key + 1]) for row in other.body)
    is_unbroken = all(below.number == row.number + 1 for row, below in pairwise([other.head[-1], *other.body]))
    ends_apart = is_unbroken and left[-1].number != right[-1].number and not is_total(distinct(left[-1].cells)[0])
    has_figures = all("number" in table.kinds.values() for table in (one, other))
    return right[-1].number > left[-1].number or (has_own_key and (ends_apart or has_figures or bool(other.above)))


class _Grid:
    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._step = min((below.number - row.number for row, below in pairwise(rows[1:100])), default=1)

    def tables(self, marked: int | None, given: Cells) -> list[Table]:
        rows, at = self._rows, 0
        table = Table(names=list(given), kinds=_kinds(self._sample(0)))
        found = [table]
        if marked and not given and (end := self._marked_end(marked)):
            at, table.body = end, list(rows[: end - 1])
            found.append(table := self._begin(table, end - 1, marked))
        widest = 0  # of the rows that have no header
        while at < len(rows):
            row = rows[at]
            is_first = not table.names and at < 2 * SAMPLE and 2 * widest <= max(len(distinct(row.cells)), 2)
            if is_first or self._stands_out(at, table):
                if self._heads(at, table, is_first):
                    found.append(table := self._begin(table, at))
                    at += 1
                    continue
                if table.body and self._is_other_data(at, table):
                    found.append(table := Table(self._titles(table), kinds=_kinds(self._sample(at))))
                    widest = len(row.cells)
            if not table.names and at < 2 * SAMPLE and not self._is_upper(at):
                widest = max(widest, len(distinct(row.cells)))
            if table.head and not table.body and _are_units(row.cells, table):
                table.head.append(row)
                table.names = [" ".join(distinct(both)) for both in zip_longest(table.names, row.cells, fillvalue="")]
            else:
                table.body.append(row)
            at += 1
        for table in found:
            if not table.names:
                first = next((at for at, row in enumerate(table.body) if len(distinct(row.cells)) > 1), 0)
                first = next((at for at in range(first) if kind(distinct(table.body[at].cells)[0]) != "words"), first)
                table.above, table.body = table.above + table.body[:first], table.body[first:]
        return [table for table in found if table.above or table.head or table.body]

    def _marked_end(self, marked: int) -> int:
        """A title may be marked too, and a style marks the first row of labels and values like any other."""
        rows = self._rows
        end = min(sum(row.number < marked for row in rows[: 2 * LEVELS]), len(rows) - 1)
        while end > 0 and _is_title(rows[end - 1].cells):
            end -= 1
        if end <= 0 or (end == 1 and is_form(rows[:1]) and is_form(rows[1:]) and not _kinds(self._sample(1), 0.9)):
            return 0
        while end < LEVELS and self._is_upper(end - 1) and _joined(rows[end - 1].cells, rows[end].cells):
            end += 1
        return end

    def _begin(self, before: Table, at: int, marked: int = 0) -> Table:
        """The table whose header ends with this row. It takes the rest of its header and its titles from `before`."""
        head, names = [self._rows[at]], self._rows[at].cells
        while before.body and len(head) < LEVELS and head[0].number - (row := before.body[-1]).number <= self._step:
            upper = _joined(row.cells, head[0].cells, names)
            if not (upper := upper or (row.cells if row.number < marked and not _is_title(row.cells) else [])):
                break
            head.insert(0, before.body.pop()._replace(cells=list(upper)))
            names = [" ".join(distinct(cells)) for cells in zip_longest(*(one.cells for one in head), fillvalue="")]
        return Table(self._titles(before), head, list(names), [], _kinds(self._sample(at + 1)))

    def _titles(self, before: Table) -> list[Row]:
        count = 0
        for row in reversed(before.body[-LEVELS:]):
            if not _is_title(row.cells):
                break
            count += 1
        return [before.body.pop() for _ in range(count)][::-1]

    def _is_apart(self, at: int) -> bool:
        return at > 0 and self._rows[at].number - self._rows[at - 1].number > self._step

    def _sample(self, start: int) -> list[Cells]:
        """The rows from here that surely belong together."""
        found: list[Cells] = []
        has_values = False
        for at in range(start, min(start + SAMPLE, len(self._rows))):
            cells = self._rows[at].cells
            is_wordy = all(kind(cell) in ("", "words") for cell in cells)
            if found and (self._is_apart(at) or (has_values and is_wordy and _named(cells) > 0.5)):
                break
            if not _is_title(cells) and cells != self._rows[start - 1].cells[: len(cells) * bool(start)]:
                found.append(cells)
                has_values |= not is_wordy
        return found

    def _stands_out(self, at: int, table: Table) -> bool:
        """A quick test, which spares most rows the others."""
        row = self._rows[at]
        is_bold = row.is_bold and not all(one.is_bold for one in self._rows[at + 1 : at + LEVELS])
        if is_bold or self._is_apart(at) or (not table.names and at < 2 * SAMPLE):
            return True
        is_odd = False
        for x, usual in table.kinds.items():
            if x < len(row.cells) and (cell := row.cells[x]):
                is_year = len(cell) == 4 and usual == "number" and len(table.kinds) > 1 and kind(cell) == "year"
                if not is_year and (cell[0].isdigit() or kind(cell) == usual):
                    return False
                is_odd |= bool(kind(cell))
        return is_odd or self._is_apart(at - 1) or _named(row.cells[:2]) == 1

    def _is_upper(self, at: int) -> bool:
        """Whether the next row has a better claim to name the columns."""
        if at + 2 >= len(self._rows):
            return False
        row, below = self._rows[at].cells, self._rows[at + 1].cells
        found = _weigh(below, self._sample(at + 2), self._rows[at + 1].is_bold and not self._rows[at + 2].is_bold)
        is_merged = any(cell and cell == under for cell, under in zip(row, below, strict=False))
        if row == below:
            return False
        if not found:  # A middle row names only some of the columns.
            return not below[0] and _joined(below, self._rows[at + 2].cells) not in ([], below)
        if _has_groups(row) and (is_merged or not below[0]):
            return True
        has_gaps = any(under and not cell for cell, under in zip_longest(row[1:], below[1:]))
        lacks_key = not below[0] and bool(found.contrasts) and bool(self._rows[at + 2].cells[0])
        is_weaker = has_gaps or _has_groups(row) or is_form([self._rows[at]]) or _named(row) < _named(below)
        return found.is_sure and (lacks_key or is_weaker)

    def _heads(self, at: int, table: Table, is_first: bool) -> bool:
        row = self._rows[at]
        if not is_first and not self._may_head(at):
            return False
        sample = self._sample(at + 1)
        is_bold = row.is_bold and not all(one.is_bold for one in self._rows[at + 1 : at + 3])
        if not (found := _weigh(row.cells, sample, is_bold)) or self._is_upper(at):
            return False
        if is_first:
            return True
        has_title = bool(table.body) and _is_title(table.body[-1].cells)
        if any(row.cells == one.cells for one in table.head) or row.cells == table.names:
            # Printed tables repeat their header on each page, and their title with it.
            return has_title and bool(table.above) and all(table.body[-1].cells != one.cells for one in table.above)
        if table.body and not has_title and _joined(table.body[-1].cells, row.cells) and found.is_sure:
            return True
        is_set_off = is_bold or self._is_apart(at) or (has_title and self._is_apart(at - 1))
        named = _named(row.cells)
        signs = (
            2 * is_set_off
            + has_title
            + sum(named > share for share in (0, 0.5, 0.99))
            + (found.contrasts > 1)
            + 2 * found.is_series
            + (_kinds(sample) != table.kinds or len(distinct(row.cells)) != len(distinct(table.names)) > 0)
            + (len(distinct(row.cells)) > len(table.names) > 0)
            + (not table.names and is_form(table.body[-SAMPLE:]) and len(distinct(row.cells)) > 2)
        )
        return found.is_sure and bool(found.contrasts or is_set_off) and signs >= CONVINCING

    def _may_head(self, at: int) -> bool:
        """Further down, amounts head columns only where they are set off and a name stands before them."""
        cells = self._rows[at].cells
        if all(kind(cell) != "number" for cell in cells):
            return True
        return (self._is_apart(at) or self._is_apart(at - 1)) and is_name(cells[0]) and bool(_steps(cells))

    def _is_other_data(self, at: int, table: Table) -> bool:
        """Whether rows that have no header begin here, which the columns above do not fit."""
        if not self._is_apart(at) or not table.names or _is_title(self._rows[at].cells):
            return False
        misfits = [
            sum(
                kind(cell) == ("number" if x not in table.kinds else "words") or (bool(cell) and x >= len(table.names))
                for x, cell in enumerate(cells)
            )
            for cells in self._sample(at)
            if len(distinct(cells)) > 2 or cells[0]
        ]
        return len(misfits) > 1 and min(misfits) > 1 and not self._is_upper(at)


def _is_title(cells: Cells) -> bool:
    values = distinct(cells)
    return len(values) == 1 and kind(values[0]) != "number" and (bool(cells[0]) or kind(values[0]) == "words")


def _are_units(cells: Cells, table: Table) -> bool:
    units = (table.kinds.get(x) == "number" and _UNIT.fullmatch(cell) for x, cell in enumerate(cells) if cell)
    return not cells[0] and all(units)


def _has_groups(cells: Cells) -> bool:
    return any(cell and cell == following for cell, following in pairwise(cells))


def _named(cells: Cells) -> float:
    """The share of usual names among them."""
    values = distinct(cells)
    return sum(map(is_name, values)) / max(len(values), 1)


def _at(cells: Cells, x: int) -> str:
    return cells[x] if x < len(cells) else ""


def _kinds(sample: Sequence[Cells], share: float = 0.6) -> dict[int, Kind]:
    found: dict[int, Kind] = {}
    for x, column in enumerate(zip_longest(*sample, fillvalue="")):
        counts = Counter(filter(None, map(kind, column)))
        if counts["number"]:
            counts["number"] += counts.pop("year", 0)
        for usual, count in counts.most_common(1):
            if usual != "words" and count >= (max(share, 0.8) if usual == "code" else share) * counts.total():
                found[x] = usual
    return found


def _joined(upper: Cells, lower: Cells, names: Cells = ()) -> Cells:
    """The row as a higher level of the header, with each group's name over all its columns. Empty if it is none."""
    values = distinct(upper)
    first = next(x for x, cell in enumerate(lower) if cell)
    if any(kind(cell) == "number" or has_colon(cell) for cell in values) or upper == lower:
        return []
    if len(values) == 1 and (any(upper[: first + bool(lower[0])]) or len(values[0]) > 30):
        return []  # a title
    # Where nothing is merged, a group begins each time that the names under it begin again.
    names = names or lower
    repeated = [x for x, name in enumerate(names) if name and names.count(name) > 1]
    starts = [x for x in repeated if _at(upper, x)]
    if len(starts) > 1 and starts == [x for x in repeated if names[x] == names[repeated[0]]] != repeated:
        spread = [*upper, *[""] * (len(names) - len(upper))]
        for x in range(starts[0], repeated[-1] + 1):
            spread[x] = spread[x] or spread[x - 1] * bool(names[x])
        return spread
    shares_key = bool(upper[0]) and lower[0] in ("", upper[0])
    if is_form([Row(0, list(upper))]) and not (shares_key and (_has_groups(upper) or _named(upper) == 1)):
        return []
    is_wide = 2 * sum(map(bool, upper)) > sum(map(bool, lower))
    is_level = is_wide and not lower[0] and len(values) > 1
    return upper if _has_groups(upper) or is_level else []


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", cell))


def _notation(cell: str) -> str:
    """What a number has beside its digits and its sign."""
    return re.sub(r"[\d\s()+-]|,(?=\d{3})", "", cell)


def _size(cell: str) -> float:
    return float(found[0]) if (found := re.search(r"\d+(?:\.\d+)?", cell.replace(",", ""))) else 0


def _steps(cells: Cells) -> list[float]:
    """The differences between the row's numbers, if they all rise or all fall."""
    numbers = [_size(cell) for cell, _ in groupby(cells[1:]) if kind(cell) in ("number", "year")]
    steps = [round(after - before, 6) for before, after in pairwise(numbers)]
    return steps if all(step > 0 for step in steps) or all(step < 0 for step in steps) else []


def _is_scale(cells: Cells, sample: Sequence[Cells], is_bold: bool) -> bool:
    """Whether its numbers are steps that head columns, as weights do in a table of rates."""
    if not (steps := _steps(cells)) or is_total(cells[0]):
        return False
    corner, keys = cells[0], distinct(row[0] for row in sample if not is_total(row[0]))
    places = [x for x, cell in enumerate(cells) if x and kind(cell) == "number"]
    if "date" in map(kind, cells) or len({_notation(cells[x]).replace(".", "") for x in places}) > 1:
        return False
    unlike = [_notation(cells[x]) != _notation(row[x]) for x in places for row in sample if _at(row, x)]
    is_corner = bool(keys) and (
        (kind(corner) in ("", "words") and all(kind(key) != kind(corner) for key in keys))
        or all(key != corner and (key.startswith(corner) or key.endswith(corner)) for key in keys)
        or bool(re.search(r"\\| / ", corner))
    )
    is_named = is_name(corner) and not any(map(is_name, keys))
    is_round = len(set(steps)) == 1 or all(re.fullmatch(r"\D*(?:\d|1[24]|[\d,]*[05])\D*", cells[x]) for x in places)
    is_unlike = sum(unlike) > 0.6 * len(unlike)
    ratios = [_size(row[x]) / _size(cells[x]) for x in places for row in sample if _at(row, x) and _size(cells[x])]
    is_far = len(sample) > 1 and (all(ratio > 4 for ratio in ratios) or all(ratio < 1 / 4 for ratio in ratios))
    signs = 2 * is_corner + 2 * is_bold + is_named + (is_unlike or is_far) + (len(steps) > 1 and is_round)
    return signs > 1 and (len(steps) > 1 or signs > 2 or is_unlike)


def _is_like(cell: str, column: Sequence[str]) -> bool:
    """Whether a cell is one more of the values under it."""
    if kind(cell) == "code":
        return "@" in cell or 2 * sum(_shape(cell) == _shape(other) for other in column) > len(column)
    if cell in column:
        return True
    words = cell.split()
    alike = sum(other.split()[0] == words[0] or other.split()[-1] == words[-1] for other in column)
    return len(words) > 1 and 2 * alike > len(column) and not is_name(cell)


def _weigh(cells: Cells, sample: Sequence[Cells], is_bold: bool) -> _Evidence | None:
    """What speaks for a row as the header of those under it. None if it is no header."""
    values = distinct(cells)
    if not sample or _is_title(cells) or (len(values) < 2 and cells[0]) or (len(values) > 1 and is_total(values[0])):
        return None
    kinds = _kinds(sample)
    years = sorted({int(cell) for cell in cells if kind(cell) == "year"})
    has_years = len(years) > 1 and all(after - before <= 10 for before, after in pairwise(years))
    has_years |= bool(years) and not cells[0] and bool(sample[0][0])
    is_scale = _is_scale(cells, sample, is_bold)
    contrasts = against = dates = 0
    for x, cell in enumerate(cells):
        if not (own := kind(cell)):
            continue
        column = [row[x] for row in sample if kind(_at(row, x))]
        usual = kinds.get(x) or (None if column else kinds.get(x + 1))  # A currency's sign may have its own column.
        if own == "number":
            contrasts += is_scale
            against += not is_scale
        elif own == "year":
            is_unlike = has_years or is_scale or all(len(other) != 4 and not other.isdigit() for other in column)
            contrasts += usual != "year" and is_unlike
            against += usual == "year" or not is_unlike
        elif own == "date":
            dates += usual != "date"
            against += usual == "date"
        elif _is_like(cell, column):
            against += 1
        else:
            contrasts += usual is not None
    contrasts += dates if dates > 1 or len(kinds) == dates + contrasts else 0
    is_series = has_years or is_scale or dates > 1
    width = max(sum(bool(kind(cell)) for cell, _ in groupby(row)) for row in sample)
    if 2 * sum(map(bool, cells)) <= width and not (is_series and not cells[0]) and len(values) < width - 1:
        return None

    named = _named(cells)
    is_named = named >= 0.5 and named > 2 * sum(map(_named, sample)) / len(sample)
    if (found := pairs(cells)) and not is_series and not is_bold and not any(is_name(value) for _, value in found):
        # Labels with their values begin just so. Under a header, the values of a column are all of one kind.
        is_even = len(_kinds(sample, 0.9)) >= len(found) and len({_notation(row[-1]) for row in sample}) <= 2
        if has_colon(values[0]) or is_form([Row(0, list(row)) for row in (sample if is_even else [cells, *sample])]):
            return None
        is_proper = [" " in cell and cell.istitle() for cell in found[0]]  # as a person's name is, and a label seldom
        if len(found) == 1 and (not is_even or (len(sample) < 2 and cells[0]) or is_proper == [False, True]):
            return None
    if has_colon(values[0]) and not has_colon(values[-1]) and not is_series:
        return None
    if contrasts + is_bold + is_named > against and (contrasts or is_bold or named > 0.5 or len(values) > 2):
        return _Evidence(contrasts, is_series, is_sure=True)
    is_brief = all(kind(cell) in ("", "words") and len(cell) <= 40 and cell[-1] not in ".。" for cell in values)
    has_sign = named > 0 or not cells[0] or any(_is_even(cells, sample, x) for x in range(len(cells)))
    return _Evidence(0, False, is_sure=False) if len(values) > 2 and is_brief and has_sign and not against else None


def _is_even(cells: Cells, sample: Sequence[Cells], x: int) -> bool:
    """Whether a column's words are like each other in a way that its first cell is not."""
    column = [row[x] for row in sample if _at(row, x)]
    if len(column) < 2 or not cells[x]:
        return False
    is_longer = sum(map(len, column)) > 2 * len(cells[x]) * len(column)
    is_longer |= " " not in cells[x] and all(" " in cell for cell in column)
    return is_longer or len({cell.split()[0] for cell in column}) <= len(column) / 2
