import json

import networkx
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from deskmate_desktop.memory import MemoryPage
from deskmate_desktop.memory.fact_row import FactRow
from deskmate_desktop.memory.forget_dialog import ForgetForm
from deskmate_desktop.widgets.feed import AHEAD
from tests.core.ledger import fact, known
from tests.desktop.chatting import stored
from tests.desktop.driving import click, dialog, from_menu, learn, named, texts
from tests.helpers import files_holding


@pytest.fixture
def page(on_show, space, desk):
    return on_show(MemoryPage(space, desk), 1032)


def slips(page):
    return {slip.fact.value: slip for slip in page.cards.feed.widgets.values() if isinstance(slip, FactRow)}


@pytest.fixture
def slip(qtbot, page):
    def slip(value, holding=""):
        qtbot.waitUntil(lambda: value in slips(page) and holding in " ".join(texts(slips(page)[value])))
        return slips(page)[value]

    return slip


@pytest.fixture
def card(qtbot, page):
    def card(name):
        rows = page.cards.list
        qtbot.waitUntil(lambda: name in [row.title for row in rows.rows])
        index = rows.model().index([row.title for row in rows.rows].index(name))
        qtbot.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=rows.visualRect(index).center())
        assert page.cards.name.text() == name
        return page.cards

    return card


def test_correct_and_forget_a_fact(qtbot, app, space, page, slip, tmp_path):
    learn(app, space, "I live in Leeds.", "I like chess.")
    click(slip("Leeds").correct)
    form = dialog(qtbot)
    qtbot.keyClicks(form.sentence, "Yarmouth")
    qtbot.keyClick(form.sentence, Qt.Key.Key_Return)
    corrected = slip("Yarmouth", "Corrected by you")
    assert known(space) == ["user likes chess", "user lives in Yarmouth"]

    space.fact_export.write(tmp_path / "facts.json")
    from_menu(corrected.more, "Forget…")
    form = dialog(qtbot, ForgetForm)
    assert [row.title for row in form.going.rows][:2] == ["I live in Yarmouth.", "I live in Leeds."]
    assert [row.title for row in form.staying.rows] == ["facts.json"]
    qtbot.keyClick(form, Qt.Key.Key_Return)  # which must not destroy anything
    assert not form.isVisible()
    assert len(known(space)) == 2

    from_menu(corrected.more, "Forget…")
    form = dialog(qtbot, ForgetForm)
    with qtbot.waitSignal(form.accepted):
        click(form.action)
    qtbot.waitUntil(lambda: list(slips(page)) == ["chess"])
    assert known(space, ended=True) == ["user likes chess"]
    assert files_holding(app.home, "Yarmouth") == files_holding(app.home, "Leeds") == []


def test_a_refused_fact_keeps_what_was_typed(qtbot, space, page, slip):
    qtbot.waitUntil(page.empty.isVisible)
    click(page.add)
    form = dialog(qtbot)
    form.sentence.setText("I like " + "x" * 1000)
    click(form.action)
    qtbot.waitUntil(lambda: "The fact must hold" in "".join(form.errors.messages))
    assert form.sentence.text().startswith("I like x")
    form.sentence.setText("I like <b>tea</b>")
    click(form.action)
    assert slip("<b>tea</b>", "Added by you").title.textFormat() == Qt.TextFormat.PlainText
    assert known(space) == ["user likes <b>tea</b>"]


def test_forgetting_a_fact_can_leave_its_messages(qtbot, app, space, page, slip):
    learn(app, space, "I like chess.")
    said = stored(space)
    from_menu(slip("chess").more, "Forget…")
    form = dialog(qtbot, ForgetForm)
    assert len(form.going.rows) > 1 and form.only_fact.isVisible()
    form.only_fact.click()
    assert [row.title for row in form.going.rows] == ["I like chess."] and "will stay" in form.about.text()
    click(form.action)
    qtbot.waitUntil(lambda: known(space, ended=True) == [])
    assert said and stored(space) == said


def test_pin_keep_local_end_and_reject(qtbot, app, space, page, slip):
    learn(app, space, "I like chess.", "I like golf.")
    from_menu(slip("chess").more, "Pin to every reply")
    from_menu(slip("chess", "Pinned").more, "Keep on this computer")
    held = slip("chess", "Stays on this computer")
    assert space.privacy.is_marked(fact(space, "chess"))
    from_menu(held.more, "Stop keeping local")
    qtbot.waitUntil(lambda: not space.privacy.marks())
    from_menu(slip("golf").more, "No longer true")
    from_menu(slip("golf", " to ").more, "This is wrong…")
    assert known(space) == ["user likes chess"]
    click(dialog(qtbot).action)
    qtbot.waitUntil(lambda: known(space, ended=True) == ["user likes chess"])


def test_each_quote_leads_to_its_message(qtbot, app, space, desk, slip):
    learn(app, space, "I like chess.", "I really like chess.")
    shown = slip("chess", "“I like chess")
    click(shown.rest)
    qtbot.waitUntil(lambda: any("really" in text for text in texts(shown)))
    with qtbot.waitSignal(desk.links.message) as led:
        click(named(shown, "Show the message"))
    assert space.conversations.message(*led.args).content == "I like chess."


def test_merge_split_rename_and_forget_an_entity(qtbot, app, space, page, card):
    learn(app, space, "Maya lives in Lyon.", "Mimi likes rum.")
    from_menu(card("Maya").more, "Merge with…")
    form = dialog(qtbot)
    assert not form.action.isEnabled()
    qtbot.keyClicks(form.search, "mim")
    form.list.select(*(row.key for row in form.list.rows))
    click(form.action)
    qtbot.waitUntil(lambda: page.cards.aliases.text() == "Also called Mimi")

    from_menu(page.cards.more, "Split…")
    form = dialog(qtbot)
    form.list.select(fact(space, "rum").id)
    qtbot.keyClicks(form.name, "Noor")
    click(form.action)
    from_menu(card("Noor").more, "Rename…")
    form = dialog(qtbot)
    qtbot.keyClicks(form.name, "Nora")
    click(form.action)
    card("Nora")
    from_menu(card("Maya").more, "Forget…")
    click(dialog(qtbot).action)
    qtbot.waitUntil(lambda: [row.title for row in page.cards.list.rows] == ["Nora"])
    assert known(space) == ["Nora likes rum"]


def test_search_narrows_the_cards_and_the_timeline_leads_back(qtbot, app, space, page, slip):
    learn(app, space, "I live in Leeds.", "I moved to Porto.", "I like chess.")
    qtbot.keyClicks(page.search, "zebra")
    qtbot.waitUntil(page.unmatched.isVisible)
    page.search.setText("leeds")
    qtbot.waitUntil(lambda: [row.title for row in page.cards.list.rows] == ["Leeds", "You"])
    page.tabs.setCurrentIndex(1)
    titles = ["Ended: I live in Leeds.", "I live in Leeds."]
    qtbot.waitUntil(lambda: [row.title for row in page.timeline.rows] == titles)
    page.timeline.select(page.timeline.rows[0].key)
    qtbot.keyClick(page.timeline, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: len(slips(page)) == 3 and slips(page)["Leeds"].property("sought"))
    assert page.cards.isVisible()
    page.show_fact(999)
    qtbot.waitUntil(lambda: page.notices.messages == ["That fact is no longer in memory."])


def test_a_long_card_is_made_as_it_is_scrolled(qtbot, space, page):
    for number in range(AHEAD + 5):
        space.facts.editing.add("user", "likes", f"thing {number}")
    bar = page.cards.feed.verticalScrollBar()
    qtbot.waitUntil(lambda: len(page.known.facts) == AHEAD + 5 and len(slips(page)) == AHEAD and bar.maximum() > 0)
    qtbot.waitUntil(lambda: bar.setValue(bar.maximum()) or "thing 0" in slips(page))


def test_a_tall_window_is_filled_without_scrolling(qtbot, space, page, slip):
    for number in range(AHEAD + 1):
        space.facts.editing.add("user", "likes", f"thing {number}")
    page.resize(1032, 3000)
    assert slip("thing 0").fact.own


def test_a_hidden_page_catches_up_when_shown(qtbot, space, desk, page, slip):
    qtbot.waitUntil(page.empty.isVisible)
    page.hide()
    space.facts.editing.add("user", "likes", "tea")
    page.show()
    assert slip("tea").fact.own


def test_pause_and_rebuild(qtbot, app, space, page):
    learn(app, space, "I like chess.")
    from_menu(page.more, "Pause learning")
    qtbot.waitUntil(page.paused.isVisible)
    from_menu(page.more, "Read all messages again…")
    click(dialog(qtbot).action)
    qtbot.waitUntil(lambda: page.errors.messages == ["Learning is paused. Resume it first."])
    click(page.resume)
    qtbot.waitUntil(page.paused.isHidden)
    from_menu(page.more, "Read all messages again…")
    click(dialog(qtbot).action)
    qtbot.waitUntil(lambda: page.notices.messages == ["Messages that will be read again: 1"])


@pytest.mark.parametrize(
    ("format", "count"),
    [
        ("JSON", lambda path: len(json.loads(path.read_text())["facts"])),
        ("GraphML", lambda path: len(networkx.read_graphml(path).edges)),
    ],
)
def test_export(qtbot, space, page, tmp_path, format, count):
    space.facts.editing.add("user", "likes", "tea")
    from_menu(page.more, f"Export as {format}…")
    picker = dialog(qtbot, QFileDialog)
    picker.findChild(QLineEdit).setText(str(tmp_path / "mine"))
    picker.accept()
    qtbot.waitUntil(lambda: page.notices.messages == ["Facts exported: 1"])
    assert count(tmp_path / f"mine.{format.lower()}") == 1


def test_forget_some_words(qtbot, app, space, page):
    learn(app, space, "门禁密码是4711。", "I like chess.")
    from_menu(page.more, "Forget some words…")
    asking = dialog(qtbot)
    asking.findChild(QLineEdit).setText("密码")
    click(asking.action)
    form = dialog(qtbot, ForgetForm)
    assert "门禁密码是4711。" in [row.title for row in form.going.rows]
    with qtbot.waitSignal(form.accepted):
        click(form.action)
    assert space.conversations.search("4711") == []
    assert known(space) == ["user likes chess"]


def test_an_edit_of_a_summary_outlasts_a_look_at_another(qtbot, app, space, page):
    for name in ("trip", "work"):
        learn(app, space, "Hello.", conversation=name)
        space.conversations.edit_summary(space.conversations.get(name), f"About {name}.")
    trip, view = space.conversations.get("trip"), page.summaries
    page.show_summary(trip.id)
    qtbot.waitUntil(lambda: view.editor.toPlainText() == "About trip.")
    qtbot.keyClicks(view.editor, "Rome. ")
    view.list.select(space.conversations.get("work").id)
    qtbot.waitUntil(lambda: view.editor.toPlainText() == "About work.")
    qtbot.keyClicks(view.editor, "Oops")
    click(view.discard)
    qtbot.waitUntil(lambda: view.editor.toPlainText() == "About work.")
    view.list.select(trip.id)
    qtbot.waitUntil(view.save.isEnabled)
    click(view.save)
    qtbot.waitUntil(lambda: not view.save.isEnabled())
    assert space.conversations.summary(trip).own == "Rome. About trip."


def test_token_growth_is_drawn_when_asked_for(qtbot, app, space, page):
    learn(app, space, "I like chess.", "Tell me more.", conversation="games")
    assert not page.tabs.isTabVisible(4)
    page.show_growth(0)
    qtbot.waitUntil(lambda: "tokens" in page.growth.spent.text())
    blank = page.growth.chart.grab().toImage()
    click(page.growth.compare)
    qtbot.waitUntil(page.growth.compare.isEnabled)
    assert page.growth.chart.growth == space.growth(space.conversations.get("games"))
    assert page.growth.chart.grab().toImage() != blank


def test_a_corrected_place_takes_the_card(qtbot, app, space, page, slip):
    def cards():
        return [row.title for row in page.cards.list.rows]

    learn(app, space, "I live in Leeds.")
    assert slip("Leeds").title.text() == "I live in Leeds."
    assert cards() == ["You", "Leeds"]
    click(slip("Leeds").correct)
    form = dialog(qtbot)
    assert (form.sentence.text(), form.sentence.selectedText()) == ("I live in Leeds.", "Leeds")
    qtbot.keyClicks(form.sentence, "York")
    click(form.action)
    assert slip("York").title.text() == "I live in York."
    assert cards() == ["You", "York"]
    space.facts.learning.rebuild()
    learn(app, space, "I like chess.")
    slip("chess")
    assert cards() == ["You", "York"]
