"""What other programs export under a spreadsheet's ending: a web page, XML Spreadsheet 2003, or delimited text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

import turbohtml
from lxml import etree

from deskmate.errors import DeskmateError
from deskmate.library.readers import delimited, html, limits, mail, message, number_formats, sheet_grid, tables
from deskmate.library.readers.file import File
from deskmate.library.readers.sheet_looks import PLAIN, Look, Placed
from deskmate.records import Section

DAMAGED = "It is damaged or not a spreadsheet."
PLACES = 10 * limits.CELLS  # of an XML sheet, whose cells may stand anywhere
_SPACE = "urn:schemas-microsoft-com:office:spreadsheet"
_NAMED = {
    **{"Percent": "0.00%", "Fixed": "0.00", "Standard": "#,##0.00", "Currency": "#,##0.00", "Scientific": "0.00E+00"},
    **{"Euro Currency": "€#,##0.00", "Short Time": "h:mm", "Medium Time": "h:mm AM/PM", "Long Time": "h:mm:ss"},
    **dict.fromkeys(("General", "General Number", "General Date", "Short Date", "Medium Date", "Long Date"), ""),
    **dict.fromkeys(("Yes/No", "True/False", "On/Off"), ""),
}


def read(file: File) -> Iterator[Section]:
    limits.check_bytes(len(file.data), limits.TEXT_BYTES)
    try:
        text = file.text().lstrip()
    except DeskmateError as error:
        raise DeskmateError(str(error) if file.encoding or "limit" in str(error) else DAMAGED) from error
    if text.startswith("<") and re.search(rf"<(?:\w+:)?Workbook\b[^<>]*{_SPACE}", text[:5000]):
        yield from _workbook(text)
    elif text.startswith("<") and re.search(r"(?i)<(?:table|html)\b", text):
        yield from _page(file)
    elif text[:13].lower() == "mime-version:":
        for part in message.parse(file.data).bodies:
            if part.ending == "html":
                yield from _page(mail.as_file(part, file))
    elif file.ending == "xls" and re.search("[\t;,|]", text) and not text.startswith("<?xml"):
        yield from delimited.read(file)
    else:
        raise DeskmateError(DAMAGED)


def _page(file: File) -> Iterator[Section]:
    """Its tables are the rows of one sheet, with an empty row after each."""
    page = html.load(file)
    page.remove("script, style")
    rows: list[list[str]] = []
    bold = set()
    for table in page.select("table:not(:has(table))"):
        for gap in table.select("br, p, div, li"):
            gap.insert_after(turbohtml.Text(" "))
        rows += [[caption.text] for caption in table.select("caption")]
        bold |= {len(rows) + y for y, row in enumerate(table.select("tr")) if not row.select("td:not(thead *)")}
        rows += [*table.rows(), []]
    page.remove("table:not(:has(table))")
    yield from html.sections(page)
    yield from tables.sections(rows, bold=bold)


def _get(element: etree._Element | None, name: str, default: str = "") -> str:
    return default if element is None else str(element.get(f"{{{_SPACE}}}{name}", element.get(name, default)))


def _count(element: etree._Element, name: str, default: int = 0) -> int:
    return int(value[:9]) if (value := _get(element, name)).isdecimal() else default


def _workbook(text: str) -> Iterator[Section]:
    try:
        book = etree.fromstring(text.encode(), etree.XMLParser(encoding="utf-8", resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise DeskmateError(DAMAGED) from error
    styles = {}
    for style in book.iterfind("{*}Styles/{*}Style"):
        code = _get(style.find("{*}NumberFormat"), "Format")
        styles[_get(style, "ID")] = Look(_NAMED.get(code, code), _get(style.find("{*}Font"), "Bold") == "1")
    for sheet in book.iterfind("{*}Worksheet"):
        values: list[list[object]] = []
        looks: list[Placed] = []
        by_column: dict[int, str] = {}
        x = places = 0
        for column in sheet.iterfind("{*}Table/{*}Column"):
            first = _count(column, "Index", x + 1) - 1
            x = first + 1 + _count(column, "Span")
            by_column |= dict.fromkeys(range(first, min(x, first + 256)), _get(column, "StyleID"))
        for row in sheet.iterfind("{*}Table/{*}Row"):
            skipped = max(_count(row, "Index") - 1 - len(values), 0)
            limits.check(places := places + skipped, PLACES, "cells")
            values += [[] for _ in range(skipped + 1)]
            for cell in row.iterfind("{*}Cell"):
                before, across = max(_count(cell, "Index") - 1 - len(values[-1]), 0), _count(cell, "MergeAcross")
                limits.check(places := places + before + 1 + across, PLACES, "cells")
                x = len(values[-1]) + before
                look = styles.get(_get(cell, "StyleID") or _get(row, "StyleID") or by_column.get(x, ""), PLAIN)
                looks.append((len(values) - 1, x, look._replace(span=(_count(cell, "MergeDown") + 1, across + 1))))
                values[-1] += [*[""] * before, _value(cell.find("{*}Data"), look.code), *[""] * across]
        width = max(map(len, values), default=0)
        limits.check(width * len(values), PLACES, "cells")
        yield from sheet_grid.sections(_get(sheet, "Name"), [row + [""] * (width - len(row)) for row in values], looks)


def _value(data: etree._Element | None, code: str) -> object:
    text = "" if data is None else "".join(data.itertext())
    with suppress(ValueError, OverflowError, TypeError):
        match _get(data, "Type"):
            case "Number":
                return float(text)
            case "Boolean":
                return text == "1"
            case "DateTime":
                days = (datetime.fromisoformat(text) - number_formats.EPOCH).total_seconds() / 86_400
                return number_formats.moment(days - (days < 61), code)  # Excel takes 1900 for a leap year.
    return text
