from datetime import date, datetime, time, timedelta
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import xlsxwriter

from deskmate.errors import DeskmateError
from deskmate.library.columns import table_of
from deskmate.library.readers import number_formats
from tests.core.samples import read, text_of, zipped

SHOWN = "Item: Lamp; Off: 7.5%; Price: €1,249.50; ZIP: 02134; Hours: 37:30; Day: 4 Mar 2025"
TYPED = [("Lamp", ()), (7.5, ("%",)), (1249.5, ("€",)), ("02134", ()), (37.5, ("h",)), ("2025-03-04", ())]
HEAD = ["Item", "Off", "Price", "ZIP", "Hours", "Day"]
VALUES = [(0.075, "0.0%"), (1249.5, '"€"#,##0.00'), (2134, "00000"), (1.5625, "[h]:mm"), (45720, "d mmm yyyy")]


def xlsx(head=HEAD, values=VALUES):
    data = BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_row("B3", head)
        sheet.write("B4", "Lamp")
        for x, (value, code) in enumerate(values, 2):
            sheet.write(3, x, value, book.add_format({"num_format": code}))
    return data.getvalue()


def xml_2003():
    styles = "".join(
        f"<Style ss:ID='s{n}'><NumberFormat ss:Format='{code}'/></Style>" for n, (_, code) in enumerate(VALUES)
    )
    text = "<Cell><Data ss:Type='String'>{}</Data></Cell>".format
    data = [*(f"'Number'>{value}" for value, _ in VALUES[:-1]), "'DateTime'>2025-03-04T00:00:00.000"]
    cells = "".join(f"<Cell ss:StyleID='s{n}'><Data ss:Type={one}</Data></Cell>" for n, one in enumerate(data))
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    return (
        f"<?xml version='1.0'?><Workbook xmlns='{space}' xmlns:ss='{space}'><Styles>{styles}</Styles>"
        f"<Worksheet ss:Name='A'><Table><Row ss:Index='3'>{''.join(map(text, HEAD))}</Row>"
        f"<Row>{text('Lamp')}{cells}</Row></Table></Worksheet></Workbook>"
    )


def saved(ending):
    """The workbook of `xlsx`, as LibreOffice saves it."""
    return (Path(__file__).parent / "samples" / f"prices.{ending}").read_bytes()


def typed(sections):
    table = table_of(sections[-1].header, dict(enumerate(row.cells for row in sections[-1].rows)))
    return [(column.values[0], column.units) for column in table.columns]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.xlsx", xlsx),
        ("a.xls", xlsx),
        ("a.xls", xml_2003),
        ("a.xls", lambda: saved("xls")),
        ("a.ods", lambda: saved("ods")),
    ],
)
def test_the_text_is_as_shown_and_the_cells_can_be_computed_with(tmp_path, name, make):
    sections = read(tmp_path, name, make())
    assert text_of(sections) == SHOWN
    assert typed(sections) == TYPED


def test_a_query_gets_the_digits_that_the_format_hides(tmp_path):
    sections = read(tmp_path, "a.xlsx", xlsx(["Item", "Price", "Day"], [(1.234, "$0.0"), (45720, 31)]))
    assert text_of(sections) == "Item: Lamp; Price: $1.2; Day: 2025年3月4日"
    assert typed(sections)[1:] == [(1.234, ("$",)), ("2025-03-04", ())]


def test_damaged_formats_do_not_cost_the_values(tmp_path):
    with ZipFile(BytesIO(xlsx())) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/styles.xml"] += b"<more/>"
    assert "Price: 1249.5" in text_of(read(tmp_path, "a.xlsx", zipped(parts)))


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (2.675, "0.00", "2.68"),
        (-1234.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$(1,234.50)"),
        (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$-"),
        (-5, "0.00;[Red]0.00", "-5.00"),
        (-5, "[$¥-804]#,##0", "-¥5"),
        (1249.5, "#,##0.00\\ [$€-407]", "1,249.50 €"),
        (1234567, '0.0,,"M"', "1.2M"),
        (123456, '0"."0,"万"', "12.3万"),
        (12, 'General" kg"', "12 kg"),
        (0.5, "#.##", "0.5"),
        (5550100, "[<=9999999]###-####;(###) ###-####", "555-0100"),
        (2125550100, "[<=9999999]###-####;(###) ###-####", "(212) 555-0100"),
        (21340001, "00000-0000", "02134-0001"),
        (42, '"INV-"0000', "INV-0042"),
        (1.25, "# ?/?", "1 1/4"),
        (0.5, "# ?/16", "8/16"),
        (12345, "0.00E+00", "1.23E+04"),
        (7, ";;;", ""),
        (timedelta(hours=52), "[hh]:mm:ss", "52:00:00"),
        (timedelta(minutes=90), "[mm]:ss", "90:00"),
        (time(14, 5), "h:mm AM/PM", "2:05 PM"),
        (time(0, 1, 2, 500_000), "mm:ss.0", "01:02.5"),
        (date(2025, 3, 4), "mmm-yy", "Mar-25"),
        (date(2025, 3, 4), 'yyyy"年"m"月"d"日" aaaa', "2025年3月4日 星期二"),
        (datetime.fromisoformat("2025-03-04 08:30"), "m/d/yy hh:mm", "2025-03-04 08:30"),
    ],
)
def test_a_format_code_shows_a_value(value, code, text):
    assert number_formats.shown(value, code) == text


PAGE = "<table><tr><th>Item<th>Price<tr><td>Oak<br>desk<td>1,200.50</table>"


@pytest.mark.parametrize(
    "content",
    [
        f"<html><body>{PAGE}",
        f"MIME-Version: 1.0\nContent-Type: text/html\n\n{PAGE}",
        "Item\tPrice\nOak desk\t1,200.50\n".encode("utf-16"),
        'Item,Price\nOak desk,"1,200.50"\n',
    ],
)
def test_an_export_named_xls_is_read_as_what_it_is(tmp_path, content):
    sections = read(tmp_path, "a.xls", content)
    assert text_of(sections) == "Item: Oak desk; Price: 1,200.50"
    assert typed(sections) == [("Oak desk", ()), (1200.5, ())]


def test_an_export_keeps_the_words_around_its_tables(tmp_path):
    assert text_of(read(tmp_path, "a.xls", f"<h1>订单</h1>{PAGE}")).startswith("订单\nItem: Oak desk")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\0\1\2" * 50, "damaged"),
        (xml_2003()[:-30], "damaged"),
        (xml_2003().replace("Index='3'", "Index='999999999'"), "20,000,000 cells"),
    ],
    ids=["binary", "cut", "vast"],
)
def test_a_bad_export_is_refused(tmp_path, content, cause):
    with pytest.raises(DeskmateError, match=cause):
        read(tmp_path, "a.xls", content)


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (['"Tides', "Knots"], None),
        (['"Quiet" harbours', '"Tides', "Knots"], None),
        (['"Tides', "Knots", 'Pipe 12"', "Ropes"], None),
        (['"Tides', '"Knots"', '"Two\nlines"'], ['"Tides', "Knots", "Two lines"]),
        (['"Say ""hi""\n\nagain" ', "Knots"], ['Say "hi" again', "Knots"]),
    ],
)
def test_an_unclosed_quotation_mark_swallows_no_row(tmp_path, separator, titles, expected):
    rows = [("Title", "Year", "Shelf"), *((title, "2003", "B2") for title in titles)]
    text = text_of(read(tmp_path, "a.csv", "\n".join(map(separator.join, rows))))
    assert text.split("\n") == [f"Title: {title}; Year: 2003; Shelf: B2" for title in expected or titles]


def test_a_quoted_cell_may_hold_lines_with_separators(tmp_path):
    table = 'Name,Address,Age\nAnn,"1 Mill Lane, Leeds\nYorkshire, UK",41\n'
    assert text_of(read(tmp_path, "a.csv", table)) == "Name: Ann; Address: 1 Mill Lane, Leeds Yorkshire, UK; Age: 41"


def test_each_table_of_a_sheet_can_be_queried(space, tmp_path):
    data = BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet, bold = book.add_worksheet("All"), book.add_format({"bold": True})
        for y, row in enumerate(
            [["Product", "Units", "", "Driver", "Age"], ["Lamp", 12, "", "Al", 44], [], ["Oak", "Ash"]]
        ):
            sheet.write_row(y, 0, row, bold if y == 3 else None)
        sheet.write_row(4, 0, ["hard", "springy"])
    (tmp_path / "a.xlsx").write_bytes(data.getvalue())
    assert [one.error for one in space.library.add([tmp_path / "a.xlsx"])] == [None]
    sheets = space.sheets.of(document.id for document in space.library.all())
    assert {one.name: {column.name: column.values[0] for column in one.table().columns} for one in sheets} == {
        "All_": {"Product": "Lamp", "Units": 12},
        "All_2": {"Oak": "hard", "Ash": "springy"},
        "All_3": {"Driver": "Al", "Age": 44},
    }
