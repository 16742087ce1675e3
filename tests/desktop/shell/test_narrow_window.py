"""Half of a laptop's screen, 1,280 wide."""

import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

from deskmate.records import Citation
from deskmate_desktop.shell.preferences import Preferences
from tests.desktop import past
from tests.desktop.chat.test_chat_list import middle, titles
from tests.desktop.driving import click, cut_off, dialog, learn

HALF = 600, 640  # less the window's frame


def settle(qtbot, window):
    for lane in ("read", "settings", "knowledge", "library-list", "setup", "conversations", "sources", "read"):
        done = []
        window.workspace.desk.runner.run(lambda: None, done.append, lane=lane)
        qtbot.waitUntil(lambda done=done: bool(done))
    QApplication.processEvents()


@pytest.mark.parametrize("language", ["en", "zh_CN", "zh_TW"])
def test_every_view_fits(qtbot, app, space, open_window, send, lease, server, language):
    list(space.library.add([lease]))
    learn(app, space, "My sister Maya lives in Lyon.")
    Preferences(app.home).set("language", language)
    window = open_window(app)
    window.resize(*HALF)
    workspace, faults = window.workspace, {}

    def look(name, view):
        settle(qtbot, window)
        assert view.isVisible()
        faults[name] = cut_off(view) + ["wider than the window"] * (view.width() > HALF[0])
        if folder := os.environ.get("SHOTS"):
            view.window().grab().save(f"{folder}/{language}-{name}.png")

    send(window, "What is the monthly rent?")
    look("chat", workspace.chat)
    space.projects.move(workspace.chat.session.conversation, (project := space.projects.create("The new flat")).id)
    space.chats.sources.add(project, str(lease))
    look("chat in a project", workspace.chat)
    workspace.desk.links.project.emit(project.id)
    look("project", workspace.project)
    click(workspace.top.menu)
    look("sidebar", workspace.sidebar)
    click(workspace.places["chat"])
    entry = workspace.chat.session.tail.entries[-1]
    workspace.desk.links.receipt.emit((entry.message, entry.receipt))
    look("receipt", workspace.receipt)
    workspace.desk.links.citation.emit(Citation(str(lease), None, ""))
    look("viewer", workspace.viewer)
    workspace.go_to("library")
    qtbot.waitUntil(lambda: bool(workspace.library.list.entries))
    workspace.library.list.selectAll()
    look("library", workspace.library)
    workspace.desk.links.growth.emit(0)
    for tab in range(workspace.memory.tabs.count()):
        workspace.memory.tabs.setCurrentIndex(tab)
        look(f"memory {tab}", workspace.memory)
    for name in workspace.settings.buttons:
        workspace.desk.links.settings.emit(name)
        if name == "data":
            workspace.settings.sections[name].advanced.click()
        look(name, workspace.settings)
    for name, button in ("assistants", "add"), ("servers", "add"), ("remote", "add"):
        workspace.desk.links.settings.emit(name)
        getattr(workspace.settings.sections[name], button).click()
        look(f"new in {name}", editor := dialog(qtbot))
        editor.reject()
    assert window.size().toTuple() == HALF
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_reply_with_versions_fits_the_narrowest_chat(qtbot, app, space, models, tmp_path, window):
    past.live(app, models, tmp_path)
    workspace = window.workspace
    workspace.pages.setFixedWidth(workspace.pages.minimumWidth())
    workspace.open_conversation(space.conversations.get(past.CHAT))
    qtbot.waitUntil(lambda: len(workspace.chat.transcript.views) == 4)
    settle(qtbot, window)
    assert cut_off(workspace.chat.transcript) == []


def test_the_sidebar_and_the_page_take_turns(qtbot, app, space, window):
    learn(app, space, "Hello.", conversation="Trip")
    window.resize(*HALF)
    workspace = window.workspace
    chats = workspace.conversations
    qtbot.waitUntil(lambda: "Trip" in titles(chats) and workspace.top.isVisible())
    assert not workspace.sidebar.isVisible()
    click(workspace.top.menu)
    assert not workspace.chat.isVisible()
    qtbot.mouseClick(chats.list.viewport(), Qt.MouseButton.LeftButton, pos=middle(chats, "Trip"))
    assert (workspace.chat.isVisible(), workspace.chat.session.conversation.title) == (True, "Trip")
    window.resize(1100, 640)
    qtbot.waitUntil(lambda: workspace.sidebar.isVisible() and not workspace.top.isVisible())


def test_f2_and_delete_after_a_click_on_a_chat(qtbot, app, space, window):
    def choose_chat(title):
        qtbot.waitUntil(lambda: title in titles(chats))
        window.activateWindow()
        qtbot.mouseClick(chats.list.viewport(), Qt.MouseButton.LeftButton, pos=middle(chats, title))
        qtbot.waitUntil(editor.hasFocus)

    learn(app, space, "Hello.", conversation="Trip")
    chats, editor = window.workspace.conversations, window.workspace.chat.composer.editor
    choose_chat("Trip")
    qtbot.keyClick(editor, Qt.Key.Key_F2)
    asking = dialog(qtbot)
    qtbot.keyClicks(asking.focusWidget(), "Lisbon")
    click(asking.action)

    choose_chat("Lisbon")
    qtbot.keyClicks(editor, "ab")
    for key in Qt.Key.Key_Home, Qt.Key.Key_Delete:
        qtbot.keyClick(editor, key)
    assert editor.toPlainText() == "b"

    choose_chat("Lisbon")
    qtbot.keyClick(editor, Qt.Key.Key_Delete)
    asking = dialog(qtbot, QDialog)
    assert asking.windowTitle() == "Delete this chat?"
    click(asking.action)
    qtbot.waitUntil(lambda: space.conversations.all() == [])
