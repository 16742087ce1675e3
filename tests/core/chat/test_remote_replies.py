import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from deskmate.chat.events import Text, Thinking
from deskmate.chat.reply import RemoteFailed
from tests.helpers import files_holding, say, write_pdf
from tests.llama_server import llama_server  # noqa: F401

WATCH = """
import os, sys

def note(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        with open(os.environ["WATCHED"], "a") as file:
            print(event, arguments[1:] if event == "socket.connect" else arguments, file=file)

sys.addaudithook(note)
with open(os.environ["WATCHED"], "a") as file:
    print("started", file=file)
"""


def test_a_remote_reply_keeps_reasoning_usage_and_cost_apart(app, space, server, models, monkeypatch, home):
    monkeypatch.setenv("DESKMATE_API_KEY", "sk-very-secret")
    app.profiles.change(None, price_in=2.0, price_out=10.0)
    server.reply, server.reasoning, server.usage = "Paris.", "Think of France.", (1000, 100)
    *events, reply = space.chats.send(space.conversations.open("a"), "Capital of France?", remote=True)
    assert "".join(event.text for event in events if isinstance(event, Thinking)) == "Think of France."
    assert "".join(event.text for event in events if isinstance(event, Text)) == reply.message.content == "Paris."
    receipt = space.conversations.receipt(reply.message)
    assert (receipt.remote, receipt.reasoning, receipt.estimated) == ("default", "Think of France.", False)
    spent = space.conversations.spent(space.conversations.get("a"))
    assert (spent.prompt_tokens, spent.reply_tokens, spent.cost) == (1000, 100, pytest.approx(0.003))
    assert (len(server.requests), models.talker.requests) == (1, [])
    assert files_holding(home, "sk-very-secret") == []


def test_a_conversation_keeps_its_model_and_a_message_may_choose_another(space, server):
    space.chats.set_remote(space.conversations.open("a"), True)
    receipts = [say(space, "Hello", "a", remote=remote).receipt for remote in (None, False, None)]
    assert [receipt.remote for receipt in receipts] == ["default", "", "default"]
    assert say(space, "Hello", "b").receipt.remote == ""


def test_a_failure_keeps_the_message_and_the_partial_reply_and_offers_the_local_model(space, server, cli):
    server.reply = "One two three four"
    server.fail("midstream")
    with pytest.raises(RemoteFailed) as failure:
        say(space, "Count.", "a", remote=True)
    assert [message.content for message in space.conversations.messages(space.conversations.get("a"))] == [
        "Count.",
        "One two",
    ]
    assert list(space.chats.regenerate(failure.value.message, remote=False))[-1].message.content == "All right."
    server.fail("quota")
    run = cli("chat", "--remote", "Again.")
    assert run.status == 1
    assert "All right." in cli(*run.err.split("deskmate ")[-1].split()).out


def test_a_hundred_turns_make_a_hundred_requests_and_send_a_third_of_the_history(app, space, server):
    folder = Path(__file__).parents[2] / "benchmarks" / "summary_data"
    scripts = (tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8")) for name in ("trip", "kitchen"))
    turns = [line.split(" | ") for script in scripts for line in script["turns"].splitlines()][:100]
    for number, (said, _) in enumerate(turns):
        # About 70 words, which is short for a strong model.
        server.reply = " ".join(turns[number - back][1] for back in range(10))
        say(space, said, "long", remote=True)
        app.upkeep.finish()
    spent = space.conversations.spent(space.conversations.get("long"))
    assert len(server.requests) == spent.replies == 100
    contents = [message.content for message in space.conversations.messages(space.conversations.get("long"))]
    whole = sum(len("".join(contents[: 2 * turn + 1])) for turn in range(100))
    assert sum(len(turn["content"]) for body in server.requests for turn in body["messages"]) <= whole / 3
    assert spent.prompt_tokens <= spent.whole_tokens / 3


@pytest.mark.real
def test_a_real_server_answers_from_local_memory(app, space, llama_server):  # noqa: F811
    app.profiles.change("mine", url=llama_server, model="smollm", preset="llama-server", own=True)
    say(space, "My sister Maya lives in Lyon.", remote=True, max_tokens=16)
    app.upkeep.finish()
    reply = say(space, "Where does my sister live?", remote=True, max_tokens=40)
    assert "Lyon" in reply.receipt.prompt
    assert reply.message.content
    assert (reply.receipt.estimated, reply.receipt.reply_tokens > 0) == (False, True)


@pytest.mark.real
def test_offline_a_whole_journey_opens_no_connection(real_app, server, tmp_path):
    real_app.profiles.change(None, own=True)
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    watched = tmp_path / "watched"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "WATCHED": str(watched)}
    environment.pop("HF_HUB_OFFLINE", None)

    def run(*arguments):
        command = [sys.executable, "-m", "deskmate.cli", *map(str, arguments)]
        return subprocess.run(command, env=environment, capture_output=True).returncode

    assert run("chat", "--remote", "--memory", "none", "Hello") == 0
    assert "socket.connect" in watched.read_text()  # the watch works
    real_app.settings.change(offline=True)
    watched.unlink()
    assert run("add", write_pdf(tmp_path / "lease.pdf", ["The monthly rent is 950 euros."]), server.url) == 1
    assert run("ask", "How much is the rent?") == run("chat", "--max-tokens", 8, "I live in Leeds.") == 0
    assert run("memory", "update") == 0
    assert run("chat", "--remote", "--memory", "none", "Hello") == run("models", "use", "chat", "no/model") == 1
    lines = watched.read_text().splitlines()
    assert set(lines) == {"started"}
    assert len(lines) > 6  # the child processes were watched too
