"""A child that one program leaves for the next, and work that gives way."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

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


def test_it_ends_when_nobody_comes(models_dir):
    pid = command(0.1)
    assert eventually(lambda: has_ended(pid))
    assert list(models_dir.iterdir()) == []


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
