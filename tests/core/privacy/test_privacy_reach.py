"""Ways round a local-only mark that ordinary use could take."""

import pytest

from deskmate.phrases import Phrase
from tests.core.privacy.test_privacy import add, sent
from tests.helpers import files_holding, say, write_lines
from tests.standin import StandIn

RENT, ASK = "The rent of the flat is 9517 euros.", "What is the rent of the flat?"


def assert_held(space, server, question, secret, conversation=None):
    receipt = say(space, question, conversation, remote=True).receipt
    assert secret not in sent(server)
    assert any(secret in block.text for block in receipt.held_back)


def test_a_marked_folder_stays_local_when_it_is_added_through_a_link(space, server, tmp_path):
    (tmp_path / "tax").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "tax")
    space.privacy.mark(tmp_path / "tax")
    add(space, tmp_path / "link" / "a.txt", RENT)
    assert_held(space, server, ASK, "9517")


def test_a_marked_folder_stays_local_in_every_space(app, cli, space, server, tmp_path):
    cli("spaces", "create", "work")
    add(app.space("work"), tmp_path / "tax" / "a.txt", RENT)
    space.privacy.mark(tmp_path / "tax")
    assert_held(app.space("work"), server, ASK, "9517")


@pytest.mark.parametrize("marked_first", [False, True])
def test_a_marked_file_stays_local_when_it_is_moved_and_added_again(space, server, tmp_path, marked_first):
    file = tmp_path / "a.txt"
    file.touch()
    if marked_first:
        space.privacy.mark(file)
    add(space, file, RENT)
    space.privacy.mark(file)
    moved = file.rename(tmp_path / "b.txt")
    space.library.remove(file)
    list(space.library.add([moved]))
    assert_held(space, server, ASK, "9517")
    space.privacy.unmark(file)
    say(space, ASK, remote=True)
    assert "9517" in sent(server)


def test_a_marked_fact_holds_back_the_imported_replies_after_it(app, space, server, tmp_path):
    turns = ["Hello.", "Hello!", "I live in Leeds.", "Leeds is a fine place to live.", "Thanks.", "Enjoy Leeds."]
    rows = [{"conversation": "a", "role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(turns)]
    space.transfer.import_file(write_lines(tmp_path / "a.jsonl", rows))
    app.upkeep.finish()
    space.privacy.mark(*space.facts.search("Leeds"))
    assert_held(space, server, "Where do I live?", "Leeds", "a")


@pytest.mark.parametrize(
    "later", [["I no longer work at Zorbex."], ["I no longer work at Zorbex.", "I work at Zorbex."]]
)
def test_a_marked_fact_holds_back_the_messages_that_end_or_repeat_it(app, space, server, later):
    for text in ["I work at Zorbex.", *later]:
        say(space, text)
    app.upkeep.finish()
    space.privacy.mark(space.facts.search("Zorbex", True)[-1])
    assert_held(space, server, "Where did I work?", "Zorbex")


def test_a_name_from_a_marked_fact_of_the_users_own_reaches_no_other_fact(app, space, server):
    space.privacy.mark(space.facts.editing.add("me", "husband", "Zoran"))
    say(space, "My husband works at Acme.")
    app.upkeep.finish()
    assert_held(space, server, "Where does my husband work?", "Zoran")


def test_regenerating_leaves_the_log_readable(space, server):
    first = say(space, "Hello", "a", remote=True)
    say(space, "Again", "a", remote=True)
    list(space.chats.regenerate(first.message, remote=False))
    assert all(entry.body for entry in space.privacy.sent())
    space.forgetting.erase(space.forgetting.of_messages([first.message], echoes=False))
    assert space.privacy.sent()[0].body is None


def test_a_conversation_keeps_to_its_own_profile_and_says_when_that_is_gone(cli, server):
    with StandIn() as mine:
        cli("remote", "set", "mine", "--url", mine.url, "--model", "m")
        cli("chat", "--conversation", "a", "Hello")
        cli("conversations", "model", "a", "--profile", "mine")
        cli("chat", "--conversation", "a", "--remote", "Again")
        assert (len(mine.requests), server.requests) == (1, [])
    cli("remote", "remove", "mine")
    assert "conversations model a --local" in cli("chat", "--conversation", "a", "Still there?").err


def test_a_struck_path_goes_once_nothing_lies_there_and_its_mark_holds_on(app, space, server, tmp_path):
    add(space, file := tmp_path / "Zorbex" / "a.txt", RENT)
    space.privacy.mark(file.parent)

    def strike():
        app._store.marks.strike(space.id, Phrase("zorbex"))
        return [mark.label for mark in space.privacy.marks()]

    assert strike() == [str(file.parent)]
    moved = file.parent.rename(tmp_path / "moved")
    assert strike() == [str(file.parent)]  # the library still has it there
    space.library.remove(file)
    assert strike() == [""]
    list(space.library.add([moved]))
    assert_held(space, server, ASK, "9517")


def test_a_forgotten_word_leaves_the_path_of_a_mark_whose_folder_is_gone(space, home, tmp_path):
    (folder := tmp_path / "Zorbex").mkdir()
    space.privacy.mark(folder)
    folder.rmdir()
    space.forgetting.erase(space.forgetting.of_text("zorbex"))
    assert not files_holding(home, "Zorbex")
