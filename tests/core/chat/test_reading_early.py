"""The local model starts on a prompt before it is sent, and what it keeps on the disk can be forgotten."""

import threading

import pytest

from deskmate.library.scope import Scope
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
