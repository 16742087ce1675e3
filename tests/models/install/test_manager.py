"""The model manager and its commands, against a hub on the loopback interface."""

import errno
import json
import os
import random
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import psutil
import pytest

from deskmate import DeskmateError
from deskmate.app import App
from deskmate.models import LocalModels, loaded
from deskmate_models import ModelError, Stopped, computer

GGUF = b"GGUF" + random.Random(0).randbytes(2**21)
REPO = "owner/model"


@pytest.fixture
def app(hub):
    hub.files = {"model.gguf": GGUF, "config.json": b"{}", "model.safetensors": b"weights"}
    with App() as opened:
        yield opened


def listed(app, name):
    return next((model for model in app.models.all() if model.name == name), None)


def deskmate(*arguments, status=0, **variables):
    command = [sys.executable, "-m", "deskmate.cli", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | variables)
    assert done.returncode == status, done.stderr
    return done.stdout


def test_download_switch_and_remove(app, hub, models_dir):
    model = app.models.download("chat", REPO)
    assert model == listed(app, REPO)
    assert (model.source, model.size, model.installed, model.in_use) == ("other", len(GGUF), True, False)
    app.models.switch("chat", model.path)
    with pytest.raises(DeskmateError, match="in use"):
        app.models.remove("chat", REPO)
    app.models.switch("chat", "owner/other")
    app.models.remove("chat", REPO)
    assert listed(app, REPO) is None
    assert [file.name for file in models_dir.rglob("*.gguf") if file.is_file()] == ["owner--other.gguf"]


def test_what_is_recommended_and_what_fits_follow_the_memory(app, monkeypatch):
    monkeypatch.setattr(computer, "memory", lambda: 5 * 2**30)
    large, small = app.models.all()[:2]
    assert (large.fits, large.recommended, small.fits, small.recommended) == (False, False, True, True)


def test_a_model_that_is_converted_fits_by_its_converted_size(app, monkeypatch):
    monkeypatch.setattr(computer, "memory", lambda: 5 * 2**30)
    model = listed(app, "SmolLM3-3B")
    assert (round(model.size / 1e8), round(model.converted_size / 1e8), model.fits) == (62, 19, True)


def test_an_own_file_stays_listed_and_is_never_deleted(app, hub, tmp_path):
    (path := tmp_path / "模型.gguf").write_bytes(GGUF)
    name = app.models.switch("chat", str(path))
    assert hub.requests == []
    app.models.switch("chat", REPO)
    assert listed(app, name).source == "own"
    assert not app.models.verify("chat", name).checked
    app.models.download("chat", name, again=True)
    app.models.remove("chat", name)
    assert (listed(app, name), path.read_bytes()) == (None, GGUF)


def test_damage_is_found_and_mended(app, hub):
    folder = Path(app.models.download("embedding", REPO).path)
    assert deskmate("models", "verify") == f"{REPO}: sound\n"
    (folder / "model.safetensors").write_bytes(b"weighty")
    (folder / "config.json").unlink()
    faults = json.loads(deskmate("models", "verify", "embedding", REPO, "--json", status=1))["faults"]
    assert faults == ["config.json is missing", "model.safetensors has changed"]
    app.models.download("embedding", REPO, again=True)
    assert app.models.verify("embedding", REPO).faults == ()


@pytest.mark.parametrize("how", ["stop", "cancel", "offline"])
def test_a_download_can_be_ended_and_resumed(app, hub, how):
    stop, hub.stall_after = Event(), 2**18
    end = {
        "stop": stop.set,  # the server stays silent
        "cancel": lambda: (deskmate("models", "cancel", "chat", REPO), hub.go_on.set()),
        "offline": lambda: (app.settings.change(offline=True), hub.go_on.set()),
    }[how]
    with pytest.raises(DeskmateError if how == "offline" else Stopped):
        app.models.download("chat", REPO, lambda progress: end(), stop)
    assert listed(app, REPO) is None
    hub.go_on.set()
    app.settings.change(offline=False)
    assert Path(app.models.download("chat", REPO).path).read_bytes() == GGUF
    assert hub.downloads[-1][1] > 0
    assert not app.models.cancel("chat", REPO)


def test_an_unfinished_download_is_listed_and_can_be_removed(app, hub):
    def interrupt(progress):
        with pytest.raises(ModelError, match="Cancel that first"):
            app.models.remove("chat", name)
        raise Stopped

    name = "SmolLM2-135M-Instruct"
    with pytest.raises(Stopped):
        app.models.download("chat", name, interrupt)
    assert listed(app, name).arrived > 0
    app.models.remove("chat", name)
    assert listed(app, name).arrived == 0


def test_a_reply_that_waits_for_its_model_can_be_stopped(app, hub):
    stop, hub.stall_after = Event(), 2**18
    app.settings.change(chat_model=REPO)
    with pytest.raises(Stopped):
        LocalModels(app.settings, lambda progress: stop.set(), print).chat(stop)


def test_a_disk_without_room_is_refused_before_the_download(app, hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**6))
    with pytest.raises(ModelError, match="needs 2 MB, and the disk has 1 MB free"):
        app.models.switch("chat", REPO)
    assert hub.downloads == []


def test_a_disk_that_fills_leaves_the_old_model_in_use(app, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    app.models.switch("chat", REPO)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for name in (REPO, "owner/other"):
            with pytest.raises(ModelError, match=r"the disk .* is full"):
                app.models.download("chat", name, again=True)
    assert [model.name for model in app.models.all() if model.installed] == [REPO]
    assert app.models.verify("chat", REPO).faults == ()


def test_offline_makes_no_request(app, hub):
    app.settings.change(offline=True)
    with pytest.raises(DeskmateError, match=f"offline, so it cannot download the model {REPO}"):
        app.models.download("chat", REPO)
    assert hub.requests == []


def test_downloads_go_through_the_proxy_and_tell_nothing_of_the_computer(app, hub):
    proxy = os.environ["HF_ENDPOINT"]
    mirror = f"http://localhost:{hub.server_port}"
    deskmate("models", "download", "chat", REPO, HF_ENDPOINT=mirror, http_proxy=proxy, no_proxy="", NO_PROXY="")
    # Only a proxy is asked for a whole URL.
    assert [(target.startswith(mirror), "torch" in agent) for target, agent in hub.requests] == [(True, False)] * 2


def test_the_doctor_without_models_downloads_nothing(app, hub):
    assert deskmate("doctor").count("not installed") == 4
    assert hub.requests == []


def test_the_doctor_names_a_model_that_does_not_load(app):
    app.models.switch("chat", REPO)
    assert "damaged" in app.models.doctor().models[0].error


def test_the_settings_are_checked(app):
    assert deskmate("models", "set", "--device", "CPU", "--unload-minutes", "0") == "device: cpu\nunload_minutes: 0\n"
    with pytest.raises(DeskmateError, match="auto or cpu"):
        app.settings.change(device="tpu")


@pytest.mark.real
def test_a_real_model_is_measured_unloaded_and_loaded_again(tiny_chat, monkeypatch):
    monkeypatch.setattr(loaded, "_IDLE_CHECK_SECONDS", 0.01)
    before = psutil.Process().children()
    with App() as app:
        app.settings.change(chat_model=tiny_chat.name, device="cpu")
        placement, speed = app._models.trial("chat")
        assert placement.backend == "CPU"
        assert min(speed.reading, speed.writing) > 0
        chat = app._models.chat()
        brief = replace(app.settings.read(), unload_minutes=0.001)
        with monkeypatch.context() as patch:
            patch.setattr(app.settings, "read", lambda: brief)
            deadline = time.monotonic() + 30
            while psutil.Process().children() != before and time.monotonic() < deadline:
                time.sleep(0.02)
        assert psutil.Process().children() == before
        assert chat.count(["Hello"]) == [1]
