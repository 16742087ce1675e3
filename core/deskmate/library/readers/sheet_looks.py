"""How the cells of a workbook are formatted, which the library that reads their values does not tell."""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO, StringIO
from typing import NamedTuple, Protocol
from zipfile import ZipFile

from lxml import etree

from deskmate.library.readers import limits, number_formats

_TAG = re.compile(rb"<(?:\w+:)?(c|row)(?=[\s/>])(?: r=\"([A-Z]{0,3})(\d+)\"(?: s=\"(\d+)\")?)?([^<>]*)>")
_PLACE = re.compile(rb"""\sr=["']([A-Z]{0,3})(\d+)""")
_STYLE = re.compile(rb"""\ss=["'](\d+)""")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


class Look(NamedTuple):
    code: str = ""
    is_bold: bool = False
    text: str = ""  # where the file holds what is shown, in place of a code
    span: tuple[int, int] = (1, 1)  # rows and columns, where the library does not tell them either


PLAIN = Look()
Placed = tuple[int, int, Look]


class Looks(Protocol):
    epoch: datetime

    def of(self, sheet: str) -> Iterator[Placed]:
        """The row, column and look of each cell that is not plain."""


def looks(data: bytes) -> Looks:
    if not data.startswith(b"PK"):
        return _Xls(data)
    archive = ZipFile(BytesIO(data))
    return _Ods(archive) if "content.xml" in archive.namelist() else _Xlsx(archive)


def _code(number: int, own: str | None) -> str:
    code = own or number_formats.BUILT_IN.get(number, "")
    return "" if code.lower() in ("general", "@") else code


class _Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        book, styles = self._xml("xl/workbook.xml"), self._xml("xl/styles.xml")
        is_1904 = any(one.get("date1904") in ("1", "true") for one in book.iterfind("{*}workbookPr"))
        self.epoch = number_formats.EPOCH_1904 if is_1904 else number_formats.EPOCH
        targets = {link.get("Id"): link.get("Target", "") for link in self._xml("xl/_rels/workbook.xml.rels")}
        self._parts = {
            sheet.get("name"): posixpath.normpath(posixpath.join("/xl", targets.get(link, "")))[1:].lower()
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id")
        }
        codes = {one.get("numFmtId"): one.get("formatCode") for one in styles.iterfind("{*}numFmts/{*}numFmt")}
        bold = {
            str(at)
            for at, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
            if any(mark.get("val") not in ("0", "false") for mark in font.iterfind("{*}b"))
        }
        found = (
            Look(_code(int(style.get("numFmtId", 0)), codes.get(style.get("numFmtId"))), style.get("fontId") in bold)
            for style in styles.iterfind("{*}cellXfs/{*}xf")
        )
        self._styles = {b"%d" % at: look for at, look in enumerate(found) if look != PLAIN}

    def _xml(self, name: str) -> etree._Element:
        data = self._archive.read(self._names[name]) if name in self._names else b"<none/>"
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True))

    def of(self, sheet: str) -> Iterator[Placed]:
        """Only the tags are looked at: a second parse of the XML would take several times as long as the first."""
        if not self._styles or self._parts.get(sheet) not in self._names:
            return
        y, x, rest, columns = -1, -1, b"", dict[bytes, int]()
        with self._archive.open(self._names[self._parts[sheet]]) as xml:
            while block := xml.read(limits.MB):
                whole, end, rest = (rest[-limits.MB :] + block).rpartition(b">")
                for tag, letters, digits, style, others in _TAG.findall(whole + end):
                    if not digits and (place := _PLACE.search(others)):
                        letters, digits = place.groups()
                    if tag == b"row":
                        y, x = int(digits) - 1 if digits else y + 1, -1
                        continue
                    if letters and letters not in columns:
                        columns[letters] = sum((one - 64) * 26**at for at, one in enumerate(reversed(letters))) - 1
                    y, x = (int(digits) - 1, columns[letters]) if letters else (y, x + 1)
                    if not style and others and (found := _STYLE.search(others)):
                        style = found[1]
                    if look := self._styles.get(style or b"0"):
                        yield y, x, look


class _Xls:
    def __init__(self, data: bytes) -> None:
        import xlrd

        self._book = book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=StringIO()
        )
        self.epoch = number_formats.EPOCH_1904 if book.datemode else number_formats.EPOCH
        # For a format that the file does not spell out, xlrd has the American one.
        own = {one.format_key: one.format_str for one in book.format_list}
        self._styles = [
            Look(_code(style.format_key, own.get(style.format_key)), book.font_list[style.font_index].weight >= 700)
            for style in book.xf_list
        ]

    def of(self, sheet: str) -> Iterator[Placed]:
        cells = self._book.sheet_by_name(sheet)
        for y in range(cells.nrows):
            for x in range(cells.row_len(y)):
                if (look := self._styles[cells.cell_xf_index(y, x)]) != PLAIN:
                    yield y, x, look
        self._book.unload_sheet(sheet)


class _Ods:
    epoch = number_formats.EPOCH

    def __init__(self, archive: ZipFile) -> None:
        self._sheets: dict[str, list[Placed]] = {}
        tags = (f"{_TABLE}table", f"{_TABLE}table-row")
        found: list[Placed] = []
        y = count = 0
        with archive.open("content.xml") as xml:
            for _, element in etree.iterparse(xml, tag=tags, resolve_entities=False):
                if element.tag == tags[0]:
                    self._sheets[element.get(f"{_TABLE}name")], found, y = found, [], 0
                else:
                    rows = int(element.get(f"{_TABLE}number-rows-repeated", 1))
                    for x, repeats, look in self._row(element):
                        if (count := count + rows * repeats) <= limits.CHARACTERS // 10:
                            found += ((y + down, x + across, look) for down in range(rows) for across in range(repeats))
                    y += rows
                element.clear()

    def _row(self, row: etree._Element) -> Iterator[tuple[int, int, Look]]:
        x = 0
        for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if value_type := cell.get(_VALUE_TYPE):
                span = (
                    int(cell.get(f"{_TABLE}number-rows-spanned", 1)),
                    int(cell.get(f"{_TABLE}number-columns-spanned", 1)),
                )
                lines = () if value_type == "string" else cell.iterchildren("{*}p")
                if (look := Look(text=" ".join("".join(line.itertext()) for line in lines), span=span)) != PLAIN:
                    yield x, repeats, look
            x += repeats

    def of(self, sheet: str) -> Iterator[Placed]:
        return iter(self._sheets.pop(sheet, ()))
