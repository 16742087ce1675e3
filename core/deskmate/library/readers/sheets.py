"""Spreadsheets: the saved values of every sheet."""

import math
from collections.abc import Iterator

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError

from deskmate.errors import DeskmateError
from deskmate.library.readers import office, tables
from deskmate.library.readers.file import File
from deskmate.records import Cell, Section


def read(file: File) -> Iterator[Section]:
    try:
        book = CalamineWorkbook.from_filelike(office.unlock(file))
    except PasswordError as error:
        raise DeskmateError("It is locked in a way that Deskmate cannot open. Save it without a password.") from error
    with book:
        for name in book.sheet_names:
            rows, numbers = _cells(book.get_sheet_by_name(name))
            yield from tables.sections(rows, f"sheet {name}", numbers)


def _cells(sheet: CalamineSheet) -> tuple[list[list[str]], list[list[Cell | None]]]:
    """Each as text, and as a number if it is one: as text, 1.234 could be over a thousand."""
    values = sheet.to_python()
    rows = [[tables.cell_text(value) for value in row] for row in values]
    numbers = [[_number(value) for value in row] for row in values]
    y, x = sheet.start or (0, 0)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        tables.spread(rows, top - y, left - x, bottom - y + 1, right - x + 1)
        if 0 <= top - y < len(rows) and 0 <= left - x < len(rows[0]) and tables.is_amount(rows[top - y][left - x]):
            own = numbers[top - y][left - x]  # A merged amount counts once.
            for row in numbers[top - y : bottom - y + 1]:
                row[left - x : right - x + 1] = [""] * len(row[left - x : right - x + 1])
            numbers[top - y][left - x] = own
    return rows, numbers


def _number(value: object) -> Cell | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
    return float(tables.cell_text(value)) if is_number else None
