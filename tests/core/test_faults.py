"""What a laptop does to a program: kills, a full disk, other programs in the same folder."""

import logging
import os
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from deskmate.app import App
from deskmate.search import graph
from deskmate.store import outside_writes, prompt_caches
from deskmate.store.search import Entries
from deskmate_models import ModelError
from deskmate_models.local import model_process
from tests.core.library.helpers import add, write
from tests.helpers import files_holding, say

ROOT = Path(__file__).parents[2]
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and limits on a process")


def run(*arguments):
    done = subprocess.run([sys.executable, "-m", *map(str, arguments)], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@linux
def test_a_kill_in_each_kind_of_work_does_no_harm():
    assert run("tests.benchmarks.kills", "--count", 6).count("1 of 1 kills did no harm") == 6


@linux
@pytest.mark.parametrize("mishap", ["full_disk", "read_only", "crowd", "limits"])
def test_a_mishap(mishap, tmp_path):
    run("tests.core.mishaps", tmp_path, mishap)


@pytest.mark.parametrize("what", ["text", "document", "space"])
def test_a_wipe_that_was_cut_short_is_finished_by_the_next_start(app, models, home, tmp_path, monkeypatch, what):
    monkeypatch.setattr(graph, "SAVE_AFTER", 1)
    space, text = app.space(), "The quokka sleeps."
    if what == "document":
        add(space, write(tmp_path, {"a.txt": text}) / "a.txt")
    else:
        say(space, text, "told")
    app.upkeep.finish()
    vector = models.encoder.embed([text])[0].tobytes()
    (file,) = (home / "index").iterdir()
    file.with_name(f".{file.name}.0000.part").write_bytes(file.read_bytes())
    prompt_caches.file_for(app._store.db.path, 1).write_text(text)
    delete = {
        "text": lambda: space.forgetting.erase(space.forgetting.of_text("quokka")),
        "document": lambda: space.library.remove(tmp_path / "a.txt"),
        "space": lambda: app.spaces.delete("Personal"),
    }
    with monkeypatch.context() as cut, pytest.raises(SystemExit):
        cut.setattr(Entries, "compact", sys.exit)
        delete[what]()
    assert files_holding(home, "quokka")
    with App(models=models) as again:
        assert files_holding(home, "quokka") == []
        assert not any(vector in file.read_bytes() for file in (home / "index").iterdir())
        assert (again.check(), again._store.wipes.owed()) == ([], 0)


def test_a_document_removed_during_a_reply_stays_out_of_its_receipt(space, models, home, tmp_path):
    add(space, write(tmp_path, {"a.txt": "The zebra sleeps in Zanzibar."}) / "a.txt")

    def forget(request):
        assert "Zanzibar" in models.talker.last_prompt
        space.library.remove(tmp_path / "a.txt")
        return "The zebra sleeps."

    models.talker.reply = forget
    assert space.conversations.receipt(say(space, "Where does the zebra sleep?").message).redacted
    assert files_holding(home, "zanzibar") == []


@pytest.mark.parametrize("harm", ["missing", "unwritable"])
def test_search_needs_no_index_file(app, space, models, home, monkeypatch, harm):
    monkeypatch.setattr(graph, "SAVE_AFTER", 1)
    say(space, "The zebra escaped.")
    app.upkeep.finish()
    (file,) = (home / "index").iterdir()
    file.unlink()
    if harm == "unwritable":
        monkeypatch.setattr(os, "fsync", lambda descriptor: os.close(-1))
    with App(models=models) as again:
        assert again.space().recall.find("zebra", 1)[0].message.content == "The zebra escaped."
        assert (again.check(), file.exists()) == ([], harm == "missing")


def test_a_model_that_hangs_or_is_killed_is_explained_and_started_again(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests" / "models"), prepend=os.pathsep)
    monkeypatch.setattr(model_process, "SILENCE_SECONDS", 3)
    with closing(
        model_process.ModelProcess("the model", "hosted:Loading", "load", "load", gpu=False, on_notice=print)
    ) as model:
        for fate, cause in (("suspend", "The model ran out of time"), ("kill", "The model (was )?ended")):
            pieces = model.loaded().stream("speak", timeout=None if fate == "suspend" else 60)
            getattr(psutil.Process(next(pieces)), fate)()
            with pytest.raises(ModelError, match=cause):
                list(pieces)
        assert model.loaded().call("on_gpu", timeout=60) is False


def test_in_the_background_a_job_that_always_fails_is_told_of_and_no_text_is_logged(models, monkeypatch, caplog):
    def fail(*arguments):
        raise ValueError("My zebra \ud83d")

    told = threading.Event()
    caplog.set_level(logging.INFO)
    with App(models=models, on_notice=lambda notice: (logging.warning(notice), told.set())) as app:
        space = app.space()
        monkeypatch.setattr(space.facts.learning, "learn", fail)
        monkeypatch.setattr(app, "_warm", fail)
        say(space, "My zebra escaped.")
        app.start()
        assert told.wait(60)
        assert ([job.kind for job in app.upkeep.set_aside()], app.upkeep.waiting()) == (["learn"], 0)
    assert "set aside" in caplog.text
    assert "zebra" not in caplog.text


def test_an_open_program_hears_of_the_writes_of_others_and_of_its_own_only_once(app, space, models, monkeypatch):
    monkeypatch.setattr(outside_writes, "POLL_SECONDS", 3600)
    heard, lookout = [], app._store.outside_writes
    lookout.start()
    app.on_change(heard.append)
    app.spaces.create("Own")
    lookout.poll()
    assert heard == ["spaces"]
    with App(models=models) as other:
        say(other.space(), "The zebra escaped.")
        other.upkeep.finish()
    app.spaces.create("Next")  # must not hide what came before it
    lookout.poll()
    lookout.poll()
    assert heard == ["spaces", "spaces", *outside_writes.TOPICS]


def test_a_started_program_finds_what_another_wrote_and_opens_no_port(app, space, models, monkeypatch):
    monkeypatch.setattr(outside_writes, "POLL_SECONDS", 0.01)
    process, heard = psutil.Process(), threading.Event()
    sockets = set(process.net_connections())
    say(space, "The kettle whistles.")
    app.upkeep.finish()
    app.on_change(lambda topic: heard.set() if topic == "spaces" else None)
    app.start()
    with App(models=models) as other:
        say(other.space(), "The zebra escaped.")
        other.upkeep.finish()
    assert heard.wait(60)
    hit = space.recall.find("zebra", 1)[0]
    assert (hit.message.content, app.check()) == ("The zebra escaped.", [])
    assert {found.laddr for found in process.net_connections()} <= {found.laddr for found in sockets}


@linux
@pytest.mark.parametrize("existed", [False, True])
def test_the_data_folder_is_private(home, models, existed):
    if existed:
        home.mkdir()
        home.chmod(0o777)
    with App(models=models):
        assert home.stat().st_mode & 0o777 == 0o700
