import pytest

from deskmate.errors import DeskmateError
from deskmate.library.scope import Scope
from deskmate.records import Attached
from tests.helpers import files_holding

QUESTION = "What is the monthly rent?"


@pytest.fixture
def papers(tmp_path, space):
    (folder := tmp_path / "papers").mkdir()
    (folder / "quokka.txt").write_text("The monthly rent is 950 euros.")
    (folder / "other.txt").write_text("The monthly rent is 700 euros, and heating is extra.")
    list(space.library.add([folder]))
    return folder


@pytest.fixture
def flat(space, papers):
    conversation = space.conversations.open("Flat")
    space.chats.sources.add(conversation, "quokka.txt")
    return conversation


def asked(space, conversation, text=QUESTION, **options):
    """The rents that the reply was given, and its notices."""
    events = list(space.chats.send(conversation, text, **options))
    given = " ".join(block.text for block in events[-1].receipt.given if block.kind == "passage")
    notices = " ".join(event.text for event in events if type(event).__name__ == "Notice")
    return {rent for rent in ("950", "700") if rent in given}, notices


def test_a_chat_reads_only_its_sources_unless_a_message_points_elsewhere(space, flat):
    assert asked(space, flat) == ({"950"}, "")
    assert asked(space, flat, scope=Scope(("other.txt",)))[0] == {"700"}
    assert asked(space, flat, "What is the monthly rent in @other?")[0] == {"700"}
    assert asked(space, flat)[0] == {"950"}


def test_the_search_tool_stays_within_them(space, flat, models):
    models.talker.calls = [[("search", {"query": "monthly rent heating"})]]
    *_, reply = space.chats.send(flat, "Look it up.", tools=["search"])
    assert reply.receipt.steps[0].outcome == "done" and "700" not in reply.receipt.steps[0].observation


@pytest.mark.parametrize("only", [False, True])
def test_switching_all_off_reads_nothing_and_taking_all_out_reads_everything(space, flat, papers, only):
    space.chats.sources.put(flat, [Attached(str(papers / "quokka.txt"), is_on=False)])
    given, notices = asked(space, flat, documents_only=only)
    assert not given and "no document was used" in notices
    space.chats.sources.remove(flat, str(papers / "quokka.txt"))
    assert "700" in asked(space, flat, "Is heating extra to the monthly rent?", documents_only=True)[0]


def test_a_source_that_the_user_removes_loses_its_name_and_widens_nothing(space, flat, papers, home):
    space.library.remove(papers / "quokka.txt")
    given, notices = asked(space, flat)
    assert not given and "removed from the library" in notices
    assert not files_holding(home, "quokka")


def test_a_source_follows_a_move_and_says_when_it_is_deleted(space, flat, papers, home):
    moved = (papers / "quokka.txt").rename(papers / "wombat.txt")
    assert space.chats.sources.of(flat)[0].state == "away"
    space.library.scan()
    assert asked(space, flat) == ({"950"}, "Moved, and still a source of this chat: wombat.txt")
    assert asked(space, flat) == ({"950"}, "")
    moved.unlink()
    space.library.scan()
    given, notices = asked(space, flat)
    assert not given and "removed from the library" in notices and not files_holding(home, "wombat")


@pytest.mark.parametrize("how", ["removed", "forgotten"])
def test_a_folder_that_is_gone_says_so_until_its_name_is_erased(space, papers, home, how):
    (folder := papers / "wombat").mkdir()
    (folder / "note.txt").write_text("Bicycles belong in the cellar.")
    list(space.library.add([folder / "note.txt"]))
    space.chats.sources.add(flat := space.conversations.open("Flat"), str(folder))
    if how == "removed":
        space.library.remove(folder)
    else:
        (folder / "note.txt").unlink()
        space.library.scan()
        assert "no longer in the library: wombat" in asked(space, flat)[1]
        space.forgetting.erase(space.forgetting.of_text("wombat"))
    assert not files_holding(home, "wombat") and not asked(space, flat)[0]


def test_a_source_that_failed_is_named(space, papers):
    (broken := papers / "broken.pdf").write_bytes(b"%PDF-1.4 nothing")
    list(space.library.add([broken]))
    given, notices = asked(space, None, sources=[Attached(str(broken))])
    assert not given and "could not be read: broken.pdf" in notices


def test_incognito_sources_stay_off_the_disk_and_deleted_chats_take_theirs(app, space, flat, papers):
    with space.incognito() as hidden:
        assert asked(hidden, None, sources=[Attached(str(papers / "other.txt"))])[0] == {"700"}
    space.conversations.delete(flat)
    assert not app.gate.store.db.value("SELECT count(*) FROM sources")


def test_an_export_carries_them(app, space, flat, tmp_path):
    asked(space, flat)
    space.transfer.export_file(path := tmp_path / "all.jsonl")
    app.spaces.create("Other")
    (other := app.space("Other")).transfer.import_file(path)
    assert [(one.name, one.state) for one in other.chats.sources.of(other.conversations.get("Flat"))] == [
        ("quokka.txt", "removed")
    ]


def test_unknown_names_are_refused(space, flat):
    with pytest.raises(DeskmateError, match="no file or folder"):
        space.chats.sources.add(flat, "nosuch.txt")
    with pytest.raises(DeskmateError, match="no source"):
        space.chats.sources.find(flat, "other.txt")


def test_the_command_line_keeps_and_uses_them(cli, papers):
    cli("conversations", "sources", "Flat", "--add", "quokka.txt", "--add", "other.txt")
    rows = cli("conversations", "sources", "Flat", "--off", "quokka.txt", "--json").rows
    assert [(row["on"], row["state"]) for row in rows] == [(False, "ready"), (True, "ready")]
    prompt = cli("chat", "--conversation", "Flat", "--json", QUESTION).rows[0]["prompt"]
    assert "700" in prompt and "950" not in prompt
