"""What a window needs of a conversation: pages, pins, drafts, and where a message would go."""

from deskmate.chat.events import Destination
from deskmate.records import Draft
from tests.helpers import files_holding


def test_a_page_holds_only_what_was_asked_for(app, space):
    conversation = space.conversations.open()
    said = app._store.messages.add(conversation, [Draft("user", str(n)) for n in range(9)])

    def page(*at, **counts):
        found = space.conversations.page(conversation, *at, **counts)
        return "".join(message.content for message in found.messages), found.has_earlier, found.has_later

    assert page(before=3) == ("678", True, False)
    assert page(before=9) == page(before=10) == ("012345678", False, False)
    assert page(said[4].id, before=1, after=2) == ("345", True, True)
    assert page(said[0].id, after=2) == ("01", False, True)
    assert page(said[7].id, after=2) == ("78", True, False)


def test_a_pin_can_be_taken_off(space):
    conversation = space.conversations.open()
    space.conversations.pin(conversation)
    assert space.conversations.pinned() == {conversation.id}
    space.conversations.pin(conversation, False)
    assert space.conversations.pinned() == set()


def test_forgetting_and_deleting_reach_drafts(app, space):
    history, conversation = space.conversations, space.conversations.open()
    history.save_draft(None, "Buy milk. The code is zanzibar.")
    history.save_draft(conversation, "Ask about quokkas")
    loss = space.forgetting.of_text("Zanzibar")
    assert not loss.empty
    space.forgetting.erase(loss)
    assert (history.draft(None), history.draft(conversation)) == ("Buy milk.", "Ask about quokkas")
    history.delete(conversation)
    history.save_draft(conversation, "More on quokkas")
    assert not files_holding(app.home, "zanzibar") and not files_holding(app.home, "quokkas")


def test_the_destination_follows_choices_marks_and_the_switch(app, space, server):
    chats, conversation, name = space.chats, space.conversations.open(), app.profiles.get().name
    assert chats.destination(None) == Destination("local")
    chats.set_remote(conversation, True)
    assert chats.destination(conversation) == Destination("remote", name)
    app.profiles.change(None, own=True)
    assert chats.destination(conversation, remote=False) == Destination("local", upkeep=name)
    app.settings.change(offline=True)
    assert chats.destination(conversation) == Destination("offline", name)
    space.privacy.mark(conversation)
    assert chats.destination(conversation) == Destination("local-only", name)
