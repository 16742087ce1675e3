"""A conversation is a tree, and all that reads it follows the branch in view."""

import json
import random

import pytest

from deskmate.records import Draft
from deskmate_models import ModelError
from tests.core.conversations.test_transfer_branches import branches
from tests.helpers import files_holding, say, write_lines


def shown(space, name="a"):
    return space.conversations.messages(space.conversations.get(name))


def texts(space):
    return [message.content for message in shown(space)]


def values(space):
    return {fact.value for fact in space.facts.all(ended=True)}


def edit(space, message, text):
    new = space.conversations.reword(message, text)
    list(space.chats.regenerate(new))
    return new


def test_a_new_try_is_a_branch_and_knows_nothing_of_the_later_turns(app, space, models):
    first = say(space, "Where do I live?", "a")
    say(space, "I live in Leeds.", "a")
    app.upkeep.finish()
    models.talker.reply = "No idea."
    *_, again = space.chats.regenerate(first.message)
    assert "Leeds" not in again.receipt.prompt
    assert branches(space, "a") == [
        ["Where do I live?", "No idea."],
        ["Where do I live?", "All right.", "I live in Leeds.", "All right."],
    ]
    assert space.conversations.receipt(first.message) == first.receipt


def test_a_failed_try_leaves_the_branch_and_its_facts(app, space, models):
    def broken(request):
        raise ModelError("The chat model died.")

    first = say(space, "Hi", "a")
    say(space, "I live in Leeds.", "a")
    app.upkeep.finish()
    models.talker.reply = broken
    with pytest.raises(ModelError):
        list(space.chats.regenerate(first.message))
    app.upkeep.finish()
    assert (len(shown(space)), values(space)) == (4, {"Leeds"})


def test_history_summary_facts_recall_and_search_follow_the_branch(app, space, models):
    def check(here, gone):
        assert gone not in values(space) and gone not in history.summary(conversation).text  # before any upkeep
        app.upkeep.finish()
        assert values(space) == {here} and here in history.summary(conversation).text
        found = str([hit.message.content for hit in space.recall.find(f"I live in {gone}", 10)])
        assert here in found and gone not in found
        assert (len(history.search(here)), history.search(gone)) == (1, [])
        for name, memory in ("a", "buffer,summary"), (None, "default"):
            prompt = say(space, "Where do I live?", name, memory=memory)
            assert here in prompt.receipt.prompt and gone not in prompt.receipt.prompt

    models.talker.lanes["summary"] = lambda request: "Leeds." if "Leeds" in request.turns[-1].content else "York."
    say(space, "I live in Leeds.", "a", memory="summary")
    app.upkeep.finish()
    history, conversation, old = space.conversations, space.conversations.get("a"), shown(space)[0]
    edit(space, old, "I live in York.")
    check("York", "Leeds")
    history.switch(old.id)
    space.chats.set_memory(conversation, "summary")
    check("Leeds", "York")
    assert app.check() == []


def test_a_models_title_follows_and_the_users_own_does_not(app, space, models):
    models.talker.lanes["titles"] = lambda request: request.turns[-1].content
    name = say(space, "Growing beans").conversation
    app.upkeep.finish()
    old = shown(space, name)[0]
    edit(space, old, "Mending bikes")
    app.upkeep.finish()
    assert space.conversations.get(name).title == "Mending bikes"
    space.conversations.rename(space.conversations.get(name), "Mine")
    space.conversations.switch(old.id)
    assert space.conversations.get(name).title == "Mine"


def test_going_back_shows_the_branch_that_was_last_in_view(space):
    say(space, "One", "a")
    say(space, "Two", "a")
    one, _, two, _ = shown(space)
    edit(space, two, "Deux")
    space.conversations.switch(two.id)
    edit(space, one, "Un")
    space.conversations.switch(one.id)
    assert texts(space)[::2] == ["One", "Two"]


def test_the_users_work_on_a_fact_outlasts_a_look_at_another_branch(app, space):
    say(space, "I live in Leeds.", "a")
    app.upkeep.finish()
    space.facts.editing.edit(space.facts.all()[0], value="Hull")
    edit(space, old := shown(space)[0], "Hello")
    space.conversations.switch(old.id)
    app.upkeep.finish()
    assert [(fact.value, fact.own) for fact in space.facts.all(ended=True)] == [("Hull", True)]


def test_a_reply_finds_its_question_after_a_change_of_branch(space, models):
    say(space, "One", "a")
    old = shown(space)[0]
    new = space.conversations.reword(old, "Un")
    models.talker.reply = lambda request: space.conversations.switch(old.id) and "Oui."
    list(space.chats.regenerate(new))
    assert branches(space, "a") == [["One", "All right."], ["Un", "Oui."]]


def test_many_versions_do_not_crowd_recall(app, space):
    conversation = space.conversations.open("a")
    (message,) = app._store.messages.add(conversation, [Draft("user", "My heron is grey.")])
    for _ in range(100):
        app._store.messages.add_hidden(conversation, Draft("user", "heron"), None)
    space.catch_up()
    assert [hit.message for hit in space.recall.find("heron", 5)] == [message]


@pytest.mark.parametrize("how", ["text", "message", "conversation"])
def test_forgetting_reaches_what_is_out_of_view(app, space, models, home, how):
    models.talker.reply = "So it is Quillon."
    say(space, "My code is Quillon.", "a")
    list(space.chats.regenerate(shown(space)[1]))
    models.talker.reply = "All right."
    new, forgetting = edit(space, shown(space)[0], "Hello"), space.forgetting
    app.upkeep.finish()
    loss = {
        "text": lambda: forgetting.of_text("Quillon"),
        "message": lambda: forgetting.of_messages([new], echoes=True),
        "conversation": lambda: forgetting.of_conversation(space.conversations.get("a"), echoes=False),
    }[how]()
    assert sum("Quillon" in message.content for message in loss.messages) == 3
    forgetting.erase(loss)
    assert (files_holding(home, "Quillon"), app.check()) == ([], [])


def test_a_marked_fact_holds_its_message_in_every_version(app, space, server, tmp_path):
    say(space, "I live in Leeds.", "a")
    app.upkeep.finish()
    space.privacy.mark(space.facts.all()[0])
    old = shown(space)[0]
    list(space.chats.regenerate(space.conversations.reword(old, "Leeds, I said."), remote=True))
    space.transfer.export_file(file := tmp_path / "out.jsonl")
    app.spaces.create("There")
    (there := app.space("There")).transfer.import_file(file)
    for one in space, there:
        for version in one.conversations.versions(shown(one)[0]):
            one.conversations.switch(version)
            say(one, "Where do I live?", "a", remote=True)
    assert server.requests and "Leeds" not in json.dumps(server.requests)


def test_an_imported_reply_is_held_by_its_own_branch_alone(space, tmp_path):
    replies = [{"role": "assistant", "content": text, "parent": 0} for text in ("Noted.", "Fine.")]
    hidden = [{"role": "user", "content": "Secret", "local_only": "message"}, *replies]
    rows = [{"role": "user", "content": "Hi", "versions": hidden}, {"role": "assistant", "content": "Hello"}]
    space.transfer.import_file(write_lines(tmp_path / "in", [{"conversation": "a"} | row for row in rows]))
    every = space._store.messages.every(space.conversations.get("a").id)
    held = space.privacy.held(message.ref for message in every)
    assert [message.content for message in every if message.ref in held] == ["Secret", "Noted.", "Fine."]


@pytest.mark.parametrize("seed", range(3))
def test_random_use_of_a_tree_against_a_table_of_parents(app, space, home, seed):
    chance, history, conversation = random.Random(seed), space.conversations, space.conversations.open("a")
    parents, words = {}, {}
    for step in range(40):
        before, text = [message.id for message in shown(space)], f"nr{step}x"
        action, chosen = chance.randrange(5) if parents else 0, chance.choice([*parents] or [None])
        if action < 2:
            (new,) = app._store.messages.add(conversation, [Draft("user", text)])
            parents[chosen := new.id], words[new.id] = before[-1] if before else None, text
        elif action == 2:
            new = history.reword(history.message(chosen), text)
            parents[new.id], words[chosen := new.id] = parents[chosen], text
        elif action == 3:
            history.switch(chosen)
        else:
            space.forgetting.erase(space.forgetting.of_text(words[chosen]))
            assert files_holding(home, words.pop(chosen)) == []
            above = parents.pop(chosen)
            parents, chosen = {i: above if parent == chosen else parent for i, parent in parents.items()}, None
        path = [message.id for message in shown(space)]
        assert chosen in path if chosen else set(before) & parents.keys() <= set(path)
        assert [parents[i] for i in path] == [None, *path][:-1] and [None, *path][-1] not in parents.values()
        assert {i for i, word in words.items() if history.search(word)} == set(path)


def test_the_commands(cli):
    def show():
        return cli("conversations", "show", "a", "--json").rows

    for text in "One", "Two":
        cli("chat", "--conversation", "a", text)
    old = show()[0]["number"]
    new = cli("conversations", "edit", old, "Un", "--branch", "--json").rows[0]["number"]
    cli("conversations", "regenerate", new)
    assert [(row["content"], len(row["versions"])) for row in show()] == [("Un", 2), ("All right.", 1)]
    cli("conversations", "switch", old)
    assert [row["content"] for row in show()][::2] == ["One", "Two"]
    assert "no message 99" in cli("conversations", "switch", 99).err
