import subprocess
import sys
from importlib import metadata
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.core.samples import pdf, read, rule, text_of, words

LEFT = ["The harbour opens at six in the morn-", "ing and closes when the last well-", "known ferry has come back from"]
RIGHT = [
    "the islands in the late evening.",
    "Tickets are sold on board, and the",
    "children always travel for nothing.",
]


def box_of(section, word):
    return next(box for box in section.boxes if section.text[box.start : box.end] == word)


def test_columns_are_read_one_after_the_other(tmp_path):
    page = "".join(words(50, 700 - 12 * n, LEFT[n]) + words(320, 700 - 12 * n, RIGHT[n]) for n in range(3))
    page += words(290, 40, "7")
    assert text_of(read(tmp_path, "a.pdf", pdf(page))) == (
        "The harbour opens at six in the morning and closes when the last well-known ferry has come back from "
        + " ".join(RIGHT)
        + "\n\n7"
    )


@pytest.mark.parametrize(("rotate", "x", "y"), [(0, 0.1, 0.25), (90, 0.75, 0.1), (180, 0.9, 0.75), (270, 0.25, 0.9)])
def test_a_word_has_its_box_on_the_page_as_shown(tmp_path, rotate, x, y):
    [section] = read(tmp_path, "a.pdf", pdf(words(58, 599, "Rent is due") + words(58, 587, "Pay it"), rotate=rotate))
    assert section.text == "Rent is due\nPay it"
    box = box_of(section, "Rent")
    assert box.left < x < box.right < box.left + 0.05
    assert box.top < y < box.bottom < box.top + 0.05


def test_the_outline_gives_headings_that_last_over_pages(tmp_path):
    first = words(50, 700, "Preface.") + words(50, 600, "1 Rent") + words(50, 580, "It is due.")
    sections = read(tmp_path, "a.pdf", pdf(first, words(50, 700, "Pay it."), outline=[("Rent", 0)]))
    assert [(section.page, section.heading, section.text.split("\n")[0]) for section in sections] == [
        (1, "", "Preface."),
        (1, "Rent", "1 Rent"),
        (2, "Rent", "Pay it."),
    ]


def test_a_ruled_table_keeps_its_header_and_its_merged_cells(tmp_path):
    cells = [(55, 686, "Shop"), (155, 686, "Item"), (55, 657, "Leeds"), (155, 666, "Lamp"), (155, 646, "Desk")]
    page = "".join(words(*cell) for cell in cells)
    page += "".join(rule(x, y - 0.5, x, y - 19.5) for x in (50, 150, 250) for y in (700, 680, 660))  # cell by cell
    page += "".join(rule(50, y, 250, y) for y in (700, 680, 640)) + rule(150, 660, 250, 660)
    assert text_of(read(tmp_path, "a.pdf", pdf(page))) == "Shop: Leeds; Item: Lamp\nShop: Leeds; Item: Desk"


def test_a_table_without_rules_keeps_its_header(tmp_path):
    rows = [("Item", "Price", "Left"), ("Lamp", "12"), ("Desk", "340", "1")]
    page = "".join(words(50 + 100 * x, 700 - 14 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row))
    assert text_of(read(tmp_path, "a.pdf", pdf(page))) == "Item: Lamp; Price: 12\nItem: Desk; Price: 340; Left: 1"


def scan(kind, turn=0):
    picture, data = Image.new("RGB", (700, 200), "white"), BytesIO()
    ImageDraw.Draw(picture).text((40, 30), "The boiler was repaired", "black", ImageFont.load_default(40))
    picture.rotate(turn, expand=True).save(data, kind)
    return data.getvalue()


@pytest.mark.parametrize(("kind", "turn"), [("pdf", 0), ("png", 90), ("jpeg", 180)])
def test_a_scan_is_read_whichever_way_it_lies(tmp_path, kind, turn):
    [section] = read(tmp_path, f"a.{kind}", scan(kind, turn))
    assert (section.page, section.text) == (1, "The boiler was repaired")
    box = section.boxes[0]
    assert {0: box.bottom < 0.5, 90: box.right < 0.5, 180: box.top > 0.5}[turn]


def test_reading_a_scan_needs_no_network(tmp_path):
    (tmp_path / "a.png").write_bytes(scan("png"))
    program = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') and os._exit(1))\n"
        "from deskmate.library.readers import Reader\n"
        "print(next(Reader().read(sys.argv[1])).text)"
    )
    assert "boiler" in subprocess.check_output([sys.executable, "-c", program, tmp_path / "a.png"], text=True)


def test_opencv_is_the_build_that_brings_no_qt_of_its_own():
    assert {name.replace("_", "-") for name in metadata.packages_distributions()["cv2"]} == {"opencv-python-headless"}
