"""Local-only text in what does not name it as a source: a plug-in's block, and the end of a fact."""

import re
from threading import Event
from types import SimpleNamespace

import pytest

from deskmate import Block
from deskmate.app import App
from deskmate.records import Ref
from deskmate.store import schema
from tests.core.ledger import day, ends, fact, likes, lives, tell
from tests.core.privacy.test_privacy import sent
from tests.helpers import say


class Notebook:
    def __init__(self):
        self.seen = []

    def offer(self, scene):
        self.seen += [message.content for message in (*scene.history, scene.message)]
        yield Block("notes", "Notes: " + " ".join(dict.fromkeys(self.seen)))
        yield Block("clock", "It is noon.", (scene.message.ref,))


@pytest.fixture
def notebook(space):
    space.register_part("notes", part := Notebook())
    return part


def ask(space, conversation=None):
    return say(space, "Anything new?", conversation, memory="notes", remote=True).receipt


def test_a_block_without_sources_is_held_once_its_part_has_seen_marked_text(space, server, notebook):
    first = say(space, "Good morning.", memory="notes", remote=True)
    assert "Notes: Good morning." in sent(server)
    say(space, "My code is 9517.", "diary", memory="notes")
    space.privacy.mark(space.conversations.get("diary"))
    assert [block.kind for block in ask(space).held_back] == ["notes"]
    assert ("9517" in sent(server), "It is noon." in str(server.requests[-1])) == (False, True)
    local = say(space, "And now?", memory="notes")
    assert space.privacy.held([first.message.ref, local.message.ref]) == {local.message.ref}
    space.privacy.unmark(space.conversations.get("diary"))
    ask(space)
    assert "9517" in sent(server)


def test_a_part_sees_marked_text_in_the_history_of_this_scene(app, space, server, notebook):
    say(space, "I work at Zorbex.", "talk")
    app.upkeep.finish()
    space.privacy.mark(*space.facts.search("Zorbex"))
    assert ask(space, "talk").held_back
    assert "Zorbex" not in sent(server)


def test_a_part_may_remember_across_spaces_and_starts(app, space, server, notebook, models):
    app.spaces.create("Secret")
    app.space("Secret").privacy.mark(None)
    say(app.space("Secret"), "My code is 9517.", memory="notes")
    with App(models=models) as again:
        again.space().register_part("notes", notebook)
        assert ask(again.space()).held_back
    assert "9517" not in sent(server)


@pytest.mark.parametrize("marked", [False, True])
def test_a_part_may_remember_an_incognito_conversation(space, server, notebook, marked):
    with space.incognito() as hidden:
        conversation = hidden.conversations.open()
        if marked:
            hidden.chats._store.marks.add(conversation.space_id, Ref("conversation", conversation.id))
        list(hidden.chats.send(conversation, "My code is 9517.", memory="notes"))
    assert bool(ask(space).held_back) == marked
    assert ("9517" in sent(server)) != marked


PAST = "Where did I live before?"
ENDED = "no longer|used to|York"


@pytest.mark.parametrize("ending", [lives("York"), ends("Leeds", "home")])
def test_a_remote_model_hears_nothing_of_an_end_that_a_marked_message_brought(space, server, ending):
    tell(space, 1, lives("Leeds"))
    before = say(space, "Hello", memory="graph").message
    diary = space.conversations.conversation_of(tell(space, 2, ending))
    after = say(space, PAST, memory="graph")
    assert re.search("no longer", after.receipt.prompt)
    space.privacy.mark(diary)
    say(space, PAST, remote=True)
    assert not re.search(ENDED, sent(server))
    assert all(space.privacy.held(block.sources) for block in space.tools()["facts"].run({"query": PAST}, Event()))
    replies = [before.ref, after.message.ref]
    assert space.privacy.held(replies) == {after.message.ref}
    space.conversations.delete(diary)
    assert space.privacy.held([*replies, Ref("fact", fact(space, "Leeds").id)]) == {after.message.ref}


def test_only_the_message_that_ended_a_fact_holds_it(space):
    tell(space, 1, lives("Leeds"), likes("tea"))
    space.privacy.mark(space.conversations.conversation_of(tell(space, 2, likes("jazz"))))
    tell(space, 3, lives("York"), ends("tea"))
    leeds, tea = (Ref("fact", fact(space, value).id) for value in ("Leeds", "tea"))
    assert not space.privacy.held([leeds, tea])
    space.privacy.mark(space.facts.editing.add("me", "lives in", "Hull"))
    york = Ref("fact", fact(space, "York").id)
    assert space.privacy.held([leeds, york]) == {york}


def test_an_end_that_is_dated_before_the_fact_holds_it_too(space):
    tell(space, 100, lives("Leeds"))
    space.privacy.mark(space.conversations.conversation_of(tell(space, 101, lives("York", when=day(5).date()))))
    assert space.privacy.held([Ref("fact", fact(space, "Leeds").id)])


def test_replies_from_before_the_update_are_tied_to_the_end_too(space):
    tell(space, 1, lives("Leeds"))
    before = say(space, "Hello", memory="graph").message
    moved = tell(space, 2, ends("Leeds", "home"))
    after = say(space, PAST, memory="graph").message
    db = space._store.db
    db.run("DELETE FROM provenance WHERE made_kind = 'message' AND source_kind = 'message' AND source_id = ?", moved.id)
    space.privacy.mark(space.conversations.conversation_of(moved))
    assert not space.privacy.held([after.ref])
    schema.endings(SimpleNamespace(execute=db.run))
    assert space.privacy.held([before.ref, after.ref]) == {after.ref}
