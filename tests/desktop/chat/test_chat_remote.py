"""Remote models and tools in the chat."""

import json

import pytest

from deskmate.records import Block
from deskmate.tools.tool import Tool
from deskmate_desktop.chat.steps import Fold, spell
from tests.desktop.chatting import Chatting, stored
from tests.desktop.driving import dialog
from tests.standin import error


@pytest.fixture
def chat(qtbot, server, app, space, desk):
    chat = Chatting(qtbot, space, desk)
    chat.pick(chat.page.choices.model, app.profiles.get().name)
    chat.wait_for_footer(f"Leaves this computer for “{app.profiles.get().name}”")
    return chat


@pytest.fixture
def posted(qtbot, app, space, server, chat):
    """The model is waiting for leave to use a tool. This lists what the tool has done."""
    calls = []
    schema = {"type": "object", "properties": {"text": {"type": "string"}}}

    def post(arguments, stop):
        calls.append(arguments)
        return [Block("result", "Sent.")]

    space.register_tool(Tool("post", "Posts a note.", schema, post, changes=True))
    app.assistants.folder.mkdir(exist_ok=True)
    (app.assistants.folder / "poster.toml").write_text('description = "Posts."\ntools = ["post"]')
    chat.page.hide()
    chat.page.show()
    chat.pick(chat.page.choices.assistant, "poster")
    server.calls = [[("post", {"text": "<b>Hello</b>"})]]
    chat.say("Post it.", hold=True)
    qtbot.waitUntil(lambda: chat.live is not None and chat.live.card is not None and chat.live.card.isVisible())
    assert chat.live.card.arguments.toPlainText() == 'text: "<b>Hello</b>"' and calls == []
    return calls


def test_the_preview_is_what_gets_sent(qtbot, chat, server, space):
    chat.editor.insertPlainText("What is the capital of Peru?")
    chat.page.footer.preview.click()
    asking = dialog(qtbot)
    assert "What is the capital of Peru?" in asking.text.toPlainText()
    asking.tabs.setCurrentIndex(1)
    shown = json.loads(asking.text.toPlainText())
    assert server.requests == [] and stored(space) == []
    chat.finish_with(asking.action)
    assert server.requests == [shown]


def test_reasoning_is_folded_and_the_cost_is_shown(qtbot, app, chat, server):
    app.profiles.change(None, price_in=1000.0, price_out=2000.0)
    server.reasoning, server.usage = "Let me think.", (100, 10)
    chat.say("Hello")
    reply = chat.views[-1]
    fold = reply.findChild(Fold)
    assert chat.texts[-1] == "Hello from the stand-in." and fold.body is None
    fold.toggle.click()
    assert fold.body.toPlainText() == "Let me think."
    assert "Sent to" in reply.note.text() and "Cost 0.1200" in reply.note.text()
    chat.say("Again")
    qtbot.waitUntil(lambda: chat.page.footer.spent.text() == "Cost 0.2400")
    chat.page.choices.counts.trigger()
    qtbot.waitUntil(lambda: chat.page.footer.spent.text() == "220 tokens, cost 0.2400")


def test_a_failed_remote_reply_offers_the_local_model(chat, server):
    server.fail(error(401, "Wrong key."))
    chat.say("Hello")
    assert chat.page.notes.error.isVisible()
    chat.finish_with(chat.page.notes.locally)
    assert chat.texts == ["Hello", "All right."] and len(server.requests) == 1


def test_local_only_and_offline_are_plain(app, chat, space, server):
    app.settings.change(offline=True)
    chat.page.hide()
    chat.page.show()
    chat.wait_for_footer("Offline: nothing is sent")
    app.settings.change(offline=False)
    space.privacy.mark(None)
    chat.wait_for_footer("Local-only")
    chat.say("Hello")
    assert server.requests == [] and chat.page.notes.notice.isVisible() and not chat.page.footer.preview.isVisible()


def test_an_approved_tool_runs(chat, posted):
    chat.finish_with(chat.live.card.allow)
    assert posted == [{"text": "<b>Hello</b>"}]
    assert "Used post" in chat.views[-1].findChild(Fold).text


def test_a_refused_tool_does_not(chat, posted):
    chat.finish_with(chat.live.card.refuse)
    assert posted == [] and "post was not allowed" in chat.views[-1].findChild(Fold).text


def test_stop_releases_an_approval(chat, posted):
    chat.finish_with(chat.page.composer.stop)
    assert posted == [] and chat.live is None


def test_closing_releases_an_approval(chat, desk, posted):
    worker, _ = desk.runner._lanes["chat"]
    desk.runner.close()
    assert posted == [] and not worker.is_alive()


def test_an_argument_can_hide_nothing():
    assert spell({"to": "a\nsubject: b\u202e", "城市": "里昂"}) == 'to: "a\\nsubject: b\\u202e"\n城市: "里昂"'
