import threading

import pytest

from deskmate import DeskmateError
from deskmate.chat.events import Reply, Stored, Text
from deskmate.records import Ref
from deskmate_models import CHAT_LANE, COMING_LANE, ModelError
from tests.helpers import say


def contents(space, name):
    return [message.content for message in space.conversations.messages(space.conversations.get(name))]


def test_a_reply_is_stored_then_streamed_then_kept_with_its_receipt(space, models):
    models.talker.reply = "Hello there."
    events = list(space.chats.send(space.conversations.open("a"), "Hi"))
    assert [type(event) for event in events] == [Stored, Text, Text, Reply]
    assert contents(space, "a") == ["Hi", "Hello there."]
    assert space.conversations.receipt(events[-1].message) == events[-1].receipt
    assert events[-1].receipt.prompt == models.talker.last_prompt
    assert len(models.talker.requests) == 1


def test_another_conversation_is_recalled_and_named_in_the_receipt(app, space):
    say(space, "My sister Maya lives in Lyon.", "first")
    say(space, "The boiler needs a service.", "other")
    reply = say(space, "Where does my sister live?")
    first = space.conversations.messages(space.conversations.get("first"))[0]
    assert "Lyon" in reply.receipt.prompt
    assert "boiler" not in reply.receipt.prompt
    assert any(first.ref in block.sources for block in reply.receipt.given)
    assert Ref("message", reply.message.id) in app._store.provenance.made_from(first.ref)


def test_sixty_turns_stay_in_budget_with_a_summary_and_every_message(app, space, models):
    models.talker.lanes["summary"] = "The user talked about the garden."
    models.talker.reply = "That sounds like a fine thing to do in a garden at this time of the year. " * 3
    for turn in range(60):
        reply = say(space, f"On day {turn} the user talked about the garden and its weeds and walls.", "long")
        assert reply.receipt.prompt_tokens <= reply.receipt.budget < 2100
        app.upkeep.finish()
    assert len(contents(space, "long")) == 120
    summary = space.conversations.summary(space.conversations.get("long")).text
    assert "garden" in summary
    assert summary in reply.receipt.prompt


def test_a_message_longer_than_the_context_is_kept_whole(space):
    say(space, "word " * 5000, "a")
    assert contents(space, "a")[0] == "word " * 5000
    assert say(space, "And now a short one.", "a").message.content == "All right."


def test_a_model_that_dies_loses_neither_the_message_nor_the_words_so_far(space, models):
    def dying(request):
        yield "Half a"
        raise ModelError("The chat model died.")

    models.talker.reply = dying
    with pytest.raises(ModelError, match="died"):
        say(space, "Hi", "a")
    assert contents(space, "a") == ["Hi", "Half a"]


def test_stop_keeps_the_partial_reply(space, models):
    models.talker.reply = "one two three"
    stop = threading.Event()
    for event in space.chats.send(space.conversations.open("a"), "Count", stop=stop):
        if isinstance(event, Text):
            stop.set()
    assert event.receipt.stopped
    assert contents(space, "a") == ["Count", "one"]


def test_the_next_prompt_is_read_ahead_in_idle_time(app, space, models):
    read = threading.Event()
    requests = []
    models.talker.read_ahead = lambda request, stop: (requests.append(request), read.set())
    app.start()
    say(space, "First message.", "a")
    assert read.wait(10)
    say(space, "Second message.", "a")
    last = [request for request in models.talker.requests if request.lane == "chat"][-1]
    assert last.turns[:-1] == requests[0].turns


def test_a_new_summary_is_saved_only_once_its_prompt_has_been_read_ahead(app, space, models):
    app.settings.change(recent_tokens=30)
    coming = []

    def read_ahead(request, stop):
        if request.lane == COMING_LANE:
            coming.append((request.turns, app._store.summaries.get(space.conversations.open("a").id).text))

    models.talker.read_ahead = read_ahead
    for text in ("We paid Sam 900 for the boat.", "It is moored in Whitby.", "It needs paint."):
        say(space, text, "a")
    app.upkeep.finish()
    say(space, "Which colour?", "a")
    ((turns, saved),) = coming
    assert "It is moored in Whitby." in turns[0].content
    assert "Whitby" not in saved
    assert [r for r in models.talker.requests if r.lane == CHAT_LANE][-1].turns[:-1] == turns


def test_an_empty_message_is_refused(space):
    with pytest.raises(DeskmateError, match="empty"):
        say(space, "  ")
