import json

import pytest

from deskmate import DeskmateError
from deskmate_models import CHAT_LANE
from tests.helpers import say

STYLE = "Always rhyme, and sign as Zebedee."


@pytest.fixture(autouse=True)
def style(app):
    app.settings.change(answer_style=STYLE)


def styled(request):
    return any(STYLE in turn.content for turn in request.turns)


@pytest.mark.parametrize("memory", ["default", "none"])
@pytest.mark.parametrize("tokens", [1, 2000])
def test_it_follows_the_instructions_whatever_the_memory(app, space, models, memory, tokens):
    app.settings.change(memory_tokens=tokens)
    replies = [say(space, text, "talk", memory=memory) for text in (f"I told you: {STYLE}", "Why does ice float?")]
    first, second = (request.turns[0] for request in models.talker.requests)
    assert first == second
    assert (first.role, first.content.endswith(STYLE)) == ("system", True)
    assert [block.text for block in replies[1].receipt.given if block.kind == "style"] == [STYLE]


def test_it_reaches_a_remote_model(space, server):
    say(space, "Hello.", remote=True)
    assert STYLE in json.loads(space.privacy.sent()[0].body)["messages"][0]["content"]


@pytest.mark.parametrize(("assistant", "given"), [("agent", True), ("translator", False), ("editor", False)])
def test_an_assistant_may_do_without(space, models, assistant, given):
    say(space, "Hello.", assistant=assistant)
    assert styled(models.talker.requests[-1]) == given


def test_upkeep_is_not_given_it(app, space, models):
    say(space, "I live in Leeds.", memory="summary")
    app.upkeep.finish()
    upkeep = [request for request in models.talker.requests if request.lane != CHAT_LANE]
    assert len({request.lane for request in upkeep}) > 1
    assert not any(map(styled, upkeep))


def test_a_json_step_is_not_given_it(space, models, tmp_path):
    (lease := tmp_path / "lease.txt").write_text("The monthly rent is 950 euros. Parking costs 45 euros a month.")
    list(space.library.add([lease]))
    models.talker.reply = "Rent and parking come to 995 euros."
    models.talker.lanes["steps"] = json.dumps({"formula": "rent + parking", "expression": "950 + 45"})
    assert "= 995" in space.ask("What do the monthly rent and parking cost together?").answer
    assert {(bool(request.schema), styled(request)) for request in models.talker.requests} == {
        (True, False),
        (False, True),
    }


def test_too_long_a_text_is_refused(app):
    with pytest.raises(DeskmateError, match="1,500 characters"):
        app.settings.change(answer_style="x" * 1501)
    assert app.settings.read().answer_style == STYLE
