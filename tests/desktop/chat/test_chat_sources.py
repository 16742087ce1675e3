import threading

import pytest
from PySide6.QtCore import Qt

from tests.desktop.chatting import Chatting


@pytest.fixture
def chat(qtbot, space, desk):
    return Chatting(qtbot, space, desk)


@pytest.fixture
def files(lease):
    for name, rent in (("garage.txt", 60), ("office.txt", 700)):
        lease.with_name(name).write_text(f"The monthly rent is {rent} euros.")
    return [lease, lease.with_name("garage.txt"), lease.with_name("office.txt")]


def shown(page):
    return [(chip.name, chip.is_on, chip.state) for chip in page.composer.attachments.list.chips]


def test_a_chat_keeps_its_sources_by_name_each_switched_or_removed(qtbot, chat, space, models, files, monkeypatch):
    go, embed = threading.Event(), models.encoder.fit
    monkeypatch.setattr(models.encoder, "fit", lambda *given: go.wait(60) and embed(*given))
    page, chips = chat.page, chat.page.composer.attachments.list
    page.attach(files)
    assert [state for _, _, state in shown(page)] == ["Reading…", "Waiting", "Waiting"]
    go.set()
    qtbot.waitUntil(lambda: shown(page) == [(file.name, True, "") for file in files])
    qtbot.mouseClick(chips.viewport(), Qt.MouseButton.LeftButton, pos=chips.visualRect(chips.model().index(1)).center())
    chat.say("What is the monthly rent?")
    assert "950" in models.talker.last_prompt and "60 euros" not in models.talker.last_prompt
    qtbot.mouseClick(chips.viewport(), Qt.MouseButton.LeftButton, pos=chips.cross(2).center())
    conversation = chat.session.conversation
    page.open(None)
    assert shown(page) == []
    page.open(conversation)
    qtbot.waitUntil(lambda: shown(page) == [("lease.txt", True, ""), ("garage.txt", False, "")])

    space.library.remove(files[0])
    qtbot.waitUntil(lambda: shown(page)[0] == ("Removed source", True, "Not in the library"))
    chat.say("What is the monthly rent of the office?")
    assert "700" not in models.talker.last_prompt and "no document was used" in page.notes.notice.messages[-1]
    chips.setCurrentIndex(chips.model().index(1))
    qtbot.keyClick(chips, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: [one.is_on for one in space.chats.sources.kept(conversation)] == [True, True])


def test_a_file_that_fails_stays_as_a_source_that_says_so(qtbot, chat, space, models, lease):
    list(space.library.add([lease]))
    chat.page.attach([lease.with_name("missing.txt")])
    qtbot.waitUntil(lambda: shown(chat.page) == [("missing.txt", True, "Could not be read")])
    chat.say("What is the monthly rent?")
    assert "950" not in models.talker.last_prompt


def test_ask_in_the_library_starts_a_new_chat(qtbot, window, space, send, lease):
    list(space.library.add([lease]))
    send(window, "Hello")
    page = window.workspace.chat
    old = page.session.conversation
    window.workspace.desk.links.ask_about.emit([str(lease.parent)])
    qtbot.waitUntil(lambda: shown(page) == [("papers", True, "1 of 1 files")])
    send(window, "What is the monthly rent?")
    assert page.session.conversation.id != old.id and not space.chats.sources.kept(old)
    assert [one.place for one in space.chats.sources.kept(page.session.conversation)] == [str(lease.parent)]
