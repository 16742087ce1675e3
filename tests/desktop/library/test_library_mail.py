from PySide6.QtCore import Qt

from deskmate_desktop.library import LibraryPage, listing
from deskmate_desktop.viewer.panel import DocumentViewer
from tests.core.library.mail_samples import letter, mbox
from tests.desktop.library.test_library import click_row, states

PAGE = b"From: Ines <i@example.org>\nSubject: <b>Rent\nContent-Type: text/html\n\n<img src=a.png>The rent &lt;i>rises."


def test_a_mailbox_is_one_entry_and_its_messages_are_found_and_opened(qtbot, on_show, space, desk, tmp_path):
    page, viewer = on_show(LibraryPage(space, desk), 1032), on_show(DocumentViewer(space, desk), 500)
    desk.links.citation.connect(viewer.show_citation)
    page.add([mbox(tmp_path / "Inbox", letter("Flat", "The rent stays."), PAGE)])
    qtbot.waitUntil(lambda: states(page) == {"Inbox": "Waiting"})
    list(space.library.finish())
    qtbot.waitUntil(lambda: states(page) == {"Inbox": "Ready · Messages: 2"})
    page.search.setText("ann flat")
    qtbot.waitUntil(lambda: list(states(page)) == ["2025-03-04 Ann Lee - Flat.eml"])
    page.passages.writer.setText("ines")
    page.search.setText("rent")
    qtbot.keyClick(page.search, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: [row.title for row in page.passages.hits.rows] == ["Ines - <b>Rent.eml"])
    with qtbot.waitSignal(viewer.shown):
        click_row(qtbot, page.passages.hits, 0)
    assert viewer.text.toPlainText() == "From: Ines <i@example.org>\nSubject: <b>Rent\n\nThe rent <i>rises."
    assert viewer.note.text() == ""


def test_a_folder_of_nothing_but_mail_is_one_entry(space, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "FOLDED", 2)
    for name in ("mail/a.eml", "mail/b.eml", "mixed/c.eml", "mixed/d.eml", "mixed/more/e.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(letter("Hi", name))
    space.library.queue_folder(tmp_path / "mail"), space.library.queue_folder(tmp_path / "mixed")
    entries = listing.read(space, "documents", "", {}).entries
    assert (entries[0], len(entries)) == ((str(tmp_path / "mail"), "mail", "", False, 2), 4)
    assert len(listing.read(space, "documents", "a.eml", {}).entries) == 1
