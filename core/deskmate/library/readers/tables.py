"""Writes each row of a table as a line that carries its header, so that it makes sense wherever it is cut."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, zip_longest

from deskmate.library.readers import limits
from deskmate.library.readers.reflow import columns, join
from deskmate.records import Section

ROWS_IN_SECTION = 500
LINE_COLUMNS = 260  # Even a line of numbers fits a passage.
_NUMBER = re.compile(r"[-+(]?[$€£¥]? ?\d[\d,. ]*[%)]?")
_YEAR = re.compile(r"(?:19|20)\d\d")

Row = Sequence[str]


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


def numbered_lines(table: Iterable[Row]) -> Iterator[tuple[int, str]]:
    """Each line with the index of its row. A merged cell is given as its value in every place that it covers."""
    # Rows are taken one at a time, so that a table past the limit is not read to its end.
    cleaned = ([_one_line(cell) for cell in row] for row in table)
    rows = ((index, row) for index, row in enumerate(cleaned) if any(row))
    top = list(islice(rows, 30))
    start, end = _find_header([row for _, row in top])
    header_rows = [row for _, row in top[start:end]]
    header = [" ".join(_distinct(cells)) for cells in zip_longest(*header_rows, fillvalue="")]
    unused = {column for column, name in enumerate(header) if name}
    body, characters = [], 0
    for index, row in chain(top[end:], rows):
        if unused:
            unused -= {column for column, cell in enumerate(row) if cell}
        if row not in header_rows:  # Printed tables repeat their header on each page.
            for line in _lines(header, row):
                characters += len(line)
                limits.check(characters, limits.CHARACTERS, "characters")
                body.append((index, line))
    for index, row in top[:start]:
        yield from ((index, line) for line in _lines([], row))
    if unused:  # A column with no values would otherwise lose its name.
        yield from ((top[start][0], line) for line in _lines([], header))
    yield from body


def _one_line(cell: str) -> str:
    return " ".join((cell if cell.isprintable() else join(cell.splitlines())).split())


def text(table: Iterable[Row]) -> str:
    return "\n".join(line for _, line in numbered_lines(table))


def sections(table: Iterable[Row], place: str = "") -> Iterator[Section]:
    lines = [line for _, line in numbered_lines(table)]
    for start in range(0, len(lines), ROWS_IN_SECTION):
        yield Section("\n".join(lines[start : start + ROWS_IN_SECTION]), place=place)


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
