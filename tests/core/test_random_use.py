"""Random operations on a data folder, against a few dictionaries that say what it should hold.

Each text has a code of its own, such as "nr0012x", by which it is looked for in files and in requests.
"""

import json
import os
import re
import tempfile
from contextlib import ExitStack
from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from deskmate.app import App
from deskmate.search import graph
from tests.helpers import contents_of, say, write_lines
from tests.scripted import ScriptedModels
from tests.standin import StandIn

WORDS = ["quokka", "narwhal", "zebrafish", "臺灣", "pangolin"]
words, names = st.sampled_from(WORDS), st.sampled_from(["one", "two", "三"])
spaces = st.sampled_from(["Personal", "Work"])
QUESTIONS = ["What did I tell you I like?", "What does the report say about the budget?"]


def codes(texts):
    return set(re.findall(r"nr\d+x", " ".join(texts)))


class Use(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.stack.enter_context(patch.object(graph, "SAVE_AFTER", 2))
        self.stack.enter_context(patch.dict(os.environ, DESKMATE_BACKUPS=str(self.folder / "backups")))
        self.server = self.stack.enter_context(StandIn())
        self.models = ScriptedModels()
        self.app = self.open("data")
        self.app.spaces.create("Work")
        self.said = {"Personal": {}, "Work": {}}  # what the user said, by space and conversation
        self.docs = self.folder / "Docs"  # which "Personal" watches
        self.marked = {"Personal": set(), "Work": set()}  # conversations
        self.marked_folders = set()
        self.secret = set()  # the codes that must not be sent
        self.gone = set()  # the codes and words that must be in no file
        self.backups = {}  # what had been said, by path
        self.tokens = {}  # of their spaces, likewise
        self.imports = []
        self.number = 0

    def teardown(self):
        with self.stack, self.app:
            self.ask_a_remote_model()
            self.nothing_marked_is_sent()
            self.settle()

    def open(self, name):
        app = App(self.folder / name, models=self.models)
        app.profiles.change(None, url=self.server.url, model="stand-in")
        return app

    def text(self, word):
        self.number += 1
        self.gone.discard(word)
        return f"I like {word}. That is note nr{self.number:04}x."

    def write(self, file):
        self.number += 1
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"The report says that the budget is nr{self.number:04}x." + " More." * self.number)

    def messages(self, space, name):
        """Those of every branch."""
        every = self.app._store.messages.every(self.app.space(space).conversations.get(name).id)
        return [message for message in every if message.role == "user"]

    def in_view(self, space):
        history = self.app.space(space).conversations
        return codes(message.content for found in history.all() for message in history.messages(found))

    def places(self):
        return [(space, name) for space, held in self.said.items() for name, texts in held.items() if texts]

    def states(self):
        return [self.said, *self.backups.values()]

    def space_tokens(self):
        return dict(map(tuple, self.app._store.db.rows("SELECT name, token FROM spaces")))

    def drop(self, space, goes):
        """`goes` is asked with the name of a conversation, and a text in it.

        A space that a restore took away is another one than its namesake of today, so its backups stay as they are.
        """
        token = self.space_tokens()[space]
        for state in self.said, *(said for path, said in self.backups.items() if self.tokens[path][space] == token):
            for name, texts in state[space].items():
                self.gone |= codes(text for text in texts if goes(name, text))
                texts[:] = [text for text in texts if not goes(name, text)]

    def note_secrets(self):
        self.secret |= codes(text for s, held in self.said.items() for n in self.marked[s] for text in held.get(n, ()))
        self.secret |= codes(file.read_text() for folder in self.marked_folders for file in folder.iterdir())

    def scan(self):
        library = self.app.space("Personal").library
        if self.docs not in library.watched():
            library.queue_folder(self.docs)
        library.scan()
        list(library.finish())

    @initialize(word=words)
    def begin(self, word):
        for name in ("Tax", "Trips"):
            self.write(self.docs / name / "report.txt")
        self.scan()
        self.chat("Personal", "one", word)
        self.back_up(elsewhere=True)

    @rule(space=spaces, name=names, word=words)
    def chat(self, space, name, word):
        say(self.app.space(space), text := self.text(word), name)
        self.said[space].setdefault(name, []).append(text)

    @rule(space=spaces, name=names, chosen=st.lists(words, min_size=1, max_size=4))
    def bring_in(self, space, name, chosen):
        rows = [{"conversation": name, "role": "user", "content": self.text(word)} for word in chosen]
        self.imports.append((space, write_lines(self.folder / f"{self.number}.jsonl", rows)))
        assert self.app.space(space).transfer.import_file(self.imports[-1][1]) == len(rows)
        self.said[space].setdefault(name, []).extend(row["content"] for row in rows)

    @precondition(lambda self: self.imports)
    @rule(chance=st.randoms())
    def bring_in_again(self, chance):
        space, file = chance.choice(self.imports)
        assert self.app.space(space).transfer.import_file(file) == 0

    @precondition(places)
    @rule(chance=st.randoms(), word=st.none() | words)
    def edit_or_forget_a_message(self, chance, word):
        space, name = chance.choice(self.places())
        texts, opened = self.said[space][name], self.app.space(space)
        message = self.messages(space, name)[place := chance.randrange(len(texts))]
        code = re.search(r"nr\d+x", texts[place])[0]
        if word:  # It keeps its code, so forgetting it must also take the wording that a backup has.
            self.gone.discard(word)
            texts[place] = f"I like {word}. That is still note {code}."
            opened.conversations.edit(message, texts[place])
        else:
            versions = map(opened.conversations.message, opened.conversations.versions(message))
            going = {code} | codes(version.content for version in versions)
            opened.forgetting.erase(opened.forgetting.of_messages([message], echoes=True))
            self.drop(space, lambda _, text: codes([text]) & going)

    @precondition(places)
    @rule(chance=st.randoms(), word=st.none() | words)
    def branch_or_switch(self, chance, word):
        space, name = chance.choice(self.places())
        opened, message = self.app.space(space), chance.choice(self.messages(space, name))
        if word:
            list(opened.chats.regenerate(opened.conversations.reword(message, text := self.text(word))))
            self.said[space][name].append(text)
        else:
            opened.conversations.switch(message.id)
        assert bool(codes([message.content]) & self.in_view(space)) == (not word)

    @precondition(places)
    @rule(chance=st.randoms())
    def delete_a_conversation(self, chance):
        space, name = chance.choice(self.places())
        history = self.app.space(space).conversations
        history.delete(history.get(name))
        self.drop(space, lambda place, _: place == name)
        self.marked[space].discard(name)

    @rule(word=words)
    def forget_a_word(self, word):
        for space in self.said:
            forgetting = self.app.space(space).forgetting
            loss = forgetting.of_text(word)
            forgetting.erase(loss)
            going = codes(message.content for message in loss.messages)
            self.drop(space, lambda _, text, going=going: word in text or codes([text]) & going)
        # A message that had the word only before an edit has gone from the backups, but is still here.
        self.gone -= codes(text for state in self.states() for h in state.values() for ts in h.values() for text in ts)
        if word not in str(self.states()):
            self.gone.add(word)

    @rule()
    def delete_a_space(self):
        self.drop("Work", lambda *_: True)
        self.app.spaces.delete("Work")
        self.app.spaces.create("Work")
        self.marked["Work"].clear()
        self.imports = [each for each in self.imports if each[0] != "Work"]

    @precondition(places)
    @rule(chance=st.randoms())
    def mark_a_conversation(self, chance):
        space, name = chance.choice(self.places())
        self.app.space(space).privacy.mark(self.app.space(space).conversations.get(name))
        self.marked[space].add(name)

    @rule(chance=st.randoms())
    def mark_a_folder(self, chance):
        self.app.space("Personal").privacy.mark(folder := chance.choice(sorted(self.docs.iterdir())))
        self.marked_folders.add(folder)

    @rule(chance=st.randoms(), depth=st.integers(0, 2), then=st.sampled_from(["", "edit", "add"]))
    def rename(self, chance, depth, then):
        """The watched folder, a folder in it, or a file. Before the next scan, a file there may change too."""
        file = chance.choice(sorted(self.docs.glob("*/*")))
        old = [self.docs, file.parent, file][depth]
        self.number += 1
        new = old.rename(old.with_stem(f"name {self.number}"))

        def moved(path):
            return new / path.relative_to(old) if path.is_relative_to(old) else path

        self.docs, file, self.marked_folders = moved(self.docs), moved(file), set(map(moved, self.marked_folders))
        if then:
            self.write(file if then == "edit" else file.with_stem(f"new {self.number}"))
        self.scan()
        found = self.app.space("Personal").search.find("budget", 100)
        assert codes(hit.passage.text for hit in found) == codes(file.read_text() for file in self.docs.glob("*/*"))

    @rule(elsewhere=st.booleans())
    def back_up(self, elsewhere):
        self.number += 1
        made = self.app.backups.make(self.folder / f"{self.number}.zip" if elsewhere else None)
        self.backups[made.path], self.tokens[made.path] = deepcopy(self.said), self.space_tokens()

    @rule(chance=st.randoms())
    def restore(self, chance):
        tokens = self.space_tokens()
        self.app.close()
        kept = self.app.backups.restore(path := chance.choice(list(self.backups)))
        self.tokens[kept.path] = tokens
        self.backups[kept.path], self.said = self.said, deepcopy(self.backups[path])
        self.app, self.imports = self.open("data"), []
        if "Work" not in self.app.spaces.names():
            self.app.spaces.create("Work")
        # What is said from here on under the name of a marked conversation may be another conversation.
        for space, marked in self.marked.items():
            marked &= {name for name, texts in self.said[space].items() if codes(texts) & self.secret}
        self.scan()

    @precondition(places)
    @rule(chance=st.randoms())
    def move_to_another_data_folder(self, chance):
        space, _ = chance.choice(self.places())
        self.number += 1
        self.app.space(space).transfer.export_file(file := self.folder / f"{self.number}.jsonl")
        assert self.app.space(space).transfer.import_file(file) == 0
        with self.open(f"other {self.number}") as other:
            other.space().transfer.import_file(file)
            history = other.space().conversations
            arrived = codes(
                message.content for found in history.all() for message in other._store.messages.every(found.id)
            )
            assert arrived == codes(text for texts in self.said[space].values() for text in texts)
            other.upkeep.finish()
            for name in self.said[space]:
                say(other.space(), QUESTIONS[0], name, remote=True)

    @rule()
    def ask_a_remote_model(self):
        for space in self.said:
            for question in QUESTIONS:
                say(self.app.space(space), question, "asked", remote=True)

    @rule(name=st.sampled_from(["words", "other"]))
    def change_the_embedder(self, name):
        self.app.use_model("embedding", name)

    @rule()
    def restart(self):
        self.app.close()
        self.app = self.open("data")

    @rule()
    def settle(self):
        self.app.upkeep.finish()
        assert self.app.check() == []
        for space, held in self.said.items():
            opened, texts = self.app.space(space), [text for texts in held.values() for text in texts]
            shown = self.in_view(space)
            texts = [text for text in texts if codes([text]) & shown]
            liked = {word for word in WORDS[:3] if word in str(texts)}
            assert {fact.value for fact in opened.facts.all()} & set(WORDS[:3]) == liked
            for word in WORDS:
                found = {hit.message.content for hit in opened.recall.find(word, 100) if codes([hit.message.content])}
                assert {text for text in texts if word in text} <= found <= set(texts)

    @invariant()
    def holds_what_was_said(self):
        for space, held in self.said.items():
            stored = [found.name for found in self.app.space(space).conversations.all() if found.name != "asked"]
            texts = {name: [message.content for message in self.messages(space, name)] for name in stored}
            assert {n: ts for n, ts in texts.items() if ts} == {n: ts for n, ts in held.items() if ts}

    @invariant()
    def nothing_marked_is_sent(self):
        self.note_secrets()
        sent = json.dumps(self.server.requests)
        assert [code for code in self.secret if code in sent] == []
        self.server.requests.clear()

    @invariant()
    def nothing_forgotten_is_in_any_file(self):
        for folder in (self.app.home, self.app.backups.folder) if self.gone else ():
            for file, content in contents_of(folder):
                assert [text for text in self.gone if text.encode() in content] == [], file


TestUse = Use.TestCase
TestUse.settings = settings(
    max_examples=int(os.environ.get("RANDOM_USES", 8)), stateful_step_count=25, suppress_health_check=list(HealthCheck)
)
