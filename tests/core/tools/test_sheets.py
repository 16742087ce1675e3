import sqlite3
from contextlib import closing
from datetime import date
from io import BytesIO
from threading import Event
from zipfile import ZipFile

import pytest
import xlsxwriter

from deskmate.errors import DeskmateError
from deskmate.library.readers import Reader, formats, limits
from deskmate.tools import sheets as module
from deskmate.tools.sheets import sheet_request, sheet_tool
from tests.core.samples import read, zipped
from tests.helpers import files_holding

BILLS = """Bills of the year,,
Day,Payee,Amount
2025-01-01,Corn Hall,"$1,200.10"
2025-01-01,Mill,$0.20
2025-02-01,corn hall,(45.00)
2025-02-02,Dock,ask Quillon
Total,,"$1,155.30"
"""


@pytest.fixture
def added(space, tmp_path):
    def add(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        assert [one.error for one in space.library.add([tmp_path / name])] == [None]
        return space.sheets.of(document.id for document in space.library.all())

    return add


def ask(sheets, sql):
    [block] = sheet_tool(sheets).run({"sql": sql}, Event())
    return block


def test_a_total_names_its_query_its_rows_and_what_it_leaves_out(space, added):
    sheets = added("bills.csv", BILLS)
    block = ask(sheets, "SELECT sum(Amount) AS total\nFROM bills")
    assert (block.kind, block.label) == ("table", "bills.csv")
    assert block.text.splitlines() == [
        "Query: SELECT sum(Amount) AS total FROM bills",
        "Rows covered: 4 of 4",
        "Note: this leaves out 1 row with the sheet's own totals.",
        "Warning: this leaves out 1 cell of Amount with no number: 'ask Quillon'.",
        "Note: Amount is in $.",
        "Result:",
        "total: 1155.30",
    ]
    assert sheets[0].ref in block.sources
    assert "Quillon" not in ask(sheets, "SELECT sum(Amount) FROM bills WHERE Payee = 'CORN HALL'").text
    assert "Quillon" in ask(sheets, "SELECT count(*) FROM bills WHERE Amount > 0").text
    assert ask(sheets, "SELECT sum(Amount) FROM bills WHERE Payee = 'Nobody'").text.endswith("no row matches.")


def test_a_list_of_amounts_comes_with_their_sum_and_a_list_of_years_does_not(added):
    sheets = added("fees.csv", "Year,Fee\n2023,0.1\n2024,0.2\n2025,5\n")
    lines = ask(sheets, "SELECT * FROM fees WHERE Year < 2025").text.splitlines()
    assert lines[-3:] == ["Sum of Fee in all 2 rows: 0.30", "Year: 2023; Fee: 0.10", "Year: 2024; Fee: 0.20"]
    assert "Sum" not in ask(sheets, "SELECT Year FROM fees").text + ask(sheets, "SELECT Fee FROM fees LIMIT 2").text


def test_the_row_of_a_maximum_is_cited_first_and_opens_where_it_stands(app, space, added):
    rows = "".join(f"Shop {n},{1000 if n == 550 else n}.5\n" for n in range(600))
    sheets = added("many.csv", f"Shop,Paid\n{rows}")
    block = ask(sheets, "SELECT max(Paid) FROM many WHERE Paid > 100")
    assert "Rows covered: 500 of 600" in block.text
    cited = space.sheets.citations(block)
    assert [one.quote for one in cited[:2]] == ["Shop: Shop 550; Paid: 1000.5", "Shop: Shop 100; Paid: 100.5"]
    assert len(cited) == 5
    assert all(space.pages.open(one).quoted.start == one.start for one in cited)
    passages = app._store.passages.several(ref.id for ref in block.sources if ref.kind == "passage")
    assert all(any(one.quote[:14] in passage.text for passage in passages.values()) for one in cited)
    listed = ask(sheets, "SELECT * FROM many").text
    assert "cut to the first 30 of 600 rows:\nSum of Paid in all 600 rows: 180450\n" in listed


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        (25272.979999999996, 2, "25272.98"),
        (200.579206, 2, "200.58"),
        (69.5, 2, "69.50"),
        (2024.0, 2, "2024"),
        (1.23456, 5, "1.23456"),
        (0.00123456, 0, "0.001235"),
        (-5.5e-17, 2, "0"),
        (1e20, 0, "100000000000000000000"),
    ],
)
def test_numbers_are_shown_without_the_dust_of_floating_point(value, places, text):
    assert module._shown(value, places) == text


def test_dates_that_stay_ambiguous_give_a_message_only_where_it_matters(added):
    sheets = added("rent.csv", "Day,Rent\n3/4/2025,10\n4/5/2025,20\n")
    text = ask(sheets, "SELECT sum(Rent) FROM rent WHERE Day LIKE '2025-04%'").text
    assert "No result: nothing in Day tells whether 3/4/2025 is 2025-04-03 or 2025-03-04" in text
    assert ask(sheets, "SELECT sum(Rent) AS r FROM rent WHERE Day LIKE '2025%'").text.endswith("r: 30")
    assert ask(sheets, "SELECT * FROM rent WHERE Rent = 10").text.endswith("Day: 3/4/2025; Rent: 10")


def test_a_workbook_keeps_its_numbers_and_counts_a_merged_amount_once(added):
    data = BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "dd/mm/yy"}) as book:
        sheet = book.add_worksheet("销售")
        sheet.write_row("B3", ["Shop", "Day", "Kilos", "Fee"])
        sheet.merge_range("B4:B5", "Leeds")
        sheet.write_row("C4", [date(2024, 2, 1), 1.234])
        sheet.write_row("C5", [date(2024, 2, 2), "2,5"])
        sheet.merge_range("E4:E5", 7)
        book.add_worksheet("Staff").write_column("A1", ["Pay", 10, 20])
    sheets = added("shop.xlsx", data.getvalue())
    assert [sheet.name for sheet in sheets] == ["销售", "Staff"]
    sql = "SELECT sum(Kilos) k, sum(Fee) f, max(Day) d, (SELECT sum(Pay) FROM Staff) p FROM 销售 WHERE Shop = 'leeds'"
    text = ask(sheets, sql).text
    assert text.endswith("k: 3.734; f: 7; d: 2024-02-02; p: 30")
    assert "2 of 2 in 销售, 2 of 2 in Staff" in text


def test_tables_in_an_archive_and_without_a_header_lose_no_row(added):
    bank = "2025-01-03,Mill,Card,-42.10\n2025-01-04,Dock,Cash,-12.00\n"
    assert added("notes.txt", "No table.") == []
    sheets = added("all.zip", zipped({"bank.csv": bank, "a.md": "Hello.", "bills.csv": BILLS}))
    assert [sheet.name for sheet in sheets] == ["bank", "bills"]
    assert ask(sheets, "SELECT sum(column_4) AS s FROM bank").text.endswith("s: -54.10")


def test_rows_keep_their_place_when_a_huge_section_is_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "SECTION_CHARACTERS", 50)
    sections = read(tmp_path, "a.csv", "Name,Age\n" + "".join(f"P\x01{n},{n}\n" for n in range(9)))
    assert [bool(section.header) for section in sections] == [True, False, False, False, False]
    found = [(one.text[row.start :][: row.length], row.cells) for one in sections for row in one.rows]
    assert found == [(f"Name: P {n}; Age: {n}", (f"P {n}", str(n))) for n in range(9)]


def test_a_sheet_past_the_limit_gives_no_figure_from_a_part_of_it(app, added, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 10)
    monkeypatch.setattr(app._reader, "stream", lambda _, source, *rest, **options: Reader().read(source))
    sheets = added("bills.csv", BILLS)
    assert "CREATE TABLE bills" in sheet_request(sheets, "How much?").turns[-1].content
    assert "No result: the sheet has more than the limit" in ask(sheets, "SELECT count(*) FROM bills").text


@pytest.mark.parametrize(
    ("limit", "value", "cause"), [("QUERY_SECONDS", 0.2, "out of time"), ("QUERY_MEMORY", 100 * 2**20, "out of memory")]
)
def test_a_query_without_end_is_ended(added, monkeypatch, limit, value, cause):
    monkeypatch.setattr(module, limit, value)
    sql = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT zeroblob(999), Payee FROM n, bills ORDER BY i"
    with pytest.raises(DeskmateError, match=cause):
        ask(added("bills.csv", BILLS), sql)


def test_cells_go_with_their_document_and_with_its_old_text(space, added, home, tmp_path):
    [old] = added("bills.csv", BILLS)
    [sheet] = added("bills.csv", BILLS.replace("Mill", "Zanzibar").replace("Quillon", "Bo"))
    assert "Zanzibar" in sheet.table().columns[1].values
    with pytest.raises(DeskmateError, match="Ask again"):
        old.table()
    space.library.remove(tmp_path / "bills.csv")
    assert space.sheets.of([sheet.document_id]) == []
    assert files_holding(home, "Zanzibar") == files_holding(home, "Quillon") == []


def test_a_backup_holds_the_cells_until_the_document_is_removed(app, space, added, tmp_path):
    def cells():
        with ZipFile(backup.path) as archive, closing(sqlite3.connect(archive.extract("deskmate.db", tmp_path))) as db:
            return db.execute("SELECT count(*) FROM sheet_rows").fetchone()[0]

    added("bills.csv", BILLS)
    backup = app.backups.make(reason="automatic")
    assert cells() == 5
    space.library.remove(tmp_path / "bills.csv")
    app.close()
    assert cells() == 0


def test_another_space_has_none_of_the_sheets(app, added):
    [sheet] = added("bills.csv", BILLS)
    app.spaces.create("Work")
    assert app.space("Work").sheets.of([sheet.document_id]) == []


def test_the_request_describes_the_table_first_and_then_what_the_question_names(added):
    rows = "".join(f"2025-01-{n + 1:02},{'AB'[n % 2]},Shop {n},{n}\n" for n in range(20))
    odd = '2025-02-01,A,"O\'Hara {x}\n); Bakery",5\n2025-02-02,B,永和豆漿,6\n'
    sheets = added("my bills.csv", f"Day,Kind,Payee,Paid (€)\n{rows}{odd}")
    one = sheet_request(sheets, "What did the bakery cost?")
    other = sheet_request(sheets, "永和豆浆呢？", ["How much?"], ("SELECT x", "No x."))
    assert (one.lane, one.schema) == ("sheet", sheet_tool(sheets).parameters)
    assert one.turns[:-1] == other.turns[:-3]
    tables, _, rest = one.turns[-1].content.partition("Values like")
    assert tables.splitlines()[:5] == [
        "CREATE TABLE my_bills (",
        "  Day DATE, -- '2025-01-01' to '2025-02-02'",
        "  Kind TEXT, -- one of 'A', 'B'",
        "  Payee TEXT, -- such as 'Shop 0', 'Shop 1', 'Shop 2'",
        "  Paid REAL, -- 0 to 19, in €",
    ]
    assert "my_bills.Payee: 'O''Hara {x} ); Bakery'\n" in rest
    asked, failed, told = (turn.content for turn in other.turns[-3:])
    assert asked.startswith(tables)
    assert ("How much?" in asked, "'永和豆漿'" in asked, "Bakery" in asked) == (True, True, False)
    assert (failed, "No x." in told) == ('{"sql": "SELECT x"}', True)


def test_the_request_stays_brief_and_keeps_what_is_asked_for(added):
    header = ",".join(f"Measure {n}" for n in range(600))
    added("narrow.csv", "Pet,Age\nCat,3\n")
    sheets = added("wide.csv", f"{header},Rainfall\n" + ",".join(["1.5"] * 601))
    text = sheet_request(sheets, "What is the rainfall?").turns[-1].content
    assert "Rainfall REAL" in text
    assert len(text) < 1.3 * module.DESCRIBED
