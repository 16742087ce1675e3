import pytest

from deskmate_models import Call, Function, Request, Turn
from deskmate_models.remote import RemoteChat, Server
from deskmate_models.remote.pieces import Calls
from tests.standin import StandIn

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}}
ASKED = (Turn("user", "As JSON, please."),)


def chat(url="http://127.0.0.1:1/v1", preset=""):
    return RemoteChat(Server(url, "stand-in", preset), None, lambda url, body: None)


def test_calls_are_put_together_from_their_parts():
    with StandIn() as server:
        server.calls = [[("weather", {"city": "北京"}), ("weather", ""), ("weather", "[1]"), ("weather", '{"a": NaN}')]]
        calls = list(chat(server.url).respond(Request(ASKED, functions=(Function("weather", "Now.", SCHEMA),))))
    assert [(call.arguments, call.garbled) for call in calls] == [
        ({"city": "北京"}, False),
        ({}, False),
        ({}, True),
        ({}, True),
    ]
    assert server.requests[0]["tools"][0]["function"] == {
        "name": "weather",
        "description": "Now.",
        "parameters": SCHEMA,
    }


def test_calls_that_share_an_index_are_told_apart_by_id():
    calls = Calls()
    for name in "ab":
        part = {"index": 0, "id": name, "function": {"name": name, "arguments": {"x": 1}}}
        calls.read({"choices": [{"message": {"tool_calls": [part]}}]})
    assert list(calls.whole()) == [Call("a", {"x": 1}, "a"), Call("b", {"x": 1}, "b")]


@pytest.mark.parametrize(
    ("preset", "form"),
    [
        ("llama-server", {"type": "json_schema", "json_schema": {"name": "answer", "schema": SCHEMA}}),
        ("deepseek", {"type": "json_object"}),
        ("", None),
    ],
)
def test_a_schema_goes_as_the_structured_output_that_the_server_has(preset, form):
    body = chat(preset=preset).body(Request(ASKED, schema=SCHEMA, grammar='root ::= "x"'))
    assert body.get("response_format") == form and "grammar" not in body
