"""How import, recall, forgetting and start-up grow from 10,000 to 100,000 messages. Two to three minutes.

python -m tests.benchmarks.ageing [--small N] [--large N]

The messages are made up, from words as unevenly common as real ones. So is the embedder, which sums a fixed vector of
64 numbers for each word. Its vectors form no clusters, which is the hardest case for the graph. The figures are
processor time.
"""

import argparse
import json
import random
import tempfile
import time
import zlib
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np

from deskmate.app import App
from deskmate.search.index import Index
from tests.benchmarks import startup
from tests.scripted import ScriptedModels, WordEmbedder

CONVERSATION = 40  # messages
WORDS = ["".join(random.Random(n).choices("bcdfghklmnprtvz", k=3 + n % 5)) + "a" for n in range(20_000)]
FREQUENCIES = list(accumulate(1 / (rank + 100) for rank in range(len(WORDS))))  # the 100 commonest are stop words


class QuickEmbedder(WordEmbedder):
    TABLE = np.random.default_rng(0).standard_normal((2**15, 64), np.float32)

    def embed(self, texts, *, query=False):
        rows = ([zlib.crc32(word.encode()) % 2**15 for word in text.split()] for text in texts)
        vectors = np.array([self.TABLE[row].sum(0) for row in rows])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def opened(home):
    models = ScriptedModels()
    models.encoder = QuickEmbedder()
    return App(home, models=models)


def sentence(chance, length):
    return " ".join(chance.choices(WORDS, cum_weights=FREQUENCIES, k=length))


def write_history(path, count):
    """Three years of it. One message in a hundred holds "quince", and one alone each "secret" with a number."""
    chance = random.Random(0)
    with path.open("w") as file:
        for n in range(count):
            marked = " quince" * (n % 100 == 50) + f" secret{n}x" * (n < 10)
            row = {
                "conversation": f"Talk {n // CONVERSATION}",
                "role": ("user", "assistant")[n % 2],
                "time": (datetime(2022, 1, 1) + timedelta(days=1095 * n / count)).isoformat(),
                "content": f"{sentence(chance, 14)}{marked}.",
            }
            print(json.dumps(row), file=file)


def seconds(work, runs=1):
    def once(run):
        start = time.process_time()
        work(run)
        return time.process_time() - start

    return median(map(once, range(runs)))


def measure(folder, count):
    home, history, chance = folder / f"home-{count}", folder / f"{count}.jsonl", random.Random(1)
    write_history(history, count)
    with opened(home) as app:
        transfer = app.space().transfer
        graph, sync = [], Index.sync
        with patch.object(Index, "sync", lambda *given: graph.append(seconds(lambda _: sync(*given)))):
            whole = seconds(lambda _: transfer.import_file(history))
        yield "import", whole
        yield "  of that, building hnswlib's graph", sum(graph)
        yield "  and all the rest", whole - sum(graph)
        yield "import of the same file again", seconds(lambda _: transfer.import_file(history))
        assert app._store.message_entries.count() == count

    def start(_):
        with opened(home) as app:
            space = app.space()
            assert space.conversations.all() and app.upkeep.waiting()

    def first_recall(_):
        with opened(home) as app:
            assert app.space().recall.find(sentence(chance, 6), 5)

    yield "opening the folder and listing its chats", seconds(start, 5)
    command, variables = startup.deskmate("memory", "list"), startup.environment(home)
    yield "deskmate memory list", median(startup.command_seconds(command, variables)[1] for _ in range(5))
    command, variables = startup.python("-c", startup.WINDOW, "whole"), variables | {"QT_QPA_PLATFORM": "offscreen"}
    yield "the window, with the folder open", median(startup.window_seconds(command, variables)[1] for _ in range(3))
    yield "opening the folder and a first recall", seconds(first_recall, 3)
    with opened(home) as app:
        space = app.space()
        forgetting = space.forgetting

        def forget(loss):
            assert loss.messages
            forgetting.erase(loss)

        def talk(run):
            return forgetting.of_conversation(space.conversations.get(f"Talk {run + 1}"), echoes=True)

        yield "recall", seconds(lambda _: space.recall.find(sentence(chance, 6), 5), 31)
        yield "forgetting a text in one message", seconds(lambda run: forget(forgetting.of_text(f"secret{run}x")), 3)
        yield "forgetting a conversation", seconds(lambda run: forget(talk(run)), 3)
        yield "forgetting a text in 1% of the messages", seconds(lambda _: forget(forgetting.of_text("quince")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        dict(measure(Path(scratch), 400))  # so that neither size pays for the imports
        small = dict(measure(Path(scratch), options.small))
        print(f"{'messages':42}{options.small:12,}{options.large:12,}{options.large / options.small:7.1f}×")
        for name, large in measure(Path(scratch), options.large):
            print(f"{name:42}{small[name]:10.3f} s{large:10.3f} s{large / small[name]:7.1f}×", flush=True)


if __name__ == "__main__":
    main()
