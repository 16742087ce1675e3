"""A library of the last release is read again, and what pointed at it still does."""

import sqlite3
from contextlib import closing

import pytest

from deskmate import disk
from deskmate.app import App
from deskmate.library import quotes
from deskmate.records import Citation, Section
from tests.core.library.helpers import add, states, write
from tests.core.library.test_library_stale import last_release
from tests.core.samples import zipped
from tests.helpers import files_holding, say

LEASE = "The monthly rent is 950 euros. Bicycles belong in the cellar."
NOW = "The monthly rent is 950 euros. Bicycles and prams belong in the cellar. Pets are welcome."


def as_read_by_last_release(home, file, state="ready"):
    """Its one document becomes this file, and keeps the text `LEASE`."""
    digest = disk.digest_of(file, None) if state == "ready" else ""
    sql = "UPDATE documents SET source = ?, state = ?, digest = ?, size = ?, time_ns = ?, drive = ?"
    last_release(home, sql, str(file), state, digest, *disk.stamp_of(file))
    if state != "ready":
        with closing(sqlite3.connect(home / "deskmate.db", isolation_level=None)) as db:
            db.executescript("DELETE FROM passages; DELETE FROM sections")


def shown(space, citation):
    opened = space.pages.open(citation)
    leaf = space.pages.leaf(opened, opened.at)
    return leaf.quoted and leaf.text[slice(*leaf.quoted)]


def text(space):
    return [part.quote for one in space.library.all() for part in space.pages.sections(one.source)]


@pytest.fixture
def lease(home, tmp_path):
    as_read_by_last_release(home, file := write(tmp_path / "in", {"lease.txt": NOW}) / "lease.txt")
    return file


def test_old_citations_and_receipts_open_at_their_place_also_after_a_move(lease, app, space):
    rent, bicycles = (Citation(str(lease), None, LEASE[a:b], "", 1, a) for a, b in ((0, 30), (31, 61)))
    app.upkeep.finish()
    assert (text(space), app.check()) == ([NOW], [])
    space.library.scan()
    add(space, moved := lease.rename(lease.with_name("flat.txt")))
    assert space.pages.open(rent).source == str(moved)
    assert shown(space, rent) == rent.quote
    assert shown(space, bicycles) == "Bicycles and prams belong in the cellar."
    assert shown(space, space.search.citation(1, bicycles.quote)) == "Bicycles and prams belong in the cellar."


def test_a_sentence_that_the_user_has_edited_is_not_shown_as_the_quote(lease, app, space):
    app.upkeep.finish()
    lease.write_text(NOW.replace("950", "990"))
    add(space, lease)
    assert shown(space, Citation(str(lease), None, LEASE[:30], "", 1, 0)) is None


def test_a_mark_and_a_removal_reach_across_the_new_reading(lease, app, space, home):
    space.privacy.mark(lease)
    assert any(LEASE in block.text for block in say(space, "What is the monthly rent?").receipt.given)
    app.upkeep.finish()
    assert text(space) == [NOW]
    assert space.privacy.is_marked(lease)
    space.library.remove(lease)
    assert not files_holding(home, "belong in the cellar")


def test_a_file_that_failed_is_tried_once_more(home, models, tmp_path):
    as_read_by_last_release(home, write(tmp_path / "in", {"lease.txt": NOW}) / "lease.txt", "failed")
    with App(models=models) as app:
        app.upkeep.finish()
        assert (states(app.space()), text(app.space())) == ({"lease.txt": "ready"}, [NOW])


def test_an_archive_is_read_again_though_a_file_in_it_is_bad(home, models, tmp_path):
    (file := tmp_path / "all.zip").write_bytes(zipped({"lease.txt": NOW, "bad.docx": "cut"}))
    as_read_by_last_release(home, file)
    with App(models=models) as app:
        app.upkeep.finish()
        assert text(app.space()) == [NOW]


def test_an_archive_keeps_its_text_if_a_file_that_gave_some_no_longer_opens(home, models, tmp_path):
    (file := tmp_path / "all.zip").write_bytes(zipped({"lease.txt": NOW, "bad.docx": "cut"}))
    as_read_by_last_release(home, file)
    with closing(sqlite3.connect(home / "deskmate.db", isolation_level=None)) as db:
        db.execute("UPDATE sections SET place = 'bad.docx'")
    with App(models=models) as app:
        app.upkeep.finish()
        assert text(app.space()) == [LEASE]


@pytest.mark.parametrize(
    ("old", "others", "new"),
    [
        (
            "Product: Lantern; Discount: 0.075; Price: 1249.5",
            "Product: Kettle; Discount: 20%; Price: €38.00",
            "Product: Lantern; Discount: 7.5%; Price: €1,249.50",
        ),
        ("Client: Caterer; Harbour Bakery: Fennel Kitchen", "Venue: Old Corn Hall", "Caterer: Fennel Kitchen"),
        (
            "5 Mar Refund from Corn Hall 180.00 1,137.90",
            "Date: 2 Mar; Details: Fennel Kitchen; Paid out: 42.10; Balance: 957.90",
            "Date: 5 Mar; Details: Refund from Corn Hall Reference HALL22; Paid in: 180.00; Balance: 1,137.90",
        ),
        ("The fee is $2503 and is due in May.", "The fine is $40.", "The fee is $250³ and is due in May."),
        ("运费为每托盘3548元。", "押金为每月200元。", "运费为每托盘48元。"),
        ("Dogs must be kept on a lead.", "Cats must stay at home.", None),
    ],
)
def test_a_quote_is_found_in_its_new_wording(old, others, new):
    section = Section(f"{others}\n{new or ''}\n{others}")
    found = quotes.find(Citation("a", None, old), {7: section}, loosely=True)
    assert (found and section.text[found[1] : found[2]]) == new


def test_words_that_stand_on_several_slides_open_on_their_own():
    slides = {number: Section("Ask the desk.", place=f"slide {number}") for number in (1, 2, 3)}
    assert quotes.find(Citation("a", None, "Ask the desk.", "slide 2"), slides, loosely=False) == (2, 0, 13)
