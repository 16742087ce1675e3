import pytest

from deskmate import DeskmateError
from deskmate.app import App, backups_of
from deskmate.records import Ref
from tests.helpers import files_holding, say

RULE = "Address me as Professor Quokka."


@pytest.fixture
def thesis(space, tmp_path):
    for name, text in ("soil.txt", "The deadline is 4 May."), ("lease.txt", "The deadline is 9 June."):
        (tmp_path / name).write_text(text)
        list(space.library.add([tmp_path / name]))
    project = space.projects.create("Thesis")
    space.projects.instruct(project, f"Be exact. {RULE}")
    space.chats.sources.add(project, "soil.txt")
    return project


def start(space, project, text, **options):
    *_, reply = space.chats.send(None, text, project_id=project.id, **options)
    return space.conversations.conversation_of(reply.message)


def test_its_chats_share_its_instructions_and_sources_and_the_spaces_memory(app, space, models, thesis):
    say(space, "I live in Leeds.")
    app.upkeep.finish()
    chat = start(space, thesis, "When is the deadline?")
    prompt = models.talker.last_prompt
    assert [word for word in (RULE, "Leeds", "4 May", "9 June") if word in prompt] == [RULE, "Leeds", "4 May"]
    space.chats.sources.add(chat, "lease.txt")
    say(space, "And when is the other deadline?", chat.name)
    assert all(date in models.talker.last_prompt for date in ("4 May", "9 June"))
    space.projects.move(chat, None)
    say(space, "Hello.", chat.name)
    assert RULE not in models.talker.last_prompt


@pytest.mark.parametrize(("name", "fault"), [(" ", "between 1 and 100"), ("THESIS", "already a project")])
def test_a_bad_name_is_refused(space, thesis, name, fault):
    with pytest.raises(DeskmateError, match=fault):
        space.projects.create(name)


def test_a_mark_reaches_what_it_holds_and_what_joins(space, thesis, server, tmp_path):
    before = start(space, thesis, "Hello.")
    space.privacy.mark(thesis)
    assert space.chats.destination(None, project_id=thesis.id, remote=True).kind == "local-only"
    after = start(space, thesis, "When is the deadline?", remote=True)
    space.chats.sources.add(thesis, "lease.txt")
    assert space.privacy.sent() == []
    space.projects.delete(thesis)
    assert all(map(space.privacy.is_marked, (before, after, tmp_path / "soil.txt", tmp_path / "lease.txt")))


def test_marked_instructions_stay_here_even_from_a_chat_that_is_let_out(space, thesis, server):
    space.privacy.mark(thesis)
    chat = start(space, thesis, "Hello.")
    space.privacy.unmark(chat)
    say(space, "Hello again.", chat.name, remote=True)
    assert "Quokka" not in space.privacy.sent()[0].body


def test_forgetting_strikes_its_name_and_instructions(app, space, thesis):
    space.projects.rename(thesis, "Quokka study")
    start(space, thesis, "Hello.")
    app.backups.make()
    space.forgetting.erase(space.forgetting.of_text("quokka"))
    assert [(one.name, one.instructions) for one in space.projects.all()] == [("", "Be exact.")]
    assert files_holding(app.home, "quokka") == []


def test_deleting_it_erases_its_words_and_keeps_its_chats(app, space, thesis, server):
    chat = start(space, thesis, "Hello.", remote=True)
    space.projects.delete(thesis)
    assert space.conversations.current(chat).project_id is None
    assert files_holding(app.home, "quokka") == []


def test_a_restore_keeps_projects_with_later_marks_and_deletions(home, models):
    with App(models=models) as app:
        projects = app.space().projects
        kept, deleted, struck = map(projects.create, ["Kept", "Wombat", "Struck"])
        projects.instruct(struck, RULE)
        backup = app.backups.make()
        app.space().privacy.mark(kept)
        projects.delete(deleted)
        app.space().forgetting.erase(app.space().forgetting.of_text("quokka"))
    backups_of(home).restore(backup.path)
    with App(models=models) as app:
        assert [(one.name, one.instructions) for one in app.space().projects.all()] == [("Kept", ""), ("Struck", "")]
        assert app.space().privacy.is_marked(kept)


def test_an_export_carries_projects_and_the_archive(app, space, thesis, tmp_path):
    space.conversations.archive(start(space, thesis, "Hello."))
    space.privacy.mark(thesis)
    space.projects.create("Empty")
    space.transfer.export_file(file := tmp_path / "all.jsonl")
    app.spaces.create("Other")
    other = app.space("Other")
    other.transfer.import_file(file)
    empty, copy = other.projects.all()
    (chat,) = other.conversations.all()
    assert (empty.name, copy.instructions, chat.project_id, chat.archived) == (
        "Empty",
        f"Be exact. {RULE}",
        copy.id,
        True,
    )
    assert other.chats.sources.kept(copy) == space.chats.sources.kept(thesis)
    assert other.privacy.held([copy.ref, chat.ref, empty.ref, Ref("space", other.id)]) == {copy.ref, chat.ref}
    for each in space, other:
        each.projects.delete(each.projects.find("Thesis"))
        each.transfer.import_file(file)
        assert [one.name for one in each.projects.all()] == ["Empty"]


@pytest.mark.parametrize(
    ("said", "sought", "words"),
    [
        ("After long thought we will fly to Lisbon in May.", "lisb", ("…will fly to ", "Lisbon", " in May.")),
        ("Two flights were booked.", "booking flight", ("…flights were ", "booked", ".")),
        ("我們下個月打算去臺北看房子。", "台北", ("…月打算去", "臺北", "看房子。")),
    ],
)
def test_a_hit_shows_the_words_around_the_match(space, said, sought, words):
    say(space, said)
    (hit,) = space.conversations.hits(sought).values()
    assert hit[1:] == words
