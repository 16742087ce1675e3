"""Each provider's own rules, against a stand-in that refuses what breaks them."""

import json
from contextlib import ExitStack
from dataclasses import replace

import jsonschema
import pytest

from deskmate_models import Call, Cut, Function, Request, Thought, Turn
from deskmate_models.remote import RemoteChat, RemoteError, Server
from tests.providers import Claude, DeepSeek, Gemini, Gpt4, Gpt5, Gpt56
from tests.standin import Answer, Provider, StandIn, error

PROVIDERS = [Gpt4, Gpt5, Gpt56, Claude, DeepSeek, Gemini]
CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
ASKED = Request((Turn("user", "Is it warm?"),))
WITH_TOOL = replace(ASKED, functions=(Function("weather", "Now.", CITY),))


@pytest.fixture
def start():
    """Starts a provider's stand-in, and gives it with a model on it."""
    with ExitStack() as stack:

        def start(provider=Provider, preset=None, refused=None):
            server = stack.enter_context(StandIn("Warm.", provider()))
            server.told = []
            address = Server(server.url, "stand-in", provider.preset if preset is None else preset)
            return server, RemoteChat(address, "key", lambda url, body: server.told.append(body), refused)

        yield start


def text(chat, request):
    return "".join(chat.stream(request))


def answered(request, calls):
    return replace(
        request, turns=(*request.turns, Turn("assistant", "", calls), *(Turn("tool", "17", (c,)) for c in calls))
    )


def calls_of(chat, request):
    return tuple(piece for piece in chat.respond(request) if isinstance(piece, Call))


@pytest.mark.parametrize("reasoning", [None, False, True])
@pytest.mark.parametrize("preset", [None, ""], ids=["preset", "behind a gateway"])
@pytest.mark.parametrize("provider", PROVIDERS)
def test_tools_work_and_nothing_is_refused_twice(start, provider, preset, reasoning):
    server, chat = start(provider, preset)
    request = replace(WITH_TOOL, reasoning=reasoning, temperature=0.3, stop_texts=("END",))
    server.calls = [[("weather", {"city": "北京"}), ("weather", {"city": "Oslo"})]]
    calls = calls_of(chat, request)
    assert [call.arguments for call in calls] == [{"city": "北京"}, {"city": "Oslo"}]
    before = len(server.requests)
    assert text(chat, answered(request, calls)) == "Warm."
    assert server.requests[before:] == [chat.body(answered(request, calls))]
    assert server.told == server.requests


@pytest.mark.parametrize(("provider", "words"), [(DeepSeek, "reasoning_content"), (Gemini, "thought_signature")])
def test_a_call_without_what_came_with_it_is_refused_and_teaches_nothing(start, provider, words):
    server, chat = start(provider, refused=(refused := set()))
    server.calls = [[("weather", {"city": "Oslo"})]]
    request = replace(WITH_TOOL, reasoning=True)
    (call,) = calls_of(chat, request)
    with pytest.raises(RemoteError, match=words):
        text(chat, answered(request, (replace(call, opaque={}),)))
    assert refused == set()


def test_unknown_fields_go_back_as_they_would_have_come_whole(start):
    server, chat = start()
    thought = {"type": "reasoning.text", "index": 0, "format": "v1"}
    sealed = {"type": "reasoning.encrypted", "index": 0, "data": "x"}
    deltas = [
        {"reasoning_details": [thought | {"text": "ha", "signature": None}], "channel": "a", "audio": None},
        {"reasoning_details": [thought | {"text": "ha", "signature": "s"}], "channel": "a"},
        {"reasoning_details": [sealed], "tool_calls": [{"index": 0, "id": "c", "function": {"name": "weather"}}]},
        {"tool_calls": [{"index": 0, "seal": {"a": 1}, "function": {"arguments": "{}", "mark": "m"}}]},
    ]
    events = [{"choices": [{"delta": delta}]} for delta in deltas] + [{"choices": [{"finish_reason": "tool_calls"}]}]
    stream = "".join(f"data: {json.dumps(event)}\n\n" for event in events).encode()
    server.fail(Answer(200, stream, {"Content-Type": "text/event-stream"}), times=1)
    text(chat, answered(WITH_TOOL, calls_of(chat, WITH_TOOL)))
    function = {"name": "weather", "arguments": "{}", "mark": "m"}
    assert server.requests[-1]["messages"][1] == {
        "role": "assistant",
        "content": "",
        "channel": "a",
        "reasoning_details": [thought | {"text": "haha", "signature": "s"}, sealed],
        "tool_calls": [{"id": "c", "type": "function", "seal": {"a": 1}, "function": function}],
    }


def test_a_refused_parameter_goes_whatever_its_value(start):
    server, chat = start(Claude)
    for temperature in (0.0, 0.7, None):
        assert text(chat, replace(ASKED, temperature=temperature)) == "Warm."
    assert ["temperature" in body for body in server.requests] == [True, False, False, False]


def test_a_refused_value_leaves_the_others(start):
    server, chat = start(Gpt5)
    for reasoning in (False, False, True):
        text(chat, replace(ASKED, temperature=None, reasoning=reasoning))
    assert [body.get("reasoning_effort") for body in server.requests] == ["none", None, None, "medium"]

    server, chat = start()
    server.fail(error(400, "temperature: must be between 0 and 1"), times=1)
    for temperature in (1.8, 0.5):
        text(chat, replace(ASKED, temperature=temperature))
    assert [body.get("temperature") for body in server.requests] == [1.8, None, 0.5]


def test_reasoning_is_given_up_only_where_there_are_tools(start):
    _, chat = start(Gpt56)
    text(chat, replace(WITH_TOOL, reasoning=True))
    efforts = [chat.body(replace(request, reasoning=True))["reasoning_effort"] for request in (WITH_TOOL, ASKED)]
    assert efforts == ["none", "medium"]


@pytest.mark.parametrize("name", ["model", "messages", "tools", "tool_choice", "max_tokens", "stream", "seed"])
def test_what_carries_the_meaning_is_never_dropped(start, name):
    server, chat = start()
    server.fail(Answer(400, {"error": {"message": f"'{name}' is not allowed here.", "param": name}}), times=1)
    with pytest.raises(RemoteError, match="is not allowed here"):
        text(chat, replace(WITH_TOOL, may_call=False))
    assert len(server.requests) == 1


def test_a_refusal_that_goes_on_ends_and_is_not_remembered(start):
    server, chat = start(refused=(refused := set()))
    server.fail(error(400, "Your text on temperature was flagged."))
    with pytest.raises(RemoteError, match="flagged"):
        text(chat, ASKED)
    assert (len(server.requests), refused) == (2, set())


def test_a_list_of_failed_validations_names_its_fields_and_not_the_input_that_it_quotes(start):
    server, chat = start()
    fault = {"loc": ["body", "stream_options"], "msg": "Extra inputs are not permitted", "input": {"temperature": 0}}
    server.fail(Answer(422, {"detail": [fault]}), times=1)
    assert text(chat, ASKED) == "Warm."
    assert set(server.requests[0]) - set(server.requests[1]) == {"stream_options"}


@pytest.mark.parametrize("status", [200, 400])
def test_an_error_in_a_list_is_read(start, status):
    server, chat = start()
    server.fail(Answer(status, [{"error": {"code": 400, "message": "User location is not supported."}}]))
    with pytest.raises(RemoteError, match="User location is not supported"):
        text(chat, ASKED)


def test_content_in_a_list_is_read(start):
    server, chat = start()
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
    server.reply = [[thinking, {"type": "text", "text": "Yes"}], [{"type": "image_url"}, None, ", warm."]]
    assert list(chat.respond(ASKED)) == [Thought("Hm."), "Yes", ", warm."]


@pytest.mark.parametrize("provider", PROVIDERS)
def test_options_are_weighed(start, provider):
    cold, warm = start(provider)[1].weigh(ASKED, ["cold", "warm"])
    assert cold < warm


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_cut_reply_says_so_and_is_continued(start, provider):
    server, chat = start(provider)
    server.reply, server.finish_reason = "It is wa", "length"
    assert [piece for piece in chat.respond(ASKED) if not isinstance(piece, Thought)] == ["It", " is", " wa", Cut()]
    server.reply, server.finish_reason = "It is warm today.", "stop"
    assert text(chat, replace(ASKED, prefill="It is wa")) == "rm today."
    assert [message["role"] for message in server.requests[-1]["messages"]] == ["user", "assistant", "user"]


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize(
    ("schema", "written", "value"),
    [
        (CITY, {"city": "Oslo"}, {"city": "Oslo"}),
        (CITY | {"required": []}, {}, {}),
        ({"type": "array", "items": CITY}, {"value": [{"city": "北京"}]}, [{"city": "北京"}]),
        ({"enum": ["yes", None]}, {"value": None}, None),
    ],
)
def test_any_schema_is_asked_for_and_answered_in_its_own_shape(start, provider, schema, written, value):
    server, chat = start(provider)
    server.reply = json.dumps(written)
    assert json.loads(text(chat, replace(ASKED, schema=schema))) == value
    body = server.requests[-1]
    if form := body["response_format"].get("json_schema"):
        asked = form["schema"]
    else:
        asked = json.loads(body["messages"][0]["content"].splitlines()[-1])
    jsonschema.validate(written, asked)
    assert not jsonschema.Draft202012Validator(asked).is_valid({"value": 5, "city": 5})


def test_one_schema_that_is_not_strict_leaves_the_next_strict(start):
    server, chat = start(Gpt56)
    for schema in (CITY | {"required": []}, CITY):
        text(chat, replace(ASKED, schema=schema))
    assert [body["response_format"]["json_schema"].get("strict") for body in server.requests] == [True, None, True]


def test_a_server_without_structured_output_is_told_the_schema(start):
    server, chat = start()
    server.reply, schema = "[1]", {"type": "array"}
    server.fail(error(400, "Unknown parameter: response_format"), times=3)
    assert text(chat, replace(ASKED, schema=schema)) == "[1]"
    assert "response_format" not in server.requests[-1]
    assert server.requests[-1]["messages"][0]["content"].endswith(json.dumps(schema))


def test_anthropic_lists_its_models_to_its_own_headers(start):
    server, chat = start(Claude)
    chat.models()
    chat.check()
    listing, asking = server.headers[0], server.headers[-1]
    assert (listing["x-api-key"], "anthropic-version" in listing, "authorization" in listing) == ("key", True, False)
    assert asking["authorization"] == "Bearer key"
