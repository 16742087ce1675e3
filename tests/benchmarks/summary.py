"""How much of what was said early is still in the summary after 60 turns.

    python -m tests.benchmarks.summary [--model NAME] [--show] [--cache FILE] [CONVERSATION...]

A language model wrote and labelled the conversations. Those marked "held out" were not used for tuning.
"""

import argparse
import json
import time
import tomllib
from collections import Counter
from contextlib import closing
from pathlib import Path

from deskmate.memory.summary import Summariser
from deskmate.records import Draft
from deskmate.settings import Settings
from deskmate.store import Store
from deskmate.text import fold
from deskmate_models import Cut
from deskmate_models.install import install
from deskmate_models.local.models import LocalChat

DATA = Path(__file__).with_name("summary_data")


class Recording(LocalChat):
    """Counts the calls in each lane, and answers from `answers` where it can."""

    def __init__(self, installed, answers):
        super().__init__(installed)
        self.answers = answers
        self.calls = Counter()

    def respond(self, request, stop=None):
        self.calls[request.lane] += 1
        key = f"{self.name} {request!r}"
        if key not in self.answers:
            pieces = list(super().respond(request, stop))
            self.answers[key] = "".join(piece for piece in pieces if isinstance(piece, str)), Cut() in pieces
        text, cut = self.answers[key]
        yield from [text, Cut()] if cut else [text]


def load(name):
    case = tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))
    turns = [line.split(" | ") for line in case["turns"].splitlines()]
    return case, [[Draft("user", said), Draft("assistant", reply)] for said, reply in turns]


def measure(model, name, show):
    case, turns = load(name)
    model.calls, largest, started = Counter(), 0, time.perf_counter()
    with closing(Store(None)) as store:
        conversation = store.conversations.ensure(store.spaces.ensure("benchmark"), name)
        for number, turn in enumerate(turns, 1):
            store.messages.add(conversation, turn)
            # In the end nothing is left uncovered, so all 60 turns compete for the room.
            Summariser(store).update(conversation.id, Settings().recent_tokens if number < len(turns) else 0, model)
            summary = store.summaries.get(conversation.id)
            largest = max(largest, *model.count([summary.text]))
    lost = {when: [v for v in case[when].values() if fold(v) not in fold(summary.text)] for when in ("early", "late")}
    kept = ", ".join(f"{when} {len(case[when]) - len(lost[when])}/{len(case[when])}" for when in lost)
    print(
        f"{name} ({case['set']}): {kept}, at most {largest} tokens, "
        f"{model.calls['summary']} batches, condensed {model.calls['condensing']} times, "
        f"{(time.perf_counter() - started) / len(turns):.2f} s a turn, lost {lost['early'] + lost['late']}"
    )
    if show:
        print(summary.text)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("conversations", nargs="*", default=sorted(path.stem for path in DATA.glob("*.toml")))
    parser.add_argument("--model", default="SmolLM3-3B")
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
