import threading
from contextlib import closing
from datetime import datetime

import pytest

from deskmate.app import App
from deskmate.store import Store
from deskmate.upkeep import battery, runner
from deskmate.upkeep.backlog import rounded
from deskmate.upkeep.runner import Upkeep
from tests.core.store.test_data_formats import unpack
from tests.formats.make import FOLDER
from tests.helpers import say, write_lines

TIMES = ["2021-03-01T09:00", "2021-03-01T23:59", "2024-07-09T18:00", "2024-07-09T00:00", "1969-01-05T12:00"]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "db")) as opened:
        opened.spaces.ensure("s")
        opened.spaces.ensure("other")
        yield opened


@pytest.fixture
def history(tmp_path):
    rows = [{"conversation": time, "role": "user", "content": time, "time": time} for time in TIMES]
    return write_lines(tmp_path / "old.jsonl", rows)


def drain(store):
    done = []
    while job := store.jobs.next():
        done.append(job)
        store.jobs.finish(job)
    return done


def learned(store):
    return [store.messages.get(job.target).content for job in drain(store) if job.kind == "learn"]


def test_an_import_is_read_newest_day_first_and_each_day_from_its_start(app, space, history):
    space.transfer.import_file(history)
    say(space, "Today")
    assert learned(app._store) == ["Today", *(TIMES[place] for place in (3, 2, 0, 1, 4))]


def test_the_summaries_of_older_days_hold_up_no_learning(app, space, history):
    space.transfer.import_file(history)
    kinds = [job.kind for job in drain(app._store)]
    assert kinds == ["embed", *["summarise", "summarise", "learn", "learn"] * 2, "summarise", "learn"]


def test_a_job_of_today_does_not_join_a_backlog(store):
    store.jobs.add("learn", 1, 7)
    store.jobs.add("learn", 1, 7, backlog=True, time=datetime(2020, 1, 1))
    assert store.jobs.next(backlog=False).target == 7


def test_progress_and_pace_count_the_messages_that_one_job_reads(store, tmp_path, monkeypatch):
    clock, seen = [0], []
    monkeypatch.setattr(runner, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))

    def run(job, stop):
        clock[0] += 8
        for read in store.jobs.pending("learn", range(job.target, job.target + 4)):
            store.jobs.finish(read)

    for target in range(12):
        store.jobs.add("learn", 1, target, backlog=True)
    upkeep = Upkeep(store.jobs, tmp_path / "lock", run)
    assert upkeep.pace() == runner.GUESSED_PACE
    upkeep.finish(lambda progress: seen.append((progress.done, progress.total)))
    assert seen == [(0, 12), (4, 12), (8, 12), (12, 12)]
    assert upkeep.pace() == 2


def test_on_battery_only_the_backlog_waits_and_only_in_the_background(store, tmp_path, power):
    ran = []
    upkeep = Upkeep(store.jobs, tmp_path / "lock", lambda job, stop: ran.append(job.target))
    for target in (1, 2):
        store.jobs.add("learn", 1, target, backlog=True)
    store.jobs.add("learn", 1, 3)
    store.jobs.fail(store.jobs.next(), "Once")  # which puts it behind the backlog
    power.power_plugged = False
    assert [upkeep._take_turn(), upkeep._take_turn(), ran] == [True, False, [3]]
    power.power_plugged = True
    upkeep._take_turn()
    assert ran == [3, 1]
    power.power_plugged = False
    upkeep.finish()
    assert ran == [3, 1, 2]


def test_a_computer_that_cannot_tell_counts_as_plugged_in(power, monkeypatch):
    power.power_plugged = None
    assert not battery.in_use()
    monkeypatch.setattr("psutil.sensors_battery", lambda: None)
    assert not battery.in_use()
    monkeypatch.delattr("psutil.sensors_battery")
    assert not battery.in_use()


def test_a_pause_outlasts_a_restart_and_holds_only_old_messages(models, history):
    with App(models=models) as app:
        app.space().transfer.import_file(history)
        app.space().backlog.pause()
    with App(models=models) as app:
        space = app.space()
        say(space, "Today")
        assert not space.facts.learning.paused
        assert learned(app._store) == ["Today"]
        status = space.backlog.status()
        assert (status.hold, status.unread, status.total) == ("paused", 5, 6)
        space.backlog.resume()
        assert sorted(learned(app._store)) == sorted(TIMES)
        assert not space.backlog.status().waiting


def test_a_pause_is_of_one_space(store):
    for space_id in (1, 2):
        store.jobs.add("learn", space_id, space_id, backlog=True)
    store.jobs.set_flag("paused", 1, on=True)
    assert [job.space_id for job in drain(store)] == [2]


def test_a_pause_interrupts_the_job_that_runs(app, space, history, monkeypatch):
    began, stopped = threading.Event(), threading.Event()

    def run(job, stop):
        if job.kind == "learn":
            began.set()
            if stop.wait(10):
                stopped.set()
            raise runner.Stopped

    monkeypatch.setattr(space, "run", run)
    space.transfer.import_file(history)
    app.upkeep.start(print)
    assert began.wait(10)
    space.backlog.pause()
    assert stopped.wait(10)
    assert space.backlog.status().unread == 5


def test_pausing_all_learning_keeps_the_backlog_where_it_was(app, space, history):
    space.transfer.import_file(history)
    jobs = app._store.jobs
    jobs.finish(jobs.pending("learn", [1])[0])
    space.facts.learning.pause()
    say(space, "Off the record")
    app.upkeep.finish()
    assert space.backlog.status().hold == "not learning"
    space.facts.learning.resume()
    assert learned(app._store) == [TIMES[place] for place in (3, 2, 1, 4)]


def test_update_estimates_pauses_and_resumes(cli, history):
    cli("import", history)
    waiting = "Old messages that wait for `deskmate memory update --resume`: 5."
    assert waiting in cli("memory", "update", "--pause").err
    assert waiting in cli("memory", "update").err
    assert cli("memory", "update", "--pause", "--resume").status == 2
    said = cli("memory", "update", "--resume").err
    assert "Old messages to read: 5, in about 2 minutes." in said
    assert "Memory is up to date." in said


@pytest.mark.parametrize("answer", ["decline", "read_again"])
def test_a_folder_of_the_first_release_is_offered_a_new_reading_once(home, models, answer):
    unpack(FOLDER / "009.zip", home)
    with App(models=models) as app:
        status = app.space().backlog.status()
        assert status.offered
        assert not status.waiting
        assert "offered" not in [job.kind for job in drain(app._store)]
    with App(models=models) as app:
        assert app.space().backlog.status().offered
        getattr(app.space().backlog, answer)()
    with App(models=models) as app:
        assert not app.space().backlog.status().offered
        assert len(learned(app._store)) == (status.total if answer == "read_again" else 0)


def test_a_new_folder_is_offered_nothing(space):
    say(space, "Today")
    assert not space.backlog.status().offered


def test_estimates_are_rounded():
    assert [rounded(seconds) for seconds in (0, 1000, 5399, 5400, 100_000)] == [
        (2, "minutes"),
        (17, "minutes"),
        (90, "minutes"),
        (2, "hours"),
        (28, "hours"),
    ]
