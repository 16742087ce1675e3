import pytest
from PySide6.QtCore import Qt

from tests.desktop.chat.test_chat_list import act, middle, titles
from tests.desktop.driving import answer, choose, click, dialog, from_menu
from tests.helpers import say, write_lines


@pytest.fixture
def chats(window):
    return window.workspace.conversations


def press(qtbot, chats, title):
    qtbot.waitUntil(lambda: title in titles(chats))
    qtbot.mouseClick(chats.list.viewport(), Qt.MouseButton.LeftButton, pos=middle(chats, title))


def test_a_project_gives_its_chats_instructions_and_sources(qtbot, window, chats, space, models, send, lease):
    list(space.library.add([lease]))
    workspace = window.workspace
    click(chats.new_project)
    answer(qtbot, "Flat")
    page = workspace.project
    qtbot.waitUntil(lambda: page.isVisible() and page.title.text() == "Flat")
    qtbot.keyClicks(page.instructions.field, "Be exact.")
    page.add.menu().actions()[0].trigger()
    chooser = dialog(qtbot)
    chooser.list.select(str(lease))
    click(chooser.action)
    (project,) = space.projects.all()
    qtbot.waitUntil(lambda: page.instructions.note.text() == "Saved." and bool(space.chats.sources.kept(project)))
    click(page.new_chat)
    qtbot.waitUntil(workspace.chat.choices.project.isVisible)
    send(window, "Where do bicycles belong?")
    assert all(words in models.talker.last_prompt for words in ("Be exact.", "in the cellar"))
    qtbot.waitUntil(lambda: titles(chats) == ["Flat", "Where do bicycles belong?"])

    click(workspace.chat.choices.project)
    qtbot.waitUntil(lambda: len(page.chats.rows) == 1)
    from_menu(page.more, "Mark local-only…")
    answer(qtbot)
    qtbot.waitUntil(lambda: [row.note for row in chats.list.rows] == ["Local-only"] * 2)
    from_menu(page.more, "Delete…")
    answer(qtbot)
    qtbot.waitUntil(lambda: titles(chats) == ["Where do bicycles belong?"] and workspace.place == "chat")


def test_a_chat_moves_into_a_project_and_into_the_archive(qtbot, chats, space):
    say(space, "Hello.", "Trip")
    space.projects.create("Summer")
    qtbot.waitUntil(lambda: titles(chats) == ["Summer", "Trip"])
    act(chats, "Trip", "Move to a project…")
    choose("Summer")
    qtbot.waitUntil(lambda: chats.list.rows[0].detail == "1")
    act(chats, "Trip", "Put in the archive")
    qtbot.waitUntil(lambda: titles(chats) == ["Summer", "Archive"])
    chats.search.setText("hello")
    qtbot.waitUntil(lambda: titles(chats) == ["Trip"])
    chats.search.clear()
    press(qtbot, chats, "Archive")
    act(chats, "Trip", "Take out of the archive")
    qtbot.waitUntil(lambda: titles(chats) == ["Summer", "Trip"])


def test_the_list_has_dates_and_a_hit_opens_at_its_words(qtbot, window, chats, space, tmp_path):
    said = [f"Filler {number}." for number in range(120)]
    said[10] = "The ferry leaves from Ancona at nine."
    rows = [{"conversation": "Old", "role": "user", "content": text, "time": "2021-03-04T10:00:00"} for text in said]
    space.transfer.import_file(write_lines(tmp_path / "old.jsonl", rows))
    today = say(space, "Hello.", "New").message.time
    qtbot.waitUntil(lambda: titles(chats) == ["New", "Old"])
    assert [row.detail for row in chats.list.rows] == [f"{today:%H:%M}", "Mar 2021"]
    chats.search.setText("ancona")
    qtbot.waitUntil(lambda: titles(chats) == ["Old"])
    assert "from Ancona at nine." in chats.list.rows[0].detail
    press(qtbot, chats, "Old")
    views = window.workspace.chat.transcript.views
    qtbot.waitUntil(
        lambda: [entry.message.content for entry, view in views.items() if view.property("sought")] == [said[10]]
    )
