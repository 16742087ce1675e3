"""The window without a mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QWidget

from deskmate.records import Citation
from deskmate_desktop.shell.command import command_line
from deskmate_desktop.widgets.dialogs import ask_text
from deskmate_desktop.widgets.focus import Ring, scroll_areas
from tests.desktop import past
from tests.desktop.driving import dialog, named
from tests.desktop.shell.test_narrow_window import settle

Key = Qt.Key


@pytest.fixture
def workspace(qtbot, app, models, tmp_path, open_window):
    past.live(app, models, tmp_path)
    window = open_window(app)
    window.resize(1180, 480)  # so that things lie out of sight
    with qtbot.waitActive(window):
        window.activateWindow()
    workspace = window.workspace
    workspace.open_conversation(app.space().conversations.get(past.CHAT))
    qtbot.waitUntil(lambda: len(workspace.chat.transcript.views) == 4 and last_reply(workspace).body.settled)
    settle(qtbot, window)
    return workspace


def last_reply(workspace):
    return workspace.chat.transcript.views.get(workspace.chat.session.tail.entries[-1])


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    return QApplication.focusWidget()


def name_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def rings(window):
    return [ring for ring in window.findChildren(Ring) if ring.isVisible()]


def in_sight(widget):
    return all(
        area.rect().intersects(widget.rect().translated(widget.mapTo(area, widget.rect().topLeft())))
        for area in scroll_areas(widget)
    )


def walk(window, key):
    """Once round. Each stop has a name, is in sight and looks different for having the focus."""
    stops = []
    for _ in range(200):
        before, stop = QApplication.focusWidget(), press(key)
        if stop is before:  # on to a link
            continue
        if stop in stops:
            return stops
        stops.append(stop)
        assert name_of(stop) and in_sight(stop), (stop, name_of(stop))
        if not (rings(window) or stop.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)):
            focused = stop.grab().toImage()
            stop.clearFocus()
            assert stop.grab().toImage() != focused, name_of(stop)
            stop.setFocus()
    raise AssertionError(f"Tab is trapped in {name_of(stop)}.")


def check(view):
    window = view.window()
    forth, back = walk(window, Key.Key_Tab), walk(window, Key.Key_Backtab)
    controls = {
        one
        for one in view.findChildren(QWidget)
        if one.isVisible() and one.isEnabled() and one.focusPolicy() & Qt.FocusPolicy.TabFocus and not one.focusProxy()
    }
    assert controls and controls <= set(forth)
    turn = back.index(forth[-1])
    assert back[turn:] + back[:turn] == forth[::-1]


def test_tab_goes_round_every_view(qtbot, workspace, space, tmp_path):
    def look(view):
        settle(qtbot, workspace.window())
        assert view.isVisible() and name_of(QApplication.focusWidget())
        check(view)

    links, entry = workspace.desk.links, workspace.chat.session.tail.entries[-1]
    last_reply(workspace).quotes.toggle.click()
    look(workspace.chat)
    links.project.emit(space.projects.all()[0].id)
    look(workspace.project)
    links.receipt.emit((entry.message, entry.receipt))
    look(workspace.receipt)
    for file in "lease.pdf", "ledger.csv", "call.wav":
        with qtbot.waitSignal(workspace.viewer.shown):
            links.citation.emit(Citation(str(tmp_path / file), None, ""))
        look(workspace.viewer)
    workspace.go_to("library")
    qtbot.waitUntil(lambda: bool(workspace.library.list.entries))
    workspace.library.list.selectAll()
    look(workspace.library)
    links.growth.emit(0)
    for tab in range(workspace.memory.tabs.count()):
        workspace.memory.tabs.setCurrentIndex(tab)
        look(workspace.memory)
    for name in workspace.settings.buttons:
        links.settings.emit(name)
        look(workspace.settings)
    for name in "assistants", "servers", "remote":
        links.settings.emit(name)
        workspace.settings.sections[name].add.click()
        qtbot.waitUntil((editor := dialog(qtbot)).isActiveWindow)
        look(editor)
        editor.reject()


def test_a_citation_shows_its_quote_and_opens_and_the_way_back_is_kept(qtbot, workspace):
    reply = last_reply(workspace)
    for _ in range(2):  # the second time starts at the first number again
        reply.quotes.toggle.setFocus()
        while press(Key.Key_Backtab) is not reply.body:
            pass
        while press(Key.Key_Backtab) is reply.body:
            pass
        assert press(Key.Key_Tab) is reply.body
        press(Key.Key_Tab)
        assert "950 euros" in QToolTip.text() and "950 euros" in reply.body.accessibleDescription()
        press(Key.Key_Tab)
        assert "in the cellar" in reply.body.accessibleDescription()
    press(Key.Key_Tab)
    press(Key.Key_Backtab)
    assert "in the cellar" in reply.body.accessibleDescription()
    with qtbot.waitSignal(workspace.desk.links.citation) as opened:
        press(Key.Key_Return)
    assert "in the cellar" in opened.args[0].quote
    assert press(Key.Key_Escape) is reply.body


def test_a_tables_button_is_one_stop(workspace):
    reply = last_reply(workspace)
    named(reply, "Copy table").setFocus()
    assert press(Key.Key_Tab) is reply.quotes.toggle


def test_one_key_goes_through_the_versions(qtbot, workspace):
    last_reply(workspace).versions.back.setFocus()
    for version, arrow in ("2 of 3", "Previous"), ("1 of 3", "Next"), ("2 of 3", "Next"):
        press(Key.Key_Space)
        qtbot.waitUntil(lambda version=version: version in QApplication.focusWidget().accessibleDescription())
        assert name_of(QApplication.focusWidget()) == f"{arrow} version"


@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Space])
def test_a_menu_opens_while_its_key_is_still_down(qtbot, workspace, key):
    QTest.keyPress(last_reply(workspace).more, key)
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    menu.close()


def test_shift_f10_opens_the_menu_of_the_current_chat(qtbot, workspace):
    workspace.conversations.list.setFocus()
    press(Key.Key_F10, Qt.KeyboardModifier.ShiftModifier)
    assert "Move to a project…" in [action.text() for action in dialog(qtbot, QMenu).actions()]
    dialog(qtbot, QMenu).close()


def test_enter_on_cancel_cancels(qtbot, window):
    given = []
    asking = ask_text(window, "Rename", "New name", given.append)
    asking.cancel.setFocus()
    with qtbot.waitSignal(asking.finished):
        QTest.keyClick(asking.cancel, Key.Key_Return)
    assert given == []


def test_the_focus_of_a_button_that_goes_stays_near(workspace):
    workspace.chat.notes.notice.say("Something happened.")
    QApplication.processEvents()
    workspace.chat.notes.notice.dismiss.setFocus()
    assert workspace.chat.composer.isAncestorOf(press(Key.Key_Space))


def test_a_ring_follows_its_text_and_goes_with_the_focus(workspace):
    reply, window = last_reply(workspace), workspace.window()
    named(reply, "Copy table").setFocus()
    press(Key.Key_Backtab)
    (ring,) = rings(window)
    bar, bottom = workspace.chat.transcript.verticalScrollBar(), ring.geometry().bottom()
    bar.setValue(bar.value() - 5)
    assert ring.geometry().bottom() == bottom + 5
    workspace.chat.setFocus()
    assert rings(window) == []


def test_where_no_shortcut_can_be_set_the_command_can_be_copied(window):
    window.hotkey.follow(window.preferences)
    window.workspace.desk.links.settings.emit("quick")
    section = window.workspace.settings.sections["quick"]
    assert section.copy.isVisible() and not section.keys.isVisible()
    QTest.keyClick(section.copy, Key.Key_Return)
    assert QApplication.clipboard().text() == command_line("--quick")
