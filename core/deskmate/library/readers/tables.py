"""Writes each row of a table as a line that carries its header, so that it makes sense wherever it is cut.

The sections of a spreadsheet also get its cells.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, groupby, takewhile, zip_longest
from typing import NamedTuple

from deskmate.library.readers import evidence, headers, limits
from deskmate.library.readers.cell_kinds import is_amount, is_total, kind
from deskmate.library.readers.evidence import distinct
from deskmate.library.readers.headers import Table
from deskmate.library.readers.reflow import columns, join
from deskmate.records import Cell, Section, SheetRow

__all__ = ["Row", "cell_text", "header_of", "is_amount", "numbered_lines", "sections", "spread", "text"]

ROWS_IN_SECTION = 500
LINE_COLUMNS = 260  # Even a line of numbers fits a passage.
TITLE_LENGTH = 40  # of one that tells a table from the others on its sheet
_SIGNS = frozenset("$€£¥")

Row = Sequence[str]
Typed = Sequence[Sequence[Cell | None]]


class _Written(NamedTuple):
    number: int
    lines: list[str]
    cells: Row = ()  # of a row of data


def cell_text(value: object) -> str:
    """Spreadsheets keep 15 digits, and keep whole numbers as floats too."""
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def spread(rows: list[list[str]], top: int, left: int, bottom: int, right: int) -> None:
    """Copy a merged cell's value to every place that it covers."""
    if 0 <= top < len(rows) and 0 <= left < len(rows[top]):
        for row in rows[top:bottom]:
            row[left:right] = [rows[top][left]] * len(row[left:right])


def numbered_lines(rows: Iterable[Row], header_rows: int | None = None, header: Row = ()) -> Iterator[tuple[int, str]]:
    """Each line with the index of its row. A merged cell is given as its value in every place that it covers.

    `header_rows` is how many of the first rows the file's own markup sets apart as a header: 0 if surely none, None if
    it does not tell. `header` is that of an earlier part of the table, from `header_of`. Its repeats are dropped.
    """
    tables = headers.stacked(list(_filled(rows)), header_rows, header)
    written = _limited(row for table in tables for row in _written(table))
    return ((row.number, line) for row in written for line in row.lines)


def text(rows: Iterable[Row], header_rows: int | None = None, header: Row = ()) -> str:
    return "\n".join(line for _, line in numbered_lines(rows, header_rows, header))


def header_of(rows: Iterable[Row], header_rows: int | None = None) -> list[str]:
    """The names of the columns, as they hold for the last row. Empty if it has no header."""
    tables = headers.stacked(list(_filled(rows)), header_rows)
    return tables[-1].names if tables else []


def sections(rows: Iterable[Row], place: str = "", typed: Typed = (), bold: Container[int] = ()) -> Iterator[Section]:
    """A sheet's text, and the cells of each of its tables.

    A cell is its text, unless `typed` has anything but None in its place. `bold` has the rows that are bold throughout.
    """
    # Rows past the limit are taken one at a time, as more of the last table, and their cells are not kept.
    rest, held, count, is_whole = _filled(rows, bold), [], 0, True
    for row in rest:
        held.append(row)
        if (count := count + len(row.cells)) > limits.CELLS:
            is_whole = False
            break
    tables = headers.of_sheet(held) if is_whole else headers.stacked(held)
    queried = [table for table in tables if table.body and (table.names or _has_figures(table))]
    queried = queried or [table for table in tables if table.body]
    is_queried = set(map(id, queried))
    written: list[_Written] = []
    for table in tables:
        is_last = table is tables[-1]
        own = _limited(_written(table, rest if is_last else ()))
        if id(table) not in is_queried:  # Details stay with the table that follows them.
            written += (row._replace(cells=()) for row in own)
            continue
        is_kept = is_whole or not is_last
        written += own if is_kept else (row._replace(cells=()) for row in own)
        width = max(len(table.names), *(len(row.cells) for row in table.body))
        header = (*table.names, *[""] * (width - len(table.names)))
        title = distinct(table.above[-1].cells)[0] if table.above and len(queried) > 1 else ""
        where = ", ".join(filter(None, [place, title if len(title) <= TITLE_LENGTH else ""]))
        yield from _sections(written, where, header, typed, table.left)
        written = []
    yield from _sections(written, place, (), (), 0)


def _has_figures(table: Table) -> bool:
    """Whether rows without a header are worth a query, unlike the details above an invoice."""
    figures = [any(map(is_amount, row.cells)) for row in table.body[: evidence.SAMPLE]]
    return len(figures) > 1 and (all(figures) or (len(figures) > 4 and not evidence.is_form(table.body)))


def _sections(rows: list[_Written], place: str, header: tuple[str, ...], typed: Typed, left: int) -> Iterator[Section]:
    for first in range(0, len(rows), ROWS_IN_SECTION):
        texts, kept, start = [], [], 0
        for number, lines, cells in rows[first : first + ROWS_IN_SECTION]:
            texts.append("\n".join(lines))
            if cells:
                values = zip_longest(cells, typed[number][left : left + len(cells)] if typed else ())
                kept.append(
                    SheetRow(start, len(texts[-1]), tuple(cell if own is None else own for cell, own in values))
                )
            start += len(texts[-1]) + 1
        yield Section("\n".join(texts), place=place, header=() if first else header, rows=tuple(kept))


def _filled(rows: Iterable[Row], bold: Container[int] = ()) -> Iterator[evidence.Row]:
    for number, row in enumerate(rows):
        if any(cells := [_one_line(cell) for cell in row]):
            yield evidence.Row(number, cells, number in bold)


def _one_line(cell: str) -> str:
    return " ".join((cell if cell.isprintable() else join(cell.splitlines())).split())


def _limited(rows: Iterable[_Written]) -> Iterator[_Written]:
    characters = 0
    for row in rows:
        characters += sum(map(len, row.lines))
        limits.check(characters, limits.CHARACTERS, "characters")
        yield row


def _written(table: Table, more: Iterable[evidence.Row] = ()) -> Iterator[_Written]:
    for row in table.above:
        yield _Written(row.number, _lines([], row.cells))
    names = [name.rstrip(":：") for name in table.names]
    unused = set(distinct(names))
    for row in takewhile(lambda _: unused, table.body):
        unused.difference_update(name for name, cell in zip(names, row.cells, strict=False) if cell)
    if unused and (rows := table.head or table.body):  # A column with no values would otherwise lose its name.
        yield _Written(rows[0].number, _lines([], distinct(table.names)))
    is_form = not names and evidence.is_form(table.body)
    repeats = [table.names, *(row.cells for row in table.head)]  # Printed tables repeat their header on each page.
    is_foot, last = False, None
    for number, cells, _ in chain(table.body, more):
        if cells in repeats:
            continue
        is_apart, last = last is not None and number > last + 1, number
        first = next(filter(None, cells))
        sums_up = bool(names) and is_total(first)
        is_foot = (is_foot or is_apart or sums_up) and bool(names) and (sums_up or _is_aside(table, cells))
        if (is_form or (is_foot and _is_aside(table, cells))) and (pairs := evidence.pairs(cells)):
            lines = _wrapped([f"{label.rstrip(':：')}: {value}" for label, value in pairs])
            yield _Written(number, lines, cells if is_form or sums_up else ())
        elif sums_up:  # Its label is no value of the column in which it stands.
            at = cells.index(first)
            own = ["" if cell == first else name for name, cell in zip_longest(names, cells, fillvalue="")]
            yield _Written(number, _lines(own, [c * (c != first or x == at) for x, c in enumerate(cells)]), cells)
        else:
            yield _Written(number, _lines(names, cells), cells)


def _is_aside(table: Table, cells: Row) -> bool:
    """Whether a row under a table is a label and its value that merely stand in its columns, as a tax or a sum does."""
    if len(distinct(cells)) != 2 or len(distinct(table.names)) < 3 or not (pairs := evidence.pairs(cells)):
        return False
    label, value = (cells.index(cell) for cell in pairs[0])
    if cells.count(cells[value]) > 1 or (is_total(cells[label]) and label == 0 and value in table.kinds):
        return False
    if label in table.kinds or (value in table.kinds and kind(cells[value]) in ("words", "code")):
        return table.kinds.get(value) != "code" or label in table.kinds
    is_named = bool(table.names[label:] and table.names[label])  # Unlike the lines of a financial statement.
    return is_named and value == label + 1 and evidence.is_label(cells[label])


def _lines(names: Row, row: Row) -> list[str]:
    values = distinct(row)
    if len(values) == 1 and not is_amount(note := values[0]):
        is_remark = note.startswith(("(", "（")) and not row[0] and kind(note) == "words"  # such as "(in millions)"
        if not names or is_remark or (all(row[:2]) and len(note) > 20):
            return values  # a title or a note across the whole table
    pairs = [pair for pair in zip_longest(names, row, fillvalue="") if pair[1]]
    if len(values) < len(pairs):  # A cell that is merged across the columns of one name is said once.
        pairs = [one for pair, run in groupby(pairs) for one in ([pair] if pair[0] else run)]
    if not _SIGNS.isdisjoint(values):
        pairs = _signed(pairs)
    return _wrapped([f"{name}: {cell}" if name else cell for name, cell in pairs])


def _signed(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Financial statements give the currency's sign a cell of its own."""
    found: list[tuple[str, str]] = []
    for name, cell in pairs:
        if found and found[-1][1] in _SIGNS and (not name or found[-1][0] in ("", name)) and kind(cell) != "words":
            found[-1] = (name or found[-1][0], found[-1][1] + cell)
        else:
            found.append((name, cell))
    return found


def _wrapped(cells: Sequence[str]) -> list[str]:
    """A wide row takes several lines. Each begins with the first cell, which says what the row is about."""
    if columns(whole := "; ".join(cells)) <= LINE_COLUMNS:
        return [whole]
    first, *rest = cells
    lead = [first] if columns(first) < LINE_COLUMNS / 3 else []
    lines, width = [[first]], columns(first)
    for cell in rest:
        if width + columns(cell) > LINE_COLUMNS and lines[-1] != lead:
            lines.append([*lead])
            width = sum(map(columns, lead))
        lines[-1].append(cell)
        width += 2 + columns(cell)
    return ["; ".join(line) for line in lines]
