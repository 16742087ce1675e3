"""What is used while a default cannot be had, against a hub on the loopback interface."""

import json
import os
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from deskmate import DeskmateError
from deskmate.app import App
from deskmate.models import LocalModels, choices
from deskmate_models import catalogue, computer
from deskmate_models.install import DownloadError, find, install
from tests.models.install.test_manager import GGUF, deskmate

DEFAULT, STAND_IN, LAST_RESORT = "Qwen3-4B-Instruct-2507", "SmolLM3-3B", "SmolLM2-360M-Instruct"


@pytest.fixture
def hub(hub, monkeypatch):
    """Every chat model is a GGUF file here, which is never loaded."""
    hub.files = {catalogue.lookup(DEFAULT).file: GGUF, "config.json": b"{}", "model.safetensors": b"weights"}
    monkeypatch.setattr(computer, "memory", lambda: 16 * 2**30)
    monkeypatch.setattr(LocalModels, "_chat_of", lambda self, installed: installed)
    return hub


@contextmanager
def run():
    """One run of Deskmate, which lasts until its work in the background is done."""
    notices = []
    with App(on_notice=notices.append) as app:
        yield SimpleNamespace(app=app, models=app._models, notices=notices)
        for thread in app._models._supplier._retries.values():
            thread.join()


def chat():
    with run() as one:
        names = {one.models.chat().name for _ in range(2)}
    assert len(one.notices) == len(set(one.notices))
    return min(names), " ".join(one.notices)


def refuse(hub, *names):
    hub.statuses = {catalogue.lookup(name).repo: 403 for name in names}


def wait(home, seconds, role="chat"):
    then = time.time() - seconds
    os.utime(home / f"default-{role}.failed", (then, then))


def saved(home):
    return json.loads((home / "settings.json").read_bytes()) if (home / "settings.json").exists() else {}


def test_a_refused_default_gets_a_stand_in_and_comes_back_by_itself(hub, home):
    refuse(hub, DEFAULT)
    assert chat()[0] == STAND_IN
    hub.requests.clear()
    name, said = chat()
    assert (name, hub.requests, saved(home)) == (STAND_IN, [], {})
    assert f"(HTTP 403). {STAND_IN} stands in until {DEFAULT} can be downloaded." in said

    wait(home, choices.RETRY_SECONDS)
    chat(), chat()
    assert len(hub.requests) == 1  # and then another wait

    refuse(hub)
    wait(home, choices.RETRY_SECONDS)
    hub.stall_after = 2**18
    with run() as one:
        assert one.models.chat().name == STAND_IN  # while the default is still on its way
        hub.go_on.set()
    assert chat() == (DEFAULT, f"{DEFAULT} has arrived, and replaces its stand-in.")
    assert (chat(), saved(home)) == ((DEFAULT, ""), {"chat_model": DEFAULT})


def test_the_list_and_the_doctor_name_the_stand_in(hub):
    refuse(hub, DEFAULT, "MiniCPM5-2B")
    chat()
    (starred,) = (line for line in deskmate("models", "list").splitlines() if line.startswith("* chat"))
    assert STAND_IN in starred and "stands in for" in starred
    assert f"{STAND_IN}, standing in for" in deskmate("doctor", status=1)  # the file is no model


def test_a_dropped_connection_downloads_no_stand_in_and_resumes(hub):
    hub.cut_after = 0
    with pytest.raises(DownloadError, match="connection"):
        chat()
    assert hub.listings == 1
    hub.cut_after = None
    assert chat() == (DEFAULT, "")


def test_an_installed_laptop_model_is_preferred_to_the_last_resort(hub):
    for name in (LAST_RESORT, STAND_IN):
        install("chat", name)
    hub.cut_after = 0
    assert chat()[0] == STAND_IN


def test_the_last_resort_is_never_downloaded(hub):
    refuse(hub, DEFAULT, STAND_IN)
    with pytest.raises(DownloadError, match=STAND_IN):
        chat()
    assert find("chat", LAST_RESORT) is None


def test_the_last_resort_stands_in_only_until_anything_better_can_be_had(hub, home):
    install("chat", LAST_RESORT)
    refuse(hub, DEFAULT, STAND_IN)
    chat()
    refuse(hub, DEFAULT)
    hub.requests.clear()
    name, said = chat()
    assert (name, hub.requests, saved(home)) == (LAST_RESORT, [], {})
    assert "too small to answer well" in said
    wait(home, choices.LAST_RESORT_SECONDS)
    assert chat()[0] == STAND_IN


def test_the_fall_back_that_the_first_release_saved_is_left_but_a_choice_is_kept(hub, home):
    install("chat", LAST_RESORT)
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"chat_model": LAST_RESORT}))
    name, said = chat()
    assert name == DEFAULT
    assert f"To keep it: deskmate models use chat {LAST_RESORT}" in said
    assert deskmate("models", "use", "chat", LAST_RESORT) == f"The chat model is now {LAST_RESORT}.\n"
    assert chat() == (LAST_RESORT, "")


def test_choosing_the_stand_in_ends_the_notices_and_the_tries(hub):
    refuse(hub, DEFAULT)
    chat()
    deskmate("models", "use", "chat", STAND_IN)
    hub.requests.clear()
    assert (chat(), hub.requests) == ((STAND_IN, ""), [])


def test_offline_an_installed_stand_in_is_used_without_a_request(hub, home):
    with run() as one:
        one.app.settings.change(offline=True)
    with pytest.raises(DeskmateError, match="offline"):
        chat()
    install("chat", STAND_IN)
    hub.requests.clear()
    name, said = chat()
    assert (name, hub.requests, saved(home)) == (STAND_IN, [], {"offline": True})
    assert "offline" in said and "stands in" in said


def test_the_return_of_the_default_embedder_queues_embedding(hub, home):
    default = catalogue.default("embedding")
    refuse(hub, default)
    with run() as one:
        one.app.space()
        assert one.models.embedder().name == catalogue.stand_in("embedding")
        assert one.app.upkeep.waiting() == 0
    refuse(hub)
    wait(home, choices.RETRY_SECONDS, "embedding")
    with run() as one:
        one.models.embedder()
    with run() as one:
        assert one.models.embedder().name == default
        assert one.app.upkeep.waiting() == 2  # the messages and the documents
