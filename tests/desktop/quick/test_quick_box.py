import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QClipboard, QGuiApplication
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from deskmate.services import Tool
from deskmate.text import split_quote
from deskmate_desktop.quick import clipboard
from deskmate_desktop.shell.tray import Tray
from tests.desktop.chatting import stored
from tests.desktop.driving import answer, click, words

TEXT = "The train leaves at six."
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def call(qtbot, window):
    """Copy a text and call the box."""

    def call(text=TEXT):
        QGuiApplication.clipboard().setText(text)
        window.quick_ask()
        qtbot.waitUntil(window.quick.isActiveWindow)
        return window.quick

    yield call
    QGuiApplication.clipboard().clear()


def press(qtbot, box, key):
    with qtbot.waitSignal(box.session.finished):
        qtbot.keyClick(box.field, key)


def ask(qtbot, box, question):
    qtbot.keyClicks(box.field, question)
    press(qtbot, box, Qt.Key.Key_Return)


def add_assistant(app, window, name, definition):
    app.assistants.folder.mkdir(exist_ok=True)
    (app.assistants.folder / f"{name}.toml").write_text(f'description = "Helps."\n{definition}')
    window.preferences.set_names("quick_assistants", ["deleted", name])


class Board:
    """A clipboard with a selection, as X11 has. Each side is a dictionary of formats."""

    def __init__(self, selected, copied):
        self.held = {QClipboard.Mode.Selection: selected, QClipboard.Mode.Clipboard: copied}

    def supportsSelection(self):
        return True

    def mimeData(self, mode):
        data = QMimeData()
        for name, value in self.held[mode].items():
            data.setData(name, value)
        return data


@pytest.mark.parametrize(("selected", "clip"), [(b"one", ("selected", "one")), (b" \n", ("copied", "two"))])
def test_the_selection_comes_before_what_was_copied(selected, clip):
    assert clipboard.take(Board({"text/plain": selected}, {"text/plain": b"two"})) == clip


@pytest.mark.parametrize(
    ("mark", "value", "kind"),
    [
        ("x-kde-passwordManagerHint", b"secret", "secret"),
        ('application/x-qt-windows-mime;value="ExcludeClipboardContentFromMonitorProcessing"', b"1", "secret"),
        ('application/x-qt-windows-mime;value="Clipboard Viewer Ignore"', b"1", "secret"),
        ('application/x-qt-windows-mime;value="CanIncludeInClipboardHistory"', b"\0\0\0\0", "secret"),
        ('application/x-qt-windows-mime;value="CanIncludeInClipboardHistory"', b"\1\0\0\0", "copied"),
    ],
)
def test_the_marks_of_a_secret(mark, value, kind):
    clip = clipboard.take(Board({}, {"text/plain": b"hunter2", mark: value}))
    assert clip == (kind, "" if kind == "secret" else "hunter2")


def test_the_text_is_shown_as_text_and_goes_nowhere_by_itself(qtbot, call, space, models):
    box = call("<b>Bold</b> <img src='x.png'>")
    QGuiApplication.clipboard().setText("Copied later")
    qtbot.waitUntil(lambda: len(box.tasks.buttons) == 4)
    assert box.card.text.toPlainText() == "<b>Bold</b> <img src='x.png'>"
    qtbot.keyClick(box.field, Qt.Key.Key_Escape)
    assert (box.isVisible(), box.card.text.toPlainText(), stored(space), models.talker.requests) == (False, "", [], [])


@pytest.mark.parametrize(("key", "asked"), [("1", "Explain"), ("2", "翻译"), ("3", "Rewrite"), ("4", "Summarise")])
def test_one_key_does_a_task(qtbot, call, space, key, asked):
    box = call()
    press(qtbot, box, key)
    quote, request = split_quote(stored(space)[0])
    assert (quote, asked in request, box.answer.body.toPlainText()) == (TEXT, True, "All right.")


def test_a_key_that_comes_before_the_tasks_is_not_typed(qtbot, window, call, space):
    QGuiApplication.clipboard().setText(TEXT)
    window.quick_ask()
    assert window.quick.tasks.buttons == []
    press(qtbot, window.quick, "1")
    assert (window.quick.field.toPlainText(), len(stored(space))) == ("", 2)


def test_the_answer_streams_is_copied_and_goes_on_in_the_window(qtbot, window, call, space, gate):
    window.hide()
    box = call()
    qtbot.keyClick(box.field, "2")
    qtbot.waitUntil(lambda: box.answer.text == "One")
    with qtbot.waitSignal(box.session.finished):
        gate.set()
    qtbot.keyClick(box.field, "c", CTRL)
    assert QGuiApplication.clipboard().text() == "One two three"
    qtbot.keyClicks(box.field, "Only 2 words")
    qtbot.keyClick(box.field, Qt.Key.Key_Return, CTRL)
    chat = window.workspace.chat
    qtbot.waitUntil(lambda: chat.composer.editor.toPlainText() == "Only 2 words")
    assert (window.isVisible(), box.isVisible()) == (True, False)
    assert [chat.session.conversation.id] == [one.id for one in space.conversations.all()]


def test_closing_stops_the_reply_and_the_next_call_starts_afresh(qtbot, call, space, gate):
    box = call()
    with qtbot.waitSignal(box.session.streamed):
        qtbot.keyClick(box.field, "1")
    qtbot.waitUntil(lambda: box.answer.text == "One")
    press(qtbot, box, Qt.Key.Key_Escape)
    assert (stored(space)[1], call("Other").card.text.toPlainText(), box.answer.text) == ("One", "Other", "")


def test_a_question_carries_the_text_once_and_not_after_it_is_removed(qtbot, call, space, models):
    box = call()
    ask(qtbot, box, "When?")
    ask(qtbot, box, "Why?")
    assert stored(space)[::2] == [f"> {TEXT}\n\nWhen?", "Why?"]
    click(box.card.remove)
    ask(qtbot, box, "1 plus 1?")
    assert "1 plus 1?" in stored(space) and TEXT not in models.talker.last_prompt


def test_too_long_a_text_is_refused_in_words(qtbot, call, space):
    box = call("a" * 20_001)
    assert "at most 20,000" in words(box.error) and not box.card.isVisible()
    box.close()
    qtbot.keyClick(call("a" * 3_001).field, "2")
    qtbot.waitUntil(lambda: "at most 3,000" in words(box.error))
    assert stored(space) == []


def test_an_added_assistant_gets_the_next_key(qtbot, app, window, call, models):
    add_assistant(app, window, "pirate", 'instructions = "Speak like a pirate."')
    press(qtbot, call(), "5")
    assert "Speak like a pirate." in models.talker.last_prompt and TEXT in models.talker.last_prompt


@pytest.mark.parametrize("marked", [False, True])
def test_a_task_that_would_leave_says_so_first_and_heeds_a_mark(qtbot, server, app, space, window, call, marked):
    add_assistant(app, window, "far", 'model = "default"')
    if marked:
        space.privacy.mark(None)
    box = call()
    qtbot.waitUntil(lambda: len(box.tasks.buttons) == 5)
    assert ["Leaves" in one.accessibleDescription() for one in box.tasks.buttons] == [False] * 4 + [not marked]
    assert server.requests == []
    press(qtbot, box, "5")
    assert (TEXT in str(server.requests)) != marked


def test_a_tool_waits_for_consent_in_the_box(qtbot, app, space, window, call, models):
    calls = []
    space.register_tool(Tool("post", "Posts.", {"type": "object"}, lambda *_: calls.append(1) or [], changes=True))
    add_assistant(app, window, "poster", 'tools = ["post"]')
    models.talker.calls = [[("post", {})]]
    box = call()
    qtbot.keyClick(box.field, "5")
    qtbot.waitUntil(lambda: bool(box.answer.live and box.answer.live.card))
    assert calls == []
    with qtbot.waitSignal(box.session.finished):
        click(box.answer.live.card.allow)
    assert calls == [1]


def test_under_wayland_the_box_opens_with_room_for_its_answer(qtbot, call, models, monkeypatch):
    monkeypatch.setattr("deskmate_desktop.quick.box.is_wayland", lambda: True)
    models.talker.reply = "A line.\n\n" * 60
    box = call()
    qtbot.waitUntil(box.card.isVisible)
    size = box.size()
    press(qtbot, box, "1")
    qtbot.waitUntil(lambda: box.answer.verticalScrollBar().maximum() > 0 and box.copy.isVisible())
    assert box.size() == size


def test_a_failure_is_told(qtbot, call, models):
    models.talker.context_size = 10
    box = call()
    ask(qtbot, box, "When?")
    assert "too long" in words(box.error)


def go_incognito(qtbot, window, send):
    chat = window.workspace.chat
    click(chat.choices.incognito)
    qtbot.waitUntil(lambda: not chat.session.busy)
    send(window, "A secret")
    return chat.session


def test_going_on_asks_before_it_ends_an_incognito_chat(qtbot, window, call, send):
    box = call()
    press(qtbot, box, "1")
    session = go_incognito(qtbot, window, send)
    click(box.go_on)
    assert session.fleeting
    answer(qtbot)
    qtbot.waitUntil(lambda: not session.incognito and session.conversation is not None)


def test_the_box_follows_a_switch_of_space(qtbot, app, space, window, call):
    app.spaces.create("Thesis")
    call()
    window.workspace.desk.links.space.emit("Thesis")
    qtbot.waitUntil(lambda: window.quick is None)
    press(qtbot, call(), "1")
    assert (len(stored(space)), len(stored(app.space("Thesis")))) == (0, 2)


@pytest.mark.qt_log_ignore("systemTrayWindowChanged", extend=True)  # the offscreen platform has no tray to wait for
@pytest.mark.parametrize(("stay", "has_tray"), [(True, True), (True, False), (False, True)])
def test_closing_quits_unless_it_stays_in_a_tray(qtbot, monkeypatch, window, send, stay, has_tray):
    quits = []
    monkeypatch.setattr(QApplication, "quit", lambda: quits.append(1))
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", staticmethod(lambda: has_tray))
    window.preferences.set("stay_in_tray", stay)
    session, tray = go_incognito(qtbot, window, send), Tray(window)
    window.close()
    qtbot.waitUntil(lambda: bool(quits) or not session.incognito)
    assert bool(quits) != (stay and has_tray)
    tray.activated.emit(QSystemTrayIcon.ActivationReason.Trigger)
    assert window.isVisible()
    tray.contextMenu().actions()[0].trigger()
    assert window.quick.isVisible()
    window.closed.disconnect()


def test_a_long_answer_keeps_the_box_on_the_screen(qtbot, call, models):
    models.talker.reply = "- One point\n" * 80
    box = call()
    screen, height = box.screen().availableGeometry(), box.height()
    box.move(0, screen.bottom() - height - 40)
    press(qtbot, box, "4")
    qtbot.waitUntil(lambda: box.height() > height + 100)
    assert box.geometry().bottom() <= screen.bottom()


def test_nothing_is_stored_while_the_window_is_incognito(qtbot, window, call, space, models):
    window.workspace.chat.session.open(None, incognito=True)
    box = call()
    press(qtbot, box, "2")
    ask(qtbot, box, "Why?")
    assert (box.answer.body.toPlainText(), TEXT in models.talker.last_prompt) == ("All right.", True)
    assert (stored(space), box.go_on.isVisible(), "Incognito" in words(box.footer)) == ([], False, True)
    window.end_incognito()
    assert not box.isVisible()
    press(qtbot, call(), "1")
    assert len(stored(space)) == 2
