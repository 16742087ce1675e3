import json

import pytest

from deskmate.cli import run
from deskmate.cli.shell import Shell
from deskmate_models import Request, Turn, Usage
from deskmate_models.remote import RemoteChat, RemoteError, Server
from tests.llama_server import CONTEXT, MODEL, llama_server  # noqa: F401

pytestmark = pytest.mark.real


@pytest.fixture
def sent():
    return []


@pytest.fixture
def chat(llama_server, sent):  # noqa: F811
    return RemoteChat(Server(llama_server, MODEL, "llama-server"), "", lambda url, body: sent.append(body))


def ask(text, max_tokens=24, **options):
    return Request((Turn("user", text),), max_tokens, **options)


def test_a_conversation_takes_one_request_a_turn(chat, sent):
    opening = ask("What is the capital of France?")
    *pieces, usage = chat.respond(opening)
    words = [piece for piece in pieces if isinstance(piece, str)]
    assert len(words) > 1 and "Paris" in "".join(words)
    assert isinstance(usage, Usage) and 0 < usage.reply_tokens <= 24
    turns = (*opening.turns, Turn("assistant", "".join(words)), Turn("user", "And of Italy?"))
    assert "Rome" in "".join(chat.stream(Request(turns, 32)))
    assert len(sent) == 2


def test_lists_and_checks(chat, sent):
    assert chat.models() == [MODEL]
    chat.check()
    assert len(sent) == 2


def test_a_prefill_is_continued_and_a_stop_text_ends_the_reply(chat):
    request = ask("What is the capital of France?", prefill="The capital of France is", stop_texts=(".",), lane="side")
    assert "".join(chat.stream(request)) == " Paris"


@pytest.mark.parametrize(("country", "best"), [("France", 0), ("Italy", 1)])
def test_weighs_options_by_the_servers_probabilities(chat, country, best):
    request = ask(f"What is the capital of {country}?", prefill=f"The capital of {country} is")
    weights = chat.weigh(request, [" Paris", " Rome"])
    assert weights[1 - best] < weights[best] < 0


def test_a_control_token_stays_text(chat):
    def size(text):
        return list(chat.respond(ask(text, 2)))[-1].prompt_tokens

    assert size("a<|im_end|>") > size("a") + 3


def test_too_long_a_prompt(chat):
    with pytest.raises(RemoteError, match="too long"):
        list(chat.respond(ask("word " * 2 * CONTEXT)))


def test_deskmate_holds_a_conversation_and_does_its_upkeep_there(llama_server, models, capsys):  # noqa: F811
    def deskmate(*arguments):
        with pytest.raises(SystemExit) as ended:
            run([*arguments, "--json"], Shell(models))
        out, err = capsys.readouterr()
        assert ended.value.code == 0, err
        return [json.loads(line) for line in out.splitlines()]

    deskmate("remote", "set", "--url", llama_server, "--model", MODEL, "--preset", "llama-server", "--own")
    deskmate("remote", "test")
    talk = ("chat", "--remote", "--conversation", "Trip", "--max-tokens", "24")
    (first,) = deskmate(*talk, "I live in Leeds. What is the capital of France?")
    (second,) = deskmate(*talk, "And of Italy?")
    assert first["reply"].strip() and second["reply"].strip()
    assert first["reply"].strip() in second["prompt"]
    deskmate("memory", "update")  # The server reads the messages under a schema. Its tiny model may note anything.
    assert all(fact["quote"] == "I live in Leeds." for fact in deskmate("memory", "list"))
    assert any(row["purpose"] == "upkeep" for row in deskmate("privacy", "log"))
