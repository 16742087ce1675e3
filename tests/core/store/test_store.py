import sqlite3
import threading
from contextlib import closing

import pytest

from deskmate import DeskmateError
from deskmate.app import App
from deskmate.records import Draft
from deskmate.store import Store


def test_a_database_from_a_newer_release_is_refused_untouched(home, models):
    App(models=models).close()
    with closing(sqlite3.connect(home / "deskmate.db")) as db, db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('deskmate', 'from_the_future')")
    before = (home / "deskmate.db").read_bytes()
    with pytest.raises(DeskmateError, match="newer Deskmate"):
        App(models=models)
    assert (home / "deskmate.db").read_bytes() == before


def test_a_file_that_is_no_database_gives_a_plain_message(home, models):
    home.mkdir()
    (home / "deskmate.db").write_bytes(b"not a database" * 100)
    with pytest.raises(DeskmateError, match="not a database"):
        App(models=models)


def test_listeners_hear_of_a_write_only_once_it_is_committed(tmp_path):
    with closing(Store(tmp_path / "db")) as store:
        heard = []
        store.db.listeners.append(heard.append)
        with pytest.raises(ZeroDivisionError), store.write():
            store.spaces.ensure("Lost")
            raise ZeroDivisionError
        assert (heard, store.spaces.names()) == ([], {})
        store.spaces.ensure("Kept")
        assert heard == ["spaces"]


def test_writers_on_one_file_wait_for_each_other(tmp_path):
    def write(name):
        with closing(Store(tmp_path / "db")) as store:
            conversation = store.conversations.ensure(store.spaces.ensure("s"), "shared")
            for number in range(20):
                store.messages.add(conversation, [Draft("user", f"{name} {number}")])

    threads = [threading.Thread(target=write, args=(name,)) for name in "abcd"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with closing(Store(tmp_path / "db")) as store:
        assert len(store.messages.between(1)) == 80


def test_a_job_queued_again_while_it_runs_is_not_lost():
    with closing(Store(None)) as store:
        space = store.spaces.ensure("s")
        store.jobs.add("embed", space, space)
        running = store.jobs.next()
        store.jobs.add("embed", space, space)
        store.jobs.finish(running)
        assert store.jobs.waiting() == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{", "not valid JSON"), ('{"memory_tokens": "lots"}', "whole number"), ('{"colour": 1}', "no setting 'colour'")],
)
def test_faulty_settings_name_the_cause(app, content, cause):
    app.settings.path.write_text(content)
    with pytest.raises(DeskmateError, match=cause):
        app.settings.read()
