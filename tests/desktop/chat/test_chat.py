import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from deskmate.app import App
from deskmate.errors import DeskmateError
from deskmate.memory.claims import SPEAKER, Claim
from deskmate.records import Draft
from deskmate_desktop.chat.stretch import MOST, PAGE
from deskmate_desktop.shell.bridge import Bridge
from deskmate_desktop.shell.desk import Desk, Links
from deskmate_desktop.shell.runner import Runner
from deskmate_models import ModelError
from tests.desktop.chatting import Chatting, stored
from tests.desktop.driving import choose, dialog, words
from tests.helpers import files_holding


@pytest.fixture
def chat(qtbot, space, desk):
    return Chatting(qtbot, space, desk)


@pytest.fixture
def restart(qtbot, app, desk, models, chat):
    """Close everything, and open the data folder again."""
    opened = []

    def restart():
        chat.page.finish()
        desk.bridge.close()
        desk.runner.close()
        app.close()
        again = Desk(App(models=models), Runner(), Bridge(), Links(), desk.preferences)
        opened.append(again)
        return Chatting(qtbot, again.app.space(), again), again.app.space()

    yield restart
    for again in opened:
        again.runner.close()
        again.app.close()


@pytest.fixture
def long(app, space):
    conversation = space.conversations.open("Long")
    drafts = [Draft(("user", "assistant")[n % 2], f"Line {n}") for n in range(5000)]
    return conversation, app._store.messages.add(conversation, drafts)


def test_a_message_gets_a_reply_that_can_be_copied(chat, models):
    models.talker.reply = "Hello **there**."
    chat.say("Good <b>morning</b>")
    assert chat.texts == ["Good <b>morning</b>", "Hello there."]
    assert chat.editor.toPlainText() == "" and chat.live is None
    chat.views[-1].copy.click()
    assert QApplication.clipboard().text() == "Hello **there**."
    assert chat.page.footer.where.text() == "Stays on this computer"


def test_tell_restart_and_recall(chat, models, restart):
    chat.say("My sister Maya lives in Lyon.")
    again, space = restart()
    space.catch_up()
    again.say("Where does my sister live?")
    assert "Maya lives in Lyon" in models.talker.last_prompt
    assert "Used memory" in again.views[-1].note.text()


def test_stop_keeps_the_words_so_far(qtbot, chat, gate):
    chat.say("Count", hold=True)
    qtbot.waitUntil(lambda: chat.live is not None and chat.live.body.toPlainText() == "One")
    qtbot.keyClicks(chat.editor, "Next")
    qtbot.keyClick(chat.editor, Qt.Key.Key_Return)
    with qtbot.waitSignal(chat.session.finished):
        qtbot.keyClick(chat.editor, Qt.Key.Key_Escape)
    assert chat.texts == ["Count", "One"] and chat.editor.toPlainText() == "Next"
    assert "Stopped early" in chat.views[-1].note.text()


def test_a_reply_stays_in_its_conversation(qtbot, chat, desk, gate):
    chat.say("Count", hold=True)
    chat.page.open(None)
    assert chat.live is None and chat.page.notes.elsewhere.isVisible()
    desk.links.conversation.connect(chat.page.open)
    chat.page.notes.elsewhere.click()
    qtbot.waitUntil(lambda: chat.live is not None)
    with qtbot.waitSignal(chat.session.finished):
        gate.set()
    assert chat.texts == ["Count", "One two three"]


def test_escape_leaves_a_reply_that_is_out_of_view(qtbot, chat, gate):
    chat.say("Count", hold=True)
    chat.page.open(None)
    qtbot.keyClick(chat.editor, Qt.Key.Key_Escape)
    assert not chat.session.exchange.stop.is_set()
    with qtbot.waitSignal(chat.session.finished):
        gate.set()


def test_a_message_without_a_reply_says_so_and_can_be_answered(qtbot, chat, models):
    models.talker.reply = "Hello"
    with qtbot.waitSignal(chat.session.finished):
        chat.session.send("Hi")
        chat.session.stop()
    assert chat.texts == ["Hi"] and chat.page.transcript.no_reply.isVisible()
    chat.finish_with(chat.page.transcript.answer)
    assert chat.texts == ["Hi", "Hello"] and not chat.page.transcript.no_reply.isVisible()


def test_closing_in_a_reply_loses_nothing(qtbot, chat, gate, restart):
    chat.say("Count", hold=True)
    qtbot.keyClicks(chat.editor, "And then")
    again, space = restart()
    assert stored(space) == ["Count", "One"]
    again.page.open(space.conversations.all()[0])
    qtbot.waitUntil(lambda: again.editor.toPlainText() == "And then")


def test_enter_belongs_to_the_input_method_while_it_composes(qtbot, chat, space):
    qtbot.keyClicks(chat.editor, "Hi")
    qtbot.keyClick(chat.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(chat.editor, QInputMethodEvent("nihao", []))
    with qtbot.assertNotEmitted(chat.page.composer.submitted):
        qtbot.keyClick(chat.editor, Qt.Key.Key_Return)
    commit = QInputMethodEvent()
    commit.setCommitString("你好")
    QApplication.sendEvent(chat.editor, commit)
    chat.say("")
    assert stored(space)[0] == "Hi\n你好"


def test_a_model_error_offers_to_try_again(chat, models):
    def die(request):
        raise ModelError("The model stopped unexpectedly.")

    models.talker.reply = die
    chat.say("Hello")
    notes = chat.page.notes
    assert notes.error.messages == ["The model stopped unexpectedly."] and not notes.locally.isVisible()
    models.talker.reply = "Back."
    chat.finish_with(notes.retry)
    assert chat.texts == ["Hello", "Back."] and not notes.error.isVisible()


def test_a_message_that_was_not_stored_comes_back(chat, space, monkeypatch):
    def full():
        raise DeskmateError("The disk is full.")

    monkeypatch.setattr(space.conversations, "open", full)
    chat.say("Precious words")
    assert chat.editor.toPlainText() == "Precious words" and chat.page.notes.error.isVisible()


def test_a_cut_reply_says_so_and_is_continued(chat, app, space, models):
    app.settings.change(reply_tokens=2)
    models.talker.reply = "One two three."
    chat.say("Count.")
    assert "Cut at the length limit" in chat.views[1].note.text()
    models.talker.reply = " three."
    chat.finish_with(chat.views[1].go_on)
    assert chat.texts == stored(space) == ["Count.", "One two three."] and not chat.views[1].go_on.isVisible()


def test_forgetting_a_message_shows_what_will_go(qtbot, chat, app):
    chat.say("The code is zanzibar.")
    chat.views[0].more.click()
    choose("Forget this message…")
    asking = dialog(qtbot)
    assert "The code is zanzibar." in [row.title for row in asking.going.rows]
    asking.action.click()
    qtbot.waitUntil(lambda: chat.texts == ["All right."] and not files_holding(app.home, "zanzibar"))


def test_what_is_learned_can_be_undone(qtbot, chat, space):
    chat.say("I live in Lyon.")
    view = chat.views[0]
    space.facts.learning.record(view.message, [Claim(SPEAKER, "lives in", "Lyon", "I live in Lyon.", "home")])
    qtbot.waitUntil(lambda: view.learned is not None and view.learned.isVisible())
    assert view.learned.text.text() == "Remembered: I live in Lyon."
    view.learned.undo.click()
    qtbot.waitUntil(view.learned.isHidden)
    assert space.facts.all() == [] and chat.texts[0] == "I live in Lyon."


def test_drafts_stay_with_their_conversations_and_can_be_forgotten(qtbot, chat, space):
    other = space.conversations.open("Other")
    qtbot.keyClicks(chat.editor, "Buy milk. The code is zanzibar.")
    chat.page.open(other)
    assert chat.editor.toPlainText() == ""
    chat.page.open(None)
    qtbot.waitUntil(lambda: "zanzibar" in chat.editor.toPlainText())
    space.forgetting.erase(space.forgetting.of_text("zanzibar"))
    qtbot.waitUntil(lambda: chat.editor.toPlainText() == "Buy milk.")
    chat.say("")
    qtbot.waitUntil(lambda: space.conversations.draft(None) == "")


def test_incognito_leaves_nothing(qtbot, chat, app, desk, space):
    chat.page.choices.incognito.click()
    chat.wait_for_footer("Incognito")
    chat.say("The code is zanzibar.")
    assert chat.texts == ["The code is zanzibar.", "All right."]
    qtbot.keyClicks(chat.editor, "More on zanzibar")
    chat.page.choices.incognito.click()
    dialog(qtbot).action.click()
    assert chat.texts == [] and chat.editor.toPlainText() == "" and not chat.session.incognito
    chat.page.finish()
    desk.runner.close()
    assert space.conversations.all() == [] and not files_holding(app.home, "zanzibar")


def test_a_conversation_keeps_its_assistant_and_memory(qtbot, chat, space):
    bar = chat.page.choices
    chat.pick(bar.assistant, "translator")
    chat.pick(bar.memory, "window")
    chat.say("Good morning")
    (conversation,) = space.conversations.all()
    assert (conversation.assistant, conversation.memory) == ("translator", "window")
    chat.page.open(None)
    qtbot.waitUntil(lambda: bar.assistant.text().strip() == "General")
    chat.page.open(conversation)
    qtbot.waitUntil(
        lambda: (bar.assistant.text().strip(), bar.memory.text().strip()) == ("Translator", "Memory: Last few turns")
    )


def test_the_routers_choice_is_shown(chat, app):
    chat.pick(chat.page.choices.assistant, "auto")
    chat.say(app.assistants.get("translator").requests[0])
    assert "Translator" in chat.views[-1].note.text()


def test_an_attached_file_is_read_before_the_question_is_sent(qtbot, chat, app, models, lease):
    app.upkeep.start(print)
    chat.page.attach([lease])
    qtbot.waitUntil(lambda: any("950 euros" in read.turns[-1].content for read in models.talker.read))
    assert not chat.views


def test_an_attached_file_is_asked_about_and_cited(qtbot, chat, desk, space, models, lease):
    (other := lease.with_name("old.txt")).write_text("The monthly rent is 700 euros.")
    list(space.library.add([other]))
    attachments = chat.page.composer.attachments
    chat.page.attach([lease, lease.with_name("missing.txt")])
    qtbot.waitUntil(lambda: not attachments.reading)
    assert [bool(one.error) for one in attachments.sources] == [
        False,
        True,
    ] and "missing.txt" in chat.page.notes.problems.messages[0]
    models.talker.reply = "The monthly rent is 950 euros."
    chat.say("What is the monthly rent?")
    assert "700" not in models.talker.last_prompt
    answer = chat.views[-1]
    answer.quotes.toggle.click()
    with qtbot.waitSignal(desk.links.citation) as cited:
        qtbot.mouseClick(answer.citations[0], Qt.MouseButton.LeftButton)
    assert (cited.args[0].source, cited.args[0].quote) == (str(lease), "The monthly rent is 950 euros.")
    with qtbot.waitSignal(desk.links.receipt) as why:
        answer.why.click()
    assert tuple(why.args[0]) == (answer.message, space.conversations.receipt(answer.message))


def test_an_at_sign_completes_a_name_and_not_found_shows_the_nearest(qtbot, chat, space, lease):
    list(space.library.add([lease]))
    composer = chat.page.composer
    composer.documents_only.click()
    chat.editor.insertPlainText("😀 ")
    qtbot.keyClicks(chat.editor, "@LEA")
    qtbot.waitUntil(composer.mentions.isVisible)
    qtbot.keyClick(chat.editor, Qt.Key.Key_Return)
    assert chat.editor.toPlainText() == "😀 @lease.txt " and composer.mentions.isHidden()
    chat.editor.clear()
    chat.say("Who painted the famous ceiling?")
    assert "The nearest passages:" in words(chat.views[-1])
    assert chat.views[-1].citations[0].source.text() == "lease.txt"


def test_a_long_conversation_opens_at_its_end_and_loads_on_scrolling(qtbot, chat, space, long, monkeypatch):
    monkeypatch.delattr(type(space.conversations), "messages")
    chat.page.open(long[0])
    qtbot.waitUntil(lambda: chat.texts == [f"Line {n}" for n in range(5000 - PAGE, 5000)])
    bar = chat.page.transcript.verticalScrollBar()
    qtbot.waitUntil(lambda: bar.value() == bar.maximum() > 0 and not chat.views[-1].visibleRegion().isEmpty())
    for pages in range(2, 6):
        top, first = chat.views[0], 5000 - pages * PAGE
        wanted = [f"Line {n}" for n in range(first, min(first + MOST, 5000))]
        bar.triggerAction(bar.SliderAction.SliderToMinimum)
        qtbot.waitUntil(lambda w=wanted, t=top: chat.texts == w and bar.value() > 0 and not t.visibleRegion().isEmpty())
    chat.say("Back at the end")
    qtbot.waitUntil(lambda: chat.texts[-3:] == ["Line 4999", "Back at the end", "All right."])


def test_show_message_jumps_to_an_old_one(qtbot, chat, long):
    chat.page.show_message(long[1][100].id)
    qtbot.waitUntil(lambda: len(chat.texts) == PAGE)
    view = chat.views[chat.texts.index("Line 100")]
    qtbot.waitUntil(lambda: not view.visibleRegion().isEmpty() and chat.views[0].visibleRegion().isEmpty())
    chat.page.transcript.later.click()
    qtbot.waitUntil(lambda: len(chat.texts) == 2 * PAGE and not view.visibleRegion().isEmpty())
    last = chat.views[-1]
    chat.page.show_message(last.message.id)
    qtbot.waitUntil(lambda: not last.visibleRegion().isEmpty())


def test_deleting_the_open_conversation_starts_a_new_one(qtbot, chat, space):
    chat.say("Hello")
    space.conversations.delete(chat.session.conversation)
    qtbot.waitUntil(lambda: chat.session.conversation is None)
    assert chat.texts == []
