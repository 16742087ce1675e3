from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPlainTextEdit, QPushButton

from deskmate.errors import DeskmateError
from deskmate.records import Block, Step
from deskmate_desktop.chat.receipt import ReceiptPanel
from tests.core.ledger import fact, known
from tests.desktop.driving import click, dialog, from_menu, learn, named, texts
from tests.helpers import say


@pytest.fixture
def panel(on_show, space, desk):
    return on_show(ReceiptPanel(space, desk), 380)


@pytest.fixture
def item(qtbot, panel):
    def item(text):
        def holding():
            return [w for w in panel.feed.widgets.values() if text in (*texts(w), getattr(w, "text", str)())]

        qtbot.waitUntil(lambda: bool(holding()))
        return holding()[-1]

    return item


def test_a_wrong_fact_is_corrected_and_forgotten_in_the_receipt(qtbot, app, space, desk, panel, item):
    learn(app, space, "My sister Maya lives in Lyon.")
    reply = say(space, "Where does my sister live?")
    panel.show_receipt(reply.message, reply.receipt)
    with qtbot.waitSignal(desk.links.fact) as led:
        click(named(item("The user's sister Maya lives in Lyon."), "Show in Memory"))
    assert led.args == [fact(space, "Lyon").id]
    click(named(item("The user's sister Maya lives in Lyon."), "Correct"))
    form = dialog(qtbot)
    qtbot.keyClicks(form.sentence, "Nice")
    click(form.action)
    corrected = item("In your words: Maya lives in Nice.")
    assert "Maya lives in Nice" in known(space)
    from_menu(named(corrected, "More about this fact"), "Forget…")
    click(dialog(qtbot).action)
    item("Something here was since changed or forgotten, so it and the prompt are not kept.")
    assert "Lyon" not in " ".join(texts(panel))


def test_messages_summaries_and_passages_lead_to_their_sources(qtbot, app, space, desk, panel, item, lease):
    list(space.library.add([lease]))
    learn(app, space, "Good morning.", conversation="flat")
    conversation = space.conversations.get("flat")
    space.conversations.edit_summary(conversation, "We spoke of the flat.")
    reply = say(space, "What is the monthly rent?", "flat")
    panel.show_receipt(reply.message, reply.receipt)
    item("Good morning.")
    with qtbot.waitSignal(desk.links.summary) as led:
        click(named(item("We spoke of the flat."), "Edit the summary"))
    assert led.args == [conversation.id]
    with qtbot.waitSignal(desk.links.message) as led:
        click(named(item("Good morning."), "Show the message"))
    assert space.conversations.message(*led.args).content == "Good morning."
    with qtbot.waitSignal(desk.links.citation) as led:
        click(named(item("lease.txt"), "Open the document"))
    assert (led.args[0].source, led.args[0].quote, led.args[0].start) == (str(lease), lease.read_text(), 0)
    space.library.remove(lease)
    with pytest.raises(DeskmateError, match="changed or removed"):
        space.search.citation(1, lease.read_text())


def test_the_exact_prompt_unfolds(qtbot, space, panel, item):
    reply = say(space, "Say <b>hello</b>.")
    panel.show_receipt(reply.message, reply.receipt)
    item(f"{reply.receipt.prompt_tokens} of {reply.receipt.budget:,} tokens")
    click(named(panel, "Exact prompt"))
    assert panel.findChild(QPlainTextEdit).toPlainText() == reply.receipt.prompt
    with qtbot.waitSignal(panel.closed):
        click(panel.dismiss)


def test_what_was_held_back_from_a_remote_model(app, space, server, panel, item):
    learn(app, space, "My sister Maya lives in Lyon.")
    space.privacy.mark(fact(space, "Lyon"))
    reply = say(space, "Where does my sister live?", remote=True)
    panel.show_receipt(reply.message, reply.receipt)
    assert "stand-in" in texts(item(f"Sent through {reply.receipt.remote}"))
    item("The user's sister Maya lives in Lyon.")
    item("Held back on this computer")
    assert "Remembered facts" not in texts(panel)


def test_an_incognito_reply_is_not_taken_for_the_stored_one_of_its_number(space, panel, item):
    for text in ("Stored first.", "Stored second."):
        say(space, text, "kept")
    with space.incognito() as hidden:
        conversation = hidden.conversations.open()
        for text in ("Hidden first.", "Hidden second."):
            *_, reply = hidden.chats.send(conversation, text)
    step = Step("calculator", {"expression": "2+2"}, "refused", "Not allowed.")
    receipt = replace(reply.receipt, steps=(step,), left_out=(Block("clock", "It is noon."),), cost=0.0125)
    panel.show_receipt(reply.message, receipt)
    assert item("Hidden first.").findChildren(QPushButton) == []
    assert texts(item("calculator")) == ["calculator", "Refused", 'expression: "2+2"', "Not allowed."]
    item("It is noon.")
    item("Did not fit")
    assert "Cost" in texts(item("0.0125"))
