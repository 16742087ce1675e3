"""The same requests to the local runtime and to a real llama-server, on one model file.

The small model proves the plumbing. With DESKMATE_TEST_CHAT naming an abler one, its choices are checked too.
"""

import json
from contextlib import closing
from dataclasses import replace

import jsonschema
import pytest

from deskmate_models import Call, Cut, Function, Request, Turn
from deskmate_models.install import install
from deskmate_models.local.models import LocalChat
from deskmate_models.remote import RemoteChat, Server
from tests.llama_server import ABLE_CHAT, CHAT, MODEL, llama_server  # noqa: F401

pytestmark = pytest.mark.real
able = pytest.mark.skipif(not ABLE_CHAT, reason="DESKMATE_TEST_CHAT names no model that can choose tools")


def fields(**properties):
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


TOOLS = (
    Function("weather", "Gives the weather in a city.", fields(city={"type": "string"})),
    Function("multiply", "Multiplies two numbers.", fields(a={"type": "integer"}, b={"type": "integer"})),
)
NAME = {"type": "string", "maxLength": 12}
PERSON = fields(name=NAME, age={"type": "integer", "minimum": 0, "maximum": 120})


@pytest.fixture(scope="module", params=["local", "llama-server"])
def chat(request):
    if request.param == "local":
        model = LocalChat(install("chat", CHAT))
    else:
        address = Server(request.getfixturevalue("llama_server"), MODEL, "llama-server", timeout=600)
        model = RemoteChat(address, "", lambda url, body: None)
    with closing(model):
        yield model


def ask(text, max_tokens=96, **options):
    return Request((Turn("user", text),), max_tokens, **options)


def said(chat, request):
    pieces = list(chat.respond(request))
    text = "".join(piece for piece in pieces if isinstance(piece, str))
    return text, tuple(piece for piece in pieces if isinstance(piece, Call)), Cut() in pieces


def with_results(request, calls, *results):
    answers = (Turn("tool", result, (call,)) for call, result in zip(calls, results, strict=True))
    return replace(request, turns=(*request.turns, Turn("assistant", "", calls), *answers))


@pytest.mark.parametrize(
    "schema",
    [
        PERSON,
        {"type": "array", "items": {"$ref": "#/$defs/one"}, "minItems": 1, "maxItems": 2, "$defs": {"one": PERSON}},
        {"enum": ["住在上海", "住在北京"]},
        {"type": "boolean"},
        fields(pet={"anyOf": [NAME, {"type": "null"}]}),
    ],
    ids=["object", "list", "choice", "boolean", "nullable"],
)
def test_a_reply_fits_its_schema(chat, schema):
    text, _, cut = said(chat, ask("Ada is 36 and lives in Shanghai. Tell me of her.", 160, schema=schema))
    jsonschema.validate(json.loads(text), schema)
    assert not cut


def test_calls_and_their_results_are_read_and_answered(chat):
    request = ask("What is the weather in Paris and in Oslo?", 24, functions=TOOLS, may_call=False)
    calls = Call("weather", {"city": "Paris"}, "call00001"), Call("weather", {"city": "Oslo"}, "call00002")
    text, more, _ = said(chat, with_results(request, calls, "Sunny, 17 degrees.", "Snow, 2 degrees."))
    assert text.strip() and not more


def test_a_cut_reply_says_so_and_goes_on_where_it_stopped(chat):
    request = ask("Write a long story about a lighthouse.", 12)
    whole, _, _ = said(chat, request)
    start, _, cut = said(chat, replace(request, max_tokens=6))
    assert cut and start and whole.startswith(start)
    rest, _, _ = said(chat, replace(request, prefill=start))
    # Reading a text and writing it round differently, so only the next word is sure to be the same.
    assert rest.split()[0] == whole.removeprefix(start).split()[0] and rest[0] == whole[len(start)]


def test_a_reply_that_ends_by_itself_is_not_cut(chat):
    text, _, cut = said(chat, ask("What is the capital of France?", 200))
    assert "Paris" in text and not cut


@able
@pytest.mark.parametrize(
    ("question", "call", "result", "answer"),
    [
        ("What is the weather in Paris?", ("weather", {"city": "Paris"}), "Sunny, 17 degrees.", "17"),
        ("Multiply 1873 by 419.", ("multiply", {"a": 1873, "b": 419}), "784787", "784787"),
    ],
)
def test_the_right_tool_is_called_and_its_result_is_used(chat, question, call, result, answer):
    request = ask(question, 200, functions=TOOLS)
    _, calls, _ = said(chat, request)
    assert [(each.name, each.arguments) for each in calls] == [call]
    text, more, _ = said(chat, with_results(request, calls, result))
    assert answer in text.replace(",", "") and not more


@able
def test_a_schema_is_filled_from_the_text(chat):
    text, _, _ = said(chat, ask("Ada is 36. Give her name and age as JSON.", schema=PERSON))
    assert json.loads(text) == {"name": "Ada", "age": 36}
