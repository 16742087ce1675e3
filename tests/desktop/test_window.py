import subprocess
import sys
import threading

import pytest

from deskmate.errors import DeskmateError
from deskmate_models import Progress, Stopped


def elsewhere(call, *arguments):
    thread = threading.Thread(target=call, args=arguments)
    thread.start()
    thread.join()


def test_a_learned_fact_appears_with_its_quote(qtbot, app, window, say):
    say(window, "My sister Maya lives in Lyon.")
    elsewhere(app.upkeep.finish)
    qtbot.waitUntil(lambda: len(window.memory.list.rows) == 2)
    fact, link = window.memory.list.rows
    assert link.title == "You · has sister · Maya"
    assert (fact.title, fact.detail) == ("Maya · lives in · Lyon", "“My sister Maya lives in Lyon.”")


def test_downloads_and_notices_show(qtbot, window, bridge):
    progress = window.sidebar.progress
    elsewhere(bridge.report, Progress("Downloading a model", 3 * 10**9, 6 * 10**9, "B"))
    qtbot.waitUntil(progress.isVisible)
    assert progress.bar.value() == progress.bar.maximum() / 2
    elsewhere(bridge.noticed.emit, "Using the small model.")
    qtbot.waitUntil(window.notices.isVisible)
    assert not progress.isVisible()


def test_closing_ends_a_download(window, bridge):
    window.finish()
    with pytest.raises(Stopped):
        bridge.report(Progress("Downloading a model"))


def test_a_failed_read_reaches_the_error_display(qtbot, window, space, monkeypatch):
    def fail():
        raise DeskmateError("The database cannot be used.")

    monkeypatch.setattr(space.history, "all", fail)
    window.sidebar.refresh()
    qtbot.waitUntil(lambda: window.errors.messages == ["The database cannot be used."])


def test_the_program_starts_and_ends_without_a_model_runtime():
    script = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import deskmate, deskmate_desktop
deskmate.Deskmate.start = lambda app: QTimer.singleShot(0, QApplication.closeAllWindows)
assert deskmate_desktop.main() == 0
assert not {"torch", "llama_cpp"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


@pytest.mark.real
def test_a_real_model_remembers_and_cites(qtbot, real_app, open_window, lease, say, shown):
    minutes = 300_000
    real_app.settings.change(reply_tokens=40)
    window = open_window(real_app)
    say(window, "My sister Maya lives in Lyon.", timeout=minutes)
    told = window.chat.session.tail.entries[0].message
    window.sidebar.new_chat.click()
    say(window, "Where does my sister live?", timeout=minutes)
    assert shown(window)[-1].body.toPlainText()
    assert any(told.ref in block.sources for block in window.chat.session.tail.entries[-1].receipt.given)

    with qtbot.waitSignal(window.library.finished, timeout=minutes):
        window.library.add([str(lease)])
    window.sidebar.new_chat.click()
    window.chat.composer.documents_only.click()
    say(window, "What is the monthly rent?", timeout=minutes)
    assert "950" in shown(window)[-1].citations[0].quote.text()
