import pytest

from deskmate_desktop.settings.assistants import AssistantsSection
from tests.core.assistants.test_form import BY_HAND
from tests.desktop.driving import click, dialog, named, select, words
from tests.helpers import say


@pytest.fixture
def section(on_show, space, desk):
    return on_show(AssistantsSection(space, desk), 800)


def edit(qtbot, section, title):
    qtbot.waitUntil(lambda: title in [item.title.text() for item in section.list.items])
    click(named(next(item for item in section.list.items if item.title.text() == title), "Edit"))
    return dialog(qtbot)


def save(qtbot, editor):
    with qtbot.waitSignal(editor.accepted):
        click(editor.action)


def test_a_new_assistant_is_made_in_the_form(qtbot, section, app, space, models):
    click(section.add)
    editor = dialog(qtbot)
    form = editor.form
    form.instructions.setPlainText('You are a "cook".\nUse C:\\leeks.')
    click(editor.action)
    qtbot.waitUntil(lambda: "Give the assistant a name." in words(editor) and not editor.task.running)
    qtbot.keyClicks(form.title, "Head chef")
    select(form.documents, "Never")
    form.tools["calculate"].click()
    click(form.add_example)
    form.examples[0].said.setPlainText("Eggs?")
    form.examples[0].reply.setPlainText("A frittata.")
    save(qtbot, editor)
    made = app.assistants.get("head chef")
    assert (made.title, made.documents, made.tools) == ("Head chef", "off", ("calculate",))
    say(space, "Dinner?", assistant="head chef")
    assert 'You are a "cook".\nUse C:\\leeks.' in models.talker.last_prompt
    assert "A frittata." in models.talker.last_prompt


def test_the_form_keeps_what_was_written_by_hand(qtbot, section, app):
    app.assistants.save("cook", BY_HAND)
    section.refresh()
    editor = edit(qtbot, section, "cook")
    assert editor.form.instructions.toPlainText() == "Every dish must be {diet}."
    editor.form.description.setText("Dinners")
    click(editor.as_file)
    editor.text.setPlainText(editor.text.toPlainText().replace("0.2", "0.4"))
    click(editor.as_file)
    save(qtbot, editor)
    assert app.assistants.read_text("cook") == BY_HAND.replace("Recipes", "Dinners").replace("0.2", "0.4")


def test_a_faulty_file_opens_as_a_file(qtbot, section, app):
    app.assistants.folder.mkdir()
    (app.assistants.folder / "broken.toml").write_text("description =")
    section.refresh()
    editor = edit(qtbot, section, "broken")
    click(editor.as_file)
    assert editor.text.isVisible()
    assert "not valid TOML" in words(editor)


def test_how_i_want_to_be_answered_is_saved_as_it_is_typed(qtbot, section, app, space, models):
    qtbot.waitUntil(section.answer_style.field.isEnabled)
    qtbot.keyClicks(section.answer_style.field, "Be terse.")
    qtbot.waitUntil(lambda: "Saved." in words(section))
    say(space, "Hello.")
    assert "Be terse." in models.talker.requests[-1].turns[0].content
    section.answer_style.field.insertPlainText("x" * 1500)
    assert "Not saved" in words(section)
    assert app.settings.read().answer_style == "Be terse."
