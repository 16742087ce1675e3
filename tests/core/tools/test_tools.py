import threading
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate.errors import DeskmateError
from deskmate.tools.calculator import calculate
from deskmate.tools.dates import reckon
from tests.helpers import say

TODAY = date(2025, 3, 14)


def use(space, name, **arguments):
    return list(space.tools()[name].run(arguments, threading.Event()))


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("0.1 + 0.2", "0.3"),
        ("1,200 × 3 ÷ 4 =", "900"),
        ("（２＋３）＊４", "20"),
        ("15% of $80", "12"),
        ("17 % 5", "2"),
        ("-2^2 + 3²", "5"),
        ("12 x 007", "84"),
        ("2 ** 100", "1267650600228229401496703205376"),
        ("1 / 3", "0.333333333333"),
        ("round(2.665, 2) + max(1, sqrt(16))", "6.67"),
        ("10 ^ 500", "1e+500"),
    ],
)
def test_the_calculator_reads_sums_as_people_write_them(expression, result):
    assert calculate(expression) == result


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1 / 0", "divides by zero"),
        ("9 ^ 9 ^ 9 ^ 9", "too large"),
        ("sqrt(-1)", "no result"),
        ("1,5 + 2", "decimal point"),
        ("len('abc')", "not arithmetic"),
        ("pi.real", "not arithmetic"),
        ("", "not arithmetic"),
        ("1+" * 200 + "1", "at most 300"),
    ],
)
def test_the_calculator_names_what_it_cannot_do(expression, cause):
    with pytest.raises(DeskmateError, match=cause):
        calculate(expression)


@given(st.lists(st.sampled_from([*"0129.,+-*/^%() ex_j", "sqrt(", "round(", "ln(", "min("]), max_size=14).map("".join))
def test_any_expression_gives_a_number_or_a_plain_error(expression):
    try:
        result = calculate(expression)
    except DeskmateError as error:
        assert str(error).endswith(".")
    else:
        assert result.lstrip("-")[0].isdigit()


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ({"start": "January 31, 2024", "add": "1 month"}, "Thursday 29 February 2024"),
        ({"add": "two weeks ago"}, "Friday 28 February 2025"),
        ({"add": "三天"}, "Monday 17 March 2025"),
        ({"start": "2025年5月1日"}, "Thursday"),
        ({"start": "25/12/2024", "end": "2025-01-05"}, "11 days"),
        ({"end": "1 March"}, "352 days"),
        ({"start": "2 June 2021", "add": "-3 days"}, "Sunday 30 May 2021"),
        ({"add": "-10"}, "Tuesday 4 March 2025"),
        ({}, "Friday 14 March 2025"),
    ],
)
def test_dates_are_reckoned(arguments, answer):
    assert answer in reckon(TODAY, **arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"start": "03/04/2025"}, "either number may be the month"),
        ({"start": "31 June 2025"}, "not a day"),
        ({"add": "1.5 days"}, "not a whole number"),
        ({"add": "99999 years"}, "outside the years"),
        ({"add": "1 day", "end": "today"}, "not both"),
    ],
)
def test_a_doubtful_date_is_refused(arguments, cause):
    with pytest.raises(DeskmateError, match=cause):
        reckon(TODAY, **arguments)


def test_the_lookups_name_their_sources(space, tmp_path):
    (tmp_path / "lease.txt").write_text("The monthly rent is 850 pounds.")
    list(space.library.add([tmp_path / "lease.txt"]))
    say(space, "I planted tulips along the fence.")
    fact = space.facts.editing.add("me", "is allergic to", "penicillin")

    (passage,) = use(space, "search", query="monthly rent")
    assert "850" in passage.text and [ref.kind for ref in passage.sources] == ["passage", "document"]
    recalled = use(space, "recall", query="tulips fence")[0]
    assert "tulips" in recalled.text and recalled.sources[0].kind == "message"
    (known,) = use(space, "facts", query="allergic")
    assert "penicillin" in known.text and ("fact", fact.id) in known.sources
    assert use(space, "search", query="zebra crossing") == []


def test_what_is_remembered_can_be_looked_up(space):
    use(space, "remember", text="my locker is 318")
    assert "318" in use(space, "facts", query="locker")[0].text


def test_fetch_reads_a_page_but_not_a_file_and_not_offline(app, space, tmp_path):
    page = tmp_path / "ferry.html"
    page.write_text(f"<p>{'Nothing to see here. ' * 300}</p><p>The ferry leaves from Pier 6.</p>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{site.server_port}/ferry.html"
        try:
            (block,) = use(space, "fetch", url=url, about="ferry pier")
            app.settings.change(offline=True)
            with pytest.raises(DeskmateError, match="offline"):
                use(space, "fetch", url=url)
        finally:
            site.shutdown()
    assert "Pier 6" in block.text and block.label == url
    with pytest.raises(DeskmateError, match="must begin with http"):
        use(space, "fetch", url=str(page))


def test_facts_finds_someone_by_a_role_that_was_typed_in(space):
    space.facts.editing.add("me", "has sister", "Maya")
    space.facts.editing.add(space.facts.entity("Maya"), "lives in", "Lyon")
    assert "Lyon" in use(space, "facts", query="Where does my sister live?")[0].text
