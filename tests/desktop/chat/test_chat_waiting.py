"""Enter while a reply is written, or an attachment read."""

import threading

import pytest
from PySide6.QtCore import Qt

from deskmate_models import ModelError
from tests.desktop.chatting import Chatting, stored
from tests.desktop.driving import click, words


@pytest.fixture
def chat(qtbot, space, desk):
    return Chatting(qtbot, space, desk)


@pytest.fixture
def reading(space, monkeypatch):
    """Files are not read until this is set."""
    go, add = threading.Event(), space.library.add
    monkeypatch.setattr(space.library, "add", lambda *given, **more: go.wait(30) and add(*given, **more))
    yield go
    go.set()


def enter(chat, *texts):
    for text in texts:
        chat.editor.insertPlainText(text)
        chat.qtbot.keyClick(chat.editor, Qt.Key.Key_Return)


def test_messages_wait_for_the_reply_in_order_and_can_be_taken_back(qtbot, chat, space, gate):
    enter(chat, "Count", "Second", "Oops", "Third")
    waiting = chat.page.waiting
    assert waiting.isVisible() and "Waiting\nSecond" in words(waiting) and chat.editor.toPlainText() == ""
    click(waiting.waiters[1].take_back)
    assert (waiting.texts, chat.editor.toPlainText()) == (["Second", "Third"], "Oops")
    gate.set()
    qtbot.waitUntil(lambda: len(chat.texts) == 6 and not chat.session.busy)
    assert stored(space)[::2] == ["Count", "Second", "Third"] and waiting.isHidden()
    qtbot.waitUntil(lambda: space.conversations.draft(chat.session.conversation) == "Oops")
    assert (chat.editor.toPlainText(), space.conversations.draft(None)) == ("Oops", "")


def test_a_message_waits_for_its_attachment(qtbot, chat, space, models, lease, reading):
    chat.page.attach([lease])
    enter(chat, "What is the monthly rent?")
    assert chat.page.waiting.texts == ["What is the monthly rent?"] and not chat.session.busy
    with qtbot.waitSignal(chat.session.finished):
        reading.set()
    assert "950" in models.talker.last_prompt


def test_it_comes_back_if_the_attachment_cannot_be_read(qtbot, chat, space, lease, reading):
    chat.page.attach([lease.with_name("missing.txt")])
    enter(chat, "What is it about?")
    reading.set()
    qtbot.waitUntil(lambda: not chat.page.composer.attachments.reading)
    assert chat.editor.toPlainText() == "What is it about?" and stored(space) == []


def test_it_comes_back_if_the_reply_fails(qtbot, chat, space, models):
    def die(request):
        raise ModelError("The model stopped unexpectedly.")

    models.talker.reply = die
    with qtbot.waitSignal(chat.session.finished):
        enter(chat, "Hello", "Second", "Third")
    assert chat.editor.toPlainText() == "Second\nThird" and stored(space) == ["Hello"]
    assert chat.page.notes.error.isVisible()


def test_it_is_on_disk_and_never_goes_to_another_chat(qtbot, chat, space, gate):
    chat.say("Count", hold=True)
    enter(chat, "Second")
    conversation = chat.session.conversation
    qtbot.waitUntil(lambda: space.conversations.draft(conversation) == "Second")
    chat.page.open(None)
    with qtbot.waitSignal(chat.session.finished):
        gate.set()
    assert stored(space) == ["Count", "One two three"] and chat.editor.toPlainText() == ""
    chat.page.open(conversation)
    qtbot.waitUntil(lambda: chat.editor.toPlainText() == "Second")


def test_forgetting_reaches_a_waiting_message(qtbot, chat, space, gate):
    chat.say("Count", hold=True)
    enter(chat, "Buy milk. The code is zanzibar.")
    qtbot.waitUntil(lambda: "zanzibar" in space.conversations.draft(chat.session.conversation))
    space.forgetting.erase(space.forgetting.of_text("zanzibar"))
    qtbot.waitUntil(lambda: (chat.editor.toPlainText(), chat.page.waiting.texts) == ("Buy milk.", []))
    with qtbot.waitSignal(chat.session.finished):
        gate.set()
