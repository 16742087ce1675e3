"""The window takes keys before the data folder is open, and loses none of them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from tests.helpers import libraries_after

SHOW = """
from PySide6.QtWidgets import QApplication
from deskmate_desktop.shell.launch import Bridge, Window
qt = QApplication([])
window = Window(None, Bridge())
window.show()
qt.processEvents()
assert "deskmate.app" not in sys.modules and "deskmate.store" not in sys.modules
"""


@pytest.fixture
def early(app, bridge, open_window):
    return open_window(None, bridge)


def write(qtbot, window, *lines):
    """Enter is pressed between the lines."""
    for number, line in enumerate(lines):
        if number:
            qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Return)
        qtbot.keyClicks(window.focusWidget(), line)


def test_the_first_window_needs_no_slow_library():
    assert libraries_after(SHOW) == {"PySide6", "shiboken6", "platformdirs"}


def test_what_is_typed_follows_the_old_draft_in_the_composer(qtbot, early, app, space):
    space.conversations.save_draft(None, "From yesterday")
    write(qtbot, early, "Where does my")
    early.enter(app)
    write(qtbot, early, " sister live?")
    qtbot.waitUntil(lambda: space.conversations.draft(None) == "From yesterday\nWhere does my sister live?")
    assert early.workspace.chat.composer.editor.toPlainText() == space.conversations.draft(None)


def test_what_is_sent_is_answered(qtbot, early, app, space):
    write(qtbot, early, "Hello", "I live in Leeds.", "And")
    early.enter(app)
    chat = early.workspace.chat
    qtbot.waitUntil(lambda: not chat.session.busy)
    said = [message.content for message in space.conversations.messages(chat.session.conversation)]
    assert said == ["Hello\nI live in Leeds.", "All right."]
    qtbot.waitUntil(lambda: space.conversations.draft(chat.session.conversation) == "And")
    assert chat.composer.editor.toPlainText() == "And"


@pytest.mark.parametrize("why", ["closed", "welcome"])
def test_without_a_chat_it_all_becomes_the_draft(qtbot, early, app, space, models, why):
    write(qtbot, early, "Hello", "And")
    if why == "closed":
        early.close()
    else:
        models.ready = lambda: False
    early.enter(app)
    assert (space.conversations.draft(None), space.conversations.all()) == ("Hello\nAnd", [])


def test_half_a_word_in_an_input_method_is_noticed(early):
    assert not early.composing
    QApplication.sendEvent(early.opening.editor, QInputMethodEvent("nihao", []))
    assert early.composing


def test_a_notice_from_the_opening_is_shown(qtbot, early, app, bridge):
    bridge.noticed.emit("The folder starts empty.")
    early.enter(app)
    assert early.workspace.notices.isVisibleTo(early.workspace)
