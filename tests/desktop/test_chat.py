import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLabel

from deskmate.errors import DeskmateError
from deskmate.records import Draft
from deskmate_desktop.chat.session import PAGE
from deskmate_models import ModelError


@pytest.fixture
def texts(shown):
    return lambda window: [view.body.toPlainText() for view in shown(window)]


@pytest.fixture
def gate(models):
    models.talker.reply = "One two three"
    models.talker.gate = threading.Event()
    return models.talker.gate


def stored(space):
    return [message.content for each in space.history.all() for message in space.history.messages(each)]


def labels(widget):
    return [label.text() for label in widget.findChildren(QLabel)]


def test_a_message_gets_a_reply_and_a_place_in_the_sidebar(qtbot, window, models, say, texts):
    models.talker.reply = "Hello **there**."
    say(window, "Good <b>morning</b>")
    assert texts(window) == ["Good <b>morning</b>", "Hello there."]
    assert window.chat.composer.editor.toPlainText() == ""
    qtbot.waitUntil(lambda: [row.title for row in window.sidebar.list.rows] == ["Good <b>morning</b>"])
    assert window.sidebar.list.selected() == [window.chat.session.conversation.id]


def test_stop_keeps_the_words_so_far(qtbot, window, gate, say, shown, texts):
    say(window, "Count", hold=True)
    qtbot.waitUntil(lambda: window.chat.transcript.live.body.toPlainText() == "One")
    with qtbot.waitSignal(window.chat.session.finished):
        qtbot.mouseClick(window.chat.composer.stop, Qt.MouseButton.LeftButton)
    assert texts(window) == ["Count", "One"]
    assert shown(window)[-1].note.text() == "Stopped early"
    assert not window.chat.transcript.live.isVisible()


def test_a_reply_stays_in_its_conversation(qtbot, window, gate, say, texts):
    say(window, "Count", hold=True)
    window.sidebar.new_chat.click()
    assert not window.chat.transcript.live.isVisible()
    with qtbot.waitSignal(window.chat.session.finished):
        gate.set()
    assert texts(window) == []
    conversations = window.sidebar.list
    qtbot.waitUntil(lambda: len(conversations.rows) == 1)
    first = conversations.visualRect(conversations.model().index(0)).center()
    qtbot.mouseClick(conversations.viewport(), Qt.MouseButton.LeftButton, pos=first)
    qtbot.waitUntil(lambda: texts(window) == ["Count", "One two three"])


def test_enter_waits_while_a_reply_is_written(qtbot, window, gate, say):
    say(window, "Count", hold=True)
    qtbot.keyClicks(window.chat.composer.editor, "Next")
    qtbot.keyClick(window.chat.composer.editor, Qt.Key.Key_Return)
    assert window.chat.composer.editor.toPlainText() == "Next"


def test_closing_in_a_reply_loses_nothing(window, space, gate, say):
    say(window, "Count", hold=True)
    window.close()
    window.finish()
    assert stored(space) == ["Count", "One"]
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("window-")]


def test_enter_belongs_to_the_input_method_while_it_composes(qtbot, window, space):
    editor = window.chat.composer.editor
    qtbot.keyClicks(editor, "Hi")
    qtbot.keyClick(editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(editor, QInputMethodEvent("nihao", []))
    with qtbot.assertNotEmitted(window.chat.composer.submitted):
        qtbot.keyClick(editor, Qt.Key.Key_Return)
    commit = QInputMethodEvent()
    commit.setCommitString("你好")
    QApplication.sendEvent(editor, commit)
    with qtbot.waitSignal(window.chat.session.finished):
        qtbot.keyClick(editor, Qt.Key.Key_Return)
    assert stored(space)[0] == "Hi\n你好"


def test_a_model_error_shows_under_the_saved_message(window, models, say, texts):
    def die(request):
        raise ModelError("The model stopped unexpectedly.")

    models.talker.reply = die
    say(window, "Hello")
    assert texts(window) == ["Hello"]
    assert window.chat.transcript.error.isVisible()
    assert window.chat.transcript.error.messages == ["The model stopped unexpectedly."]
    models.talker.reply = "Back."
    say(window, "Again")
    assert not window.chat.transcript.error.isVisible()


def test_a_message_that_was_not_stored_comes_back(window, space, say, monkeypatch):
    def full():
        raise DeskmateError("The disk is full.")

    monkeypatch.setattr(space.history, "open", full)
    say(window, "Precious words")
    assert window.chat.composer.editor.toPlainText() == "Precious words"
    assert window.chat.transcript.error.isVisible()


def test_an_answer_shows_its_citation_and_receipt(window, space, models, lease, say, shown):
    list(space.library.add([lease]))
    models.talker.reply = "The monthly rent is 950 euros."
    say(window, "What is the monthly rent?")
    answer = shown(window)[-1]
    assert answer.citations[0].source.text() == "lease.txt"
    assert "950 euros" in answer.citations[0].quote.text()
    answer.why.click()
    assert window.chat.receipt.isVisible()
    assert {"From your documents", lease.read_text()} <= set(labels(window.chat.receipt))


def test_documents_only_does_not_guess(window, models, say, shown):
    window.chat.composer.documents_only.click()
    say(window, "Who won the cup?")
    assert models.talker.requests == []
    shown(window)[-1].why.click()
    assert any("no model was asked" in text for text in labels(window.chat.receipt))


def test_a_long_conversation_opens_at_its_end_and_loads_on_scrolling(qtbot, app, space, window, texts, shown):
    conversation = space.history.open("Long")
    app._store.messages.add(conversation, [Draft(("user", "assistant")[n % 2], f"Line {n}") for n in range(5000)])
    with qtbot.waitSignal(window.chat.session.changed, check_params_cb=lambda: bool(window.chat.transcript.views)):
        window.open_conversation(conversation)
    assert texts(window) == [f"Line {n}" for n in range(5000 - PAGE, 5000)]
    bar = window.chat.transcript.verticalScrollBar()
    qtbot.waitUntil(lambda: bar.value() == bar.maximum() > 0 and not shown(window)[-1].visibleRegion().isEmpty())
    top = shown(window)[0]
    bar.triggerAction(bar.SliderAction.SliderToMinimum)
    qtbot.waitUntil(lambda: len(texts(window)) == 2 * PAGE and bar.value() > 0 and not top.visibleRegion().isEmpty())
