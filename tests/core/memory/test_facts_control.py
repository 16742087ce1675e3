import json

import networkx
import pytest

from deskmate.memory.claims import Mention
from tests.core.ledger import claim, fact, known, likes, lives, my, tell
from tests.helpers import say


def learn(app, space, *texts):
    for text in texts:
        say(space, text)
    app.upkeep.finish()


def test_every_change_by_the_user_survives_a_rebuild(app, space, cli):
    learn(app, space, "I live in Leeds.", "I like chess.", "I like golf.", "Maya lives in Lyon.", "May likes tea.")
    learn(app, space, "Sam likes jazz.", "Sam likes figs.", "Mimi likes rum.")
    for command in (
        ("edit", fact(space, "Leeds").id, "--value", "York"),
        ("reject", fact(space, "chess").id),
        ("pin", fact(space, "golf").id),
        ("add", "Maya", "plays", "the oboe"),
        ("merge", "Maya", "Mimi"),
        ("split", "Sam", fact(space, "figs").id, "--name", "Sam Two"),
    ):
        assert cli("memory", *command).status == 0
    before = space.facts.all(ended=True)
    assert {"user lives in York", "Maya likes rum", "Sam likes jazz", "Sam Two likes figs"} <= set(known(space))
    assert cli("memory", "rebuild", "--json").rows == [{"messages": 8}]
    assert space.facts.all(ended=True) == before
    learn(app, space, "I like chess.", "I don't like golf.")
    assert "user likes chess" not in known(space)
    assert "user likes golf" in known(space)


def test_an_edit_holds_against_a_model_that_reads_the_message_differently(space):
    message = tell(space, 0, lives("Leeds"))
    edited = space.facts.editing.edit(fact(space, "Leeds"), value="York")
    for claims in ([], [claim("lives in", "Leeds", topic="reside")]):
        space.facts.learning.record(message, claims)
        assert space.facts.all(ended=True) == [edited]
    assert (edited.id, edited.quote, edited.own) == (1, "lives in Leeds", True)


@pytest.mark.parametrize("how", ["edit", "add", "pin"])
def test_only_what_is_said_after_a_correction_ends_it_and_nothing_ends_a_pin(space, how):
    tell(space, 0, lives("Leeds"))
    editing = space.facts.editing
    own = editing.add("me", "lives in", "York") if how == "add" else editing.edit(fact(space, "Leeds"), value="York")
    editing.pin(own, how == "pin")
    tell(space, 1, lives("Hull"))
    assert fact(space, "York").current
    tell(space, 9000, lives("Porto"))
    assert known(space) == ["user lives in Porto", "user lives in York"][: 1 + (how == "pin")]


def test_an_added_fact_ends_its_rival(space):
    tell(space, 0, lives("Leeds"))
    added = space.facts.editing.add("me", "lives in", "York")
    assert (known(space), added.sources) == (["user lives in York"], ())
    space.facts.editing.end(added)
    assert known(space) == []


def test_an_added_fact_outlasts_the_message_that_named_its_subject(space):
    message = tell(space, 0, likes("tea", Mention("Maya")))
    space.facts.editing.add(space.facts.entity("Maya"), "plays", "oboe")
    space.conversations.delete(space.conversations.conversation_of(message))
    assert known(space) == ["Maya plays oboe"]


def test_a_rejected_link_takes_the_role_away(space):
    said = lives("Lyon", my("sister", "Maya"))
    message = tell(space, 0, said)
    space.facts.editing.reject(fact(space, "Maya"))
    space.facts.learning.record(message, [said])
    tell(space, 1, likes("tea", my("sister")))
    assert known(space) == ["Maya lives in Lyon", "user's sister likes tea"]


def test_what_is_said_during_a_pause_is_never_learned(app, space, cli):
    say(space, "I like chess.")
    cli("memory", "pause")
    learn(app, space, "I like golf.")
    assert (known(space), cli("memory", "rebuild").status) == ([], 1)
    say(space, "I like rum.")
    cli("memory", "resume")
    learn(app, space, "I like tea.")
    assert known(space) == ["user likes chess", "user likes tea"]
    cli("memory", "rebuild")
    assert known(space) == ["user likes chess", "user likes tea"]


def test_an_undone_message_stays_and_teaches_nothing(app, space, cli):
    learn(app, space, "I live in Leeds.", "I live in Porto.")
    space.facts.learning.undo(space.conversations.message(fact(space, "Porto").message_id))
    cli("memory", "rebuild")
    assert known(space, ended=True) == known(space) == ["user lives in Leeds"]


def test_search_and_export(space, cli, tmp_path):
    tell(space, 0, lives("Lyon", my("sister", "Maya")), likes("<tea>\x01 & 茶"))
    tell(space, 1, lives("Geneva", Mention("Maya")))
    assert [row["value"] for row in cli("memory", "search", "sister geneva", "--json").rows] == ["Geneva"]
    for name in ("f.json", "f.graphml"):
        assert cli("memory", "export", tmp_path / name, "--json").rows == [{"facts": 4}]
    lyon = json.loads((tmp_path / "f.json").read_bytes())["facts"][0]
    assert (lyon["value"], lyon["until"][:10], lyon["conversation"], lyon["source_count"]) == (
        "Lyon",
        "2025-01-02",
        "day 0",
        1,
    )
    graph = networkx.read_graphml(tmp_path / "f.graphml")
    label = dict(graph.nodes(data="label"))
    assert sorted((label[a], edge["label"], label[b], edge["current"]) for a, b, edge in graph.edges(data=True)) == [
        ("Maya", "lives in", "Geneva", True),
        ("Maya", "lives in", "Lyon", False),
        ("user", "has sister", "Maya", True),
        ("user", "likes", "<tea> & 茶", True),
    ]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("pin", 99), "no fact 99"),
        (("edit", 1, "--value", " "), "The value must hold"),
        (("add", "#77", "is", "x"), "no entity #77"),
        (("merge", "Sam", "user"), "Several are called 'Sam'"),
        (("merge", "me", "user"), "one entity already"),
        (("split", "user", 1), "Give the name"),
        (("list", "--about", "Zed"), "known as 'Zed'"),
        (("forget", "--entity", "user", "--yes"), "delete the space"),
        (("forget", " ", "--yes"), "which text"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(space, cli, command, cause):
    tell(space, 0, likes("golf", my("brother", "Sam")), likes("jazz", my("colleague", "Sam")))
    before = space.facts.all()
    run = cli("memory", *command)
    assert (run.status, cause in run.err, space.facts.all()) == (1, True, before)


def test_facts_do_not_cross_between_spaces(app, space, cli):
    tell(space, 0, lives("Leeds"))
    app.spaces.create("Work")
    assert cli("memory", "reject", 1, "--space", "Work").status == 1
    app.spaces.delete("Personal")
    assert (known(app.space("Work")), app.check()) == ([], [])
