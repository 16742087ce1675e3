import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QHeaderView, QLineEdit, QWidget

from deskmate.errors import DeskmateError
from deskmate_desktop.shell.instance import Instance
from deskmate_desktop.theme import language, theme
from deskmate_models import Progress, Stopped
from tests.helpers import write_pdf


def elsewhere(call, *arguments):
    thread = threading.Thread(target=call, args=arguments)
    thread.start()
    thread.join()


def last_reply(window):
    return window.workspace.chat.session.tail.entries[-1]


def test_downloads_and_notices_show(qtbot, window, bridge):
    progress = window.workspace.sidebar.progress
    elsewhere(bridge.report, Progress("Downloading a model", 3 * 10**9, 6 * 10**9, "B"))
    qtbot.waitUntil(progress.isVisible)
    assert progress.bar.value() == progress.bar.maximum() / 2
    elsewhere(bridge.noticed.emit, "Using the small model.")
    qtbot.waitUntil(window.workspace.notices.isVisible)
    assert not progress.isVisible()


def test_closing_ends_a_download(window, bridge):
    window.finish()
    with pytest.raises(Stopped):
        bridge.report(Progress("Downloading a model"))


def test_a_failed_read_reaches_the_error_display(qtbot, app, window, monkeypatch):
    def fail():
        raise DeskmateError("The database cannot be used.")

    monkeypatch.setattr(app.spaces, "by_id", fail)
    window.workspace.desk.bridge.announce("spaces")
    qtbot.waitUntil(lambda: window.workspace.errors.messages == ["The database cannot be used."])


def test_a_citation_and_a_receipt_open_beside_the_chat(qtbot, window, space, send, tmp_path, models):
    list(space.library.add([write_pdf(tmp_path / "lease.pdf", ["No pets.", "The monthly rent is 950 euros."])]))
    models.talker.reply = "It is 950 euros."
    send(window, "What is the monthly rent?")
    workspace, entry = window.workspace, last_reply(window)
    workspace.desk.links.citation.emit(entry.receipt.citations[0])
    assert workspace.viewer.isVisible()
    workspace.desk.links.receipt.emit((entry.message, entry.receipt))
    assert (workspace.chat.isVisible(), workspace.receipt.isVisible(), workspace.viewer.isVisible()) == (
        True,
        True,
        False,
    )
    workspace.receipt.closed.emit()
    assert not workspace.panel.isVisible()


def test_the_space_and_the_size_are_remembered(qtbot, app, window, open_window):
    app.spaces.create("Thesis")
    spaces = window.workspace.sidebar.spaces
    qtbot.waitUntil(spaces.isVisible)
    qtbot.keyClick(spaces, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: window.workspace.space is app.space("Thesis"))
    window.resize(window.width(), 555)
    window.close()
    again = open_window(app)
    assert (again.workspace.space, again.height()) == (app.space("Thesis"), 555)


def test_theme_text_size_and_language_apply_at_once(qtbot, qapp, window):
    points = qapp.font().pointSizeF()
    for name, value in ("theme", "dark"), ("text_percent", 150), ("language", "zh_TW"):
        window.preferences.set(name, value)
    qtbot.waitUntil(lambda: window.workspace.places["settings"].accessibleName() == "設定")
    assert (theme.current(), qapp.font().pointSizeF()) == (theme.DARK, pytest.approx(points * 1.5))


@pytest.mark.parametrize(("system", "spoken"), [("zh_HK", "zh_TW"), ("zh_SG", "zh_CN"), ("fr_FR", "en")])
def test_the_systems_language_is_followed(system, spoken):
    assert language.resolve("system", QLocale(system)) == spoken


def test_every_control_has_a_name_and_every_page_a_shortcut(qtbot, window):
    with qtbot.waitActive(window):
        window.activateWindow()
    keys = {"library": Qt.Key.Key_2, "memory": Qt.Key.Key_3, "settings": Qt.Key.Key_Comma, "chat": Qt.Key.Key_1}
    for place, key in keys.items():
        qtbot.keyClick(window, key, Qt.KeyboardModifier.ControlModifier)
        assert window.workspace.place == place
        nameless = [
            widget
            for widget in window.findChildren(QWidget)
            if isinstance(widget, QAbstractButton | QAbstractItemView | QComboBox | QLineEdit)
            and widget.isVisible()
            and not isinstance(widget, QHeaderView)
            and not isinstance(widget.parent(), QLineEdit)
            and not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
        ]
        assert nameless == []


def test_a_second_launch_knocks_at_the_first(qtbot, app):
    first, second = Instance(app.home), Instance(app.home)
    assert first.claim()
    with qtbot.waitSignal(first.knocked):
        assert not second.claim()
    first.release()
    assert second.claim()
    second.release()


def test_the_program_stays_small_and_ends_without_a_model_runtime():
    script = """
import sys, psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import deskmate.app, deskmate_desktop
from deskmate.models.manager import ModelManager

def tour(app):
    (window,) = (widget for widget in QApplication.topLevelWidgets() if hasattr(widget, "workspace"))
    for place in window.workspace.places:
        window.workspace.go_to(place)
    QTimer.singleShot(500, window.close)

ModelManager.ready = lambda manager: True
deskmate.app.App.start = tour
assert deskmate_desktop.main() == 0
assert not {"torch", "llama_cpp"} & set(sys.modules)
assert psutil.Process().memory_info().rss < 250e6
assert not psutil.Process().children()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


@pytest.mark.real
def test_a_real_model_remembers_and_cites(real_app, open_window, lease, send):
    minutes = 300_000
    real_app.settings.change(reply_tokens=40)
    list(real_app.space().library.add([lease]))
    window = open_window(real_app)
    send(window, "My sister Maya lives in Lyon.", timeout=minutes)
    told = window.workspace.chat.session.tail.entries[0].message
    window.workspace.sidebar.new_chat.click()
    send(window, "Where does my sister live?", timeout=minutes)
    assert last_reply(window).message.content
    assert any(told.ref in block.sources for block in last_reply(window).receipt.given)
    window.workspace.sidebar.new_chat.click()
    send(window, "What is the monthly rent?", timeout=minutes)
    assert any("950" in block.text for block in last_reply(window).receipt.given)
