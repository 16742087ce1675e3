import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest

from deskmate import Deskmate, DeskmateError
from deskmate.app import App, backups_of
from deskmate.backups import Backup, Backups, archive, schedule
from deskmate.backups.backups import folder_for, surplus
from deskmate.store import database
from deskmate.store.snapshots import Contents
from tests.helpers import files_holding, say


@pytest.fixture
def backups(home, cli):
    cli("chat", "--conversation", "Home", "I live in Leeds.")
    return backups_of(home)


def said(models):
    with App(models=models) as app:
        history = app.space().conversations
        assert app.check() == []
        return [m.content for m in history.messages(history.get("Home")) if m.role == "user"]


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def spoil(path):
    """Overwrite the page that holds the messages."""
    ((page,),) = run_sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'messages'")
    with path.open("r+b") as file:
        file.seek((page - 1) * database.PAGE_BYTES)
        file.write(b"\xff" * database.PAGE_BYTES)


def garble(words):
    def harm(path):
        path.write_bytes(path.read_bytes().replace(words, b"\xff" + words[1:]))

    return harm


def altered(backup, folder, change):
    with ZipFile(backup.path) as whole:
        whole.extractall(folder)
    change(folder)
    with ZipFile(path := folder / "altered.zip", "w") as whole:
        for name in (archive.NOTE, archive.DATABASE):
            whole.write(folder / name, name)
    return path


def test_a_restore_brings_all_back_and_keeps_what_it_replaces(backups, cli, home, models, tmp_path):
    own = {"settings.json": '{"reply_tokens": 99}', "assistants/厨师.toml": "a", "workflows/w.toml": "w"}
    own |= {"mcp.json": "{}", "remotes.json": "{}", "own-models.json": "{}"}
    for name, text in own.items():
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(text)
    assert cli("backup", tmp_path / "mine.zip", "--json").rows[0]["messages"] == 2
    for name in own:
        (home / name).unlink()
    (home / "assistants" / "later.toml").write_text("later")
    cli("chat", "--conversation", "Home", "I like tea.")
    assert cli("restore").status == 2
    (row,) = cli("restore", "mine.zip", "--yes", "--json").rows
    assert said(models) == ["I live in Leeds."]
    assert {name: file.read_text() for name, file in archive.own_files(home).items()} == own
    assert cli("restore", row["kept"], "--yes").status == 0
    assert said(models) == ["I live in Leeds.", "I like tea."]
    assert list(archive.own_files(home)) == ["assistants/later.toml"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_backups_are_private(backups, tmp_path):
    paths = backups.make().path, backups.make(tmp_path / "mine.zip").path, backups.folder
    assert [path.stat().st_mode & 0o077 for path in paths] == [0, 0, 0]


def test_each_data_folder_has_its_own_place_and_a_throwaway_one_keeps_to_itself(tmp_path, monkeypatch):
    assert folder_for(tmp_path / "a" / "data") != folder_for(tmp_path / "b" / "data")
    assert not folder_for(tmp_path).is_relative_to(tmp_path)
    monkeypatch.delenv("DESKMATE_BACKUPS")
    monkeypatch.setattr("tempfile.gettempdir", lambda: str(tmp_path))
    assert folder_for(tmp_path / "trial") == tmp_path.resolve() / "trial-backups"


def test_a_backup_overwrites_and_deletes_nothing_else(backups, cli, home, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Maya")
    assert "left alone" in cli("backup", letter).err
    assert "data folder" in cli("backup", home / "b.zip").err
    assert cli("backups", "delete", letter, "--yes").status == 1
    assert letter.read_text() == "Dear Maya"


def test_a_failed_backup_leaves_the_one_before_it(backups, tmp_path, monkeypatch):
    first = backups.make(tmp_path / "mine.zip")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    for path in (first.path, None):
        with pytest.raises(OSError, match="No space"):
            backups.make(path)
    assert backups.all() == [first]
    assert not [*tmp_path.rglob("*.part"), *backups.folder.rglob("*.db")]


def test_what_a_killed_restore_left_is_cleared_away(backups, home, models):
    (home / ".restoring").mkdir()
    (home / ".restoring" / "deskmate.db").write_text("I live in Zanzibaria.")
    assert said(models) == ["I live in Leeds."]
    assert not files_holding(home, "Zanzibaria")


FUTURE = "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('deskmate', 'from_the_future')"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda folder: spoil(folder / "deskmate.db"), "is damaged"),
        (lambda folder: run_sql(folder / "deskmate.db", FUTURE), "newer Deskmate"),
        (lambda folder: (folder / archive.NOTE).write_text(json.dumps({"version": 2})), "newer Deskmate"),
        (lambda folder: (folder / archive.NOTE).write_text("[]"), "not a Deskmate backup"),
        (lambda folder: (folder / "deskmate.db").write_bytes(b""), "not a Deskmate backup"),
    ],
)
def test_a_bad_backup_is_refused_by_name(backups, cli, home, tmp_path, change, cause):
    path = altered(backups.make(), tmp_path / "parts", change)
    before = (home / "deskmate.db").read_bytes()
    run = cli("restore", path, "--yes")
    assert (run.status, cause in run.err, str(path) in run.err) == (1, True, True)
    assert (home / "deskmate.db").read_bytes() == before


def test_a_cut_or_altered_file_is_refused(backups):
    path = backups.make().path
    whole = path.read_bytes()
    for data in (whole[:-100], whole[:2000] + bytes(50) + whole[2050:], b"a letter"):
        path.write_bytes(data)
        with pytest.raises(DeskmateError, match="is damaged"):
            backups.restore(path)


def test_an_open_folder_is_backed_up_but_not_restored(backups, models):
    with App(models=models) as app:
        say(app.space(), "I like tea.", "Home")
        made = backups.make()
        with pytest.raises(DeskmateError, match="Another program has"):
            backups.restore(made.path)
    backups.restore(made.path)
    assert said(models) == ["I live in Leeds.", "I like tea."]


@pytest.mark.parametrize(
    "harm",
    [
        spoil,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"no database" * 99),
        lambda path: path.write_bytes((data := path.read_bytes())[:47] + b"\x09" + data[48:]),
        garble(b"TABLE receipts"),
    ],
)
def test_a_damaged_database_is_noticed_and_kept_and_costs_no_backup(backups, cli, home, models, harm):
    good = backups.make(reason="automatic")
    harm(home / "deskmate.db")
    damaged = (home / "deskmate.db").read_bytes()
    for command in (["check"], ["check", "--repair"], ["backup"], ["chat", "--conversation", "Home", "Hi"]):
        run = cli(*command)
        assert (run.status, "deskmate restore" in run.err) == (1, True)
    with pytest.raises(DeskmateError, match="damaged"):
        backups.make(reason="automatic")
    assert backups.all() == [good]
    with ZipFile(cli("restore", "--yes", "--json").rows[0]["kept"]) as kept:
        assert kept.read("deskmate.db") == damaged
    assert said(models) == ["I live in Leeds."]
    assert backups.latest() == good


def test_a_folder_that_starts_afresh_is_told_of_the_old_backups_and_leaves_them(backups, cli, home):
    old = backups.make(reason="automatic")
    (home / "deskmate.db").unlink()
    assert f"deskmate restore {old.path.name}" in cli("chat", "Hi").err
    backups.make(reason="automatic")
    newest = backups.make(reason="automatic")
    assert backups.all() == [newest, old]


def test_a_garbled_text_is_damage_and_is_not_quoted(backups, cli, home):
    garble(b"I live in Leeds.")(home / "deskmate.db")
    for command in (["check"], ["backup"], ["export", home.parent / "all.jsonl"]):
        run = cli(*command)
        assert (run.status, "text is garbled" in run.err, "Leeds" in run.err) == (1, True, False)


def test_restoring_again_does_not_undo_the_restore(backups, cli, models):
    backups.make()
    cli("chat", "--conversation", "Home", "I like tea.")
    assert [cli("restore", "--yes").status for _ in range(2)] == [0, 0]
    assert said(models) == ["I live in Leeds."]


def test_the_backup_of_an_unused_folder_is_not_offered_for_a_lost_one(backups, cli, home):
    old = backups.make()
    (home / "deskmate.db").unlink()
    cli("check")
    backups.make(reason="automatic")
    assert backups.latest() == old


def test_an_emptied_database_keeps_its_log_though_there_is_no_backup(app, space, home, models, tmp_path):
    say(space, "I live in Zanzibaria.")
    (shutil.copytree(home, copy := tmp_path / "copy") / "deskmate.db").write_bytes(b"")
    with pytest.raises(DeskmateError, match="the file is empty"):
        App(copy, models=models)
    assert files_holding(copy, "Zanzibaria")


def test_a_folder_of_any_name_is_backed_up(models, tmp_path):
    with App(tmp_path / "100% 我的 #1", models=models) as app:
        say(app.space(), "I live in Leeds.")
        assert app.backups.make().contents.messages == 2


def test_rotation_keeps_days_then_weeks_and_all_that_the_user_made():
    sunday = datetime(2025, 6, 29)
    daily = [Backup(Path(str(age)), sunday - timedelta(age), "automatic", 1, Contents()) for age in range(40)]
    made = [*daily, Backup(Path("mine"), sunday - timedelta(400), "manual", 1, Contents())]
    assert [b.path.name for b in made if b not in surplus(made)] == ["0", "1", "2", "7", "14", "21", "mine"]


def test_a_program_that_stays_open_backs_up_once_a_day(app, space, monkeypatch):
    monkeypatch.setattr(schedule, "QUIET_SECONDS", 0.01)
    say(space, "I live in Leeds.")
    is_due, answers, rested = schedule.Schedule.is_due, [], threading.Event()

    def watched(self):
        answers.append(is_due(self))
        if not answers[-1]:
            rested.set()
        return answers[-1]

    monkeypatch.setattr(schedule.Schedule, "is_due", watched)
    app.start()
    assert rested.wait(30)
    assert [(b.reason, b.contents.messages) for b in app.backups.all()] == [("automatic", 2)]


def test_the_first_command_of_a_day_that_changes_something_backs_up(cli, home):
    def after_a_night(*arguments):
        yesterday = (datetime.now() - timedelta(1)).timestamp()
        os.utime(home / "backup.tried", (yesterday, yesterday))
        assert cli(*arguments).status == 0
        return [(backup.reason, backup.contents.messages) for backup in backups_of(home).all()]

    cli("chat", "I live in Leeds.")
    cli("chat", "I have a cat.")
    assert after_a_night("memory", "list") == []
    assert after_a_night("chat", "Good morning.") == [("automatic", 6)]
    assert after_a_night("chat", "One a day is enough.") == [("automatic", 6)]


def test_a_command_whose_backup_fails_still_succeeds_and_says_so(cli, home):
    cli("chat", "I live in Leeds.")
    os.utime(home / "backup.tried", (10**9, 10**9))
    backups_of(home).folder.parent.write_text("a file is in the way")
    run = cli("chat", "Good morning.")
    assert (run.status, "No backup could be made" in run.err) == (0, True)
    assert "backup" not in cli("chat", "It is not tried again today.").err


def test_a_migration_waits_for_its_backup(backups, home, models, monkeypatch):
    monkeypatch.setitem(database.migrations.steps, "next", lambda db: db.execute("CREATE TABLE added (id)"))
    added = "SELECT 1 FROM sqlite_master WHERE name = 'added'"
    backups.folder.parent.write_text("a file is in the way")
    with pytest.raises(DeskmateError, match="must be backed up before"):
        App(models=models)
    assert not run_sql(home / "deskmate.db", added)
    backups.folder.parent.unlink()
    assert said(models) == said(models) == ["I live in Leeds."]
    assert run_sql(home / "deskmate.db", added)
    (before,) = backups.all()
    with ZipFile(before.path) as kept:
        assert (before.reason, run_sql(kept.extract("deskmate.db", home.parent), added)) == ("update", [])
    backups.restore(before.path)
    assert said(models) == ["I live in Leeds."]


def test_forgetting_names_the_backups_out_of_its_reach_until_they_are_deleted(backups, cli, tmp_path):
    early = str(backups.make(tmp_path / "early.zip").path)
    cli("chat", "--conversation", "Secret", "I live in Zanzibaria.")
    own, late = (str(backups.make(path).path) for path in (None, tmp_path / "mine.zip"))
    run = cli("memory", "forget", "--conversation", "Secret", "--preview", "--json")
    assert (run.rows[0]["backups"], late in run.err) == ([late], True)
    assert cli("memory", "forget", "Zanzibaria", "--yes", "--json").rows[0]["backups"] == [late, early]
    cli("backups", "delete", late, own, "--yes")
    assert [row["path"] for row in cli("backups", "list", "--json").rows] == [early]
    cli("backups", "delete", "--all", "--yes")
    assert not list(tmp_path.rglob("*.zip"))


def test_what_a_killed_backup_left_is_cleared_away_by_the_next_start(backups, models, tmp_path):
    script = (
        "import os, sys, pathlib; from deskmate.app import backups_of; from deskmate.files import default_home\n"
        "os.fsync = lambda _: os._exit(9) if list(pathlib.Path(sys.argv[1]).rglob('.*.zip.*.part')) else None\n"
        "backups_of(default_home()).make(*map(pathlib.Path, sys.argv[2:]))"
    )
    for target in ([], [tmp_path / "mine [1].zip"]):
        assert subprocess.run([sys.executable, "-c", script, tmp_path, *target]).returncode == 9
        assert files_holding(backups.folder, "Leeds") and list(tmp_path.rglob("*.part"))
        assert said(models) == ["I live in Leeds."]
        assert (files_holding(backups.folder, "Leeds"), list(tmp_path.rglob("*.part"))) == ([], [])


def test_a_start_neither_waits_for_a_running_backup_nor_spoils_it(backups, models, monkeypatch):
    write = archive.write
    monkeypatch.setattr(archive, "write", lambda *arguments: said(models) and write(*arguments))
    assert backups.verify(backups.make().path).contents.messages == 2


@pytest.mark.parametrize("closes", [True, False])
def test_a_folder_that_only_the_python_api_uses_is_backed_up(home, closes):
    script = (
        "import deskmate, deskmate.app; from tests.scripted import ScriptedModels\n"
        "deskmate.app.LocalModels = lambda *_: ScriptedModels()\n"
        "mate = deskmate.Deskmate(); mate.chat('I live in Leeds.')" + "; mate.close()" * closes
    )
    for night in (False, True):
        if night:
            os.utime(home / "backup.tried", (10**9, 10**9))
        subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], check=True)
    assert [(backup.reason, backup.contents.messages) for backup in backups_of(home).all()] == [("automatic", 4)]


def test_a_python_program_that_stays_open_is_backed_up(home, monkeypatch):
    made, make = threading.Event(), Backups.make
    monkeypatch.setattr(schedule, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(Backups, "make", lambda *arguments, **more: (make(*arguments, **more), made.set()))
    with Deskmate():
        assert made.wait(60)
        assert [backup.reason for backup in backups_of(home).all()] == ["automatic"]
