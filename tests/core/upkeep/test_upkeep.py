import os
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from deskmate import DeskmateError
from deskmate.app import App
from deskmate.store import Store
from deskmate.store.jobs import DIED, MAX_ATTEMPTS
from deskmate.upkeep.runner import Upkeep
from deskmate_models import Stopped
from tests.helpers import say, write_lines


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "db")) as opened:
        opened.spaces.ensure("s")
        yield opened


def test_jobs_survive_a_restart(models):
    with App(models=models) as app:
        say(app.space(), "I keep bees.")
    with App(models=models) as app:
        assert app.upkeep.waiting() > 0
        app.upkeep.finish()
        assert app.upkeep.waiting() == 0
    assert "I keep bees." in models.encoder.embedded


def test_a_job_that_always_fails_is_set_aside_and_the_rest_run(store, tmp_path):
    done = []

    def run(job, stop):
        if job.target == 1:
            raise ValueError("no good")
        done.append(job.target)

    for target in (1, 2, 3):
        store.jobs.add("learn", 1, target)
    with pytest.raises(DeskmateError, match="no good"):
        Upkeep(store.jobs, tmp_path / "lock", run).finish()
    assert done == [2, 3]
    assert [job.target for job in store.jobs.set_aside()] == [1]


def test_a_running_job_steps_aside_and_runs_again_later(store, tmp_path):
    started, interrupted, finished = threading.Event(), threading.Event(), threading.Event()

    def run(job, stop):
        if interrupted.is_set():
            return finished.set()
        started.set()
        stop.wait(10)
        interrupted.set()
        raise Stopped

    store.jobs.add("learn", 1, 1)
    upkeep = Upkeep(store.jobs, tmp_path / "lock", run)
    upkeep.start(print)
    assert started.wait(10)
    with upkeep.aside():
        assert interrupted.wait(10)
        assert not finished.is_set()
    assert finished.wait(10)
    upkeep.stop()
    upkeep.join()
    assert store.jobs.waiting() == 0


START = """
import os, sys, time
from pathlib import Path
from deskmate.store import Store
from deskmate.upkeep.runner import Upkeep

folder = Path(sys.argv[1])
upkeep = Upkeep(Store(folder / "db").jobs, folder / "lock", lambda job, stop: job.target == 1 and os._exit(9))
upkeep.start(print)
while upkeep.waiting():
    time.sleep(0.01)
upkeep.stop()
upkeep.join()
"""


def test_a_job_that_ends_the_process_is_set_aside_and_tried_once_a_day(store, tmp_path):
    def start():
        return subprocess.run([sys.executable, "-c", START, tmp_path], capture_output=True, text=True, timeout=60)

    for target in (1, 2):
        store.jobs.add("learn", 1, target)
    assert [start().returncode for _ in range(MAX_ATTEMPTS)] == [9] * MAX_ATTEMPTS
    assert "set aside" in start().stdout
    store.jobs.add("learn", 1, 1)
    assert start().returncode == 0
    assert [(job.target, job.error) for job in store.jobs.set_aside()] == [(1, DIED)]
    os.utime(tmp_path / "lock.died", (0, 0))
    assert [start().returncode for _ in range(2)] == [9, 0]

    # Had the kills been bad luck, asking for the work is enough.
    Upkeep(store.jobs, tmp_path / "lock", lambda job, stop: None).finish()
    assert store.jobs.set_aside() == []


@pytest.mark.parametrize("interruption", [Stopped, KeyboardInterrupt])
def test_an_interruption_is_not_an_attempt(store, tmp_path, interruption):
    def run(job, stop):
        raise interruption

    store.jobs.add("learn", 1, 1)
    for _ in range(MAX_ATTEMPTS + 1):
        with pytest.raises(interruption):
            Upkeep(store.jobs, tmp_path / "lock", run).finish()
    assert store.jobs.next().attempts == 0


def test_what_an_import_leaves_waits_behind_the_work_of_a_new_message(app, space, tmp_path):
    rows = [{"conversation": "old", "role": "user", "content": "I live in Leeds."}]
    space.transfer.import_file(write_lines(tmp_path / "old.jsonl", rows))
    say(space, "I have a cat.", "new")
    jobs, order = app._store.jobs, []
    while job := jobs.next():
        order.append(job.kind)
        jobs.finish(job)
    assert order == ["embed", "summarise", "learn", "summarise", "learn"]
