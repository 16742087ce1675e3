"""Writes each row of a table as a line that carries its header, so that it makes sense wherever it is cut.

The sections of a spreadsheet also get its cells.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, pairwise, zip_longest
from typing import NamedTuple

from deskmate.library.readers import limits
from deskmate.library.readers.reflow import columns, join
from deskmate.records import Cell, Section, SheetRow

ROWS_IN_SECTION = 500
LINE_COLUMNS = 260  # Even a line of numbers fits a passage.
_NUMBER = re.compile(r"[-+(]?[$€£¥]? ?\d[\d,. ]*[%)]?")
_YEAR = re.compile(r"(?:19|20)\d\d")

Row = Sequence[str]


class _Table(NamedTuple):
    header: list[str]
    lines: list[tuple[int, str]]  # each with the index of its row
    body: dict[int, Row]  # a sheet's rows below the header, by index; none if they are too many
    width: int


def is_amount(cell: str) -> bool:
    """Years are left out, since they often head columns."""
    return bool(_NUMBER.fullmatch(cell)) and not _YEAR.fullmatch(cell)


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
    return iter(_table(rows, False, header_rows, header).lines)


def header_of(rows: Iterable[Row], header_rows: int | None = None) -> list[str]:
    """The names of the columns. Empty if the table has no header."""
    return _table(rows, False, header_rows).header


def _table(table: Iterable[Row], is_sheet: bool, marked: int | None = None, given: Row = ()) -> _Table:
    # Rows are taken one at a time, so that a table past the limit is not read to its end.
    cleaned = ([_one_line(cell) for cell in row] for row in table)
    rows = ((index, row) for index, row in enumerate(cleaned) if any(row))
    top = list(islice(rows, 30))
    start, end = _find_header([row for _, row in top])
    if is_sheet and end == start + 1 and _is_like(top[start][1], top[end][1]):
        start = end = 0
    if marked is not None:
        start, end = 0, min(sum(index < marked for index, _ in top), max(len(top) - 1, 0))
    if given:
        start = end = 0
    header_rows = [list(given)] if given else [row for _, row in top[start:end]]
    header = [" ".join(_distinct(cells)) for cells in zip_longest(*header_rows, fillvalue="")]
    unused = {column for column, name in enumerate(header) if name}
    body: dict[int, Row] = {}
    lines, characters, count, width = [], 0, 0, len(header)
    for index, row in chain(top[end:], rows):
        if unused:
            unused -= {column for column, cell in enumerate(row) if cell}
        if row not in header_rows:  # Printed tables repeat their header on each page.
            for line in _lines(header, row):
                characters += len(line)
                limits.check(characters, limits.CHARACTERS, "characters")
                lines.append((index, line))
            count, width = count + 1, max(width, len(row))
            if is_sheet and count * width <= limits.CELLS:
                body[index] = row
    above = [(index, line) for index, row in top[:start] for line in _lines([], row)]
    if unused and top:  # A column with no values would otherwise lose its name.
        above += [(top[start][0], line) for line in _lines([], header)]
    return _Table(header, above + lines, body if len(body) == count else {}, width if count else 0)


def _is_like(row: Row, below: Row) -> bool:
    """A bank's export may have no header. Its first row then has amounts where the next one has them."""
    amounts = [bool(_NUMBER.fullmatch(under)) for cell, under in zip(row, below, strict=False) if is_amount(cell)]
    names = [not _NUMBER.fullmatch(cell) for cell, under in zip(row, below, strict=False) if cell and is_amount(under)]
    return bool(amounts) and all(amounts) and not any(names)


def _one_line(cell: str) -> str:
    return " ".join((cell if cell.isprintable() else join(cell.splitlines())).split())


def text(rows: Iterable[Row], header_rows: int | None = None, header: Row = ()) -> str:
    return "\n".join(line for _, line in numbered_lines(rows, header_rows, header))


def sections(table: Iterable[Row], place: str = "", numbers: Sequence[Sequence[Cell | None]] = ()) -> Iterator[Section]:
    """A sheet's text and cells. A cell is its text, unless `numbers` has anything but None in its place."""
    header, lines, body, width = _table(table, is_sheet=True)
    header += [""] * (width - len(header))
    for first in range(0, len(lines), ROWS_IN_SECTION):
        own = lines[first : first + ROWS_IN_SECTION]
        rows, start = [], 0
        for index, run in groupby(own, key=lambda line: line[0]):
            length = sum(len(line) + 1 for _, line in run)
            if row := body.pop(index, None):
                pairs = zip_longest(row, numbers[index] if numbers else ())
                rows.append(SheetRow(start, length - 1, tuple(cell if held is None else held for cell, held in pairs)))
            start += length
        text = "\n".join(line for _, line in own)
        yield Section(text, place=place, header=tuple(header) if width and not first else (), rows=tuple(rows))


def _find_header(rows: Sequence[Row]) -> tuple[int, int]:
    """The header is the first wide row, below any titles, unless it holds amounts and so is data already."""
    widest = max((len(_distinct(row)) for row in rows), default=0)
    for start, row in enumerate(rows[:-1]):
        filled = sum(map(bool, row))
        if len(_distinct(row)) < 2 or 2 * filled <= widest or _is_above_header(row, rows[start + 1 :]):
            continue
        if 2 * sum(map(is_amount, row)) >= filled:
            break
        has_second_row = _has_groups(row) and start + 2 < len(rows) and not any(map(is_amount, rows[start + 1]))
        return start, start + 1 + has_second_row
    return 0, 0


def _has_groups(row: Row) -> bool:
    return any(cell and cell == following for cell, following in pairwise(row))


def _is_above_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row is a note such as "Exported:, May", or names groups of columns with gaps between the names."""
    first, *_, last = _distinct(row)
    if first.endswith((":", "：")) and not last.endswith((":", "：")):
        return True
    has_gaps = any(name and not cell for cell, name in zip(row[1:], below[0][1:], strict=False))
    are_names = all(below[0]) and not any(map(is_amount, below[0]))
    return has_gaps and not _has_groups(row) and are_names and len(below) > 1 and any(map(is_amount, below[1]))


def _distinct(cells: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, cells)))


def _lines(header: Row, row: Row) -> list[str]:
    """A wide row takes several lines. Each begins with the first cell, which says what the row is about."""
    values = _distinct(row)
    if len(values) == 1 and not is_amount(values[0]) and (not header or (all(row[:2]) and len(values[0]) > 20)):
        return values  # a title or a note across the whole table
    pairs = zip_longest(header, row, fillvalue="")
    first, *rest = [f"{name.rstrip(':：')}: {cell}" if name else cell for name, cell in pairs if cell]
    lead = [first] if columns(first) < LINE_COLUMNS / 3 else []
    lines, width = [[first]], columns(first)
    for cell in rest:
        if width + columns(cell) > LINE_COLUMNS and lines[-1] != lead:
            lines.append([*lead])
            width = sum(map(columns, lead))
        lines[-1].append(cell)
        width += 2 + columns(cell)
    return ["; ".join(line) for line in lines]
