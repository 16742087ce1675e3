"""What comes along with the messages from one data folder to another."""

import json
import re
from contextlib import ExitStack
from itertools import count

import pytest

from deskmate.app import App
from deskmate.conversations.transfer import PartlyImported
from deskmate.records import Ref
from tests.core.privacy.test_privacy import add, sent
from tests.helpers import say, write_lines


@pytest.fixture
def move(tmp_path, models):
    """Exports a space, imports it into a new data folder or `into`, and lets upkeep run there."""
    numbers, apps = count(), {}

    def call(space, ending=".jsonl", into=None, conversation=None):
        file = tmp_path / f"export{next(numbers)}{ending}"
        if space:
            space.transfer.export_file(file, conversation=conversation)
        app = apps.get(into) or stack.enter_context(App(tmp_path / f"{file.stem}-home", models=models))
        apps[into := app.space()] = app
        if space:
            into.transfer.import_file(file)
        if (remotes := tmp_path / "home" / "remotes.json").exists():
            (app.home / remotes.name).write_bytes(remotes.read_bytes())
        app.upkeep.finish()
        return into

    with ExitStack() as stack:
        yield call


def learn(app, *texts, conversation="talk"):
    for text in texts:
        say(app.space(), text, conversation)
    app.upkeep.finish()


def fact(space, value):
    (found,) = (fact for fact in space.facts.all(ended=True) if fact.value == value)
    return found


def knowledge(space):
    return sorted((f.text, f.current, f.pinned, f.own, f.since, f.quote) for f in space.facts.all(ended=True))


def marks(space):
    return sorted((mark.ref.kind, mark.label) for mark in space.privacy.marks())


@pytest.mark.parametrize("ending", [".jsonl", ".json"])
def test_a_marked_conversation_stays_marked(app, space, server, move, ending):
    learn(app, "My sister Maya lives in Lyon.", conversation="family")
    learn(app, "I work at Acme.")
    space.privacy.mark(space.conversations.get("family"))
    there = move(move(space, ending))
    assert ("conversation", "family") in marks(there)
    say(there, "Where does my sister live, and where do I work?", remote=True)
    assert (re.search("Lyon|Maya", sent(server)), "Acme" in sent(server)) == (None, True)


def test_a_reply_that_drew_on_a_marked_file_stays_local(space, server, move, models, tmp_path):
    add(space, file := tmp_path / "tax" / "a.txt", "The rent of the flat is 9517 euros.")
    space.privacy.mark(file)
    reply = say(space, "What is the rent of the flat?", "rent").message
    space._store.messages.rewrite(reply, "It is 9517 euros.")
    there = move(space)
    say(there, "Is that a lot?", "rent", remote=True)
    assert ("9517" in sent(server), "What is the rent" in sent(server)) == (False, True)
    assert marks(there) == [("messages", "rent")]
    assert there.privacy.unmark(there.conversations.get("rent"))
    say(there, "Is it?", "rent", remote=True)
    assert "9517" in sent(server)


def test_marked_facts_stay_marked(app, space, server, move):
    learn(app, "I live in Leeds.")
    for marked in (fact(space, "Leeds"), space.facts.editing.add("me", "works at", "Zorbex")):
        space.privacy.mark(marked)
    there = move(space)
    assert {("fact", "user lives in Leeds"), ("fact", "user works at Zorbex")} <= set(marks(there))
    say(there, "Where do I live and work?", remote=True)
    assert not re.search("Leeds|Zorbex", sent(server))


def test_a_marked_space_marks_an_empty_one_and_only_its_own_things_in_another(app, space, move):
    learn(app, "Hello")
    space.facts.editing.add("me", "works at", "Zorbex")
    space.privacy.mark(None)
    assert [kind for kind, _ in marks(move(space))] == ["space"]
    assert marks(move(space, conversation=space.conversations.get("talk"))) == [("conversation", "talk")]
    say(used := move(None), "Good morning", "other")
    assert marks(move(space, into=used)) == [("conversation", "talk"), ("fact", "user works at Zorbex")]


def test_a_mark_made_later_arrives_with_the_next_export(app, space, move):
    learn(app, "Hello")
    there = move(space)
    space.privacy.mark(space.conversations.get("talk"))
    assert marks(move(space, into=there)) == [("conversation", "talk")]


def test_an_imported_mark_outlasts_a_restore(cli, tmp_path):
    cli(
        "import",
        write_lines(tmp_path / "a", [{"conversation": "a", "role": "ai", "content": "x", "local_only": "message"}]),
    )
    assert [cli(*command).status for command in (["backup"], ["restore", "--yes"])] == [0, 0]
    assert [row["kind"] for row in cli("privacy", "list", "--json").rows] == ["messages"]


def edit_much(app, space):
    editing = space.facts.editing
    editing.edit(fact(space, "Leeds"), value="York")
    editing.edit(fact(space, "tea"), value="coffee")
    editing.reject(fact(space, "Acme"))
    editing.pin(fact(space, "Lyon"))
    editing.end(fact(space, "chess"))
    editing.add(space.facts.entity("Maya"), "drives", "a Skoda")
    editing.add("Rex", "is", "a dog")
    editing.rename(space.facts.entity("Maya"), "Maya Chen")


SAID = ["I live in Leeds.", "I like tea.", "I work at Acme.", "My sister Maya lives in Lyon.", "I play chess."]


@pytest.mark.parametrize("ending", [".jsonl", ".json"])
def test_the_users_work_on_facts_comes_along_and_outlasts_a_rebuild(app, space, move, ending):
    learn(app, "Good morning.", conversation="first")
    learn(app, *SAID)
    space.conversations.delete(space.conversations.get("first"))  # so that no message keeps its id
    edit_much(app, space)
    there = move(move(space, ending), ending)
    assert knowledge(there) == knowledge(space)
    there.facts.learning.rebuild()
    say(there, "I work at Acme.")
    assert knowledge(move(None, into=there)) == knowledge(space)


def test_edits_reach_a_folder_that_has_learned_the_same_messages(app, space, move):
    learn(app, *SAID)
    there = move(space)
    edit_much(app, space)
    assert knowledge(move(space, into=there)) == knowledge(space)
    space.facts.editing.edit(fact(space, "York"), value="Hull")
    assert knowledge(move(space, into=there)) == knowledge(space)


def test_merged_and_split_people_stay_so(app, space, move):
    learn(app, "My friend Sam lives in Hull.", "My friend Sam works at Acme.")
    learn(app, "My brother Bob lives in Bath.", "My colleague Robert likes jazz.", conversation="more")
    facts = space.facts
    facts.editing.split(facts.entity("Sam"), [fact(space, "Acme")])
    facts.editing.merge(facts.entity("Bob"), facts.entity("Robert"))
    there = move(space)
    assert fact(there, "Hull").subject_id != fact(there, "Acme").subject_id
    assert fact(there, "Bath").subject_id == fact(there, "jazz").subject_id


def test_what_was_not_to_be_learned_is_not_learned_there(app, space, move):
    learn(app, "I live in Leeds.", "I like tea.")
    space.facts.learning.undo(space.conversations.messages(space.conversations.get("talk"))[0])
    space.facts.learning.pause()
    learn(app, "I work at Acme.")
    assert [fact.value for fact in move(space).facts.all()] == ["tea"]


def test_an_edited_summary_and_a_conversations_choices_come_along(app, space, move):
    say(space, "The wedding is on 4 June in Bath.", "talk", memory="summary")
    app.upkeep.finish()
    space.conversations.edit_summary(talk := space.conversations.get("talk"), "We chose July.")
    space.conversations.pin(talk)
    learn(app, "The budget is 9000 euros.")
    there = move(space)
    moved = there.conversations.get("talk")
    assert there.conversations.summary(moved).text == space.conversations.summary(talk).text
    assert (there.conversations.summary(moved).own, moved.memory) == ("We chose July.", "summary")
    assert there.conversations.pinned() == {moved.id}
    assert Ref("summary", moved.id) in there._store.provenance.made_from(there.conversations.messages(moved)[0].ref)


@pytest.mark.parametrize("ending", [".jsonl", ".json"])
def test_own_facts_come_along_without_any_message(space, move, ending):
    space.facts.editing.add("me", "works at", "Zorbex")
    there = move(space, ending)
    assert (knowledge(there), there.conversations.all()) == (knowledge(space), [])


def test_importing_again_undoes_no_later_change(app, space, move, tmp_path):
    learn(app, "My sister Maya lives in Lyon.")
    space.facts.editing.pin(fact(space, "Lyon"))
    space.facts.editing.add("me", "works at", "Zorbex")
    space.conversations.edit_summary(space.conversations.get("talk"), "Zorbex came up.")
    for each in (space, move(space)):
        each.facts.editing.pin(fact(each, "Lyon"), False)
        each.forgetting.erase(each.forgetting.of_text("Zorbex"))
        before = knowledge(each)
        assert each.transfer.import_file(tmp_path / "export0.jsonl") == 0
        assert (knowledge(each), each.conversations.summary(each.conversations.get("talk")).own) == (before, "")


def test_each_line_is_still_one_message_and_one_conversation_takes_no_other_fact(app, space, tmp_path):
    learn(app, *SAID)
    edit_much(app, space)
    space.transfer.export_file(tmp_path / "all")
    rows = [json.loads(line) for line in (tmp_path / "all").read_text("utf-8").splitlines()]
    messages = space.conversations.messages(talk := space.conversations.get("talk"))
    assert [(row["role"], row["content"]) for row in rows] == [(m.role, m.content) for m in messages]
    space.transfer.export_file(tmp_path / "one", conversation=talk)
    assert "Rex" not in (tmp_path / "one").read_text("utf-8")


STATED = {"subject": 1, "relation": "r", "value": "v", "topic": "t", "said": "2025-01-01T00:00:00Z"}


@pytest.mark.parametrize(
    "extras",
    [
        {"number": 2**70},
        {"summary": "text"},
        {"facts": {"statements": [STATED | {"since": STATED["said"]}]}},
        {"facts": {"entities": {"1": {}}, "statements": [STATED | {"since": "0001-01-01T00:00:00+14:00"}]}},
        {"facts": {"rejected": {"salt": []}}},
    ],
)
def test_faulty_extras_are_reported_and_the_message_keeps_its_mark(space, tmp_path, extras):
    row = {"conversation": "a", "role": "user", "content": "Hi", "local_only": True, "deskmate": extras}
    with pytest.raises(PartlyImported, match=r"(?s)line 1: what Deskmate added.*New messages: 1"):
        space.transfer.import_file(write_lines(tmp_path / "a", [row]))
    assert marks(space) == [("conversation", "a")]
