import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from deskmate.records import Draft
from tests.core.conversations.test_transfer_branches import OSLO, ROME, from_chatgpt, from_claude
from tests.desktop.chatting import Chatting, stored
from tests.desktop.driving import choose, click, dialog
from tests.helpers import files_holding, write_lines


@pytest.fixture
def chat(qtbot, space, desk):
    return Chatting(qtbot, space, desk)


def reword(chat, place, text):
    view = chat.views[place]
    view.edit.click()
    view.rewording.editor.replace(text)
    chat.finish_with(view.rewording.save)


def step(chat, arrow, texts):
    click(arrow)
    chat.qtbot.waitUntil(lambda: chat.texts == texts)


@pytest.mark.parametrize("incognito", [False, True])
def test_edits_and_new_tries_are_branches_that_arrows_move_between(chat, models, incognito):
    if incognito:
        chat.page.choices.incognito.click()
        chat.wait_for_footer("Incognito")
    chat.say("First")
    chat.say("Second")
    assert [view.versions for view in chat.views] == [None] * 4
    models.talker.reply = "Anew."
    chat.finish_with(chat.views[1].regenerate)
    assert chat.texts == ["First", "Anew."] and chat.views[1].versions.count.text() == "2/2"
    assert not chat.views[1].versions.forward.isEnabled()
    step(chat, chat.views[1].versions.back, ["First", "All right.", "Second", "All right."])
    reword(chat, 0, "Changed")
    assert chat.texts == ["Changed", "Anew."] and all(view.isVisible() for view in chat.views)
    step(chat, chat.views[0].versions.back, ["First", "All right.", "Second", "All right."])
    chat.say("Third")
    assert "Second" in models.talker.last_prompt and "Changed" not in models.talker.last_prompt


def test_a_new_try_stands_in_place_of_the_later_turns_while_it_is_written(qtbot, chat, gate):
    gate.set()
    chat.say("First")
    chat.say("Second")
    gate.clear()
    click(chat.views[1].regenerate)
    qtbot.waitUntil(lambda: chat.live is not None)
    assert [view.isVisible() for view in chat.views] == [True, False, False, False]
    with qtbot.waitSignal(chat.session.finished):
        gate.set()


def test_a_reply_is_tried_with_another_model_unless_the_chat_is_local_only(qtbot, chat, app, space, server):
    server.reply = "From afar."
    chat.say("Hello")
    qtbot.waitUntil(lambda: len(chat.page.choices.models) == 2)
    local, remote = chat.page.choices.models.values()
    click(chat.views[1].other_model)
    with qtbot.waitSignal(chat.session.finished):
        choose(remote)
    assert chat.texts == ["Hello", "From afar."] and "Sent to" in chat.views[1].note.text()
    chat.say("Secret")
    assert "Secret" not in json.dumps(server.requests)
    space.privacy.mark(chat.session.conversation)
    qtbot.waitUntil(lambda: list(chat.page.choices.models.values()) == [local])


@pytest.mark.parametrize("export", [from_chatgpt, from_claude])
def test_imported_branches_have_the_same_arrows(qtbot, chat, space, tmp_path, export):
    space.transfer.import_file(write_lines(tmp_path / "in", [export(dict.fromkeys(OSLO + ROME), "warm")]))
    chat.page.open(space.conversations.get("trip"))
    qtbot.waitUntil(lambda: chat.texts == ROME)
    step(chat, chat.views[2].versions.forward, OSLO)
    assert stored(space) == OSLO


def test_a_version_takes_the_old_ones_place_on_the_screen(qtbot, chat, app, space):
    conversation = space.conversations.open("Long")
    messages = app._store.messages.add(conversation, [Draft("user", f"Line {n}") for n in range(200)])
    space.conversations.reword(messages[100], "Other")
    chat.page.open(conversation)
    qtbot.waitUntil(lambda: chat.texts[-2:] == ["Line 99", "Other"])
    app._store.messages.add(conversation, [Draft("user", "More")])
    qtbot.waitUntil(lambda: chat.texts[-1] == "More")
    click(chat.views[-2].versions.back)
    qtbot.waitUntil(lambda: "Line 130" in chat.texts and "Line 100" in chat.texts)
    qtbot.waitUntil(lambda: not chat.views[chat.texts.index("Line 100")].visibleRegion().isEmpty())


def test_a_link_to_a_message_out_of_view_goes_to_its_branch(qtbot, chat):
    chat.say("First")
    old = chat.views[0].message
    reword(chat, 0, "Changed")
    chat.page.show_message(old.id)
    qtbot.waitUntil(lambda: chat.texts == ["First", "All right."])


def test_forgetting_a_message_takes_its_other_versions(qtbot, chat, app):
    chat.say("The code is zanzibar.")
    reword(chat, 0, "No code.")
    chat.views[0].more.click()
    choose("Forget this message…")
    asking = dialog(qtbot)
    assert "The code is zanzibar." in [row.title for row in asking.going.rows]
    asking.action.click()
    qtbot.waitUntil(lambda: not files_holding(app.home, "zanzibar"))


@pytest.mark.parametrize("how", ["edit", "cancel", "regenerate", "arrow"])
def test_what_is_typed_next_goes_into_the_message_box(qtbot, window, send, space, how):
    page = window.workspace.chat
    with qtbot.waitActive(window):
        window.activateWindow()

    def view(place):
        return page.transcript.views[page.session.tail.entries[place]]

    def press(widget, key):
        widget.setFocus()
        qtbot.keyClick(widget, key)

    send(window, "Hello")
    if how in ("edit", "cancel"):
        view(0).edit.click()
        qtbot.keyClicks(QApplication.focusWidget(), " there")
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return if how == "edit" else Qt.Key.Key_Escape)
    else:
        press(view(1).regenerate, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: not page.session.busy)
    if how == "arrow":
        press(view(1).versions.back, Qt.Key.Key_Space)
        qtbot.waitUntil(lambda: view(1).versions.count.text() == "1/2")
    for letter in "thanks a lot":
        qtbot.keyClicks(QApplication.focusWidget(), letter)
    assert page.composer.editor.toPlainText() == "thanks a lot" and page.session.conversation is not None


def test_an_unsaved_edit_outlasts_a_look_at_another_chat_until_it_is_cancelled(qtbot, chat):
    def leave_and_return():
        chat.session.open(None)
        qtbot.waitUntil(lambda: not chat.page.transcript.views)
        chat.session.open(conversation)
        qtbot.waitUntil(lambda: len(chat.views) == 2)
        return chat.views[0].rewording

    chat.say("When is the rent due?")
    qtbot.waitUntil(lambda: len(chat.views) == 2)
    conversation = chat.session.conversation
    chat.views[0].edit.click()
    chat.views[0].rewording.editor.replace("Who is the landlord?")
    rewording = leave_and_return()
    assert rewording.editor.toPlainText() == "Who is the landlord?"
    rewording.cancel.click()
    assert leave_and_return() is None


def test_versions_can_be_read_while_another_chat_is_answered(qtbot, chat, space, gate):
    gate.set()
    chat.say("The boat is green")
    reword(chat, 0, "The boat is red")
    other = chat.session.conversation
    gate.clear()
    chat.page.open(None)
    chat.say("What colour is the boat?", hold=True)
    answered = chat.session.conversation
    chat.page.open(other)
    qtbot.waitUntil(lambda: len(chat.views) == 2)
    step(chat, chat.views[0].versions.back, ["The boat is green", "One two three"])
    assert chat.session.busy and not chat.views[1].regenerate.isEnabled()
    chat.page.send("Why?")  # It must follow the version that it was written under.
    assert not chat.views[0].versions.forward.isEnabled()
    click(chat.page.waiting.waiters[0].take_back)
    assert chat.views[0].versions.forward.isEnabled()
    with qtbot.waitSignal(chat.session.finished):
        gate.set()
    assert space.conversations.messages(answered)[-1].content == "One two three"


def test_versions_stay_put_in_the_chat_that_is_answered(qtbot, chat, gate):
    gate.set()
    chat.say("First")
    reword(chat, 0, "Changed")
    gate.clear()
    chat.say("Second", hold=True)
    assert not chat.views[0].versions.back.isEnabled()
    with qtbot.waitSignal(chat.session.finished):
        gate.set()
