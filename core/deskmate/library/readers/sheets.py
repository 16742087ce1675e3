"""Spreadsheets: the saved values of every sheet, as its formats show them."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineWorkbook, PasswordError

from deskmate.errors import DeskmateError
from deskmate.library.readers import number_formats, office, sheet_grid, sheet_looks
from deskmate.library.readers.file import File
from deskmate.records import Section

_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


def read(file: File) -> Iterator[Section]:
    if not file.data.startswith(_WORKBOOKS):
        from deskmate.library.readers import sheet_exports

        yield from sheet_exports.read(file)
        return
    data = office.unlock(file)
    try:
        book = CalamineWorkbook.from_filelike(data)
    except PasswordError as error:
        raise DeskmateError("It is locked in a way that Deskmate cannot open. Save it without a password.") from error
    looks = None
    with suppress(Exception):  # Damaged formats must not cost the values.
        looks = sheet_looks.looks(data.getvalue())
    with book:
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            y, x = sheet.start or (0, 0)
            merged = [(a - y, b - x, c - y + 1, d - x + 1) for (a, b), (c, d) in sheet.merged_cell_ranges or ()]
            epoch = looks.epoch if looks else number_formats.EPOCH
            yield from sheet_grid.sections(name, sheet.to_python(), _placed(looks, name, y, x), merged, epoch)
    if data.getvalue().startswith(_WORKBOOKS[0]):
        yield from _pictures(file, data)


def _pictures(file: File, data: BytesIO) -> Iterator[Section]:
    with ZipFile(data) as package:
        for name in package.namelist():
            if name.startswith(("xl/media/", "Pictures/")):
                from deskmate.library.readers import pictures  # loads slowly

                with suppress(BadZipFile, zlib.error):  # A damaged picture must not cost the values either.
                    yield Section(pictures.text(file, package.read(name)), place="pictures")


def _placed(looks: sheet_looks.Looks | None, sheet: str, top: int, left: int) -> Iterator[sheet_looks.Placed]:
    with suppress(Exception):  # as above
        for y, x, look in looks.of(sheet) if looks else ():
            yield y - top, x - left, look
