import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

import psutil
import pytest

from deskmate_models import ModelError, Stopped
from deskmate_models.process import Child, ChildClosed, ChildError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture(autouse=True)
def hosted_is_importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)


@pytest.fixture
def child():
    with closing(Child("the reader", "hosted:Hosted")) as child:
        yield child


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4) as pool:
        yield pool


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_calls_and_streams_run_in_one_other_process(child):
    child.start()
    pid = child.call("pid")
    assert child.call("echo", "里昂" * 500_000) == "里昂" * 500_000
    assert list(child.stream("numbers", 3)) == [0, 1, 2]
    assert child.call("pid") == pid != os.getpid()


def test_each_thread_gets_its_own_answer(child, pool):
    assert list(pool.map(lambda number: child.call("echo", number), range(200))) == list(range(200))


def test_a_call_may_be_made_in_the_middle_of_a_stream(child):
    assert [child.call("echo", number) for number in child.stream("numbers", 3)] == [0, 1, 2]


def test_the_standard_streams_are_not_the_channel(child):
    assert child.call("chatter") == b""
    assert child.call("echo", 1) == 1


def test_the_working_folder_is_not_importable(child, tmp_path, monkeypatch):
    (tmp_path / "planted.py").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ChildError, match="No module named 'planted'"):
        child.call("load", "planted")


@pytest.mark.parametrize(
    ("how", "kind", "message"),
    [
        ("ours", ModelError, "Plain words."),
        ("odd", ChildError, "The reader failed: Odd words."),
        ("other", ChildError, "The reader failed: bad value"),
        ("memory", ChildError, "The reader ran out of memory."),
    ],
)
def test_an_exception_reaches_the_caller_and_spares_the_child(child, how, kind, message):
    pid = child.call("pid")
    with pytest.raises(ModelError) as raised:
        child.call("fail", how)
    assert (raised.type, str(raised.value)) == (kind, message)
    assert child.call("pid") == pid


def test_a_failed_factory_is_tried_again(tmp_path):
    with closing(Child("the reader", "hosted:Hosted", tmp_path / "file")) as child:
        with pytest.raises(ModelError, match="The file is missing"):
            child.call("echo", 1)
        (tmp_path / "file").touch()
        assert child.call("echo", 1) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("exit",), "exit code 3: last words"),
        pytest.param(("signal", "SIGTERM"), "signal SIGTERM", marks=posix),
        pytest.param(("signal", "SIGKILL"), "SIGKILL.*out of memory", marks=posix),
    ],
)
def test_a_death_is_explained_and_the_next_call_restarts(child, call, cause):
    with pytest.raises(ChildError, match=f"The reader .*{cause}"):
        child.call(*call)
    assert child.call("echo", 1) == 1


def test_a_hang_fails_only_the_call_that_hung(child, pool, tmp_path):
    child.call("pid")
    hung = pool.submit(child.call, "hang", tmp_path / "flag", timeout=1)
    assert eventually((tmp_path / "flag").exists)
    assert child.call("echo", 1) == 1
    with pytest.raises(ChildError, match="The reader ran out of time"):
        hung.result()


def test_an_abandoned_stream_still_times_out(child):
    child.call("pid")
    with closing(child.stream("stall", timeout=1)) as stream:
        assert next(stream) == "first"
    assert child.call("echo", 1) == 1


def test_the_memory_limit():
    with closing(Child("the reader", "hosted:Hosted", memory_limit=150 * 2**20)) as child:
        with pytest.raises(ChildError, match=r"The reader ran out of memory.*150 MB"):
            child.call("grow")
        assert child.call("echo", 1) == 1


def test_stopping_or_closing_a_stream_keeps_the_child(child):
    pid, stop = child.call("pid"), Event()
    stream = child.stream("endless", stop=stop)
    next(stream)
    stop.set()
    with pytest.raises(Stopped):
        next(stream)
    with closing(child.stream("endless")) as stream:
        next(stream)
    assert child.call("pid") == pid


@pytest.mark.parametrize("by_closing", [False, True])
def test_another_thread_ends_a_call(child, pool, tmp_path, by_closing):
    pid, stop = child.call("pid"), Event()
    hung = pool.submit(child.call, "hang", tmp_path / "flag", stop=stop)
    assert eventually((tmp_path / "flag").exists)
    (child.close if by_closing else stop.set)()
    assert type(hung.exception()) is (ChildClosed if by_closing else Stopped)
    assert eventually(lambda: has_ended(pid))
    assert child.call("echo", 1) == 1


def test_the_child_outlives_the_thread_that_first_called_it(child):
    with ThreadPoolExecutor(1) as pool:
        pid = pool.submit(child.call, "pid").result()
    assert child.call("pid") == pid


def test_a_forgotten_child_ends():
    pid = Child("the reader", "hosted:Hosted").call("pid")
    assert eventually(lambda: has_ended(pid))


@posix
def test_ctrl_c_is_left_to_the_parent(child):
    assert os.getpgid(child.call("pid")) != os.getpgid(0)
    assert child.call("signal", "SIGINT") == "survived"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the child must be able to run Python to notice")
def test_a_hung_child_ends_with_a_killed_parent(tmp_path):
    script = (
        "import sys; from deskmate_models.process import Child; child = Child('x', 'hosted:Hosted');"
        "print(child.call('pid'), flush=True); child.call('hang', sys.argv[1])"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "flag"], stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        hung = eventually((tmp_path / "flag").exists)
        parent.kill()
    assert hung
    assert eventually(lambda: has_ended(pid))
