import pytest

from deskmate.errors import DeskmateError
from deskmate.store.queries import MAX_ROWS, Field, Workbench


@pytest.fixture
def bench():
    bench = Workbench()
    shops = Field("Shop", False, ["Café Élan", "Mill", "mill", "書店"])
    bench.load("paid", [shops, Field("Sum", True, [10.0, 20.0, 5.0, None])])
    bench.load("towns", [Field("Shop", False, ["MILL", "Dock"]), Field("Town", False, ["York", "Hull"])])
    return bench


@pytest.mark.parametrize(
    ("sql", "rows", "covered"),
    [
        ("SELECT count(*) FROM paid;", [(4,)], [0, 1, 2, 3]),
        ("""SELECT sum("Sum") FROM "paid" WHERE "shop" = 'MILL' -- all; of it""", [(25,)], [1, 2]),
        ("SELECT Sum FROM paid WHERE Shop LIKE '%CAFÉ é_an' OR Shop = '书店'", [(10,), (None,)], [0, 3]),
        ("SELECT Sum FROM paid WHERE Shop LIKE 'm*' OR Shop = 'a;\"b'", [], []),
        ("SELECT Sum AS s FROM paid p WHERE s > 5 ORDER BY s DESC LIMIT 1", [(20,)], [0, 1]),
        ("SELECT Sum FROM paid WHERE Shop = 'mill' LIMIT 1", [(20,)], [1, 2]),
        ("SELECT count(*) FROM paid GROUP BY Shop HAVING count(*) > 1", [(2,)], [0, 1, 2, 3]),
        ("WITH m AS (SELECT * FROM paid WHERE Sum < 15) SELECT max(Sum) FROM m", [(10,)], [0, 2]),
        ("SELECT Sum FROM paid WHERE Sum = (SELECT min(Sum) FROM paid WHERE Shop = 'mill')", [(5,)], [1, 2]),
        ("SELECT sum(Sum) FROM paid AS p JOIN towns t USING (Shop) WHERE Town = 'york'", [(25,)], [1, 2]),
        ("SELECT count(*) FROM paid JOIN towns USING (Shop)", [(2,)], [1, 2]),
        ("SELECT count(Sum) FROM (paid JOIN towns USING (Shop))", [(2,)], [0, 1, 2, 3]),
        ("SELECT count(Sum)/count(*), min(Sum) / 2 FROM main.paid", [(0.75, 2.5)], [0, 1, 2, 3]),
    ],
)
def test_a_query_tells_the_rows_that_it_covered(bench, sql, rows, covered):
    outcome = bench.run(sql)
    assert (outcome.rows, outcome.covered["paid"], outcome.length) == (rows, covered, len(rows))


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DELETE FROM paid", "Only one SELECT"),
        ("WITH a AS (SELECT 1) DELETE FROM paid", "Only one SELECT"),
        ("SELECT * FROM paid; DROP TABLE paid", "Only one SELECT"),
        ("ATTACH ':memory:' AS other", "Only one SELECT"),
        ("PRAGMA table_info(paid)", "Only one SELECT"),
        ("", "Only one SELECT"),
        ("SELECT * FROM messages", "no such table"),
        ("SELECT 42 AS paid", "reads no table"),
        ('SELECT sum("Summ") FROM paid', "no such column: Summ"),
        ("""SELECT count(*) FROM paid WHERE "Shopp" != 'Mill'""", "no such column: Shopp"),
        ("SELECT sum(paid.Shop) FROM paid", "Shop does not hold numbers"),
        ("SELECT Sum * Shop FROM paid", "Shop does not hold numbers"),
        ("SELECT zeroblob(1e8) FROM paid", "too big"),
        ("SELECT * FROM paid WHERE (Shop = 'a", "failed"),
        ("SELECT * FROM paid" + " " * 5000, "at most"),
    ],
)
def test_a_faulty_query_fails_and_changes_nothing(bench, sql, cause):
    with pytest.raises(DeskmateError, match=cause):
        bench.run(sql)
    assert bench.run("SELECT count(*) FROM paid").rows == [(4,)]


def test_a_long_result_is_cut(bench):
    outcome = bench.run("SELECT * FROM paid a, paid b, paid c")
    assert (len(outcome.rows), outcome.length, outcome.sums[1]) == (MAX_ROWS, 64, 16 * 35)
