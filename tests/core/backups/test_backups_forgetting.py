"""Deletions reach the backups, and neither they nor marks are undone by a restore."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from threading import Event
from zipfile import ZipFile

import pytest

from deskmate.app import App, backups_of
from deskmate.backups import archive
from deskmate.backups.deletions import Purging
from deskmate.store import snapshots
from tests.core.conversations.test_transfer_branches import OSLO, ROME, from_chatgpt
from tests.core.ledger import fact, known
from tests.core.library.helpers import add, write
from tests.formats.make import FOLDER
from tests.helpers import files_holding, say, write_lines

WORD = "Quillon"


@pytest.fixture
def opened(models):
    return lambda **more: App(models=models, **more)


@pytest.fixture
def backups(home):
    return backups_of(home)


def said(app, name=None):
    history = app.space(name).conversations
    return sorted(m.content for found in history.all() for m in history.messages(found) if m.role == "user")


def forget(space, loss_of, *what, **more):
    space.forgetting.erase(getattr(space.forgetting, loss_of)(*what, **more))


def secret(space):
    return space.conversations.messages(space.conversations.get("Secret"))[0]


def fill(app):
    say(app.space(), "I like chess.", "Home")
    app.spaces.create("Work")
    say(app.space("Work"), f"My sister {WORD} lives in Lyon.", "Secret")
    say(app.space("Work"), "Where does my sister live?", "Asked")
    app.upkeep.finish()


DELETIONS = {
    "text": lambda app, space: forget(space, "of_text", WORD.upper()),
    "fact": lambda app, space: forget(space, "of_fact", fact(space, "Lyon")),
    "entity": lambda app, space: forget(space, "of_entity", space.facts.entity(WORD)),
    "message": lambda app, space: forget(space, "of_messages", [secret(space)], echoes=True),
    "conversation": lambda app, space: space.conversations.delete(space.conversations.get("Secret")),
    "space": lambda app, space: app.spaces.delete("Job"),
}


@pytest.mark.parametrize("what", DELETIONS)
def test_a_deletion_goes_from_the_backups_and_no_restore_brings_it_back(opened, backups, home, tmp_path, what):
    with opened() as app:
        fill(app)
        own, placed = backups.make(reason="automatic"), backups.make(tmp_path / "mine.zip")
        say(app.space(), "I like tea.", "Home")
        app.spaces.rename("Work", "Job")
        assert files_holding(backups.folder, WORD)
        DELETIONS[what](app, app.space("Job"))
    assert (files_holding(backups.folder, WORD), files_holding(tmp_path, WORD)) == ([], ["mine.zip"])
    assert [(one.path, one.time, one.reason) for one in backups.all()][1] == (own.path, own.time, "automatic")
    for path in (own.path, placed.path):
        backups.restore(path)
        with opened() as app:
            app.upkeep.finish()
            assert (said(app), known(app.space()), app.check()) == (["I like chess."], ["user likes chess"], [])
            assert what == "space" or said(app, "Work") == ["Where does my sister live?"]
        assert files_holding(tmp_path, WORD) == ["mine.zip"]


@pytest.mark.parametrize("moment", [(Purging, "_note"), (archive, "write")], ids=["before", "while"])
def test_the_next_start_finishes_what_a_kill_left_in_the_backups(opened, backups, tmp_path, monkeypatch, moment):
    texts = [WORD, "鳳梨", "Blue  Heron 42"]
    with opened() as app:
        fill(app)
        space = app.space("Work")
        say(space, "我喜欢凤梨酥。", "茶")
        space.conversations.save_draft(None, "Meet at the blue\nheron 42.")
        backups.make()
        space.conversations.save_draft(None, "")
        for text in texts:
            with monkeypatch.context() as cut, pytest.raises(SystemExit):
                cut.setattr(*moment, lambda *_: sys.exit())
                forget(space, "of_text", text)
        assert files_holding(backups.folder, WORD)
    with opened():
        assert [files_holding(tmp_path, text) for text in (WORD, "凤", "heron")] == [[], [], []]


def test_a_program_that_stays_open_has_cleared_the_backups_when_it_closes(opened, backups):
    with opened() as app:
        fill(app)
        backups.make()
        app.start()
        app.spaces.delete("Work")
    assert files_holding(backups.folder, WORD) == []


def test_a_backup_that_cannot_be_rewritten_is_named_and_tried_again(opened, backups, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    notices = []
    with opened(on_notice=notices.append) as app, monkeypatch.context() as failing:
        fill(app)
        made = backups.make()
        failing.setattr(archive, "write", refuse)
        app.spaces.delete("Work")
    assert (str(made.path) in notices[0], backups.all()) == (True, [made])
    with opened():
        assert files_holding(backups.folder, WORD) == []


def test_what_is_said_again_after_it_was_forgotten_stays(opened, backups):
    with opened() as app:
        fill(app)
        app.space("Work").conversations.delete(app.space("Work").conversations.get("Secret"))
        forget(app.space("Work"), "of_text", WORD)
        say(app.space("Work"), f"{WORD} is back.", "Secret")
        made = backups.make()
        whole = made.path.read_bytes()
        app.space().conversations.delete(app.space().conversations.open("Later"))
    assert made.path.read_bytes() == whole
    backups.restore(made.path)
    with opened() as app:
        assert f"{WORD} is back." in said(app, "Work")


def test_old_versions_of_a_message_a_fact_and_a_document_go_too(opened, backups, tmp_path, home):
    with opened() as app:
        space = app.space()
        say(space, "The code is xylograph.", "Secret")
        own = space.facts.editing.add("user", "hides", "marzipan")
        papers = write(tmp_path / "papers", {"a.txt": f"{WORD} pays the rent.", "b.txt": "Nougat is sweet."})
        add(space, papers)
        made = backups.make()
        forget(space, "of_messages", [space.conversations.edit(secret(space), "No code.")], echoes=True)
        forget(space, "of_fact", space.facts.editing.edit(own, value="sweets"))
        add(space, write(papers, {"a.txt": "Someone else pays the rent."}))
        forget(space, "of_text", WORD)
        space.library.remove(papers / "b.txt")
    assert [files_holding(backups.folder, word) for word in ("xylograph", "marzipan", WORD, "nougat")] == [[]] * 4
    backups.restore(made.path)
    with opened() as app:
        app.space().library.scan()
        app.upkeep.finish()
        assert [hit.passage.text for hit in app.space().search.find("rent", 5)] == ["Someone else pays the rent."]
        assert (len(app.space().library.all()), app.check()) == (1, [])


def test_a_document_that_stays_in_the_library_stays_in_the_backups(opened, backups, tmp_path):
    with opened() as app:
        add(app.space(), file := write(tmp_path / "papers", {"a.txt": f"{WORD} pays the rent."}) / "a.txt")
        backups.make()
        forget(app.space(), "of_text", WORD)
        assert files_holding(backups.folder, WORD)
        app.space().library.remove(file)
    assert files_holding(backups.folder, WORD) == []


def test_an_import_brings_nothing_back_after_a_restore(opened, backups, tmp_path):
    file = write_lines(tmp_path / "in.jsonl", [{"conversation": "Secret", "role": "user", "content": f"{WORD}!"}])
    with opened() as app:
        say(app.space(), "Hello.")
        made = backups.make()
        app.space().transfer.import_file(file)
        forget(app.space(), "of_text", WORD)
    backups.restore(made.path)
    with opened() as app:
        assert app.space().transfer.import_file(file) == 0


def test_a_deletion_takes_nothing_else_from_what_a_restore_replaced(opened, backups, home):
    with opened() as app:
        say(app.space(), "Hello.")
        made = backups.make()
        fill(app)
    kept = backups.restore(made.path)
    with ZipFile(made.path) as whole:  # as the last release restored, which gives the same ids out again
        whole.extract("deskmate.db", home)
    with opened() as app:
        say(app.space(), "I like golf.", "Other")
        app.space().conversations.delete(app.space().conversations.get("Other"))
        app.spaces.create("Thesis")
        app.spaces.delete("Thesis")
    backups.restore(kept.path)
    with opened() as app:
        assert (said(app), len(said(app, "Work"))) == (["Hello.", "I like chess."], 2)


def test_a_folder_that_starts_afresh_deletes_no_namesake_from_the_lost_one(opened, backups, home):
    with opened() as app:
        fill(app)
        made = backups.make()
    shutil.rmtree(home)
    with opened() as app:
        app.space().conversations.delete(app.space().conversations.open("Home"))
        app.spaces.create("Work")
        forget(app.space("Work"), "of_text", WORD)
        app.spaces.delete("Work")
    backups.restore(made.path)
    with opened() as app:
        assert (said(app), said(app, "Work")) == (["I like chess."], ["Where does my sister live?"])


def test_a_backup_with_a_damaged_keyword_index_is_cleared_and_restored(opened, backups, home):
    with opened() as app:
        fill(app)
    with closing(sqlite3.connect(home / "deskmate.db")) as db, db:
        db.execute("UPDATE message_words_data SET block = x'ffffffffff' WHERE id > 10")
    made = backups.make()
    with opened() as app:
        app.repair()
        forget(app.space("Work"), "of_text", WORD)
    backups.restore(made.path)
    with opened() as app:
        assert (files_holding(backups.folder, WORD), said(app), app.check()) == ([], ["I like chess."], [])


def test_backups_of_the_first_format_are_cleared_and_open_whole(opened, backups, home, tmp_path):
    with ZipFile(FOLDER / "009.zip") as sample:
        sample.extractall(home)
    database = home / "deskmate.db"
    placed = archive.write(
        tmp_path / "mine.zip", {"deskmate.db": database}, "manual", snapshots.examine(database, Event()), Event()
    )
    with opened() as app:
        space = app.space()
        forget(space, "of_text", "Lyon")
        space.privacy.mark(space.conversations.get("Home"))
    (update,) = (one for one in backups.all() if one.reason == "update")
    for path in (update.path, placed.path):
        assert files_holding(tmp_path, "Lyon") == ["mine.zip"]
        backups.restore(path)
        with opened() as app:
            space = app.space()
            assert said(app) == ["I live in Leeds.", "Where does my sister live?", "我喜欢喝乌龙茶。"]
            assert known(space) == ["user is allergic to walnuts", "user lives in Leeds", "user 喜欢 喝乌龙茶"]
            assert sorted(mark.label for mark in space.privacy.marks()) == ["Home", "茶"]
            assert (len(space.library.all()), app.check()) == (1, [])


@pytest.mark.parametrize("fate", ["sound", "damaged", "lost"])
def test_marks_and_forgetting_outlast_a_restore_whatever_became_of_the_database(opened, backups, home, tmp_path, fate):
    with opened() as app:
        space = app.space()
        early = backups.make()
        fill(app)
        say(space, "The safe code is 4711.", "Diary")
        own = space.facts.editing.add("user", "hides", "marzipan")
        add(space, papers := write(tmp_path / "papers", {"a.txt": "The rent is 950 euros."}))
        made = backups.make(tmp_path / "mine.zip")
        for thing in (space.conversations.get("Diary"), own, papers):
            space.privacy.mark(thing)
        app.space("Work").privacy.mark(None)
        forget(app.space("Work"), "of_text", WORD)
    if fate == "damaged":
        (home / "deskmate.db").write_bytes(b"no database" * 99)
    elif fate == "lost":
        shutil.rmtree(home)
    backups.restore(early.path)
    with opened() as app:
        say(app.space(), "Hello.", "New")
        assert [mark.label for mark in app.space().privacy.marks()] == [str(papers)]
    backups.restore(made.path)
    with opened() as app:
        privacy = app.space().privacy
        assert {mark.label for mark in privacy.marks()} == {"Diary", "user hides marzipan", str(papers)}
        assert privacy.holds_any([str(papers / "a.txt")]) and app.space("Work").privacy.is_marked(None)
    assert files_holding(home, WORD) == []


def test_a_mark_that_was_lifted_is_not_carried_and_one_that_outlives_its_thing_is(opened, backups, models, server):
    with opened() as app:
        space = app.space()
        say(space, "The safe code is 4711.", "Diary")
        models.talker.reply = "It is 4711."
        say(space, "What is the safe code?", "Open")
        made = backups.make()
        for name in ("Diary", "Open"):
            space.privacy.mark(space.conversations.get(name))
        space.privacy.unmark(space.conversations.get("Open"))
        space.conversations.delete(space.conversations.get("Diary"))
    backups.restore(made.path)
    with opened() as app:
        say(app.space(), "Repeat the safe code.", "Open", remote=True)
    sent = json.dumps(server.requests)
    assert ("What is the safe code?" in sent, "4711" in sent) == (True, False)


def test_a_mark_on_a_folder_that_was_renamed_since_covers_its_old_name(opened, backups, tmp_path):
    with opened() as app:
        space = app.space()
        (tax := tmp_path / "Docs" / "Tax").mkdir(parents=True)
        add(space, write(tax, {"a.txt": "The refund is 950 euros."}).parent)
        made = backups.make()
        tax = tax.rename(tax.with_name("Tax 2024"))
        space.library.scan()
        add(space, write(tax, {"a.txt": "The refund is late."}) / "a.txt")
        space.privacy.mark(tax)
    backups.restore(made.path)
    with opened() as app:
        (document,) = app.space().library.all()
        assert (Path(document.source).parent.name, app.space().privacy.holds_any([document.source])) == ("Tax", True)


@pytest.mark.parametrize("what", ["text", "message", "conversation"])
def test_a_deletion_reaches_a_branch_that_a_backup_has_out_of_view(opened, backups, home, what):
    with opened() as app:
        fill(app)
        space = app.space("Work")
        space.conversations.reword(secret(space), "I have no sister.")
        made = backups.make()
        DELETIONS[what](app, space)
    assert files_holding(backups.folder, WORD) == []
    backups.restore(made.path)
    assert files_holding(home, WORD) == []


@pytest.mark.parametrize("then, now", [(True, False), (False, True), (False, False)])
def test_a_restore_never_turns_the_offline_switch_off(opened, backups, then, now):
    with opened() as app:
        app.settings.change(offline=then, reply_tokens=300)
        app.space()
        made = backups.make()
        app.settings.change(offline=now, reply_tokens=400)
    backups.restore(made.path)
    with opened() as app:
        assert (app.settings.read().offline, app.settings.read().reply_tokens) == (then or now, 300)


def test_a_removed_folder_is_not_watched_after_a_restore(opened, backups, tmp_path):
    docs, other = (write(tmp_path / name, {f"{name}.txt": f"About {name}."}) for name in ("Docs", "Other"))
    with opened() as app:
        add(app.space(), docs, other)
        paths = [backups.make().path, backups.make(tmp_path / "mine.zip").path]
        app.space().library.remove(docs)
    for path in paths:
        backups.restore(path)
        with opened() as app:
            library = app.space().library
            library.scan()
            assert ([Path(one.source).name for one in library.all()], library.watched()) == (["Other.txt"], [other])


@pytest.mark.parametrize("deleted", [False, True])
def test_an_edit_or_a_change_of_branch_keeps_nothing_out_after_a_restore(opened, backups, tmp_path, deleted):
    def take(space, keys):
        space.transfer.import_file(write_lines(tmp_path / "in", [from_chatgpt(dict.fromkeys(keys), keys[-1])]))

    with opened() as app:
        space = app.space()
        made = backups.make()
        take(space, OSLO)
        take(space, OSLO + ROME)
        edited = space.forgetting.rewrite(space.conversations.messages(space.conversations.get("trip"))[0], "edited")
        if deleted:
            forget(space, "of_messages", [edited], echoes=False)
            for word in "oslo", "cold":
                forget(space, "of_text", word)
    backups.restore(made.path)
    with opened() as app:
        take(space := app.space(), ROME + OSLO)
        assert [m.content for m in space.conversations.messages(space.conversations.get("trip"))] == (
            ROME[1:] if deleted else OSLO
        )


def test_what_was_written_later_on_another_computer_is_spared(opened, backups, tmp_path):
    with opened() as app:
        space = app.space()
        say(space, "I like chess.", "Diary")
        say(space, "I live in Lyon.", "Town")
        app.spaces.create("Work")
        say(app.space("Work"), "I like golf.", "Old")
        app.upkeep.finish()
        moved = backups.make(tmp_path / "moved.zip")
        forget(space, "of_text", "Lyon")
        space.conversations.delete(space.conversations.get("Diary"))
        app.spaces.delete("Work")
    other = backups_of(tmp_path / "laptop")
    other.restore(moved.path)
    with opened(home=other.home) as app:
        say(app.space(), "I like tea.", "Diary")
        say(app.space(), "My sister lives in Lyon.", "Lyon news")
        say(app.space("Work"), "I like rowing.", "New")
        app.upkeep.finish()
        back = other.make(tmp_path / "back.zip")
    backups.restore(back.path)
    with opened() as app:
        assert (said(app), said(app, "Work")) == (["I like tea.", "My sister lives in Lyon."], ["I like rowing."])
        assert sorted(one.value for one in app.space().facts.all(ended=True)) == ["Lyon", "tea"]
        assert (app.space().conversations.get("Lyon news").name, app.check()) == ("Lyon news", [])


def test_an_id_that_was_given_out_twice_costs_no_document_or_space(opened, backups, tmp_path, monkeypatch):
    monkeypatch.setattr("deskmate.store.lasting._skip_ids", lambda *_: None)  # as format 009 was restored

    def use(app, name):
        add(app.space(), write(tmp_path, {f"{name}.txt": f"About {name}."}) / f"{name}.txt")
        app.spaces.create(name)
        say(app.space(name), f"I like {name}.", "Chat")
        app._store.db.run("UPDATE spaces SET token = 'space ' || id")

    with opened() as app:
        app.space()
        app._store.db.run("UPDATE spaces SET token = 'space ' || id")
        empty = backups.make()
        use(app, "golf")
    kept = backups.restore(empty.path)
    with opened() as app:
        use(app, "chess")
        backups.make()
        app.spaces.rename("chess", "games")
        app.space().library.remove(tmp_path / "chess.txt")
        app.spaces.delete("games")
    assert files_holding(backups.folder, "chess") == []
    backups.restore(kept.path)
    with opened() as app:
        assert [Path(one.source).name for one in app.space().library.all()] == ["golf.txt"]
        assert said(app, "golf") == ["I like golf."]


def test_an_export_brings_no_forgotten_fact_back_after_a_restore(opened, backups, home, tmp_path):
    with opened() as app:
        say(space := app.space(), "Hello.", "Home")
        made = backups.make()
        for words in [("user", "has a friend", WORD), (WORD, "plays", "oboe"), ("user", "likes", "tea")]:
            space.facts.editing.add(*words)
        space.facts.editing.add("user", "likes", "golf")
        space.transfer.export_file(tmp_path / "out.jsonl")
        forget(space, "of_text", WORD)
        forget(space, "of_fact", fact(space, "golf"))
    backups.restore(made.path)
    with opened() as app:
        app.space().transfer.import_file(tmp_path / "out.jsonl")
        assert known(app.space()) == ["user likes tea"]
    assert files_holding(home, WORD) == []
