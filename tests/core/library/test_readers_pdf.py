from io import BytesIO

import pytest
from PIL import Image

from deskmate.library.readers import pdf as reader
from deskmate.library.readers.file import File
from deskmate.library.readers.painter import Painter
from tests.core.samples import pdf, read, rule, text_of, words

HEBREW = b"/Encoding<</Differences[65/afii57664/afii57665/afii57666/afii57667]>>"  # A to D draw its first letters


def table(rows, xs=(50, 110, 330, 410, 490), top=700, step=15):
    return "".join(
        words(x, top - step * y, cell) for y, row in enumerate(rows) for x, cell in zip(xs, row, strict=False) if cell
    )


def lines(tmp_path, *pages):
    return [line for section in read(tmp_path, "a.pdf", pdf(*pages)) for line in section.text.split("\n") if line]


def marked(page, *marks, is_form=True):
    """A page with these annotations."""
    references = " ".join(f"{20 + index} 0 R" for index in range(len(marks)))
    objects = "".join(f"{20 + index} 0 obj\n<<{mark}>>\nendobj\n" for index, mark in enumerate(marks))
    form = f"/AcroForm<</Fields[{references}]/DA(/F 10 Tf 0 g)/DR<</Font<</F 3 0 R>>>>>>" if is_form else ""
    text = pdf(page).decode().replace("/Rotate", f"/Annots[{references}]/Rotate")
    return text.replace("/Outlines", f"{form}/Outlines").replace("trailer", f"{objects}trailer").encode()


def field(x, y, entries, width=150):
    return f"/Subtype/Widget/F 4/T(at {x} {y})/Rect[{x} {y - 4} {x + width} {y + 12}]{entries}"


def tick(x, y, state):
    return field(x, y, f"/FT/Btn/V/{state}/AS/{state}/AP<</N<</Yes 5 0 R/Off 5 0 R>>>>", 12)


def test_wrapped_and_empty_cells_keep_their_columns(tmp_path):
    rows = [
        ("Date", "Details", "Out", "In", "Balance"),
        ("2 May", "Bakery", "4.10", "", "95.90"),
        ("", "Card 0000"),
        ("5 May", "Refund", "", "18.00", "113.90"),
        ("", "Order 22"),
    ]
    assert lines(tmp_path, table([("Account", "", "12345678")], top=730) + table(rows)) == [
        "Account 12345678",
        "Date: 2 May; Details: Bakery Card 0000; Out: 4.10; Balance: 95.90",
        "Date: 5 May; Details: Refund Order 22; In: 18.00; Balance: 113.90",
    ]


def test_a_statement_has_each_figure_under_its_year_with_its_unit(tmp_path):
    page = words(250, 760, "(in thousands)") + words(372, 730, "Years ended") + rule(330, 727, 470, 727)
    page += table([("May 31,", "May 30,"), ("2024", "2023")], (345, 425), 716, 10)
    rows = [
        ("Current:",),
        ("Loans" + "." * 60, "$", "1,200", "$", "(900)"),
        ("Long-term:",),
        ("Loans", "", "-", "", "75"),
        ("Amounts owed to suppliers and",),
        ("others", "", "(34)", "", "5"),
    ]
    assert lines(tmp_path, page + table(rows, (50, 330, 365, 410, 445), 688)) == [
        "(in thousands)",
        "Years ended",
        "Current:",
        "Current: Loans; May 31, 2024: $1,200; May 30, 2023: $(900); (in thousands)",
        "Long-term:",
        "Long-term: Loans; May 31, 2024: -; May 30, 2023: 75; (in thousands)",
        "Amounts owed to suppliers and others; May 31, 2024: (34); May 30, 2023: 5; (in thousands)",
    ]


def test_the_name_of_a_group_goes_to_each_of_its_columns(tmp_path):
    rows = [("Shop", "Units", "Value", "Units", "Value"), ("Leeds", "1", "20", "3", "40"), ("York", "5", "6", "7", "8")]
    page = words(228, 715, "Spring") + words(386, 715, "Autumn") + table(rows, (50, 200, 260, 360, 420))
    assert lines(tmp_path, page)[0] == (
        "Shop: Leeds; Spring Units: 1; Spring Value: 20; Autumn Units: 3; Autumn Value: 40"
    )


@pytest.mark.parametrize(
    "rows",
    [
        [("Client", "Bakery"), ("Deposit", "450"), ("Guests", "80")],
        [("Name:", "Ann", "Town:", "Leeds"), ("Age:", "44", "Floor:", "2"), ("Pets:", "1", "Rooms:", "3")],
        [("a", "Leeds", "84"), ("b", "York", "72"), ("c", "Hull", "61")],
    ],
)
def test_labels_and_lists_get_no_header(tmp_path, rows):
    assert lines(tmp_path, table(rows)) == [" ".join(row) for row in rows]


def test_a_range_is_one_cell_and_a_shared_year_is_on_each_row(tmp_path):
    rows = [("", "Spring", "Autumn"), ("Rate", "0.5 - 2.0", "1.5 - 3.0"), ("Days", "30", "40")]
    page = words(255, 715, "Year 2024") + rule(200, 712, 345, 712) + table(rows, (50, 200, 300))
    assert lines(tmp_path, page)[0] == "Rate; Year 2024 Spring: 0.5 - 2.0; Year 2024 Autumn: 1.5 - 3.0"


def grid(rows, is_ruled):
    ys = [711 - 15 * index for index in range(len(rows) + 1)]
    rules = [*(rule(45, y, 345, y) for y in ys), *(rule(x, ys[0], x, ys[-1]) for x in (45, 145, 245, 345))]
    return table(rows, (50, 150, 250)) + "".join(rules) * is_ruled + words(290, 40, "Page")


@pytest.mark.parametrize("is_ruled", [True, False])
def test_a_header_runs_on_over_pages_until_another_comes(tmp_path, is_ruled):
    parts = [
        [("Wood", "Depot", "Price"), ("Ash", "North", "20"), ("Elm", "South", "23")],
        [("Oak", "North", "26"), ("Fir", "South", "29")],
        [("Yew", "North", "32")],
        [("Driver", "Van", "Age"), ("Ann", "Red", "44"), ("Bo", "Blue", "29")],
    ]
    found = [line for line in lines(tmp_path, *(grid(part, is_ruled) for part in parts)) if line != "Page"]
    assert found[2:6] == [
        "Wood: Oak; Depot: North; Price: 26",
        "Wood: Fir; Depot: South; Price: 29",
        "Wood: Yew; Depot: North; Price: 32",
        "Driver: Ann; Van: Red; Age: 44",
    ]


def test_a_header_does_not_run_on_past_other_text(tmp_path):
    first = grid([("Wood", "Depot", "Price"), ("Ash", "North", "20"), ("Elm", "South", "23")], False)
    first += table([("Prices may change.",)] * 6, top=600)
    assert "Ann Red 44" in lines(tmp_path, first, grid([("Ann", "Red", "44"), ("Bo", "Blue", "29")], False))


def test_an_underlined_word_stays_in_its_cell(tmp_path):
    page = grid([("Wood", "Depot", "Price"), ("Ash", "The north yard", "20"), ("Elm", "South", "23")], True)
    assert lines(tmp_path, page + rule(169, 684, 192, 684))[0] == "Wood: Ash; Depot: The north yard; Price: 20"


def test_filled_fields_stand_beside_their_labels(tmp_path):
    page = table([("Reference:",), ("Colour",), ("Meal:", "", "Fish", "Beans"), ("PIN:",)], step=30)
    page += words(50, 560, "Town") + words(300, 560, "Street")
    marks = [
        field(200, 700, "/FT/Tx/V(LG-58)"),
        field(200, 670, "/FT/Ch/Ff 131072/Opt[[(g)(Green)][(r)(Red)]]/V(r)"),
        tick(314, 640, "Off"),
        tick(394, 640, "Yes"),
        field(200, 610, "/FT/Tx/Ff 8192/V(secret)"),
        field(50, 544, "/FT/Tx/V(Leeds)"),
        field(300, 544, "/FT/Tx/V(Mill Lane)"),
        field(50, 400, "/FT/Tx/V(unseen)").replace("/F 4", "/F 2"),
    ]
    [section] = read(tmp_path, "a.pdf", marked(page, *marks))
    assert [line for line in section.text.split("\n") if line] == [
        "Reference: LG-58",
        "Colour Red",
        "Meal: ☐ Fish ☒ Beans",
        "PIN:",
        "Town Leeds Street Mill Lane",
    ]
    box = next(box for box in section.boxes if section.text[box.start : box.end] == "LG-58")
    assert box[2:] == pytest.approx((200 / 600, 88 / 800, 350 / 600, 104 / 800), abs=0.001)


def test_a_field_outside_any_form_is_read(tmp_path):
    data = marked(words(50, 700, "Name: __________"), field(85, 700, "/FT/Tx/V(Ann)"), is_form=False)
    assert text_of(read(tmp_path, "a.pdf", data)) == "Name: Ann"


def test_the_viewer_draws_what_is_filled_in(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(marked("", field(200, 700, "/FT/Tx/V(LG-58)")))
    assert min(Painter().paint(str(path), 0, 600).rgb) < 100


def test_typed_text_is_in_its_place_and_a_note_follows_the_page(tmp_path):
    marks = [
        "/Subtype/Text/Rect[20 760 40 780]/Contents(Ask the agent)",
        "/Subtype/FreeText/Rect[150 695 250 712]/Contents(48217 kWh)",
        "/Subtype/Link/Rect[50 600 90 612]/Contents(a link)",
    ]
    data = marked(words(50, 700, "Meter:") + words(50, 686, "Keys: two"), *marks, is_form=False)
    assert text_of(read(tmp_path, "a.pdf", data)) == "Meter: 48217 kWh\nKeys: two\n\nNote: Ask the agent"


@pytest.mark.parametrize(
    ("before", "raised", "after", "expected"),
    [
        ("It is $250", "3", " a year", "It is $250^3 a year"),
        ("On the 21", "st", " of May", "On the 21st of May"),
        ("", "2", "40 people came", "2 40 people came"),
    ],
)
def test_raised_letters_are_apart_from_a_number(tmp_path, before, raised, after, expected):
    page = f"BT /F 10 Tf 50 700 Td ({before}) Tj /F 7 Tf 4 Ts ({raised}) Tj /F 10 Tf 0 Ts ({after}) Tj ET"
    assert lines(tmp_path, page) == [expected]


@pytest.mark.parametrize(
    "word",
    ["Cam|bridge", "Two-|man", "five-|page", "non-|cancelable", "Leeds-|based", "e-|mail", "docu|ment", "Zo|ning"],
)
def test_a_real_hyphen_stays_and_a_broken_word_is_joined(tmp_path, word):
    head, tail = word.split("|")
    page = words(50, 700, f"They wrote to us about the long {head.rstrip('-')}-") + words(50, 688, f"{tail} report.")
    assert lines(tmp_path, page) == [f"They wrote to us about the long {head}{tail} report."]


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        ("(DC) BA", "אב (גד)"),
        (".DC 12 ,BA", "אב, 12 גד."),
        ("see DC BA now please", "see אב גד now please"),
        ("DCDC my pc BABA", "אבאב my pc גדגד"),
    ],
)
def test_right_to_left_text_is_in_reading_order(tmp_path, drawn, expected):
    data = pdf(words(50, 700, drawn)).replace(b"/Helvetica", b"/Helvetica" + HEBREW)
    assert text_of(read(tmp_path, "a.pdf", data)) == expected


@pytest.mark.parametrize(("y", "waits"), [(700, True), (400, False)])
def test_a_picture_waits_for_ocr_unless_the_text_lies_over_it(y, waits):
    Image.linear_gradient("L").save(data := BytesIO(), "JPEG")
    picture = f"q 400 0 0 200 40 300 cm BI/W 256/H 256/CS/G/BPC 8/F[/AHx/DCT] ID {data.getvalue().hex()}> EI Q\n"
    file = File(pdf(picture + words(50, y, "The boiler in the cellar was repaired on the first day of May.")), "pdf")
    assert "boiler" in text_of(reader.read(file))
    assert file.pictures.are_waiting == waits


def test_the_top_of_a_wrapped_cell_is_no_part_of_the_header(tmp_path):
    page = table([("Date", "Details", "Out", "In")]) + words(110, 682, "Boat yard, storage of")
    page += table([("1 May", "two dinghies", "75.20"), ("3 May", "Grant", "", "640.00")], top=670, step=18)
    assert lines(tmp_path, page) == [
        "Date: 1 May; Details: Boat yard, storage of two dinghies; Out: 75.20",
        "Date: 3 May; Details: Grant; In: 640.00",
    ]


@pytest.mark.parametrize(("corner", "last"), [("Assets", "Loans"), ("Item", "Item: Loans")])
def test_a_heading_in_the_corner_ends_at_the_next(tmp_path, corner, last):
    rows = [(corner, "2024", "2023"), ("Cash", "120", "90"), ("Stock", "40", "35"), ("Debts",), ("Loans", "70", "80")]
    found = lines(tmp_path, table(rows, xs=(50, 330, 410)))
    assert (found[0], found[-1]) == (f"{corner}: Cash; 2024: 120; 2023: 90", f"{last}; 2024: 70; 2023: 80")


def test_the_mark_of_a_note_does_not_join_a_figure_to_the_next_cell(tmp_path):
    use, xs = "Research, product development, sales and marketing", (50, 200, 250)
    page = table([("Site", "Area", "Use"), ("Mill", "55,000", use), ("Dock", "12,000")], xs)
    page += "BT /F 6 Tf 236 673 Td ((1)) Tj ET " + words(250, 670, use) + table([("Yard", "9,000", use)], xs, top=655)
    assert lines(tmp_path, page)[1:] == [
        f"Site: Dock; Area: 12,000 (1); Use: {use}",
        f"Site: Yard; Area: 9,000; Use: {use}",
    ]
