from tests.core.ledger import known
from tests.desktop.chat.test_chat_list import act, titles
from tests.desktop.chatting import Chatting
from tests.desktop.driving import click, dialog, learn


def options(menu):
    return [action.text() for action in menu.actions() if action.text()]


def test_three_memories_and_the_rest_under_advanced(qtbot, app, space, desk, models):
    learn(app, space, "I live in Leeds.")
    chat = Chatting(qtbot, space, desk)
    bar = chat.page.choices
    assert options(bar.memory.options) == ["Everything", "This chat only", "Nothing", "Advanced"]
    offered = [action.data() for menu in (bar.memory.options, bar.advanced) for action in menu.actions()]
    assert sorted(filter(None, offered)) == sorted(space.presets())
    given = []
    for action in [action for action in bar.memory.options.actions() if action.data()][::-1]:
        action.trigger()
        chat.say("Hello, quokka." if not given else "Hello.")
        given.append([word for word in ("quokka", "Leeds") if word in models.talker.last_prompt])
    chat.pick(bar.memory, "none")
    chat.say("Hello.")
    assert given[1:] == [["quokka"], ["quokka", "Leeds"]]
    assert "quokka" not in models.talker.last_prompt


def test_token_counts_and_the_chart_are_under_advanced(qtbot, window, send):
    send(window, "Hello.")
    workspace = window.workspace
    assert "tokens" not in workspace.chat.footer.spent.text()
    workspace.chat.choices.counts.trigger()
    qtbot.waitUntil(lambda: "tokens" in workspace.chat.footer.spent.text())
    assert window.preferences.get("token_counts", False)
    workspace.chat.choices.growth.trigger()
    qtbot.waitUntil(workspace.memory.growth.isVisible)


def test_deleting_a_chat_offers_to_keep_its_facts(qtbot, app, space, window):
    learn(app, space, "I live in Leeds, by the canal.", conversation="Home")
    chats = window.workspace.conversations
    qtbot.waitUntil(lambda: "Home" in titles(chats))
    act(chats, "Home", "Delete…")
    form = dialog(qtbot)
    assert form.keep.isVisible()
    form.keep.click()
    assert ("I live in Leeds.", "This fact stays") in [(row.title, row.detail) for row in form.going.rows]
    with qtbot.waitSignal(form.accepted):
        click(form.action)
    assert (known(space), space.conversations.all()) == (["user lives in Leeds"], [])
    assert space.facts.all()[0].quote == ""
