"""Where the views meet."""

import psutil
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from deskmate.app import App
from deskmate.records import Citation
from deskmate.tools.tool import Tool
from tests.desktop.chatting import stored
from tests.desktop.driving import answer, click, dialog, named, select, words
from tests.helpers import files_holding, say


@pytest.fixture
def window(qtbot, window):
    with qtbot.waitActive(window):
        window.activateWindow()
    return window


@pytest.fixture
def replying(qtbot, window, gate):
    chat = window.workspace.chat
    with qtbot.waitSignal(chat.session.streamed):
        chat.send("Count")
    return chat.session


def press(qtbot, key, modifier=Qt.KeyboardModifier.NoModifier):
    qtbot.keyClick(QApplication.focusWidget(), key, modifier)


def views(qtbot, window):
    chat = window.workspace.chat
    qtbot.waitUntil(lambda: len(chat.transcript.views) == len(chat.session.tail.entries) > 0)
    qtbot.waitUntil(lambda: all(view.isVisible() for view in chat.transcript.views.values()))
    return [chat.transcript.views[entry] for entry in chat.session.tail.entries]


def go_incognito(qtbot, window):
    chat = window.workspace.chat
    click(chat.choices.incognito)
    qtbot.waitUntil(lambda: not chat.session.busy)
    return chat.session


def test_a_switch_of_space_asks_before_it_stops_a_reply(qtbot, app, space, window, replying):
    app.spaces.create("Thesis")
    before = window.workspace
    spaces = before.sidebar.spaces
    qtbot.waitUntil(spaces.isVisible)
    select(spaces, "Personal")
    select(spaces, "Thesis")
    click(dialog(qtbot).cancel)
    qtbot.waitUntil(lambda: spaces.currentText() == "Personal")
    assert window.workspace is before and not replying.exchange.stop.is_set()
    select(spaces, "Thesis")
    answer(qtbot)
    assert window.workspace.space is app.space("Thesis")
    qtbot.waitUntil(lambda: stored(space) == ["Count", "One"])


def test_a_new_language_waits_for_leave_and_keeps_the_conversation(qtbot, window, replying, gate):
    before, conversation = window.workspace, replying.conversation
    window.preferences.set("language", "zh_CN")
    click(dialog(qtbot).cancel)
    assert window.preferences.get("language", "") == "system"
    with qtbot.waitSignal(replying.finished):
        gate.set()
    assert window.workspace is before
    with qtbot.waitSignal(window.translated):
        window.preferences.set("language", "zh_CN")
    assert (window.workspace.place, window.workspace.chat.session.conversation) == ("settings", conversation)


def test_a_switch_during_an_approval_runs_no_tool(qtbot, server, app, space, window):
    calls = []
    space.register_tool(Tool("post", "Posts.", {"type": "object"}, lambda *given: calls.append(given), changes=True))
    app.assistants.folder.mkdir(exist_ok=True)
    (app.assistants.folder / "poster.toml").write_text('description = "Posts."\ntools = ["post"]')
    app.spaces.create("Thesis")
    server.calls = [[("post", {})]]
    session = window.workspace.chat.session
    session.send("Post it.", assistant="poster", remote=True)
    qtbot.waitUntil(lambda: session.exchange.approval is not None)
    window.workspace.desk.links.space.emit("Thesis")
    answer(qtbot)
    with qtbot.waitSignal(window.workspace.chat.session.finished):
        window.workspace.chat.send("Hello")
    window.finish()
    assert (calls, stored(space)[0], stored(app.space("Thesis"))) == ([], "Post it.", ["Hello", "All right."])


def test_a_space_deleted_in_a_reply_is_left_unasked(qtbot, app, window, replying):
    app.spaces.create("Thesis")
    app.spaces.delete("Personal")
    qtbot.waitUntil(lambda: window.workspace.space is app.space("Thesis"))
    window.finish()
    assert (stored(app.space("Thesis")), app.check()) == ([], [])


def test_deleting_the_open_conversation_ends_its_reply(qtbot, space, window, replying):
    chat = window.workspace.chat
    chat.composer.editor.insertPlainText("And then")
    with qtbot.waitSignal(replying.finished):
        space.conversations.delete(replying.conversation)
    assert (replying.conversation, replying.failure, stored(space)) == (None, None, [])
    window.finish()
    assert window.workspace.errors.messages == []


def test_an_incognito_receipt_leads_to_the_real_message_and_ends_with_its_chat(qtbot, app, space, window, send):
    say(space, "My sister Maya lives in Lyon.")
    space.catch_up()
    workspace, session = window.workspace, go_incognito(qtbot, window)
    send(window, "Where does my sister Maya live, zanzibar?")
    click(views(qtbot, window)[-1].why)
    qtbot.waitUntil(lambda: "lives in Lyon" in words(workspace.receipt))
    click(named(workspace.receipt, "Show the message"))
    assert "never saved" in words(dialog(qtbot)) and session.incognito
    answer(qtbot)
    assert views(qtbot, window)[0].message.content == "My sister Maya lives in Lyon."
    assert not workspace.panel.isVisible()
    window.finish()
    assert not files_holding(app.home, "zanzibar")


def test_the_keyboard_enters_a_panel_and_comes_back(qtbot, window, send):
    send(window, "Hello")
    panel, why = window.workspace.panel, views(qtbot, window)[-1].why
    why.setFocus()
    press(qtbot, Qt.Key.Key_Space)
    assert panel.isAncestorOf(QApplication.focusWidget())
    press(qtbot, Qt.Key.Key_Escape)
    assert why.hasFocus() and not panel.isVisible()
    press(qtbot, Qt.Key.Key_Space)
    window.workspace.chat.setFocus()
    press(qtbot, Qt.Key.Key_Escape)
    assert not panel.isVisible()


def test_tab_goes_through_messages_in_their_order(qtbot, space, window):
    conversation = space.conversations.open()
    for text in "One", "Two", "Three":
        list(space.chats.send(conversation, text))
    window.workspace.open_conversation(conversation)
    shown, visited = views(qtbot, window), []
    qtbot.waitUntil(lambda: [view.y() for view in shown] == sorted({view.y() for view in shown}))
    editor = window.workspace.chat.composer.editor
    window.workspace.chat.choices.incognito.setFocus()
    for _ in range(60):
        press(qtbot, Qt.Key.Key_Tab)
        if editor.hasFocus():
            break
        visited += [view for view in shown if view.isAncestorOf(QApplication.focusWidget())]
    assert editor.hasFocus() and list(dict.fromkeys(visited)) == shown
    press(qtbot, Qt.Key.Key_Backtab)
    assert shown[-1].why.hasFocus()


def test_tab_reaches_every_page(qtbot, window):
    window.workspace.sidebar.new_chat.setFocus()
    for place in "chat", "library", "memory":
        press(qtbot, Qt.Key.Key_Tab)
        assert window.workspace.places[place].hasFocus()


def test_find_goes_to_the_search_of_each_page(qtbot, window):
    workspace = window.workspace
    for place, owner in ("library", workspace.library), ("memory", workspace.memory), ("chat", workspace.conversations):
        workspace.go_to(place)
        press(qtbot, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
        assert owner.search.hasFocus()


def test_a_file_dropped_on_the_editor_is_copied_and_attached(qtbot, window, lease):
    composer, data = window.workspace.chat.composer, QMimeData()
    data.setUrls([QUrl.fromLocalFile(lease)])
    at = QPointF(composer.editor.mapTo(window, composer.editor.rect().center()))
    how = (
        Qt.DropAction.MoveAction | Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.ShiftModifier,
    )
    for event in QDragEnterEvent(at, *how), QDragMoveEvent(at, *how), QDropEvent(at, *how):
        QApplication.sendEvent(window.windowHandle(), event)
    assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
    qtbot.waitUntil(lambda: not composer.attachments.reading)
    assert [one.place for one in composer.attachments.sources] == [str(lease)]
    assert composer.editor.toPlainText() == ""


def test_rows_of_buttons_wrap_before_they_clip(qtbot, space, window, lease):
    def whole(*buttons):
        return all(button.isVisible() and button.width() >= button.sizeHint().width() for button in buttons)

    list(space.library.add([lease]))
    window.preferences.set("text_percent", 150)
    window.resize(920, 520)
    workspace = window.workspace
    workspace.desk.links.citation.emit(Citation(str(lease), None, ""))
    bar = workspace.chat.choices
    qtbot.waitUntil(lambda: bar.memory.y() > bar.model.y() and whole(bar.assistant, bar.model, bar.memory))
    workspace.go_to("library")
    library = workspace.library
    qtbot.waitUntil(lambda: bool(library.list.entries))
    library.list.selectAll()
    library.bar.open(library.list.entries[0])
    qtbot.waitUntil(lambda: whole(library.bar.summarise, library.bar.compare, library.bar.workflow))


def test_closing_while_indexing_leaves_no_process_and_loses_no_file(qtbot, app, models, window, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    for number in range(40):
        (folder / f"{number}.txt").write_text(f"Note {number} is about the garden.")
    before = psutil.Process().children()
    app.start()
    window.workspace.desk.links.add.emit([str(folder)])
    qtbot.waitUntil(lambda: psutil.Process().children() != before)
    window.finish()
    app.close()
    assert set(psutil.Process().children()) <= set(before)
    with App(models=models) as again:
        again.upkeep.finish()
        assert [document.state for document in again.space().library.all()] == ["ready"] * 40


def test_a_panel_fits_beside_the_page_of_a_small_window_with_large_text(qtbot, window, send):
    window.preferences.set("text_percent", 150)
    window.resize(920, 520)
    workspace = window.workspace
    send(window, "Hello")
    reply = views(qtbot, window)[-1]
    workspace.go_to("memory")
    workspace.go_to("chat")
    click(reply.why)
    qtbot.waitUntil(lambda: "tokens" in words(workspace.receipt))
    for view in workspace.chat, workspace.receipt:
        assert view.width() >= view.minimumSizeHint().width()
        for button in (one for one in view.findChildren(QAbstractButton) if one.isVisible()):
            assert button.mapTo(view, QPoint(button.width(), 0)).x() <= view.width()
        assert view.mapTo(window, QPoint(view.width(), 0)).x() <= window.width()
    click(workspace.receipt.dismiss)
    assert workspace.sidebar.isVisible()
