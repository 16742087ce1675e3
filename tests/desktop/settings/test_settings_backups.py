import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from deskmate.app import backups_of
from deskmate_desktop.memory.forget_dialog import ForgetForm
from deskmate_desktop.settings.data import DataSection
from deskmate_desktop.shell import launch
from deskmate_desktop.theme import language
from tests.desktop.driving import answer, choose_path, click, dialog, from_menu, named, words
from tests.helpers import say


@pytest.fixture
def section(qtbot, space, desk):
    say(space, "I live in Leeds.")
    made = DataSection(space, desk)
    qtbot.addWidget(made)
    made.show()
    return made


def test_a_backup_is_made_chosen_for_a_restore_and_deleted(qtbot, section, app, bridge):
    listed = section.backups
    click(listed.now)
    qtbot.waitUntil(lambda: "Made by you" in words(listed))
    assert "Messages: 2" in words(listed.items[1]) and "Saved as" in words(listed.task)
    click(named(listed.items[1], "Restore…"))
    with qtbot.waitSignal(bridge.restoring) as asked:
        answer(qtbot)
    assert asked.args == [app.backups.latest().path]
    from_menu(named(listed.items[1], "More"), "Delete…")
    answer(qtbot)
    qtbot.waitUntil(lambda: "no backup yet" in words(listed))
    assert app.backups.all() == []


def test_a_file_that_is_no_backup_is_refused_while_the_window_is_open(qtbot, section, tmp_path):
    (tmp_path / "photos.zip").write_text("holiday")
    from_menu(section.backups.more, "Restore from a file…")
    choose_path(qtbot, tmp_path / "photos.zip")
    qtbot.waitUntil(lambda: "photos.zip is damaged, or is not a Deskmate backup" in words(section.backups))


def test_a_fault_is_repaired(qtbot, section, home):
    with closing(sqlite3.connect(home / "deskmate.db")) as db, db:
        db.execute("DELETE FROM message_words")
    click(section.check)
    qtbot.waitUntil(section.repair.isVisible)
    click(section.repair)
    qtbot.waitUntil(lambda: "All is sound." in words(section))


def test_forgetting_and_deleting_a_conversation_name_a_backup_that_is_out_of_reach(section, app, space, desk, tmp_path):
    app.backups.make()
    made, forgetting = app.backups.make(tmp_path / "mine.zip"), space.forgetting
    for loss in (forgetting.of_text("Leeds"), forgetting.of_conversation(space.conversations.all()[0], echoes=False)):
        form = ForgetForm(section, desk.runner, forgetting, loss)
        assert [row.key for row in form.staying.rows] == [made]
        form.reject()


def test_deleting_a_space_says_that_it_goes_from_the_backups(qtbot, section, app):
    app.spaces.create("Work")
    qtbot.waitUntil(lambda: len(section.spaces.items) == 2)
    from_menu(named(section.spaces.items[1], "More"), "Delete…")
    asking = dialog(qtbot)
    assert "no restore brings it back" in words(asking)
    asking.reject()


@pytest.mark.parametrize("choice", ["Restore the backup of", "Close"])
def test_a_damaged_database_is_met_with_the_offer_of_a_restore(qapp, open_window, app, space, home, bridge, choice):
    say(space, "I live in Leeds.", "Home")
    app.close()
    backups_of(home).make()
    (home / "deskmate.db").write_bytes(b"ruin" * 1000)

    def press():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            next(button for button in box.buttons() if choice in button.text()).click()

    timer = QTimer(interval=10)
    timer.timeout.connect(press)
    timer.start()
    opened = launch._open(open_window(None, bridge), bridge)
    timer.stop()
    language.speak(qapp, "en")
    if choice == "Close":
        assert (opened, (home / "deskmate.db").read_bytes()) == (None, b"ruin" * 1000)
    else:
        with opened:
            assert [conversation.name for conversation in opened.space().conversations.all()] == ["Home"]
