import json
import random
import re

import pytest

from deskmate import DeskmateError
from deskmate.chat.events import Notice
from deskmate.privacy.gate import LocalOnly
from deskmate.records import Ref
from tests.helpers import files_holding, say


def sent(server):
    return json.dumps(server.requests, ensure_ascii=False)


def add(space, file, text):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8")
    assert [added.status for added in space.library.add([file])] == ["added"]


def test_a_marked_conversation_is_held_back_and_the_receipt_says_so(app, space, server):
    say(space, "My sister Maya lives in Lyon.", "family")
    app.upkeep.finish()
    assert "Lyon" in json.dumps(space.chats.preview(None, "Where does my sister live?").body)
    space.privacy.mark(space.conversations.get("family"))
    receipt = say(space, "Where does my sister live?", remote=True).receipt
    assert not re.search("Lyon|Maya", sent(server))
    assert {block.kind for block in receipt.held_back} == {"fact", "message"}
    space.privacy.unmark(space.conversations.get("family"))
    say(space, "Where does my sister live?", remote=True)
    assert "Lyon" in sent(server)


def test_the_local_model_answers_in_a_marked_conversation_or_space(space, server):
    conversation = space.conversations.open("diary")
    for thing in (conversation, None):
        space.privacy.mark(thing)
        events = list(space.chats.send(conversation, "Dear diary", remote=True))
        assert isinstance(events[1], Notice)
        assert (events[-1].message.content, events[-1].receipt.remote) == ("All right.", "")
        with pytest.raises(LocalOnly):
            space.chats.preview(conversation, "Dear diary")
        space.privacy.unmark(thing)
    assert server.requests == []


def test_a_local_reply_that_was_given_a_secret_stays_local_when_its_source_is_deleted(space, models, server):
    say(space, "The safe code is 4711.", "secret")
    models.talker.reply = "It is 4711."
    say(space, "What is the safe code?", "open")
    space.privacy.mark(space.conversations.get("secret"))
    space.conversations.delete(space.conversations.get("secret"))
    say(space, "Repeat the safe code.", "open", remote=True)
    assert "What is the safe code?" in sent(server)
    assert "4711" not in sent(server)


def test_a_marked_fact_holds_back_its_messages_and_no_other_fact(app, space, server):
    say(space, "I live in Leeds.")
    say(space, "My name is Noor.")
    app.upkeep.finish()
    (fact,) = space.facts.search("Leeds", False)
    space.privacy.mark(fact)
    space.facts.learning.rebuild()
    app.upkeep.finish()
    say(space, "Where do I live?", remote=True)
    assert "Noor" in sent(server)
    assert "Leeds" not in sent(server)
    assert space.privacy.is_marked(*space.facts.search("Leeds", False))


def test_a_folder_covers_later_files_and_links_but_not_its_namesake(space, server, tmp_path):
    add(space, tmp_path / "tax2" / "a.txt", "The rent of the garage is 120 euros.")
    (tmp_path / "tax").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "tax")
    add(space, tmp_path / "link" / "b.txt", "The rent of the shed is 777 euros.")
    space.privacy.mark(tmp_path / "tax")
    add(space, tmp_path / "tax" / "c.txt", "The rent of the flat is 950 euros.")
    for place in ("garage", "shed", "flat"):
        say(space, f"What is the rent of the {place}?", remote=True)
    assert re.findall("120|777|950", sent(server))[:1] == ["120"]
    assert not re.search("777|950", sent(server))
    with pytest.raises(DeskmateError, match="local-only"):
        say(space, "What is the rent of the flat?", remote=True, documents_only=True)
    with pytest.raises(DeskmateError, match="no file, folder"):
        space.privacy.mark(tmp_path / "txa")


def test_incognito_obeys_the_marks_and_logs_nothing(space, models, server, home):
    say(space, "The safe code is 4711.", "secret")
    space.privacy.mark(space.conversations.get("secret"))
    models.talker.reply = "It is 4711."
    with space.incognito() as hidden:
        conversation = hidden.conversations.open()
        list(hidden.chats.send(conversation, "What is the safe code?"))
        list(hidden.chats.send(conversation, "Zanzibar, again?", remote=True))
    assert "Zanzibar" in sent(server)
    assert "4711" not in sent(server)
    assert files_holding(home, "Zanzibar") == []


def test_the_gate_itself_refuses_what_is_marked(app, space, server):
    reply = say(space, "Hello", "a")
    outlet = app.gate.open(app.profiles.get(), "reply", space.id)
    outlet.carry([reply.message.ref])
    space.privacy.mark(space.conversations.get("a"))
    with pytest.raises(LocalOnly):
        outlet.model.models()
    assert server.requests == []


def test_upkeep_uses_only_the_users_own_server_and_never_for_what_is_marked(app, space, server):
    say(space, "Planning a garden with roses.")
    app.upkeep.finish()
    assert server.requests == []
    app.profiles.change(None, own=True)
    say(space, "Planning a voyage to Zanzibar.")
    secret = space.conversations.open()
    space.privacy.mark(secret)
    list(space.chats.send(secret, "Planning a surprise for Quentin."))
    app.upkeep.finish()
    assert "Zanzibar" in sent(server)
    assert "Quentin" not in sent(server)
    assert {entry.purpose for entry in space.privacy.sent()} == {"upkeep"}


def test_preview_and_log_are_exactly_what_is_sent_until_it_is_forgotten(space, server, home):
    say(space, "I keep bees in Zanzibar.", "a")
    preview = space.chats.preview(space.conversations.get("a"), "Where are my bees?")
    assert (server.requests, len(space.conversations.messages(space.conversations.get("a")))) == ([], 2)
    server.reasoning = "They said Zanzibar."
    say(space, "Where are my bees?", "a", remote=True)
    (entry,) = space.privacy.sent()
    assert [preview.body] == server.requests == [json.loads(entry.body)]
    space.forgetting.erase(space.forgetting.of_text("zanzibar"))
    assert [entry.body for entry in space.privacy.sent()] == [None]
    assert files_holding(home, "Zanzibar") == []


def test_the_commands_mark_list_preview_and_log(cli, server, tmp_path):
    assert cli("chat", "--local-only", "--conversation", "diary", "The safe code is 4711.").status == 0
    assert cli("privacy", "list", "--json").rows == [{"kind": "conversation", "id": 1, "label": "diary"}]
    (row,) = cli("chat", "--preview", "--json", "What is the safe code?").rows
    assert "4711" in row["held_back"][0]["text"]
    assert "held back as local-only" in cli("chat", "--remote", "What is the safe code?").err
    assert "[user] What is the safe code?" in cli("privacy", "log").out
    assert cli("privacy", "unmark", "conversation", "diary").status == 0
    assert "no mark" in cli("privacy", "unmark", "space", "personal").err
    assert cli("offline", "on", "--json").rows == [{"offline": True}]
    assert "offline" in cli("chat", "--remote", "Hello").err
    assert "offline" in cli("add", server.url).out + cli("add", server.url).err
    assert len(server.requests) == 1


class Life:
    """Random use, in which each text has a word of its own and every model repeats all such words that it reads."""

    TOPICS = (
        "My sister {} lives in Lyon.",
        "I live in {}.",
        "She works at {}.",
        "Her husband {} likes tea.",
        "Where does my sister live, {}?",
        "What is the rent of the flat, {}?",
        "Remember that the rent is paid to {}.",
    )

    def __init__(self, app, models, server, folder, seed):
        self.app, self.space, self.server, self.folder = app, app.space(), server, folder
        self.random = random.Random(seed)
        self.homes = {}  # each word's conversation or file
        self.marked = set()
        self.fact_words = set()
        models.talker.reply = lambda request: self.echo(str(request.turns))
        server.reply = lambda body: self.echo(str(body))
        app.settings.change(recent_tokens=40)

    def echo(self, text):
        return "The sister, the rent of the flat: " + " ".join(sorted(self.words(text))[-6:]) + "."

    def words(self, text):
        return set(re.findall("Zq[a-z]{3}x", text))

    def text(self, home, pattern=None):
        word = "Zq" + "".join(chr(97 + len(self.homes) // 26**place % 26) for place in range(3)) + "x"
        self.homes[word] = home
        return (pattern or self.random.choice(self.TOPICS)).format(word)

    def secrets(self):
        return self.fact_words | {word for word, home in self.homes.items() if home in self.marked}

    def conversation(self):
        return self.space.conversations.open(self.random.choice("abcd"))

    def chat(self):
        conversation = self.conversation()
        memory = self.random.choice(["default", "default", "summary,vector", "buffer,graph"])
        text = self.text(conversation.id)
        list(self.space.chats.send(conversation, text, memory=memory, remote=self.random.random() < 0.5))

    def add(self):
        file = self.folder / self.random.choice("xy") / f"{len(self.homes)}.txt"
        add(self.space, file, self.text(file.parent, "The rent of the flat goes to {}."))

    def mark(self):
        kind = self.random.choice(["conversation", "folder", "fact"])
        if kind == "conversation":
            self.space.privacy.mark(conversation := self.conversation())
            self.marked.add(conversation.id)
        elif kind == "folder" and (folder := self.folder / "x").exists():
            self.space.privacy.mark(folder)
            self.marked.add(folder)
        elif facts := self.space.facts.all(True):
            self.space.privacy.mark(fact := self.random.choice(facts))
            self.fact_words |= self.words(fact.quote)

    def change(self):
        conversation = self.conversation()
        history, choice = self.space.conversations, self.random.randrange(6)
        if asked := [message for message in history.messages(conversation) if message.role == "user"]:
            message = self.random.choice(asked)
            history.switch(self.random.choice(history.versions(message)))
            if choice == 0:
                history.edit(message, self.text(conversation.id))
            elif choice == 1:
                list(self.space.chats.regenerate(history.reword(message, self.text(conversation.id)), remote=True))
            elif choice < 4:
                list(self.space.chats.regenerate(message, remote=choice == 2))
            elif choice == 4:
                history.delete(conversation)
            elif documents := self.space.library.all():
                self.space.library.remove(self.random.choice(documents).source)

    def upkeep(self):
        self.app.profiles.change(None, own=self.random.random() < 0.3)
        self.app.upkeep.finish()


@pytest.mark.parametrize("seed", range(6))
def test_no_local_only_text_is_ever_sent(app, models, server, tmp_path, seed):
    life = Life(app, models, server, tmp_path, seed)
    steps = [life.chat] * 6 + [life.add, life.mark, life.change, life.change, life.upkeep, life.upkeep]
    passed = set()
    for number in range(60):
        server.requests.clear()
        (life.mark if number == 20 else life.random.choice(steps))()
        assert not life.words(sent(server)) & life.secrets()
        passed |= life.words(sent(server)) if life.secrets() else set()
    assert passed, "nothing was sent beside the secrets, so the run shows nothing"


def test_held_names_what_is_derived(app, space):
    reply = say(space, "I live in Leeds.", "a")
    app.upkeep.finish()
    refs = {reply.message.ref, Ref("fact", space.facts.all(False)[0].id)}
    assert not space.privacy.held(refs)
    space.privacy.mark(space.conversations.get("a"))
    assert space.privacy.held(refs) == refs
