"""The main job on real models, through the real command."""

import json
import os
import subprocess
import sys

import huggingface_hub.constants  # noqa: F401  (it reads HF_HUB_OFFLINE once, and must not do so inside a test)
import pytest

from deskmate.app import App
from deskmate_models import ModelError, catalogue, install
from tests.conftest import REAL_MODELS
from tests.helpers import say, write_pdf

pytestmark = pytest.mark.real


def deskmate(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "deskmate.cli", "--json", *map(str, arguments)],
        env={**os.environ, "HF_HUB_OFFLINE": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_new_conversation_remembers_after_a_restart(real_app):
    deskmate("chat", "--max-tokens", 24, "My sister Maya lives in Lyon.")
    (row,) = deskmate("chat", "--max-tokens", 40, "Where does my sister live?")
    assert "Lyon" in row["prompt"] and row["reply"]  # what a tiny model makes of it is no test of ours
    assert any({"kind": "message", "id": 1} in block["sources"] for block in row["given"])


def test_a_pdf_answers_with_its_page_and_declines_the_rest(real_app, tmp_path):
    space = real_app.space()
    pdf = write_pdf(tmp_path / "lease.pdf", ["Pets are not allowed.", "The monthly rent is 950 euros."])
    list(space.library.add([pdf]))
    answer = space.ask("How much is the rent?")
    assert "950" in answer.answer
    assert (answer.citations[0].page, answer.citations[0].quote) == (2, "The monthly rent is 950 euros.")
    assert not space.ask("Who discovered penicillin?").found


def test_a_default_that_cannot_be_fetched_gives_way_to_an_installed_stand_in(real_app, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr(catalogue, "default", lambda role: "nobody/no-such-model")
    monkeypatch.setattr(catalogue, "stand_ins", lambda role: [catalogue.lookup(REAL_MODELS[role])])
    notices = []
    with App(tmp_path / "new", on_notice=notices.append) as app:
        assert say(app.space(), "Hello", max_tokens=4).message.content
        assert app.settings.read().chat_model == ""
    assert "SmolLM2-135M-Instruct stands in until nobody/no-such-model can be downloaded." in notices


def test_a_damaged_model_is_named_and_the_message_is_kept(real_app, tmp_path):
    copy = tmp_path / "mine.gguf"
    copy.write_bytes(install.find("chat", REAL_MODELS["chat"]).path.read_bytes())
    real_app.use_model("chat", str(copy))
    os.truncate(copy, 5_000_000)
    space = real_app.space()
    with pytest.raises(ModelError, match=r"mine\.gguf"):
        say(space, "Do not lose this.", "a")
    assert [message.content for message in space.conversations.messages(space.conversations.get("a"))] == [
        "Do not lose this."
    ]
