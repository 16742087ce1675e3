"""Later exports of a conversation in which the user changed branch."""

import pytest

from deskmate.records import Draft, Note, Summary
from tests.core.conversations.test_transfer_formats import chatgpt, claude, node, said
from tests.helpers import write_lines

PARENTS = {"q": None, "a": "q", "oslo": "a", "cold": "oslo", "rome": "a", "warm": "rome", "coat": "cold"}
OSLO, ROME = ["q", "a", "oslo", "cold"], ["q", "a", "rome", "warm"]
OTHER = "trip (branch 1)"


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


@pytest.mark.parametrize("later", [OSLO + ROME, ROME])
def test_the_old_branch_is_kept_apart(app, space, take, later):
    assert [take(OSLO), take(later), take(later), take(OSLO), take(OSLO[:2])] == [4, 2, 0, 0, 0]
    assert said(space) == {"trip": ROME, OTHER: ["oslo", "cold"]}
    assert space.conversations.get("Trip (other branch)").name == OTHER
    assert app.check() == []


def test_going_back_swaps_the_branches_with_what_was_said_here(space, take):
    take(OSLO)
    space._store.messages.add(space.conversations.get("trip"), [Draft("user", "mine")])
    take(OSLO + ROME)
    assert said(space) == {"trip": ROME, OTHER: ["oslo", "cold", "mine"]}
    assert take(ROME + OSLO) == 0
    assert take([*ROME, *OSLO, "coat"]) == 1
    assert said(space) == {"trip": [*OSLO, "mine", "coat"], "trip (branch 2)": ["rome", "warm"]}


def test_branches_that_ran_together_are_parted(space, take):
    drafts = [Draft(role(key), key, key=key) for key in OSLO + ROME[2:]]
    space._store.messages.add(space.conversations.open("trip"), drafts)
    take(OSLO + ROME)
    assert said(space) == {"trip": ROME, OTHER: ["oslo", "cold"]}


def test_the_old_branch_leaves_the_summary_and_keeps_its_mark(space, take):
    take(OSLO)
    trip = space.conversations.get("trip")
    space._store.summaries.put(trip.id, Summary("Mine.", (Note("Oslo it is.", 1),), 4))
    space.privacy.mark(trip)
    take(OSLO + ROME)
    assert space.conversations.summary(trip).text == "Mine."
    assert space.privacy.is_marked(space.conversations.get(OTHER))


def test_a_deleted_branch_stays_deleted(space, take):
    take(OSLO)
    take(OSLO + ROME)
    space.conversations.delete(space.conversations.get(OTHER))
    assert (take(OSLO), said(space)) == (0, {"trip": ROME})
    assert take([*ROME, *OSLO, "coat"]) == 1
    assert said(space)["trip"] == ["q", "a", "coat"]


def test_an_older_export_does_not_bring_an_abandoned_branch_back(space, tmp_path):
    for keys in (OSLO + ROME[2:], OSLO):
        export = from_chatgpt(keys, keys[-1])
        for number, key in enumerate(keys):
            export["mapping"][key]["message"]["create_time"] = 1_700_000_000 + number
        space.transfer.import_file(write_lines(tmp_path / "in", [export]))
    assert said(space) == {"trip": ROME}
