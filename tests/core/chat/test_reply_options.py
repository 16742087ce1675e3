"""Sampling, reasoning, and replies that the token limit cuts: the same for a local and a remote model."""

import json
import threading

import pytest

from deskmate.chat.events import Notice, Text
from deskmate.chat.reply import CUT
from deskmate.errors import DeskmateError
from deskmate_models import Thought
from tests.helpers import say


def test_a_reply_is_sampled_as_the_models_makers_advise_unless_its_assistant_says(space, models, home, tmp_path):
    (home / "assistants").mkdir(exist_ok=True)
    (home / "assistants" / "cool.toml").write_text('description = "Cool."\ntemperature = 0.2')
    (tmp_path / "lease.txt").write_text("The monthly rent is 850 pounds.")
    list(space.library.add([tmp_path / "lease.txt"]))
    say(space, "A poem, please.")
    say(space, "A poem, please.", assistant="cool")
    space.ask("What is the monthly rent?")
    assert [request.temperature for request in models.talker.requests] == [None, 0.2, 0, 0]


def test_reasoning_follows_the_message_and_then_the_setting(app, space, models):
    say(space, "Hi")
    app.settings.change(reasoning="on")
    say(space, "Hi", reasoning=False)
    models.talker.reply = [Thought("Hm."), "Hello."]
    reply = say(space, "Hi")
    assert [request.reasoning for request in models.talker.requests] == [None, False, True]
    assert (reply.receipt.reasoning, reply.text) == ("Hm.", "Hello.")
    with pytest.raises(DeskmateError, match="auto or on or off"):
        app.settings.change(reasoning="maybe")


def test_a_cut_reply_says_so_and_goes_on_with_what_its_tools_found(space, models):
    models.talker.calls, models.talker.reply = [[("calculate", {"expression": "17 * 23"})]], "The product is 391."
    *events, cut = space.chats.send(space.conversations.open(), "17 times 23?", tools=["calculate"], max_tokens=2)
    assert Notice(CUT) in events and cut.receipt.cut and cut.text == "The product"

    models.talker.reply = " is 391."
    *events, whole = space.chats.regenerate(cut.message, go_on=True)
    assert models.talker.requests[-1].prefill == "The product" and "17 * 23 = 391" in models.talker.last_prompt
    assert "".join(event.text for event in events if isinstance(event, Text)) == whole.text == "The product is 391."
    assert whole.message.id == cut.message.id and not whole.receipt.cut and whole.receipt.steps == cut.receipt.steps
    with pytest.raises(DeskmateError, match="cut short"):
        list(space.chats.regenerate(whole.message, go_on=True))


def test_an_answer_from_documents_goes_on_as_one_and_a_stop_keeps_its_words(space, models, tmp_path):
    (tmp_path / "lease.txt").write_text("The monthly rent is 850 pounds in all.")
    list(space.library.add([tmp_path / "lease.txt"]))
    models.talker.reply = "The monthly rent is 850 pounds in all."
    cut = say(space, "What is the monthly rent?", documents_only=True, max_tokens=5)
    stop = threading.Event()
    models.talker.reply = lambda request: stop.set() or " pounds"
    assert list(space.chats.regenerate(cut.message, go_on=True, stop=stop)) == [Text(cut.text)]
    models.talker.reply = " pounds in all."
    *_, whole = space.chats.regenerate(cut.message, go_on=True)
    assert whole.text == "The monthly rent is 850 pounds in all." and whole.receipt.documents_only


def test_a_remote_reply_is_cut_and_continued_alike(space, server):
    server.reply, server.finish_reason = "Once upon", "length"
    cut = say(space, "A story?", remote=True)
    server.reply, server.finish_reason = " a time.", "stop"
    *_, whole = space.chats.regenerate(cut.message, go_on=True, remote=True)
    assert cut.receipt.cut and whole.text == "Once upon a time." and not whole.receipt.cut


def test_a_reply_that_drew_on_local_only_text_is_continued_here(space, models, server, tmp_path):
    (tmp_path / "lease.txt").write_text("The monthly rent is 850 pounds.")
    list(space.library.add([tmp_path / "lease.txt"]))
    space.privacy.mark(tmp_path / "lease.txt")
    models.talker.reply = "It is 850 pounds a month."
    cut = say(space, "What is the monthly rent?", max_tokens=3)
    *_, whole = space.chats.regenerate(cut.message, go_on=True, remote=True)
    assert whole.text.startswith("It is 850") and "850" not in json.dumps(server.requests)


def test_the_command_line_names_the_way_to_the_rest(models, cli):
    models.talker.reply = "One two three."
    (row,) = cli("chat", "--json", "--max-tokens", "2", "Count.").rows
    models.talker.reply = " three."
    (whole,) = cli("conversations", "continue", str(row["number"]), "--json").rows
    assert (row["cut"], whole["cut"], whole["reply"]) == (True, False, "One two three.")
