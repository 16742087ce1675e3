"""A child that one program leaves for the next, and work that gives way."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Thread
from unittest.mock import Mock

import psutil
import pytest

from deskmate_models.install import Installed
from deskmate_models.local import models
from deskmate_models.priority import background
from deskmate_models.process import Child, ChildError, handover
from tests.models.process.test_process import eventually, has_ended

PROGRAM = """
from deskmate_models.process import Child
child = Child("the model", "hosted:Hosted", shared_as="chat")
print(child.call("pid"))
child.close({})
"""


@pytest.fixture(autouse=True)
def warm(monkeypatch, models_dir):
    models_dir.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
    monkeypatch.delenv(handover.VARIABLE)
    yield
    handover.dismiss()


def command(linger=60):
    """Its output is captured, so this would hang if the child kept the program's pipes."""
    return int(subprocess.check_output([sys.executable, "-c", PROGRAM.format(linger)], timeout=50))


def model(*arguments):
    return closing(Child("the model", "hosted:Hosted", *arguments, shared_as="chat"))


def test_one_child_serves_several_programs_and_opens_no_port():
    pid = command()
    assert psutil.Process(pid).net_connections("inet") == []
    assert os.name == "nt" or handover.note_of("chat").stat().st_mode & 0o077 == 0
    assert command() == pid
    with model() as child:
        assert (child.call("pid"), list(child.stream("numbers", 3))) == (pid, [0, 1, 2])
    assert eventually(lambda: has_ended(pid))


def test_it_ends_when_nobody_comes():
    pid = command(0.1)
    assert eventually(lambda: has_ended(pid))
    assert not handover.note_of("chat").exists()


def test_it_makes_way_for_another_model():
    pid = command()
    with model(__file__) as child:
        assert child.call("pid") != pid
    assert eventually(lambda: has_ended(pid))


def test_two_programs_never_share_one():
    pid = command()
    with model() as first, model() as second:
        assert first.call("pid") == pid != second.call("pid")


def test_one_that_died_while_it_waited_is_replaced():
    psutil.Process(pid := command()).kill()
    assert eventually(lambda: has_ended(pid))
    assert command() != pid


def test_a_crash_after_the_handover_is_a_plain_error_and_it_starts_again():
    command()
    with model() as child:
        with pytest.raises(ChildError, match="ended unexpectedly"):
            child.call("exit")
        assert child.call("echo", 1) == 1


def test_it_can_be_switched_off(monkeypatch):
    monkeypatch.setenv(handover.VARIABLE, "0")
    assert has_ended(command())


@pytest.mark.skipif(sys.platform != "linux" or os.nice(0) >= 10, reason="needs threads whose priority can fall")
def test_only_background_calls_run_at_a_low_priority():
    with model() as child:
        usual = child.call("niceness")
        with background():
            assert child.call("niceness") > usual
        assert child.call("niceness") == usual


@pytest.mark.skipif(os.name == "nt", reason="needs a signal")
def test_one_that_does_not_answer_is_passed_over(monkeypatch):
    monkeypatch.setattr(handover, "_ANSWER_SECONDS", 0.2)
    (stopped := psutil.Process(command())).suspend()
    taking = Thread(target=handover.take, args=(handover.note_of("chat"), ""), daemon=True)
    taking.start()
    taking.join(30)
    hung = taking.is_alive()
    stopped.resume()
    assert not hung
    assert eventually(lambda: has_ended(stopped.pid))


def test_it_does_not_serve_a_program_that_asks_for_another_gpu(monkeypatch):
    pid = command()
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "7")
    assert command() != pid


@pytest.mark.skipif(os.name == "nt" or os.nice(0) >= 19, reason="needs a priority that can fall")
def test_one_that_a_humble_program_left_does_not_slow_the_next():
    pid = int(subprocess.check_output([sys.executable, "-c", "import os; os.nice(1)" + PROGRAM.format(60)]))
    assert command() != pid


def test_the_models_folder_may_be_shared_or_read_only(models_dir):
    command()
    assert list(models_dir.iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="the temporary folder is the user's own")
def test_a_note_that_others_could_have_written_is_not_followed(monkeypatch):
    pid = command()
    with monkeypatch.context() as patch:
        note, wanted = handover.note_of("chat"), json.loads(handover.note_of("chat").read_bytes())["identity"]
        patch.setattr(os, "getuid", lambda: os.geteuid() + 1)
        assert handover.take(note, wanted) is None
    assert command() == pid


def test_it_ends_when_an_installer_deletes_its_note():
    pid = command()
    handover.note_of("chat").unlink()
    assert eventually(lambda: has_ended(pid))


def test_it_has_let_go_of_a_model_before_that_is_moved(models_dir):
    pid = command()
    (path := models_dir / "model.gguf").touch()
    Installed("chat", "model", path).move_out(models_dir)
    assert has_ended(pid)


@pytest.mark.parametrize("role", ["chat", "embedding"])
def test_a_model_whose_file_was_replaced_is_another_model(tmp_path, monkeypatch, role):
    def asked():
        process = Mock()
        monkeypatch.setattr(models, "ModelProcess", process)
        installed = Installed(role, "own", file if role == "chat" else tmp_path)
        models.LocalChat(installed) if role == "chat" else models.Encoders().embedder(installed).fit(["a"], 1)
        return [one for call in process.mock_calls for one in call.args if isinstance(one, Installed)]

    monkeypatch.setattr(models._Encoder, "_call", lambda self, *_: [self._process.loaded(self._installed)])
    (file := tmp_path / "model.safetensors").write_text("old")
    before = asked()
    assert before == asked() != []
    file.write_text("newer")
    assert asked() != before
