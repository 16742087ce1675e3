"""Branches in imports and exports."""

import json

import pytest

from deskmate.conversations import transfer
from deskmate.conversations.transfer import PartlyImported
from deskmate.records import Draft, Note, Summary
from tests.core.conversations.test_transfer_formats import chatgpt, claude, node, said
from tests.helpers import say, write_lines

PARENTS = {"q": None, "a": "q", "oslo": "a", "cold": "oslo", "rome": "a", "warm": "rome", "coat": "cold"}
OSLO, ROME = ["q", "a", "oslo", "cold"], ["q", "a", "rome", "warm"]


def role(key):
    return "assistant" if key in ("a", "cold", "warm") else "user"


def from_chatgpt(keys, last):
    return chatgpt("trip", *(node(key, PARENTS[key], role(key), key) for key in keys), current_node=last)


def from_claude(keys, last):
    messages = [claude(key, role(key), key, 0, parent_message_uuid=PARENTS[key] or "none") for key in keys]
    return {"uuid": "trip", "name": "Trip", "chat_messages": messages, "current_leaf_message_uuid": last}


@pytest.fixture(params=[from_chatgpt, from_claude])
def take(request, space, tmp_path):
    """Imports an export that holds these messages, and in which the user is at the last."""
    return lambda keys: space.transfer.import_file(
        write_lines(tmp_path / "in", [request.param(dict.fromkeys(keys), keys[-1])])
    )


def branches(space, name="trip"):
    """Every branch, as the arrows reach them. The one in view comes first, and is in view afterwards."""
    history = space.conversations
    conversation = history.get(name)
    found, waiting = {}, [history.messages(conversation)[-1].id]
    for number in waiting:
        history.switch(number)
        messages = history.messages(conversation)
        found[messages[-1].id] = [message.content for message in messages]
        waiting += {version for message in messages for version in history.versions(message)} - {*waiting}
    history.switch(waiting[0])
    first, *others = found.values()
    return [first, *sorted(others)]


def test_an_export_brings_all_its_branches_and_only_one_is_learned_from(app, space, take):
    assert [take(OSLO + ROME), take(OSLO + ROME)] == [6, 0]
    assert app._store.jobs.backlog(space.id)["learn"] == 2
    assert (space.conversations.search("oslo"), len(space.conversations.search("rome"))) == ([], 1)
    assert branches(space) == [ROME, OSLO]


@pytest.mark.parametrize("later", [OSLO + ROME, ROME])
def test_a_later_export_brings_its_branch_into_view(app, space, take, later):
    assert [take(OSLO), take(later), take(later), take(OSLO), take(OSLO[:2])] == [4, 2, 0, 0, 0]
    assert branches(space) == [ROME, OSLO]
    assert app.check() == []


def test_what_was_said_here_stays_on_its_branch(space, take):
    take(OSLO)
    space._store.messages.add(space.conversations.get("trip"), [Draft("user", "mine")])
    assert take([*OSLO, "coat"]) == 1
    assert take([*OSLO, "coat", *ROME]) == 2
    assert branches(space) == [ROME, [*OSLO, "mine", "coat"]]


def test_new_messages_do_not_join_a_branch_that_was_made_here(space, take):
    take(OSLO)
    space.conversations.reword(space.conversations.messages(space.conversations.get("trip"))[2], "bergen")
    assert (take(OSLO), said(space)) == (0, {"trip": ["q", "a", "bergen"]})
    take([*OSLO, "coat"])
    assert branches(space) == [[*OSLO, "coat"], ["q", "a", "bergen"]]


@pytest.mark.parametrize("export", [OSLO + ROME, ROME + OSLO])
def test_branches_that_ran_together_are_parted(space, take, export):
    drafts = [Draft(role(key), key, key=key) for key in OSLO + ROME[2:]]
    space._store.messages.add(space.conversations.open("trip"), drafts)
    take(export)
    assert branches(space) == [ROME, OSLO]


def test_the_old_branch_leaves_the_summary(space, take):
    take(OSLO)
    trip = space.conversations.get("trip")
    space._store.summaries.put(trip.id, Summary("Mine.", (Note("Oslo it is.", 1),), 4))
    take(OSLO + ROME)
    assert space.conversations.summary(trip).text == "Mine."


def test_a_deleted_branch_stays_deleted(space, take):
    take(OSLO + ROME)
    for word in "oslo", "cold":
        space.forgetting.erase(space.forgetting.of_text(word))
    assert (take(OSLO), take(OSLO + ROME), branches(space)) == (0, 0, [ROME])
    assert take([*ROME, *OSLO, "coat"]) == 1
    assert branches(space) == [["q", "a", "coat"], ROME]


@pytest.mark.parametrize("ending", [".jsonl", ".json"])
@pytest.mark.parametrize("batch", [1, 500])
def test_deskmates_own_exports_keep_the_branches(app, space, models, tmp_path, monkeypatch, ending, batch):
    def move(name):
        count = space.transfer.export_file(file := tmp_path / f"{name}{ending}")
        assert space.transfer.import_file(file) == 0
        return count, there.transfer.import_file(file)

    monkeypatch.setattr(transfer, "BATCH_MESSAGES", batch)
    app.spaces.create("There")
    there, history = app.space("There"), space.conversations
    first = say(space, "One", "trip").message
    say(space, "Two", "trip")
    list(space.chats.regenerate(history.reword(history.messages(history.get("trip"))[2], "Deux")))
    assert move("early") == (6, 6)
    models.talker.reply = "Anew."
    list(space.chats.regenerate(first))
    say(space, "Three", "trip")
    assert move("late") == (9, 3)
    assert branches(there) == branches(space) and len(branches(there)) == 3


def test_other_programs_and_markdown_get_the_branch_in_view(space, take, tmp_path):
    take(OSLO + ROME)
    space.transfer.export_file(lines := tmp_path / "out.jsonl")
    assert [json.loads(line)["content"] for line in lines.read_text().splitlines()] == ROME
    assert space.transfer.export_file(page := tmp_path / "out.md") == 4
    assert "oslo" not in page.read_text()


@pytest.mark.parametrize("version", [3, {"role": "user", "content": "x", "parent": 0}, {"role": "user"}])
def test_a_bad_version_is_reported(space, tmp_path, version):
    rows = [{"conversation": "a", "role": "user", "content": text} for text in ("One", "Two")]
    with pytest.raises(PartlyImported, match="line 1"):
        space.transfer.import_file(write_lines(tmp_path / "in", [rows[0] | {"versions": [version]}, rows[1]]))
    assert said(space) == {"a": ["Two"]}


def test_an_older_export_does_not_bring_an_abandoned_branch_into_view(space, tmp_path):
    for keys in (ROME, OSLO):
        export = from_chatgpt(keys, keys[-1])
        for key in keys:
            export["mapping"][key]["message"]["create_time"] = 1_700_000_000 + list(PARENTS).index(key)
        space.transfer.import_file(write_lines(tmp_path / "in", [export]))
    assert branches(space) == [ROME, OSLO]
