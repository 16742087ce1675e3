"""Spreadsheets: the saved values of every sheet."""

from collections.abc import Iterator

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError

from deskmate.errors import DeskmateError
from deskmate.library.readers import office, tables
from deskmate.library.readers.file import File
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    try:
        book = CalamineWorkbook.from_filelike(office.unlock(file))
    except PasswordError as error:
        raise DeskmateError("It is locked in a way that Deskmate cannot open. Save it without a password.") from error
    with book:
        for name in book.sheet_names:
            yield from tables.sections(_rows(book.get_sheet_by_name(name)), f"sheet {name}")


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = [[tables.cell_text(value) for value in row] for row in sheet.to_python()]
    y, x = sheet.start or (0, 0)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        tables.spread(rows, top - y, left - x, bottom - y + 1, right - x + 1)
    return rows
