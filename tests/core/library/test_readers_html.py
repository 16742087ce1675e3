import pytest

from tests.core.samples import read, text_of

INNER = "<table><tr><th>Item<th>Count<tr><td>Rope<td>14<tr><td>Chain<td>9</table>"
LINES = "Item: Rope; Count: 14\nItem: Chain; Count: 9"
NESTED = "Depot: North; Stock: (Item: Rope; Count: 14) (Item: Chain; Count: 9)\nDepot: South; Stock: none"
LONG = "We sail at dawn. " * 40


def shown(tmp_path, page):
    return text_of(read(tmp_path, "a.html", page))


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (f"<tr><th>Depot<th>Stock<tr><td>North<td>{INNER}<tr><td>South<td>none", NESTED),
        (f"<tr><td>Depot<td>Stock<tr><td>North<td>{INNER}<tr><td>South<td>none", NESTED),
        (f"<tr><td><a href=a>Home</a><td>Shop<tr><td>News<td>{INNER}", f"Home\n\nShop\n\nNews\n\n{LINES}"),
        (f"<tr><td>News<td>{LONG}<tr><td>Old<td>Gone", f"News\n\n{LONG.strip()}\n\nOld\n\nGone"),
        ("<tr><td><th>1<th>5<tr><th>Zone K<td>14<td>19", "Zone K; 1: 14; 5: 19"),
        ("<thead><tr><td>10<td>20<tbody><tr><td>3<td>4", "10: 3; 20: 4"),
        ("<tr><th colspan=2>Stock<tr><th>Item<th>Count<tr><td>Rope<td>14", "Stock\nItem: Rope; Count: 14"),
        ("<tr><th>Plan<th>Backup<tr><td>Pro<td><img alt=Yes>", "Plan: Pro; Backup: Yes"),
    ],
    ids=range(8),
)
def test_tables(tmp_path, rows, text):
    assert shown(tmp_path, f"<table>{rows}</table>") == text


def test_header_cells_down_the_side_are_labels(tmp_path):
    page = "<table><tr><th>Client<td>Bakery<tr><th>Venue<td>Hall<tr><th>Deposit<td>450</table>"
    assert shown(tmp_path, page).replace(";", ":") == "Client: Bakery\nVenue: Hall\nDeposit: 450"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<ol type=I start=3><li>x<li>y<li value=1994>z</ol>", "III. x\nIV. y\nMCMXCIV. z"),
        ("<ol type=a start=26><li>x<li>y</ol>", "z. x\naa. y"),
        ("<ol reversed><li>x<li hidden>w<li>y</ol>", "2. x\n1. y"),
        ("<style>ol ol{list-style:lower-roman}</style><ol><li><ol><li>x</ol><li>y</ol>", "1. i. x\n\n2. y"),
        ("<ol style='list-style-type: upper-alpha'><div><li>x</div></ol>", "A. x"),
        ("Now <del><s>35</s></del><ins>48</ins>", "Now [struck out: 35] 48"),
        ("<b style='text-decoration:line-through'>35</b>48", "[struck out: 35] 48"),
        ("<style>.a{text-decoration:line-through}a::after{list-style:decimal}</style><b class=a>3</b>4", None),
        ("<input type=checkbox>Fish<input type=radio value=1 checked>Beef", "☐ Fish ☒ Beef"),
        ("Size<select><option>S<option selected>M</select><input value=3><input type=password value=x>", "Size M 3"),
        ("<h3>Pets</h3><div style='display:none'>No.</div>", "Pets\n\nNo."),
        ("<p>Pets?</p><p hidden>No.</p>", "Pets?\n\nNo."),
        ("<nav class=menu><p>Soup is 6.50.</p></nav><nav><p><a href=a>Home</a></p></nav>", "Soup is 6.50."),
        (
            "<nav><a role=tab href=#a>Size</a><a role=tab id=t>Care</a></nav>"
            "<div id=a>2 m</div><div role=tabpanel aria-labelledby=t hidden>Wipe.</div>",
            "Size\n\n2 m\n\nCare\n\nWipe.",
        ),
        (
            "<div role=table><p role=row><b role=columnheader>Item</b><b role=columnheader>Count</b></p>"
            "<p role=row><b role=cell>Rope</b><b role=cell>14</b></p></div>",
            "Item: Rope; Count: 14",
        ),
    ],
    ids=range(15),
)
def test_what_a_browser_shows_by_style_or_position(tmp_path, page, text):
    assert shown(tmp_path, page) == (text or "[struck out: 3] 4")


@pytest.mark.parametrize(
    ("charset", "text"),
    [("iso-8859-2", "środą"), ("koi8-r", "Плата"), ("windows-1253", "Τιμή"), ("shift_jis", "倉庫"), ("euc-kr", "창고")],
)
def test_any_charset_that_a_page_declares_is_followed(tmp_path, charset, text):
    page = f'<meta http-equiv="Content-Type" content="text/html; charset={charset}"><p>{text}'
    assert shown(tmp_path, page.encode(charset)) == text
    assert shown(tmp_path, page.encode()) == text  # saved again as UTF-8, with the old declaration


def test_a_bad_byte_does_not_garble_english_utf8(tmp_path):
    text = "Zoë’s résumé is late — again.\n\n"
    assert text_of(read(tmp_path, "a.txt", text.encode() + b"It is \xa340.")) == f"{text}It is £40."


def test_front_matter_with_trailing_spaces_is_no_heading(tmp_path):
    sections = read(tmp_path, "a.md", "--- \ntitle: Home \n--- \n# Rent\n")
    assert [section.heading for section in sections] == ["", "Rent"]
