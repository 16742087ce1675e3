import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from deskmate_desktop.chat.conversations import ConversationList
from tests.desktop.driving import choose, dialog


@pytest.fixture
def chats(qtbot, space, desk):
    for title, text in ("Trip", "We fly to Lisbon."), ("Rent", "房租是九百五十欧元。"):
        list(space.chats.send(space.conversations.open(title), text))
    widget = ConversationList(space, desk)
    qtbot.addWidget(widget)
    widget.show()
    qtbot.waitUntil(lambda: titles(widget) == ["Rent", "Trip"])
    return widget


def titles(chats):
    return [row.title for row in chats.list.rows]


def middle(chats, title):
    return chats.list.visualRect(chats.list.model().index(titles(chats).index(title))).center()


def act(chats, title, action):
    chats.list.customContextMenuRequested.emit(middle(chats, title))
    choose(action)


def test_search_finds_words_in_messages_and_a_click_opens(qtbot, chats, desk, space):
    chats.search.setText("nowhere")
    qtbot.waitUntil(chats.empty.isVisible)
    chats.search.setText("lisbon")
    qtbot.waitUntil(lambda: titles(chats) == ["Trip"])
    with qtbot.waitSignal(desk.links.message) as opened:
        qtbot.mouseClick(chats.list.viewport(), Qt.MouseButton.LeftButton, pos=middle(chats, "Trip"))
    assert space.conversations.message(*opened.args).content == "We fly to Lisbon."


def test_pin_rename_and_mark(qtbot, chats, space):
    act(chats, "Trip", "Pin")
    qtbot.waitUntil(lambda: titles(chats) == ["Trip", "Rent"])
    act(chats, "Rent", "Rename…")
    asking = dialog(qtbot)
    qtbot.keyClicks(asking.findChild(QLineEdit), "Flat")
    asking.action.click()
    qtbot.waitUntil(lambda: titles(chats) == ["Trip", "Flat"])
    act(chats, "Flat", "Mark local-only")
    qtbot.waitUntil(lambda: [row.note for row in chats.list.rows] == ["Pinned", "Local-only"])
    assert space.privacy.is_marked(space.conversations.get("Flat"))


def test_export_then_delete_names_the_copy(qtbot, chats, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    act(chats, "Trip", "Export…")
    asking = dialog(qtbot)
    asking.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "trip"))
    asking.accept()
    qtbot.waitUntil((tmp_path / "trip.md").exists)
    assert "Lisbon" in (tmp_path / "trip.md").read_text()
    act(chats, "Trip", "Delete…")
    asking = dialog(qtbot)
    assert "We fly to Lisbon." in [row.title for row in asking.going.rows]
    assert [row.title for row in asking.staying.rows] == ["trip.md"]
    asking.action.click()
    qtbot.waitUntil(lambda: titles(chats) == ["Rent"])


def test_escape_ends_a_search(qtbot, chats):
    chats.search.setText("lisbon")
    qtbot.waitUntil(lambda: titles(chats) == ["Trip"])
    qtbot.keyClick(chats.search, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: titles(chats) == ["Rent", "Trip"])


def test_an_export_is_named_for_its_chat_and_offered_in_the_last_folder(qtbot, chats, space, tmp_path):
    space.conversations.rename(space.conversations.get("Rent"), "Rent: 1/2?")
    qtbot.waitUntil(lambda: "Rent: 1/2?" in titles(chats))
    act(chats, "Trip", "Export…")
    asking = dialog(qtbot)
    asking.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "trip"))
    asking.accept()
    qtbot.waitUntil((tmp_path / "trip.md").exists)
    act(chats, "Rent: 1/2?", "Export…")
    dialog(qtbot).accept()
    qtbot.waitUntil((tmp_path / "Rent 1 2.md").exists)
