from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog


def states(window):
    return {row.title: row.note for row in window.library.list.rows}


def test_a_dropped_folder_shows_each_file(qtbot, window, lease):
    (lease.parent / "broken.pdf").write_text("not a PDF")
    (lease.parent / "song.mp3").write_text("la")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(lease.parent)])
    drop = QPointF(600, 300), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    with qtbot.waitSignal(window.library.finished, timeout=30_000):
        QApplication.sendEvent(window, QDragEnterEvent(*drop))
        QApplication.sendEvent(window, QDropEvent(*drop))
        assert window.library.progress.isVisible()
    qtbot.waitUntil(lambda: states(window) == {"broken.pdf": "Could not be read", "lease.txt": "Ready"})
    assert "damaged" in window.library.list.rows[0].detail
    assert "Files skipped: 1." in window.library.notice.messages[0]
    assert not window.library.progress.isVisible()


def test_chosen_files_are_added_and_removed(qtbot, window, space, lease, monkeypatch):
    chosen = [str(lease), str(lease.with_name("gone.txt"))]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (chosen, ""))
    window.places[window.library].click()
    with qtbot.waitSignal(window.library.finished, timeout=30_000):
        window.library.add_files.click()
    qtbot.waitUntil(lambda: states(window) == {"gone.txt": "Could not be read", "lease.txt": "Ready"})
    window.library.list.selectAll()
    assert window.library.remove.isVisible()
    window.library.remove.click()
    qtbot.waitUntil(lambda: states(window) == {})
    assert space.library.all() == []
    assert lease.exists()
    assert window.errors.messages == []
