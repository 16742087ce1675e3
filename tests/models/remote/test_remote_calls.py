import pytest
from jsonschema import Draft202012Validator

from deskmate_models import Call, Function, Request, Turn
from deskmate_models.remote import RemoteChat, Server, schemas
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


def test_calls_with_neither_index_nor_id_are_told_apart():
    calls = Calls()
    for city in "ab":
        part = {"id": "", "function": {"name": "weather", "arguments": f'{{"city": "{city}"}}'}}
        calls.read({"choices": [{"delta": {"tool_calls": [part]}}]})
    first, second = calls.whole()
    assert (first.arguments, second.arguments) == ({"city": "a"}, {"city": "b"}) and first.id != second.id


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"type": "array", "items": {"$ref": "#"}}, [[], [[]]], [{"value": []}]),
        ({"type": "array", "items": {"$ref": "#/$defs/n"}, "$defs": {"n": {"type": "integer"}}}, [1], ["1"]),
        ({"type": "array", "prefixItems": [{"type": "null"}, {"$ref": "#/prefixItems/0"}]}, [None, None], [None, 1]),
        ({"const": {"$ref": "#"}}, {"$ref": "#"}, {}),
        ({"allOf": [SCHEMA, {"type": "object", "properties": {"n": {}}}]}, {"city": "a", "n": 1}, {"city": 1}),
        ({}, 5, None),
    ],
)
def test_a_wrapped_schema_takes_what_it_took(schema, good, bad):
    sent = chat().body(Request(ASKED, schema=schema))["response_format"]["json_schema"]["schema"]
    fits = Draft202012Validator(sent).is_valid
    assert sent["type"] == "object" and fits({"value": good})
    assert not fits({"value": bad} if schema else {})


@pytest.mark.parametrize(
    ("written", "read"),
    [('{ "value" : [1.10, "}"] }', '[1.10, "}"]'), ('{"value": ["cut sho', '["cut sho'), ("[1]", "[1]")],
)
def test_an_answer_is_unwrapped_letter_for_letter(written, read):
    assert list(schemas.unwrapped(written)) == [read]
