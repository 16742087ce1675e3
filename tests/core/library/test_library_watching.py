import os
import shutil
from threading import Event

import pytest

from deskmate.app import App
from deskmate.upkeep import watcher
from tests.core.library.helpers import add, best, states, statuses, write

FILES = {"a.txt": "Otters hold hands.", "b.txt": "Crows count.", "sub/c.txt": "Bees dance."}
ALL_READY = {"a.txt": "ready", "b.txt": "ready", "c.txt": "ready"}


@pytest.fixture
def folder(tmp_path, space):
    add(space, write(tmp_path / "in", FILES))
    return tmp_path / "in"


def scan(space):
    changes = space.library.scan()
    list(space.library.finish())
    return changes.queued, changes.moved, changes.removed


def test_new_changed_moved_and_deleted_files_are_picked_up(app, space, folder, models):
    assert scan(space) == (0, 0, 0)
    write(folder, {"new.txt": "Eels travel.", "a.txt": "Otters keep stones."})
    (folder / "b.txt").rename(folder / "sub" / "ornithology.txt")
    (folder / "sub" / "c.txt").unlink()
    shutil.copy(folder / "sub" / "ornithology.txt", folder / "z.txt")
    models.encoder.embedded.clear()
    assert scan(space) == (3, 1, 1)
    assert sorted(models.encoder.embedded) == ["Eels travel.", "Otters keep stones."]
    assert states(space) == dict.fromkeys(["a.txt", "new.txt", "ornithology.txt", "z.txt"], "ready")
    assert best(space, "ornithology") == ("ornithology.txt", "Crows count.")
    assert app.check() == []


def test_only_the_changed_passages_of_a_file_are_embedded_again(app, space, folder, models):
    text = "# One\n\nEels travel far.\n\n# Two\n\nCrows count to {}."
    write(folder, {"notes.md": text.format("six")})
    scan(space)
    models.encoder.embedded.clear()
    write(folder, {"notes.md": text.format("eleven")})
    scan(space)
    (embedded,) = models.encoder.embedded
    assert "eleven" in embedded
    assert app.check() == []


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_unplugged_drive_deletes_nothing(space, folder, tmp_path, leaves_mount_point):
    folder.rename(tmp_path / "away")
    if leaves_mount_point:
        folder.mkdir()
    assert space.library.scan().away == (str(folder),)
    assert states(space) == ALL_READY


def test_a_drive_mounted_inside_a_watched_folder_may_be_unplugged_too(space, tmp_path, monkeypatch):
    folder, ismount = write(tmp_path / "in", FILES), os.path.ismount
    with monkeypatch.context() as mounted:
        mounted.setattr(os.path, "ismount", lambda path: str(path) == str(folder / "sub") or ismount(path))
        add(space, folder)
    (folder / "sub" / "c.txt").unlink()
    (folder / "b.txt").unlink()
    assert scan(space) == (0, 0, 1)
    assert list(states(space)) == ["a.txt", "c.txt"]


def test_a_file_that_is_away_at_its_turn_is_read_when_it_is_back(space, folder, tmp_path):
    write(folder, {"new.txt": "Eels travel."})
    space.library.scan()
    folder.rename(tmp_path / "away")
    assert [added.status for added in space.library.finish()] == ["failed"]
    (tmp_path / "away").rename(folder)
    assert scan(space) == (1, 0, 0)
    assert states(space)["new.txt"] == "ready"


def test_what_the_user_removed_stays_out_until_it_is_named(space, folder):
    space.library.remove(folder / "a.txt")
    space.library.remove(folder / "sub")
    write(folder, {"a.txt": "Changed since.", "sub/d.txt": "New."})
    assert scan(space) == (0, 0, 0)
    assert statuses(add(space, folder)) == dict.fromkeys(["a.txt", "c.txt", "d.txt"], "skipped") | {
        "b.txt": "unchanged"
    }
    assert statuses(add(space, folder / "a.txt", folder / "sub")) == dict.fromkeys(["a.txt", "c.txt", "d.txt"], "added")
    assert (space.library.remove(folder), space.library.watched()) == (4, [])


def test_an_unwatched_folder_keeps_its_documents_and_is_left_alone(space, folder):
    space.library.unwatch(folder)
    (folder / "a.txt").rename(folder / "new.txt")
    assert scan(space) == (0, 0, 0)
    assert states(space) == ALL_READY


def test_a_failed_file_is_tried_again_only_when_it_changes(space, folder):
    write(folder, {"empty.txt": ""})
    assert [scan(space), scan(space)] == [(1, 0, 0), (0, 0, 0)]
    write(folder, {"empty.txt": "Not any more."})
    assert (scan(space), states(space)["empty.txt"]) == ((1, 0, 0), "ready")


def test_an_open_program_follows_changes_made_before_and_while_it_runs(folder, models, monkeypatch):
    monkeypatch.setattr(watcher, "REST_SECONDS", 0.05)
    write(folder, {"before.txt": "Eels travel."})
    with App(models=models) as app:
        changed, space = Event(), app.space()
        app.on_change(lambda topic: changed.set())

        def wait_for(expected):
            while states(space) != expected:
                assert changed.wait(60)
                changed.clear()

        app.start()
        wait_for(ALL_READY | {"before.txt": "ready"})
        (folder / "before.txt").unlink()
        wait_for(ALL_READY)
