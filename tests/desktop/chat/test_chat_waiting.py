"""Enter while a reply is written, or an attachment read."""

import threading
from dataclasses import replace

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


def test_it_is_on_disk_and_is_answered_in_its_own_chat(qtbot, chat, space, gate):
    chat.say("Count", hold=True)
    enter(chat, "Second")
    chat.editor.insertPlainText("Unsent")
    conversation = chat.session.conversation
    qtbot.waitUntil(lambda: space.conversations.draft(conversation) == "Second\nUnsent")
    chat.page.open(None)
    assert chat.page.waiting.isHidden()
    chat.page.open(conversation)
    assert (chat.page.waiting.texts, chat.editor.toPlainText()) == (["Second"], "Unsent")
    chat.page.open(None)
    gate.set()
    qtbot.waitUntil(lambda: len(space.conversations.messages(conversation)) == 4 and not chat.session.busy)
    assert chat.session.conversation is None and chat.editor.toPlainText() == ""
    qtbot.waitUntil(lambda: space.conversations.draft(conversation) == "Unsent")


def test_new_chats_that_were_left_are_answered_in_their_turn(qtbot, chat, space, gate):
    chat.say("Count", hold=True)
    first = chat.session.conversation
    for texts in ("Tea?", "Green?"), ("Coffee?",):
        chat.page.open(None)
        enter(chat, *texts)
    chat.page.open(first)
    assert "Waiting for a new chat\nCoffee?" in words(chat.page.waiting)
    gate.set()
    qtbot.waitUntil(lambda: len(stored(space)) == 8 and not chat.session.busy)
    history = space.conversations
    asked = [[message.content for message in history.messages(each)][::2] for each in history.all()]
    assert sorted(asked) == [["Coffee?"], ["Count"], ["Tea?", "Green?"]]
    assert chat.session.conversation.id == first.id and chat.editor.toPlainText() == ""
    qtbot.waitUntil(lambda: not any(map(history.draft, [None, *history.all()])))


def test_it_waits_for_its_attachment_after_its_chat_was_left(qtbot, chat, models, lease, reading):
    chat.page.attach([lease])
    enter(chat, "What is the monthly rent?")
    chat.page.open(None)
    assert not chat.session.busy
    with qtbot.waitSignal(chat.session.finished):
        reading.set()
    assert "950" in models.talker.last_prompt


@pytest.mark.parametrize(("setback", "draft"), [("stop", "Buy milk. The code is zanzibar."), ("forget", "Buy milk.")])
def test_a_setback_makes_it_a_draft_of_the_chat_that_was_left(qtbot, chat, space, gate, setback, draft):
    chat.say("Count", hold=True)
    enter(chat, "Buy milk. The code is zanzibar.")
    conversation = chat.session.conversation
    chat.page.open(None)
    qtbot.waitUntil(lambda: "zanzibar" in space.conversations.draft(conversation))
    if setback == "stop":
        click(chat.page.composer.stop)
    else:
        space.forgetting.erase(space.forgetting.of_text("zanzibar"))
    qtbot.waitUntil(lambda: not chat.page.waiting.waiters)
    with qtbot.waitSignal(chat.session.finished):
        gate.set()
    assert not chat.session.busy and chat.editor.toPlainText() == ""
    chat.page.open(conversation)
    qtbot.waitUntil(lambda: chat.editor.toPlainText() == draft)


def test_forgetting_reaches_a_waiting_message(qtbot, chat, space, gate):
    chat.say("Count", hold=True)
    enter(chat, "Buy milk. The code is zanzibar.")
    qtbot.waitUntil(lambda: "zanzibar" in space.conversations.draft(chat.session.conversation))
    space.forgetting.erase(space.forgetting.of_text("zanzibar"))
    qtbot.waitUntil(lambda: (chat.editor.toPlainText(), chat.page.waiting.texts) == ("Buy milk.", []))
    with qtbot.waitSignal(chat.session.finished):
        gate.set()


@pytest.mark.parametrize("what", ["remote", "assistant"])
def test_it_comes_back_when_another_model_is_chosen(qtbot, server, app, chat, space, gate, what):
    remote = app.profiles.get().name
    app.assistants.folder.mkdir(exist_ok=True)
    (app.assistants.folder / "far.toml").write_text(f'description = "Far."\nmodel = "{remote}"')
    chat.say("Count", hold=True)
    enter(chat, "my secret")
    chat.page.choices.chosen.emit(what, remote if what == "remote" else "far")
    with qtbot.waitSignal(chat.session.finished):
        gate.set()
    assert not chat.session.busy and server.requests == []
    assert chat.editor.toPlainText() == "my secret" and "my secret" not in stored(space)


@pytest.mark.parametrize("is_new", [False, True])
def test_a_refused_message_goes_back_to_its_own_chat(qtbot, app, chat, space, gate, is_new):
    history, other = space.conversations, space.conversations.open("Other")
    app.assistants.folder.mkdir(exist_ok=True)
    (assistant := app.assistants.folder / "brief.toml").write_text('description = "Brief."')
    chat.say("Count", hold=True)
    if is_new:
        chat.page.open(None)
    own = chat.session.conversation
    chat.session.choose("assistant", "brief")
    enter(chat, "my secret")
    chat.editor.insertPlainText("Unsent")
    chat.page.open(other)
    assistant.unlink()
    gate.set()
    qtbot.waitUntil(lambda: not chat.page.waiting.waiters and not chat.session.busy)
    assert chat.editor.toPlainText() == "" and "was not sent" in words(chat.page.notes)
    chat.page.open(own)
    qtbot.waitUntil(lambda: chat.editor.toPlainText() == "my secret\nUnsent")
    assert history.draft(other) == "" and "brief" in chat.session.failure.reason


@pytest.mark.parametrize("incognito", [False, True])
def test_it_is_taken_back_to_the_new_chat_that_it_was_for(qtbot, chat, space, gate, incognito):
    chat.say("Count", hold=True)
    first = chat.session.conversation
    chat.page.open(None)
    enter(chat, "my secret")
    chat.editor.insertPlainText("Unsent")
    chat.session.open(None if incognito else first, incognito=incognito)
    click(chat.page.waiting.waiters[0].take_back)
    assert chat.editor.toPlainText() == "" and not chat.page.waiting.waiters
    chat.page.open(None)
    qtbot.waitUntil(lambda: chat.editor.toPlainText() == "my secret\nUnsent")
    assert space.conversations.draft(first) == ""
    with qtbot.waitSignal(chat.session.finished):
        gate.set()


def test_it_still_waits_for_its_attachment_when_the_user_returns(qtbot, chat, models, lease, reading):
    chat.say("Hello")
    conversation = chat.session.conversation
    chat.page.attach([lease])
    enter(chat, "What is the monthly rent?")
    chat.page.open(None)
    chat.page.open(conversation)
    assert chat.page.waiting.texts == ["What is the monthly rent?"] and not chat.session.busy
    with qtbot.waitSignal(chat.session.finished):
        reading.set()
    assert "950" in models.talker.last_prompt


@pytest.mark.parametrize("leave", [False, True])
@pytest.mark.parametrize("change", ["default", "assistant", "online"])
def test_it_comes_back_if_settings_would_send_it_elsewhere(qtbot, server, app, chat, space, gate, change, leave):
    first = app.profiles.get()
    app.profiles.put(replace(first, name="other"))
    app.profiles.set_default(first.name)
    model = "local" if change == "assistant" else "remote"
    app.assistants.save("mine", f'description = "Mine."\nmodel = "{model}"')
    chat.say("Count", hold=True)
    own = chat.session.conversation
    app.settings.change(offline=change == "online")
    chat.session.choose("assistant", "mine")
    enter(chat, "my secret", "and more")
    qtbot.waitUntil(lambda: all(waiter.destination.done() for waiter in chat.page.waiting.waiters))
    if leave:
        chat.page.open(None)
    if change == "default":
        app.profiles.set_default("other")
    elif change == "assistant":
        app.assistants.save("mine", 'description = "Mine."\nmodel = "other"')
    else:
        app.settings.change(offline=False)
    gate.set()
    qtbot.waitUntil(lambda: not chat.page.waiting.waiters and not chat.session.busy)
    assert server.requests == [] and "my secret" not in stored(space)
    if leave:
        chat.page.open(own)
    qtbot.waitUntil(lambda: chat.editor.toPlainText() == "my secret\nand more")
    assert "was not sent" in words(chat.page.notes.error)


def test_it_goes_to_the_remote_model_that_it_was_written_for(qtbot, server, app, chat, space, gate):
    chat.say("Count", hold=True)
    chat.session.choose("remote", app.profiles.get().name)
    enter(chat, "Second")
    gate.set()
    qtbot.waitUntil(lambda: not chat.page.waiting.waiters and not chat.session.busy)
    assert len(server.requests) == 1 and "Second" in stored(space)
