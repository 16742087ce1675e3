"""How much of what was said early is still in the summary after 60 turns.

    python -m tests.benchmarks.summary [--model NAME] [--show] [--cache FILE] [CONVERSATION...]

A language model wrote and labelled the conversations. Those marked "held out" were not used for tuning.
"""

import argparse
import json
import time
import tomllib
from contextlib import closing
from pathlib import Path

from deskmate.memory.summary import Summariser
from deskmate.records import Draft
from deskmate.store import Store
from deskmate.text import fold
from deskmate_models.install import install
from deskmate_models.local.models import LocalChat

DATA = Path(__file__).with_name("summary_data")


class Recording(LocalChat):
    """Counts the notes asked for, and answers from `answers` where it can."""

    def __init__(self, installed, answers):
        super().__init__(installed)
        self.answers = answers
        self.calls = 0

    def stream(self, request, stop=None):
        self.calls += 1
        key = f"{self.name} {request!r}"
        if key not in self.answers:
            self.answers[key] = "".join(super().stream(request, stop))
        yield self.answers[key]


def load(name):
    case = tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))
    turns = [line.split(" | ") for line in case["turns"].splitlines()]
    return case, [[Draft("user", said), Draft("assistant", reply)] for said, reply in turns]


def measure(model, name, show):
    case, turns = load(name)
    model.calls, largest, started = 0, 0, time.perf_counter()
    with closing(Store(None)) as store:
        conversation = store.conversations.ensure(store.spaces.ensure("benchmark"), name)
        for turn in turns:
            store.messages.add(conversation, turn)
            # Nothing is left uncovered, so all 60 turns compete for the room.
            Summariser(store).update(conversation.id, 0, model)
            summary = store.summaries.get(conversation.id)
            largest = max(largest, *model.count([summary.text]))
    lost = {when: [v for v in case[when].values() if fold(v) not in fold(summary.text)] for when in ("early", "late")}
    kept = ", ".join(f"{when} {len(case[when]) - len(lost[when])}/{len(case[when])}" for when in lost)
    quoted = sum(note.text.startswith(("User:", "用户：")) for note in summary.notes)
    print(
        f"{name} ({case['set']}): {kept}, at most {largest} tokens, "
        f"{len(summary.notes) - quoted}/{len(summary.notes)} lines by the model, {model.calls} calls, "
        f"{(time.perf_counter() - started) / len(turns):.2f} s a turn, lost {lost['early'] + lost['late']}"
    )
    if show:
        print(*(f"  {note.weight:4.1f} {note.text}" for note in summary.notes), sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("conversations", nargs="*", default=sorted(path.stem for path in DATA.glob("*.toml")))
    parser.add_argument("--model", default="SmolLM2-360M-Instruct")
    parser.add_argument("--show", action="store_true", help="print each summary")
    parser.add_argument("--cache", type=Path, help="keep the model's answers here; times then mean nothing")
    options = parser.parse_args()
    answers = json.loads(options.cache.read_text()) if options.cache and options.cache.exists() else {}
    with closing(Recording(install("chat", options.model), answers)) as model:
        try:
            for name in options.conversations:
                measure(model, name, options.show)
        finally:
            if options.cache:
                options.cache.write_text(json.dumps(answers))


if __name__ == "__main__":
    main()
