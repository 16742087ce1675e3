"""Adds a generated mailbox in mixed encodings, and then one more message. Takes some minutes.

    python -m tests.benchmarks.mail_size [--count 50000]

The embedder costs next to nothing, so this times Deskmate's own work: a real one makes the first step far longer and
the ratio smaller. Memory is that of this process and the reader's together.
"""

import argparse
import tempfile
import time
import zlib
from pathlib import Path

import numpy as np
import psutil

from deskmate.app import App
from tests.benchmarks import made_up_mail
from tests.scripted import ScriptedModels, WordEmbedder

SIZE = 16
VECTORS = np.random.default_rng(1).normal(size=(2**16, SIZE)).astype(np.float32) / SIZE**0.5


class FreeEmbedder(WordEmbedder):
    def embed(self, texts, *, query=False):
        return VECTORS[[zlib.crc32(text.encode()) % len(VECTORS) for text in texts]]

    def _fit(self, text, tokens):
        return [(start, min(start + 4 * tokens, len(text))) for start in range(0, len(text), 4 * tokens)]


def megabytes():
    own = psutil.Process()
    return round(sum(one.memory_info().rss for one in (own, *own.children(recursive=True))) / 2**20)


def clocks():
    """Seconds on the wall, and of the processor, which other programs do not add to."""
    own = psutil.Process()
    used = sum(sum(one.cpu_times()[:2]) for one in (own, *own.children(recursive=True)))
    return np.array([time.perf_counter(), used])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=50_000)
    count, models, memory = parser.parse_args().count, ScriptedModels(), {}
    models.encoder = FreeEmbedder()

    def note(progress):
        if progress.label == "Reading mail" and progress.done % max(count // 10, 1) == 0:
            memory[progress.done] = megabytes()

    with tempfile.TemporaryDirectory() as folder, App(Path(folder, "data"), models=models) as app:
        path, library = made_up_mail.write(Path(folder, "Inbox"), made_up_mail.everyday(count)), app.space().library
        started = clocks()
        (added,) = library.add([path], note)
        whole = clocks() - started
        print(f"{added.status}, {path.stat().st_size / 2**20:.0f} MB in {whole.round(1)} s (wall, CPU)", added.error)
        print(f"MB after so many messages: {memory}; with the vector index built: {megabytes()}")
        made_up_mail.write(path, made_up_mail.everyday(1, seed=2))
        started = clocks()
        library.scan()
        (added,) = library.finish()
        one = clocks() - started
        print(f"One more: {added.status} in {one.round(2)} s, {(100 * one / whole).round(2)}% (target under 1%)")
        print(f"Messages: {sum(library.message_counts().values()):,} of {count + 1:,}")
        for question in ("What did Ada Costa say about the ladder in March?", "What was the last thing Hugo wrote?"):
            started = clocks()
            app.space().ask(question)
            print(f"Finding the sources for “{question}”: {(clocks() - started).round(2)} s")


if __name__ == "__main__":
    main()
