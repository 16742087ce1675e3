"""Finds the tables in a grid of cells, and the rows that name their columns.

A wrong header makes a false statement of every row under it, so none is claimed without evidence.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest

from deskmate.library.readers.cell_kinds import Kind, is_name, is_total, kind
from deskmate.library.readers.evidence import (
    SAMPLE,
    Cells,
    Row,
    as_upper_level,
    column_kinds,
    distinct,
    has_groups,
    is_form,
    is_title,
    named_share,
    steps_across,
    weigh,
)

LEVELS = 5  # rows of one header
BANDS = 200  # A sheet with more runs of rows than this is one list in groups.
CONVINCING = 3  # signs that it takes to end one table and begin another
_UNIT = re.compile(r"[(\[（]?(?:[A-Z]{0,3}[$€£¥%]|[^\W\d_]{1,3})[)\]）]?")


@dataclass
class Table:
    above: list[Row] = field(default_factory=list)  # its titles
    head: list[Row] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    body: list[Row] = field(default_factory=list)
    kinds: dict[int, Kind] = field(default_factory=dict)  # of the columns that hold values other than words
    left: int = 0  # the column of the sheet at which its cells begin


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
    return len(distinct(cells)) == 1 and has_groups(cells)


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
        table = Table(names=list(given), kinds=column_kinds(self._sample(0)))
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
                    found.append(table := Table(self._titles(table), kinds=column_kinds(self._sample(at))))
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
        while end > 0 and is_title(rows[end - 1].cells):
            end -= 1
        are_labelled = end == 1 and is_form(rows[:1]) and is_form(rows[1:])
        if end <= 0 or (are_labelled and not column_kinds(self._sample(1), 0.9)):
            return 0
        while end < LEVELS and self._is_upper(end - 1) and as_upper_level(rows[end - 1].cells, rows[end].cells):
            end += 1
        return end

    def _begin(self, before: Table, at: int, marked: int = 0) -> Table:
        """The table whose header ends with this row. It takes the rest of its header and its titles from `before`."""
        head, names = [self._rows[at]], self._rows[at].cells
        while before.body and len(head) < LEVELS and head[0].number - (row := before.body[-1]).number <= self._step:
            upper = as_upper_level(row.cells, head[0].cells, names)
            if not (upper := upper or (row.cells if row.number < marked and not is_title(row.cells) else [])):
                break
            head.insert(0, before.body.pop()._replace(cells=list(upper)))
            names = [" ".join(distinct(cells)) for cells in zip_longest(*(one.cells for one in head), fillvalue="")]
        return Table(self._titles(before), head, list(names), [], column_kinds(self._sample(at + 1)))

    def _titles(self, before: Table) -> list[Row]:
        count = 0
        for row in reversed(before.body[-LEVELS:]):
            if not is_title(row.cells):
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
            if found and (self._is_apart(at) or (has_values and is_wordy and named_share(cells) > 0.5)):
                break
            if not is_title(cells) and cells != self._rows[start - 1].cells[: len(cells) * bool(start)]:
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
        return is_odd or self._is_apart(at - 1) or named_share(row.cells[:2]) == 1

    def _is_upper(self, at: int) -> bool:
        """Whether the next row has a better claim to name the columns."""
        if at + 2 >= len(self._rows):
            return False
        row, below = self._rows[at].cells, self._rows[at + 1].cells
        found = weigh(below, self._sample(at + 2), self._rows[at + 1].is_bold and not self._rows[at + 2].is_bold)
        is_merged = any(cell and cell == under for cell, under in zip(row, below, strict=False))
        if row == below:
            return False
        if not found:  # A middle row names only some of the columns.
            return not below[0] and as_upper_level(below, self._rows[at + 2].cells) not in ([], below)
        if has_groups(row) and (is_merged or not below[0]):
            return True
        has_gaps = any(under and not cell for cell, under in zip_longest(row[1:], below[1:]))
        lacks_key = not below[0] and bool(found.contrasts) and bool(self._rows[at + 2].cells[0])
        is_weaker = has_gaps or has_groups(row) or is_form([self._rows[at]]) or named_share(row) < named_share(below)
        return found.is_sure and (lacks_key or is_weaker)

    def _heads(self, at: int, table: Table, is_first: bool) -> bool:
        row = self._rows[at]
        if not is_first and not self._may_head(at):
            return False
        sample = self._sample(at + 1)
        is_bold = row.is_bold and not all(one.is_bold for one in self._rows[at + 1 : at + 3])
        if not (found := weigh(row.cells, sample, is_bold)) or self._is_upper(at):
            return False
        if is_first:
            return True
        has_title = bool(table.body) and is_title(table.body[-1].cells)
        if any(row.cells == one.cells for one in table.head) or row.cells == table.names:
            # Printed tables repeat their header on each page, and their title with it.
            return has_title and bool(table.above) and all(table.body[-1].cells != one.cells for one in table.above)
        if table.body and not has_title and as_upper_level(table.body[-1].cells, row.cells) and found.is_sure:
            return True
        is_set_off = is_bold or self._is_apart(at) or (has_title and self._is_apart(at - 1))
        named = named_share(row.cells)
        # A remark in place of a figure, such as "sold out", is seldom capitalised, or is the same in each column.
        filled = [cell for cell in row.cells if cell]
        is_worded = filled == distinct(filled) and all(kind(c) == "words" and not c[0].islower() for c in filled)
        is_worded &= found.contrasts >= max(len(table.kinds), 1) and len(filled) >= len(distinct(table.names))
        signs = (
            2 * is_set_off
            + has_title
            + sum(named > share for share in (0, 0.5, 0.99))
            + (found.contrasts > 1)
            + is_worded * (1 + (found.contrasts > 1 and filled[-1][0].isupper()))
            + 2 * found.is_series
            + (column_kinds(sample) != table.kinds or len(distinct(row.cells)) != len(distinct(table.names)) > 0)
            + (len(distinct(row.cells)) > len(table.names) > 0)
            + (not table.names and is_form(table.body[-SAMPLE:]) and len(distinct(row.cells)) > 2)
        )
        return found.is_sure and bool(found.contrasts or is_set_off) and signs >= CONVINCING

    def _may_head(self, at: int) -> bool:
        """Further down, amounts head columns only where they are set off and a name stands before them."""
        cells = self._rows[at].cells
        if all(kind(cell) != "number" for cell in cells):
            return True
        return (self._is_apart(at) or self._is_apart(at - 1)) and is_name(cells[0]) and bool(steps_across(cells))

    def _is_other_data(self, at: int, table: Table) -> bool:
        """Whether rows that have no header begin here, which the columns above do not fit."""
        if not self._is_apart(at) or not table.names or is_title(self._rows[at].cells):
            return False
        misfits = [
            sum(
                kind(cell) == ("number" if x not in table.kinds else "words") or (bool(cell) and x >= len(table.names))
                for x, cell in enumerate(cells)
            )
            for cells in self._sample(at)
            if len(distinct(cells)) > 2 or cells[0]
        ]
        needed = 1 if len(table.kinds) == 1 and len(misfits) > 2 else 2  # of the cells in each row
        return len(misfits) > 1 and min(misfits) >= needed and not self._is_upper(at)


def _are_units(cells: Cells, table: Table) -> bool:
    units = (table.kinds.get(x) == "number" and _UNIT.fullmatch(cell) for x, cell in enumerate(cells) if cell)
    return not cells[0] and all(units)
