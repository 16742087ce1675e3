"""Random operations on a data folder, against a few dictionaries that say what it should hold."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from deskmate.app import App
from deskmate.search import graph
from tests.helpers import files_holding, say, write_lines
from tests.scripted import ScriptedModels

WORDS = ["quokka", "narwhal", "zebrafish", "臺灣", "pangolin"]
words, names = st.sampled_from(WORDS), st.sampled_from(["one", "two", "三"])
spaces = st.sampled_from(["Personal", "Work"])
REPLY = "All right."


class Use(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.stack.enter_context(patch.object(graph, "SAVE_AFTER", 2))
        self.models = ScriptedModels()
        self.app = App(self.folder / "data", models=self.models)
        self.app.spaces.create("Work")
        self.said = {"Personal": {}, "Work": {}}  # what the user said, by space and conversation
        self.exports = []
        self.number = 0

    def teardown(self):
        with self.stack, self.app:
            self.settle()

    def text(self, word):
        self.number += 1
        return f"I like {word}. That is note {self.number}."

    def messages(self, space, name):
        history = self.app.space(space).history
        return [message for message in history.messages(history.get(name)) if message.role == "user"]

    def places(self):
        return [(space, name) for space, held in self.said.items() for name, texts in held.items() if texts]

    @rule(space=spaces, name=names, word=words)
    def chat(self, space, name, word):
        say(self.app.space(space), text := self.text(word), name)
        self.said[space].setdefault(name, []).append(text)

    @rule(space=spaces, name=names, chosen=st.lists(words, min_size=1, max_size=4))
    def bring_in(self, space, name, chosen):
        rows = [{"conversation": name, "role": "user", "content": self.text(word)} for word in chosen]
        self.exports.append((space, write_lines(self.folder / f"{self.number}.jsonl", rows)))
        assert self.app.space(space).transfer.import_file(self.exports[-1][1]) == len(rows)
        self.said[space].setdefault(name, []).extend(row["content"] for row in rows)

    @precondition(lambda self: self.exports)
    @rule(chance=st.randoms())
    def bring_in_again(self, chance):
        space, file = chance.choice(self.exports)
        assert self.app.space(space).transfer.import_file(file) == 0

    @precondition(places)
    @rule(chance=st.randoms(), word=st.none() | words)
    def edit_or_forget_a_message(self, chance, word):
        space, name = chance.choice(self.places())
        texts, opened = self.said[space][name], self.app.space(space)
        message = self.messages(space, name)[place := chance.randrange(len(texts))]
        if word:
            texts[place] = self.text(word)
            opened.history.edit(message, texts[place])
        else:
            del texts[place]
            opened.forgetting.erase(opened.forgetting.of_messages([message], echoes=True))

    @precondition(places)
    @rule(chance=st.randoms())
    def delete_a_conversation(self, chance):
        space, name = chance.choice(self.places())
        history = self.app.space(space).history
        history.delete(history.get(name))
        del self.said[space][name]

    @rule(word=words)
    def forget_a_word(self, word):
        for space, held in self.said.items():
            forgetting = self.app.space(space).forgetting
            forgetting.erase(forgetting.of_text(word))
            for texts in held.values():
                texts[:] = [text for text in texts if word not in text]
        assert files_holding(self.app.home, word) == []

    @rule()
    def delete_a_space(self):
        self.app.spaces.delete("Work")
        self.app.spaces.create("Work")
        self.said["Work"] = {}
        self.exports = [export for export in self.exports if export[0] != "Work"]

    @rule(name=st.sampled_from(["words", "other"]))
    def change_the_embedder(self, name):
        self.app.use_model("embedding", name)

    @rule()
    def restart(self):
        self.app.close()
        self.app = App(self.app.home, models=self.models)

    @rule()
    def settle(self):
        self.app.upkeep.finish()
        assert self.app.check() == []
        for space, held in self.said.items():
            opened, texts = self.app.space(space), [text for texts in held.values() for text in texts]
            liked = {word for word in WORDS[:3] if word in str(texts)}
            assert {fact.value for fact in opened.facts.all()} & set(WORDS[:3]) == liked
            for word in WORDS:
                found = {hit.message.content for hit in opened.recall.find(word, 100)}
                assert {text for text in texts if word in text} <= found <= {*texts, REPLY}

    @invariant()
    def holds_what_was_said(self):
        for space, held in self.said.items():
            stored = [found.name for found in self.app.space(space).history.all()]
            assert {name: [m.content for m in self.messages(space, name)] for name in stored} == held


TestUse = Use.TestCase
TestUse.settings = settings(
    max_examples=int(os.environ.get("RANDOM_USES", 8)), stateful_step_count=25, suppress_health_check=list(HealthCheck)
)
