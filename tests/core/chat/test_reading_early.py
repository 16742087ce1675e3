"""The local model starts on a prompt before it is sent, and what it keeps on the disk can be forgotten."""

import threading
from contextlib import suppress

import pytest

from deskmate.errors import DeskmateError
from deskmate.library.scope import Scope
from deskmate.records import Summary
from deskmate.store import prompt_caches
from tests.helpers import say

LEASE = "The monthly rent is 850 pounds, and the notice is two months."


@pytest.fixture
def lease(space, tmp_path):
    (path := tmp_path / "lease.txt").write_text(LEASE)
    list(space.library.add([path]))
    return str(path)


@pytest.fixture
def expect(app, space, models):
    """What the model is given to read for a draft, if anything."""

    def run(*arguments, **options):
        errands = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(app.upkeep, "when_idle", errands.append)
            space.chats.expect(*arguments, **options)
        models.talker.read.clear()
        for errand in errands:
            errand(threading.Event())
        return models.talker.read

    return run


def begins(sent, read):
    *before, last = read.turns
    return sent.turns[: len(before)] == tuple(before) and sent.turns[len(before)].content.startswith(last.content)


@pytest.mark.parametrize("draft", ["", "What is the", "@lease.txt what is the"])
def test_a_file_is_read_while_its_question_is_typed(space, models, lease, expect, draft):
    options = {} if "@" in draft else {"scope": Scope((lease,))}
    (read,) = expect(None, draft, **options)
    assert LEASE in read.turns[-1].content and space.conversations.all() == []
    say(space, f"{draft or 'What is the'} monthly rent?", **options)
    assert begins(models.talker.requests[0], read)


def test_an_earlier_chat_is_read_once_the_user_types_in_it(space, models, expect):
    say(space, "Hello there.", "first")
    say(space, "Good day.", "second")
    conversation = space.conversations.get("first")
    assert expect(conversation, " ") == []
    (read,) = expect(conversation, "And")
    say(space, "And then?", "first")
    assert read.turns[1].content == "Hello there." and begins(models.talker.requests[-1], read)


def test_a_draft_goes_to_no_remote_model(lease, expect, server):
    assert expect(None, "What is the", scope=Scope((lease,)), remote=True) == []
    assert server.requests == []


def test_each_chat_has_its_own_file_and_a_private_one_has_none(space, models, home):
    say(space, "Hello.", "first")
    say(space, "Hello.", "second")
    with space.incognito() as hidden:
        list(hidden.chats.send(None, "Hello."))
    first, second, private = (request.cache_file for request in models.talker.requests)
    assert first != second and first.is_relative_to(home) and private is None


@pytest.mark.parametrize("way", ["text", "chat", "file"])
def test_any_deletion_removes_what_was_kept_and_the_place_for_it(space, models, lease, cli, way):
    say(space, "My quokka is called Bob.", "first")
    (file := models.talker.requests[0].cache_file).write_text("quokka")
    commands = {"text": ("memory", "forget", "quokka"), "chat": ("conversations", "delete", "first")}
    assert cli(*(*commands[way], "--yes") if way in commands else ("remove", lease)).status == 0
    assert not file.parent.exists()
    say(space, "Hello.", "second")
    assert models.talker.requests[-1].cache_file.parent != file.parent


def test_an_edit_removes_what_was_kept_of_the_old_words(space, models):
    say(space, "My quokka is called Bob.", "first")
    (file := models.talker.requests[0].cache_file).write_text("quokka")
    space.conversations.edit(space.conversations.message(1), "My cat is called Bob.")
    assert not file.parent.exists()


def test_a_message_forgotten_before_its_prompt_is_made_gets_no_file(space, models):
    events = space.chats.send("first", "My quokka is called Bob.")
    space.conversations.delete(next(events).conversation)
    with suppress(DeskmateError):
        list(events)
    assert [request.cache_file for request in models.talker.requests] == [None]


def test_a_summary_that_is_not_saved_yet_gets_no_file(space, models):
    """What it was made from may have been forgotten while it was written."""
    say(space, "Hello.", "first")
    space._ahead.expect(space.conversations.get("first").id, Summary("A quokka."), None)
    assert models.talker.read[-1].cache_file is None


def test_opening_a_chat_that_has_sources_starts_no_model(space, lease, expect):
    say(space, "Hello.", "first")
    space.chats.sources.add(conversation := space.conversations.get("first"), lease)
    assert expect(conversation, "") == []
    assert expect(conversation, "What") != []


def test_files_that_are_not_ours_neither_go_nor_get_in_the_way(tmp_path):
    (tmp_path / "prompts").mkdir()
    others = [tmp_path / name for name in ("prompts/.DS_Store", "prompts/mine.txt", "prompts-export.json")]
    for other in others:
        other.touch()
    (file := prompt_caches.file_for(tmp_path / "db", 1)).write_text("quokka")
    prompt_caches.clear(tmp_path / "db")
    assert all(other.exists() for other in others) and not file.exists()


def test_a_deletion_waits_for_a_file_that_is_open(tmp_path, monkeypatch):
    """Windows moves no folder in which a file is open."""
    (file := prompt_caches.file_for(tmp_path / "db", 1)).write_text("quokka")

    def refuse_once(*arguments):
        patch.undo()
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(type(file), "rename", refuse_once)
        prompt_caches.clear(tmp_path / "db")
    assert list(tmp_path.rglob("1")) == []


def test_a_restore_removes_what_a_cut_wipe_left(app, space, models, home, monkeypatch):
    backup = app.backups.make()
    say(space, "My quokka is called Bob.", "first")
    models.talker.requests[0].cache_file.write_text("quokka")
    with monkeypatch.context() as patch:
        patch.setattr("shutil.rmtree", lambda path: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            prompt_caches.clear(home / "db")
    app.close()
    app.backups.restore(backup.path)
    assert list(home.rglob("1")) == []
