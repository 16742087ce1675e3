from datetime import datetime, timedelta

import pytest

from deskmate.records import Draft
from tests.helpers import say


def tell(app, conversation, *drafts):
    app._store.messages.add(app.space().conversations.open(conversation), drafts)


def best(space, text):
    return space.recall.find(text, 1)[0].message.content


@pytest.mark.parametrize(
    ("query", "days"),
    [("What did I cook yesterday?", 1), ("what I cooked two years ago", 730), ("我前天 cooked 什么", 2)],
)
def test_time_picks_among_like_messages(app, space, query, days):
    for ago in (1, 2, 120, 730):
        tell(app, f"day {ago}", Draft("user", f"I cooked dish {ago}.", datetime.now() - timedelta(ago)))
    assert best(space, query) == f"I cooked dish {days}."


def test_the_named_speaker_picks_among_like_messages(app, space):
    tell(app, "a", Draft("user", "I adopted a cat.", speaker="Ana Ruiz"))
    tell(app, "b", Draft("user", "I adopted a dog.", speaker="Bo"))
    assert best(space, "What has Ana adopted?") == "I adopted a cat."
    assert best(space, "What has Bo adopted?") == "I adopted a dog."


def test_an_answer_is_found_by_its_question_and_given_with_its_date(app, space):
    then = datetime(2024, 3, 9, 12)
    tell(app, "a", Draft("assistant", "Which instrument do you play?", then), Draft("user", "The oboe, badly.", then))
    assert "- The oboe, badly. (09 Mar 2024)" in say(space, "Which instrument do I play?").receipt.prompt


def test_a_question_about_a_time_alone_gets_that_time(app, space):
    tell(app, "a", Draft("user", "The fence blew down.", datetime.now() - timedelta(7)))
    tell(app, "b", Draft("user", "The roof leaks.", datetime.now() - timedelta(90)))
    assert [block.text for block in say(space, "What did I say last week?").receipt.given] == ["The fence blew down."]


def test_nothing_is_added_when_nothing_is_relevant(app, space):
    tell(app, "a", Draft("user", "The fence blew down."))
    assert say(space, "Name a prime number.").receipt.given == ()


def test_the_relevant_part_of_a_long_message_is_given(app, space):
    tell(app, "a", Draft("user", "Some filler goes here. " * 100 + "The safe opens with 4471."))
    assert "4471" in say(space, "What opens the safe?").receipt.prompt
