import json
import sys

import keyring
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

from deskmate import DeskmateError
from deskmate.settings import Settings
from deskmate_desktop.settings import SettingsPage
from tests.core.models.test_profiles import ring  # noqa: F401
from tests.core.tools.test_mcp_client import TROUBLED
from tests.desktop.driving import answer, choose_path, click, dialog, from_menu, select, words
from tests.standin import StandIn


@pytest.fixture
def show(qtbot, space, desk):
    page = SettingsPage(space, desk)
    qtbot.addWidget(page)

    def show(name):
        page.show_section("appearance")
        page.show()
        click(page.buttons[name])
        return page.sections[name]

    return show


@pytest.fixture
def button_of(qtbot):
    """The button of this name in the item with this title, once both are there."""

    def button_of(group, title, name):
        def found():
            buttons = [b for item in group.items if item.title.text() == title for b in item.findChildren(QPushButton)]
            return [button for button in buttons if button.accessibleName() == name and button.isVisible()]

        qtbot.waitUntil(lambda: bool(found()))
        return found()[0]

    return button_of


def closed():
    return QApplication.activeModalWidget() is None


def test_a_remote_model_is_tried_before_it_is_saved_and_its_key_goes_to_the_keyring(qtbot, show, app, button_of):
    section = show("remote")
    with StandIn() as server:
        server.key, server.models = "sk-right", ["large", "small"]
        click(section.add)
        editor = dialog(qtbot)
        editor.name.setText("Work")
        editor.url.setText(server.url)
        editor.key.setText("sk-wrong")
        click(editor.list_models)
        qtbot.waitUntil(lambda: bool(editor.task.error.messages))
        editor.key.setText(" sk-right ")
        click(editor.list_models)
        qtbot.waitUntil(lambda: editor.model.currentText() == "large")
        click(editor.test)
        qtbot.waitUntil(lambda: "The model answers. The test of tools failed: large did not call" in words(editor))
        assert (app.profiles.all(), keyring.get_keyring().keys) == ([], {})

        server.calls = [[("weather", {"city": "Paris"})]]
        editor.prices[0].setValue(2.5)
        click(editor.action)
        click(button_of(section.list, "Work", "Test"))
        qtbot.waitUntil(lambda: "The model answers. Tools work." in words(section.list))
    [profile] = app.profiles.all()
    assert (profile.server.model, profile.price_in, profile.price_out, profile.own) == ("large", 2.5, None, False)
    assert "sk-right" not in app.profiles.path.read_text()

    from_menu(button_of(section.list, "Work", "More"), "Remove…")
    answer(qtbot)
    qtbot.waitUntil(lambda: "None yet" in words(section))
    assert keyring.get_keyring().keys == {}


def test_a_new_profile_never_replaces_its_namesake_and_a_new_address_loses_trust(qtbot, show, app, server, button_of):
    before = app.profiles.change(None, own=True, timeout=7.0)
    section = show("remote")
    click(section.add)
    editor = dialog(qtbot)
    editor.name.setText("Default")
    editor.url.setText(server.url)
    editor.model.setEditText("other")
    click(editor.action)
    qtbot.waitUntil(lambda: "already a remote model" in words(editor))
    assert app.profiles.all() == [before]
    click(editor.cancel)
    click(editor.findChild(QDialog).action)  # Discard

    from_menu(button_of(section.list, "default", "More"), "Edit…")
    editor = dialog(qtbot)
    assert editor.own.isChecked()
    qtbot.keyClicks(editor.url, "2")
    click(editor.action)
    qtbot.waitUntil(closed)
    after = app.profiles.get()
    assert (after.server.url, after.server.timeout, after.own) == (f"{server.url}2", 7.0, False)


def test_the_switches_marks_and_log_of_privacy(qtbot, show, app, space, server):
    conversation = space.conversations.open("diary")
    list(space.chats.send(conversation, "<b>我的秘密</b>", remote=True))
    space.privacy.mark(conversation)
    section = show("privacy")
    qtbot.waitUntil(lambda: section.log.isVisible() and section.marks.isVisible())

    def click_row(view):
        place = view.visualRect(view.model().index(0)).center()
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)

    click_row(section.log)
    request = dialog(qtbot)
    assert "You\n<b>我的秘密</b>" in request.turns.toPlainText()
    assert json.loads(request.exact.toPlainText()) == server.requests[-1]
    click(request.cancel)

    click_row(section.marks)
    click(section.unmark)
    answer(qtbot)
    qtbot.waitUntil(lambda: "Nothing is marked" in words(section))
    click(section.whole_space)
    click(section.offline)
    qtbot.waitUntil(lambda: app.settings.read().offline)
    assert [mark.ref.kind for mark in space.privacy.marks()] == ["space"]


def test_a_setting_that_cannot_be_saved_says_so(qtbot, show, app):
    section = show("privacy")
    app.settings.path.write_text("{")
    click(section.offline)
    qtbot.waitUntil(lambda: "not valid JSON" in words(section))


def test_a_faulty_assistant_stays_in_its_editor_until_it_is_mended(qtbot, show, app, button_of):
    app.assistants.folder.mkdir()
    (app.assistants.folder / "broken.toml").write_text("description =")
    section = show("assistants")
    button_of(section.list, "broken", "Edit")
    assert "not valid TOML" in words(section)

    click(section.add)
    editor = dialog(qtbot)
    click(editor.as_file)
    editor.text.setPlainText('title = "cook"\ndescription = "Recipes"\ntools = ["whisk"]')
    click(editor.action)
    qtbot.waitUntil(lambda: "whisk" in words(editor) and not editor.task.running)
    assert "cook" not in [one.name for one in app.assistants.all()]
    editor.text.setPlainText('title = "cook"\ndescription = "Recipes"')
    click(editor.action)
    from_menu(button_of(section.list, "cook", "More"), "Remove…")
    assert app.assistants.get("cook").description == "Recipes"
    answer(qtbot)
    qtbot.waitUntil(lambda: "Recipes" not in words(section))


def test_a_tool_server_is_added_tested_and_removed(qtbot, show, app, button_of):
    section = show("servers")
    click(section.add)
    editor = dialog(qtbot)
    editor.name.setText("desk")
    editor.command.setText(sys.executable)
    editor.args.setPlainText(f"{TROUBLED}\n")
    editor.env.setPlainText("TOKEN")
    click(editor.action)
    qtbot.waitUntil(lambda: "NAME=value" in words(editor) and not editor.task.running)
    editor.env.setPlainText("TOKEN = a=b")
    click(editor.action)
    click(button_of(section.list, "desk", "Test"))
    qtbot.waitUntil(lambda: "repeat" in words(section))
    assert app.mcp_servers.all()[0].env == {"TOKEN": "a=b"}
    from_menu(button_of(section.list, "desk", "More"), "Remove…")
    answer(qtbot)
    qtbot.waitUntil(lambda: "None yet" in words(section))


def test_conversations_go_out_and_come_back_in(qtbot, show, app, space, tmp_path):
    list(space.chats.send(conversation := space.conversations.open(), "Hello"))
    section = show("data")
    click(section.export)
    choose_path(qtbot, tmp_path / "all")
    qtbot.waitUntil(lambda: "Messages written to all.jsonl: 2" in words(section))
    app.spaces.create("Other")
    list((other := app.space("Other")).chats.send(None, "Goodbye"))
    other.transfer.export_file(file := tmp_path / "other.jsonl")
    file.write_text(file.read_text() + "not JSON\n")

    click(section.importer.choose)
    choose_path(qtbot, file)
    qtbot.waitUntil(lambda: "New messages imported: 2" in words(section))
    assert "could not be read: 1" in words(section)
    assert len([one for one in space.conversations.all() if one.id != conversation.id]) == 1
    click(section.check)
    qtbot.waitUntil(lambda: "All is sound." in words(section))


def test_spaces_are_made_renamed_and_deleted(qtbot, show, app, space, desk, button_of):
    list(space.chats.send(space.conversations.open(), "Hello"))
    spaces = show("data").spaces
    click(spaces.new)
    answer(qtbot, "论文")
    from_menu(button_of(spaces, "论文", "More"), "Rename…")
    answer(qtbot, "Thesis")
    with qtbot.waitSignal(desk.links.space) as switched:
        click(button_of(spaces, "Thesis", "Switch to it"))
    from_menu(button_of(spaces, "Personal", "More"), "Delete…")
    assert "Conversations: 1" in words(dialog(qtbot))
    with qtbot.waitSignal(desk.links.space) as left:
        answer(qtbot)
    assert switched.args == left.args == app.spaces.names() == ["Thesis"]


def test_memory_choices_are_saved_and_failed_jobs_can_be_tried_again(qtbot, show, app, space, monkeypatch):
    def fail(job, stop):
        raise DeskmateError("The disk is asleep.")

    list(space.chats.send(space.conversations.open(), "Hello"))
    monkeypatch.setattr(space, "run", fail)
    with pytest.raises(DeskmateError, match="set aside"):
        app.upkeep.finish()
    section = show("data")
    qtbot.waitUntil(lambda: "The disk is asleep." in words(section))
    assert section.preset.count() == 3
    click(section.advanced)
    select(section.preset, "Summary only")
    qtbot.keyClick(section.budgets["memory_tokens"], Qt.Key.Key_Up)
    click(section.retry)
    qtbot.waitUntil(lambda: "Nothing has failed." in words(section))
    assert app.upkeep.waiting()
    saved = json.loads(app.settings.path.read_text())
    assert saved == {"memory": "summary", "memory_tokens": Settings().memory_tokens + 100}


def test_the_look_is_kept_in_the_preferences(show, desk):
    section = show("appearance")
    select(section.theme, "Dark")
    select(section.text, "125%")
    click(section.tray)
    get = desk.preferences.get
    assert (get("theme", ""), get("text_percent", 0), get("tray", True)) == ("dark", 125, False)
    desk.preferences.set("text_percent", 130)
    assert section.text.currentText() == "130%"


def test_the_window_leaves_a_space_that_is_deleted(qtbot, window, app, button_of):
    app.spaces.create("Thesis")
    before = window.workspace
    before.chat.composer.editor.insertPlainText("An unsent draft")
    before.desk.links.settings.emit("data")
    from_menu(button_of(before.settings.sections["data"].spaces, "Personal", "More"), "Delete…")
    answer(qtbot)
    qtbot.waitUntil(lambda: window.workspace is not before)
    assert window.workspace.space is app.space("Thesis")
    assert (app.spaces.names(), app.check()) == (["Thesis"], [])
