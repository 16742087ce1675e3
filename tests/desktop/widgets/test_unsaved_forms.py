"""Leaving a dialog in which something was typed."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit

from deskmate_desktop.chat.project import DocumentChooser
from deskmate_desktop.chat.project_actions import ProjectActions
from deskmate_desktop.memory.forms import AddForm
from deskmate_desktop.settings.assistants import AssistantsSection
from deskmate_desktop.settings.profile_editor import ProfileEditor
from deskmate_desktop.settings.servers import ServerEditor
from tests.desktop.driving import click, dialog


@pytest.fixture
def section(on_show, space, desk):
    return on_show(AssistantsSection(space, desk), 800)


@pytest.fixture(params=["assistant", "remote", "server", "project", "fact"])
def form(request, qtbot, section, space, desk):
    {
        "assistant": section.add.click,
        "remote": lambda: ProfileEditor(section, "Add", None).open(),
        "server": lambda: ServerEditor(section, "Add", None).open(),
        "project": lambda: ProjectActions(section, space, desk).create(),
        "fact": lambda: AddForm(section, desk.runner, space.facts, None),
    }[request.param]()
    return dialog(qtbot)


def question(form):
    assert form.isVisible()
    (asking,) = (one for one in form.findChildren(QDialog) if one.isVisible())
    return asking


def test_a_form_with_changes_asks_before_it_discards_them(qtbot, form):
    field = next(one for one in form.findChildren(QLineEdit) if one.isVisible())
    qtbot.keyClicks(field, "Chef")
    for leave in lambda: qtbot.keyClick(field, Qt.Key.Key_Escape), form.close:
        leave()
        qtbot.keyClick(question(form), Qt.Key.Key_Escape)
        assert form.isVisible() and field.text() == "Chef"
    click(form.cancel)
    with qtbot.waitSignal(form.rejected):
        click(question(form).action)


def test_an_untouched_form_just_closes(qtbot, form):
    qtbot.keyClick(form, Qt.Key.Key_Escape)
    assert not form.isVisible()


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.parametrize("switches", [1, 2])
def test_a_look_at_an_assistants_file_neither_makes_nor_hides_a_change(qtbot, section, changed, switches):
    click(section.add)
    editor = dialog(qtbot)
    if changed:
        editor.form.instructions.setPlainText("Cook.")
    for _ in range(switches):
        click(editor.as_file)
    click(editor.cancel)
    assert editor.isVisible() == changed


def test_a_filter_is_no_change(qtbot, section):
    chooser = DocumentChooser(section, ["lease.txt"])
    chooser.open()
    qtbot.keyClicks(chooser.search, "lea")
    qtbot.keyClick(chooser, Qt.Key.Key_Escape)
    assert not chooser.isVisible()
