"""How a sheet's cells are typed."""

import pytest

from deskmate.library.columns import table_of


def table(text):
    header, *rows = [line.split("|") for line in text.strip().splitlines()]
    return table_of(header, dict(enumerate(rows)))


def column(*cells, heading="A"):
    return table_of([heading, "B"], {n: [cell, "x"] for n, cell in enumerate(cells)}).columns[0]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234,56", "1.200", "7"], [1234.56, 1200, 7]),
        (["1,234.56", "1,200", "1.200"], [1234.56, 1200, 1.2]),
        (["$1,200", "-$5", "$-5", "($45.00)", "$(45.00)"], [1200, -5, -5, -45, -45]),
        (["(45.00)", "45.00-", "−3", "+3", ".5", "-", ""], [-45, -45, -3, 3, 0.5, None, None]),
        (["12%", "7,5 %", "(2)%"], [12, 7.5, -2]),
        (["¥1,200", "￥３００", "1.5万元", "20元"], [1200, 300, 15_000, 20]),
        (["1 234,50 €", "1\u202f000 €", "EUR 12,-"], [1234.5, 1000, 12]),
        (["1'234.50", "12,34,567", "1.5E+3"], [1234.5, 1234567, 1500]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["3 kg", "4.5 kg"], [3, 4.5]),
        ([1.234, "1.234,5"], [1.234, 1234.5]),
    ],
)
def test_amounts_are_read_as_people_type_them(cells, values):
    found = column(*cells)
    assert (found.kind, found.values, found.strays) == ("number", values, {})


@pytest.mark.parametrize(
    "cells", [["02134", "10001", "94105"], ["4000123412341234567", "5"], ["12A", "14B", "3"], ["1.2.3", "10.0.0.1"]]
)
def test_codes_stay_text(cells):
    assert (column(*cells).kind, column(*cells).values) == ("text", cells)


def test_a_cell_that_is_no_number_is_known_as_a_stray():
    found = column("10", "about 12", "3O", "5", "1,2,3", "8", "9")
    assert found.values == [10, None, None, 5, None, 8, 9]
    assert found.strays == {1: "about 12", 2: "3O", 4: "1,2,3"}


def test_a_decimal_mark_is_told_by_the_other_columns_or_else_doubted():
    assert table("A|B\n1.200|3,5").columns[0].values == [1200]
    assert (column("1.200", "7").doubt, column("1.200", "7.5").doubt, column("1,200").doubt) == ("1.200", "", "")


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-03-01", "2025/3/1", "2025年3月1日", "2025年3月1日 星期六", "1.3.2025", "1 March 2025", "01-Mar-25"),
        *("Mar 1st, 2025", "Sat, 1 Mar 2025", "2025-03-01T09:30:00Z"),
    ],
)
def test_dates_are_read_as_people_type_them(cell):
    assert (column(cell).kind, column(cell).values, column(cell).otherwise) == ("date", ["2025-03-01"], ())


def test_the_whole_column_tells_the_day_from_the_month():
    assert column("3/4/2025", "25/4/2025").values == ["2025-04-03", "2025-04-25"]
    assert column("3/4/2025", "4/25/25").values == ["2025-03-04", "2025-04-25"]
    assert column("3/4/2025", heading="Paid (mm/dd/yyyy)").values == ["2025-03-04"]
    assert table("A|B\n3/4/2025|4/25/2025").columns[0].values == ["2025-03-04"]
    assert column("3/4/2025", "5/5/2025").otherwise == ["2025-03-04", "2025-05-05"]
    assert column("3/4/2025", "25/4/2025", "4/25/2025").otherwise == ["2025-03-04", "2025-04-25", "2025-04-25"]
    assert column("2025-02-30", "2025-02-03").strays == {0: "2025-02-30"}


def test_times_and_mixed_units_get_columns_of_their_own():
    found = table("When|Paid\n2025-03-01 2:05 pm|$5\n2025-03-02|€6")
    assert {one.name: one.values for one in found.columns} == {
        "When_": ["2025-03-01", "2025-03-02"],
        "When_time": ["14:05:00", None],
        "Paid": [5, 6],
        "Paid_unit": ["$", "€"],
    }


def test_headings_become_distinct_names_that_need_no_quotes():
    found = table_of(["Order", "Rate (%)", "2024", "金额", "a`); --", "A", "", "null"], {1: ["x"] * 8})
    names = ["Order_", "Rate_percent", "column_2024", "金额", "a", "A_2", "column_7", "null_"]
    assert [one.name for one in found.columns] == names


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("Total||30", 1),
        ("|TOTAL:|29", 1),  # out of date
        ("合 计||30", 1),
        ("||30", 1),
        ("|Yhteensä|30", 1),
        ("|Total spent|30\n|Average|15\nPrinted by the bank||", 2),
        ("|Subtotal|30\n2025-02-01|Cy|0\n|Subtotal|0\n|Grand total|30", 3),
    ],
)
def test_totals_are_no_data(rows, totals):
    found = table(f"Day|Payee|Paid\n2025-01-01|Ann|10\n2025-01-02|Bo|20\n{rows}")
    assert (sum(found.columns[2].values), found.totals) == (30, totals)
    assert [one.strays for one in found.columns] == [{}, {}, {}]


@pytest.mark.parametrize(
    ("text", "paid"),
    [
        ("Item|Paid\nTotal|30\nA|10\nB|20", [10, 20]),
        ("Item|Paid\nA|10\nB|20\nTotal|31", [10, 20]),
        ("Item|Paid\nA|10\nB|20\nC|30", [10, 20, 30]),
        ("Firm|Paid\nShell|10\nTotal|25\nBP|7", [10, 25, 7]),
        ("Film|Paid\nAlien|10\nTotal Recall|25", [10, 25]),
        ("Day|Payee|Paid\n2025-01-01|Ann|10\n2025-01-02|Total|10", [10, 10]),
        ("Day|Payee|Paid\n2025-01-01|Ann|10\n2025-01-02|Bo|20\n2025-01-03|Total|30", [10, 20, 30]),
        ("Day|Payee|Paid\n2025-01-01|Ann|10\n2025-01-02|Bo|20\n|Cy|5", [10, 20, 5]),
    ],
)
def test_only_totals_are_left_out(text, paid):
    assert table(text).columns[-1].values == paid
