from datetime import date

import pytest
from PySide6.QtCore import QLocale

from deskmate.upkeep.runner import GUESSED_PACE
from deskmate_desktop.memory import MemoryPage
from deskmate_desktop.memory.fact_row import FactRow
from deskmate_desktop.memory.words import own_date
from tests.core.ledger import claim, fact, likes, tell
from tests.desktop.driving import click, words
from tests.helpers import write_lines


@pytest.fixture
def page(on_show, space, desk):
    return on_show(MemoryPage(space, desk), 1032)


def test_a_backlog_shows_its_progress_and_can_be_paused(qtbot, app, space, page, power, tmp_path):
    bars, jobs = page.backlog, app._store.jobs
    rows = [{"conversation": "old", "role": "user", "content": f"Line {number}"} for number in range(100)]
    space.transfer.import_file(write_lines(tmp_path / "old.jsonl", rows))
    for job in jobs.pending("learn", range(41)):
        jobs.finish(job)
    qtbot.waitUntil(lambda: "40 of 100" in words(bars.work) and bars.work.isVisible())
    assert f"The rest takes about {GUESSED_PACE:.0f} minutes." in words(bars.work)
    click(bars.pause)
    qtbot.waitUntil(bars.resume.isVisible)
    assert "Old messages are paused." in words(bars.work)
    assert not space.facts.learning.paused
    power.power_plugged = False
    click(bars.resume)
    qtbot.waitUntil(lambda: "plugged in" in words(bars.work))
    while job := jobs.next():
        jobs.finish(job)
    qtbot.waitUntil(bars.work.isHidden)
    assert bars.offer.isHidden()


@pytest.mark.parametrize(("answer", "queued"), [("accept", 1), ("decline", 0)])
def test_the_offer_goes_once_it_is_answered(qtbot, app, space, page, answer, queued):
    message = tell(space, 1, likes("chess"))
    app._store.jobs.set_flag("offered", space.id, on=True)
    qtbot.waitUntil(page.backlog.offer.isVisible)
    assert "That takes about 2 minutes" in words(page.backlog.offer)
    click(getattr(page.backlog, answer))
    qtbot.waitUntil(page.backlog.offer.isHidden)
    assert len(app._store.jobs.pending("learn", [message.id])) == queued


def test_events_and_plans_stand_on_their_own_dates(qtbot, space, page):
    tell(space, 1, likes("chess"))
    tell(space, 2, claim("will visit", "Ghent", topic="plan:2031-06-09", when=date(2031, 6, 9)))
    tell(space, 3, claim("climbed", "Helvellyn", topic="event:2023-05-07", when=date(2023, 5, 7)))
    planned, happened = (space.facts.when(fact(space, value)) for value in ("Ghent", "Helvellyn"))
    assert "2031" in planned
    assert "2023" in happened
    qtbot.waitUntil(lambda: len(page.cards.findChildren(FactRow)) >= 3)
    notes = {row.fact.value: row.notes.text() for row in page.cards.findChildren(FactRow)}
    assert notes == {"Ghent": f"Planned for {planned}", "chess": "Since 2 Jan 2025", "Helvellyn": happened}
    page.tabs.setCurrentIndex(1)
    qtbot.waitUntil(lambda: len(page.timeline.rows) == 3)
    assert [row.note for row in page.timeline.rows] == [f"Planned for {planned}", "2 Jan 2025", happened]
    assert page.timeline.rows[2].detail == "Told on 4 Jan 2025: “climbed Helvellyn”"


def test_the_page_says_that_new_messages_are_not_read_yet(qtbot, app, space, page):
    list(space.chats.send(space.conversations.open(), "I have moved to Bristol."))
    qtbot.waitUntil(page.backlog.recent.isVisible)
    assert page.backlog.recent.text().startswith("New messages still to be read: 1.")
    while job := app._store.jobs.next():
        app._store.jobs.finish(job)
    qtbot.waitUntil(page.backlog.recent.isHidden)


def test_the_timeline_says_why_a_fact_differs_from_its_quote(qtbot, space, page):
    tell(space, 1, likes("chess"))
    space.facts.editing.correct(fact(space, "chess"), "I like golf.")
    page.tabs.setCurrentIndex(1)
    qtbot.waitUntil(lambda: [row.title for row in page.timeline.rows] == ["I like golf."])
    assert page.timeline.rows[0].detail.startswith("Corrected by you · “")


def test_a_plans_date_is_in_the_windows_language(space):
    tell(space, 2, claim("will visit", "Ghent", topic="plan:2031-06-09", when=date(2031, 6, 9)))
    before = QLocale()
    QLocale.setDefault(QLocale("zh_TW"))
    try:
        assert own_date(fact(space, "Ghent"), space.facts).endswith("2031年6月9日")
    finally:
        QLocale.setDefault(before)
