"""The past is a record: set apart from what the user asks now, and given only to a message that needs it."""

import re

import pytest

from deskmate.memory.intents import intent_of
from deskmate_models import CHAT_LANE
from tests.helpers import say

OSLO = "Rewrite this so it reads well: I work in the city of Oslo and it are nice."


@pytest.fixture
def turns(models):
    return lambda: [request for request in models.talker.requests if request.lane == CHAT_LANE][-1].turns


@pytest.fixture
def cowen(space, tmp_path):
    text = "What you know about me is little. Make it shorter and firmer, said Cowen. Invoices are sent late."
    (tmp_path / "cowen.txt").write_text(text)
    list(space.library.add([tmp_path / "cowen.txt"]))


def notes(reply):
    return [(block.kind, block.text) for block in reply.receipt.given if block.place == "note"]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Make it shorter and firmer.", "task"),
        (OSLO, "task"),
        ("Write a haiku about snow.", "task"),
        ("把这段话改得更通顺：我们的质量是很好的非常。", "task"),
        ("And in French?", "task"),
        ("Make a table of the fees in my lease", "question"),
        ("Thanks a lot!", "talk"),
        ("Maya moved to Geneva in March.", "talk"),
        ("Which city do I work in?", "life"),
        ("我在哪个城市工作？", "life"),
        ("What did you write to the supplier?", "chats"),
        ("Who holds the deposit?", "question"),
        ("", "question"),
    ],
)
def test_kinds_of_message(text, intent):
    assert intent_of(text) == intent


def test_a_follow_up_on_a_draft_is_given_no_old_request_and_no_passage(space, cowen):
    say(space, "Summarise cowen.txt in five bullet points, and make it shorter.")
    say(space, "Draft an e-mail to a supplier.", "mail")
    assert notes(say(space, "Make it shorter and firmer.", "mail")) == []


def test_a_text_to_rewrite_is_given_no_other_chats_draft(space, models, cowen):
    models.talker.reply = "Dear supplier, your invoices are sent late."
    say(space, "Draft an e-mail to a supplier whose invoices are sent late.")
    assert notes(say(space, "Rewrite this so it reads well: Invoices is sent late.")) == []


@pytest.mark.parametrize(
    "paste",
    [
        OSLO,
        "My friend wrote this:\nI work in the city of Oslo.",
        "I work in Oslo. Rewrite that so it reads well.",
        "How does this read? I work in the city of Oslo.",
    ],
)
def test_a_pasted_text_is_not_the_users_life(app, space, models, paste):
    say(space, "I work in the city of Bergen.")
    models.talker.reply = "I work in the city of Oslo, and it is nice."
    say(space, paste)
    app.upkeep.finish()
    prompt = say(space, "Which city do I work in?").receipt.prompt
    assert "Bergen" in prompt and "Oslo" not in prompt


def test_the_users_own_words_after_a_colon_are_no_paste(space):
    say(space, "This is my passport number: X4471902")
    assert "X4471902" in say(space, "What is my passport number?").receipt.prompt


def test_a_correction_takes_the_replies_that_repeated_it_and_leaves_the_rest_of_its_sentence(app, space, models):
    models.talker.reply = "How nice that Maya lives in Lyon, the silk town."
    say(space, "Maya lives in Lyon, and the spare key is under the blue pot.")
    app.upkeep.finish()
    say(space, "Where does Maya live now?")
    space.facts.editing.edit(next(fact for fact in space.facts.all() if fact.value == "Lyon"), value="Paris")
    prompt = say(space, "Where does Maya live?").receipt.prompt
    assert "Paris" in prompt and "Lyon" not in prompt
    assert "blue pot" in say(space, "Where is the spare key?").receipt.prompt


def test_what_is_told_before_a_request_is_the_users_life(space):
    say(space, "I'm moving house on 3 May. Write an e-mail to my landlord, and make it short and polite, please.")
    assert "3 May" in say(space, "When am I moving house?").receipt.prompt


def test_talk_that_a_document_bears_on_is_given_the_passage(space, tmp_path):
    (tmp_path / "boiler.txt").write_text("When the boiler shows F22, the water level is low.")
    list(space.library.add([tmp_path / "boiler.txt"]))
    assert "water level" in say(space, "The boiler shows F22.").receipt.prompt


def test_an_old_request_is_recalled_when_it_is_asked_for_and_stands_apart(space, turns):
    say(space, OSLO)
    asked = "What did I ask you to rewrite about the city of Oslo?"
    assert ("request", OSLO) in notes(say(space, asked))
    _, record, noted, message = turns()
    assert OSLO in record.content and noted.role == "assistant" and (message.role, message.content) == ("user", asked)


@pytest.mark.parametrize("change", ["corrected", "rejected", "corrected by the last release"])
@pytest.mark.parametrize("asked", ["What do you know about me?", "Where do I live?"])
def test_the_users_word_on_a_fact_outranks_its_message(app, space, models, cowen, change, asked):
    models.talker.reply = "So I know that you live in Leeds."
    say(space, "I live in Leeds. You know about me now.")
    app.upkeep.finish()
    (fact,) = space.facts.all()
    if change == "rejected":
        space.facts.editing.reject(fact)
    else:
        space.facts.editing.edit(fact, value="York")
    if change == "corrected by the last release":
        app._store.db.run("DELETE FROM tombstones")
    prompt = say(space, asked).receipt.prompt
    assert "Leeds" not in prompt and ("York" in prompt) == (change != "rejected")


def test_a_later_fact_is_given_with_the_message_that_it_outdates(app, space):
    for text in ("I live in Bath.", "I've moved to Exeter."):
        say(space, text)
        app.upkeep.finish()
    prompt = say(space, "Where do I live?").receipt.prompt
    assert re.search(r"- I live in Bath\. \(.*no longer true", prompt) and re.search("The user .* Exeter", prompt), (
        prompt
    )
