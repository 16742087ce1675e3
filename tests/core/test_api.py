from datetime import date

import pytest

import deskmate
from deskmate import Deskmate, DeskmateError, Reply, Text
from deskmate.chat.events import Routed
from deskmate.tools.tool import tool_of
from tests.core.manual import blocks
from tests.helpers import say


@pytest.fixture(autouse=True)
def scripted(models, monkeypatch):
    monkeypatch.setattr("deskmate.app.LocalModels", lambda *arguments: models)


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys, models):
    models.talker.lanes["extract"] = '{"name": "Noor", "age": 34}'
    monkeypatch.chdir(tmp_path)
    for example in blocks("api.md", "python"):
        exec(example, {"__name__": __name__})
    out, err = capsys.readouterr()
    assert "The monthly rent is 950 euros." in out
    assert "Maya lives in Lyon" in out
    assert "age=34" in out
    assert "It is raining." in models.talker.last_prompt
    assert "tokens read" in err


def test_every_public_name_loads():
    assert [getattr(deskmate, name).__name__ for name in deskmate.__all__] == deskmate.__all__


def test_a_callback_hears_the_events_and_verbose_the_calls():
    events, calls = [], []
    with Deskmate(verbose=calls.append) as mate:
        reply = mate.chat("Hello", on_event=events.append)
    assert "".join(event.text for event in events if isinstance(event, Text)) == reply.text == "All right."
    assert isinstance(events[-1], Reply)
    assert [(c.prompt, c.output, c.output_tokens) for c in calls] == [(reply.receipt.prompt, "All right.", 2)]


@pytest.mark.parametrize("option", [{"assistant": "x"}, {"memory": "x"}, {"tools": ["x"]}, {"strategy": "x"}])
def test_an_unknown_name_is_refused_before_anything_is_stored(option, space):
    with Deskmate() as mate, pytest.raises(DeskmateError, match="Known: "):
        mate.chat("Hello", **option)
    assert space.conversations.all() == []


def test_a_function_gets_its_arguments_in_their_types():
    def weekday(day: date, shout: bool = False) -> str:
        """The weekday of a date."""
        return f"{day:%A}"

    tool = tool_of(weekday, changes=False, outside=False)
    assert tool.parameters["required"] == ["day"]
    assert tool.run({"day": "2024-02-29"}, None)[0].text == "Thursday"
    with pytest.raises(DeskmateError, match="docstring"):
        tool_of(lambda: 1, changes=False, outside=False)


def test_an_assistant_sets_the_prompt_and_the_conversation_keeps_it(app, space, models):
    examples = "".join(f'[[examples]]\nuser = "q{n}"\nassistant = "{"word " * 20 * n}"\n' for n in (1, 2, 40))
    text = f'description = "Rhymes."\ninstructions = "Rhyme in {{language}}."\nmemory = "none"\n{examples}'
    app.assistants.save("poet", text)
    say(space, "Hello {date}", "a", assistant="Poet")
    assert say(space, "Again {date}", "a").receipt.assistant == "poet"
    turns = [turn.content for turn in models.talker.requests[-1].turns if turn.role != "assistant"]
    assert turns == ["Rhyme in English.", "q2", "q1", "Again {date}"]


def test_the_router_shows_its_choice_and_never_sends_a_message_away(app, space, server):
    app.assistants.save("bees", 'description = "Beekeeping, hives and honey."\nmodel = "remote"')
    events = list(space.chats.send(space.conversations.open(), "Beekeeping, hives and honey?", assistant="auto"))
    assert Routed("bees") in events
    assert server.requests == []
    assert say(space, "Hives?", assistant="bees").receipt.remote == "default"


def test_a_reply_names_its_conversation_so_that_it_can_go_on(models):
    with Deskmate() as mate:
        first = mate.chat("The code word is quince.", memory=["window"])
        assert mate.chat("And now?", conversation=first.conversation, tools="").conversation == first.conversation
    assert "quince" in models.talker.last_prompt


@pytest.mark.parametrize(
    ("text", "option", "kind", "cause"),
    [
        ("Hello", {"documents_only": True}, TypeError, "no option 'documents_only'"),
        ("Hello", {"max_tokens": -5}, DeskmateError, "1 or more"),
        ("Hello", {"tools": "calculate, abacus"}, DeskmateError, "called 'abacus'"),
        (" ", {}, DeskmateError, "empty"),
    ],
)
def test_a_bad_call_names_its_cause_and_starts_no_conversation(text, option, kind, cause, space):
    with Deskmate() as mate, pytest.raises(kind, match=cause):
        mate.chat(text, **option)
    assert space.conversations.all() == []


def test_a_relative_folder_keeps_its_settings_when_the_program_changes_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Deskmate("my-data") as mate:
        mate._app.settings.change(offline=True)
        monkeypatch.chdir(tmp_path.parent)
        assert mate._app.settings.read().offline
