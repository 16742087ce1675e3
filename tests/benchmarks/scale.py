"""Search in a large made-up library: its time, how far hnswlib agrees with exact search, and the memory.

python -m tests.benchmarks.scale FOLDER [--passages N] [--build-only]

FOLDER keeps each library for the next run. On two cores, 100,000 passages take about a minute to build and two to
measure. A million take ten times as long to build, and 13 GB of disk.

A real embedder encodes each query. Search reads vectors from the disk, so its ratio varies between runs. The first
search within a folder lists its passages, and so does the first after any document has changed.
"""

import argparse
import json
import shutil
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from deskmate.library.hits import CANDIDATES
from deskmate.library.scope import Scope
from deskmate.library.search import DocumentSearch, passage_pieces
from deskmate.search.graph import LOAD_BATCH, pool, unpack
from deskmate.search.index import Index
from deskmate.search.keywords import Subset
from deskmate.store import Store
from deskmate.store.search import Scale
from tests.benchmarks import made_up
from tests.benchmarks.real import real_app
from tests.helpers import say

TIMED, TIMED_FILTERED, COMPARED = 200, 50, 100  # questions
MOST_DELETED, DELETIONS = 20_000, 4
FOLDERS = ("small", "narrow", "wide")
GB = 10**9
# Made-up words would make more tokens than real ones, and so flatter the ratio.
ENCODED = {
    False: "When did the landlord last raise the rent of the flat?",
    True: "房东上一次提高这套公寓的租金是什么时候？",
}


class StandIn:
    """As an embedder, it has the real one encode a question, and then gives the made-up vector. It never reranks."""

    name = made_up.MODEL

    def __init__(self, encoder, questions):
        self._encoder = encoder
        self._questions = {question.text: question for question in questions}
        self.seconds = 0.0

    def embedder(self):
        return self

    reranker = embedder

    def embed(self, texts, *, query):
        question, started = self._questions[texts[0]], time.perf_counter()
        self._encoder.embed([ENCODED[question.chinese]], query=query)
        self.seconds = time.perf_counter() - started
        return question.vector[None]

    def reads(self, text):
        return False


def memory(*, own=True):
    """Of this process and all that it has started."""
    total = 0
    for process in [psutil.Process()] * own + psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


@contextmanager
def sampling_memory():
    samples, done = [memory()], threading.Event()

    def sample():
        while not done.wait(0.02):
            samples.append(memory())

    threading.Thread(target=sample, daemon=True).start()
    yield samples
    done.set()


def build_graph(home):
    started = time.perf_counter()
    with closing(Store(home / "deskmate.db")) as store, sampling_memory() as samples:
        store.thresholds.put(made_up.MODEL, Scale(0.25, 0.1))
        Index(store.passage_entries, 1, None, home / "index", passage_pieces, print).sync()
    (home / "built.json").write_text(json.dumps({"seconds": time.perf_counter() - started, "memory": max(samples)}))


def build(home, passages):
    """Each step has a process of its own, so that its memory counts toward no other."""
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as apart:
        apart.submit(made_up.fill, home / "deskmate.db", passages).result()
        apart.submit(build_graph, home).result()


def time_searches(search, models, questions, name, scope=None):
    times, found = [], 0
    for question in questions:
        started = time.perf_counter()
        results = search.find(question.text, 3, scope)
        times.append((time.perf_counter() - started, models.seconds))
        found += question.passage_id in [result.passage.id for result in results]
    whole, encoding = np.median(times, axis=0)
    slow = np.percentile(times, 95, axis=0)[0]
    print(
        f"{name}: {whole / encoding:.2f}× (median {whole * 1000:.1f} ms, of which encoding {encoding * 1000:.1f} ms;"
        f" p95 {slow / encoding:.2f}×)" + ("" if scope else f"; found {found} of {len(questions)}")
    )


def exact_similarities(entries, questions):
    """A row for each question, with a column for each passage id."""
    asked = np.array([question.vector for question in questions])
    found, last = np.full((len(asked), entries.count() + 1), -np.inf, np.float32), 0
    while rows := entries.vectors_after(entries.collections()[0], last, LOAD_BATCH):
        ids, items, blobs = zip(*rows, strict=True)
        starts, means = pool(unpack(blobs), items)
        found[:, np.array(items)[starts]], last = asked @ means.T, ids[-1]
    return found


def agreement(index, questions, exact, within=None):
    ids = within.ids if within else np.arange(exact.shape[1])
    same = 0
    for question, row in zip(questions, exact, strict=True):
        nearest = index.nearest(index.query(question.text, [], within), CANDIDATES)
        same += len(set(nearest[:10]) & set(ids[np.argpartition(row[ids], -10)[-10:]].tolist()))
    return same / (10 * len(questions))


class Undo(Exception):
    pass


def compare(store, index, questions):
    """Returns the peak of memory while passages are deleted and the graph is saved. The deletions are undone."""
    documents = store.documents.all(1)
    exact = exact_similarities(store.passage_entries, questions)
    print(f"top ten the same, no filter: {agreement(index, questions, exact):.3f}")
    for folder in FOLDERS:
        within = Subset(store.passages.ids_in(document.id for document in Scope((folder,)).select(documents)))
        print(f"top ten the same, among {len(within):,}: {agreement(index, questions, exact, within):.3f}")
    # Too few, and too few at a time, for the graph to be built anew.
    count = min(len(documents) // 5, MOST_DELETED // made_up.PER_DOCUMENT)
    gone = np.random.default_rng(2).choice([document.id for document in documents], count, False).tolist()
    exact[:, list(store.passages.ids_in(gone))] = -np.inf
    with suppress(Undo), store.write(), sampling_memory() as samples:
        started = time.perf_counter()
        for step in range(DELETIONS):
            store.documents.remove(gone[step::DELETIONS])
            index.sync()
        told = f"{count * made_up.PER_DOCUMENT:,} in {time.perf_counter() - started:.0f} s"
        print(f"top ten the same, after deleting {told}: {agreement(index, questions, exact):.3f}")
        raise Undo
    return max(samples)


def measure(home, encoder, scratch):
    """Returns the peaks of memory while loading, searching and saving."""
    folder = shutil.copytree(home / "index", scratch / "index")
    with closing(Store(home / "deskmate.db")) as store:
        first, *english = made_up.questions(store, 1 + TIMED + len(FOLDERS) * TIMED_FILTERED, chinese=False)
        chinese = list(made_up.questions(store, TIMED, chinese=True))
        models = StandIn(encoder, [first, *english, *chinese])
        index = Index(store.passage_entries, 1, models, folder, passage_pieces, print)
        search = DocumentSearch(store, 1, index, models)
        with sampling_memory() as samples:
            time_searches(search, models, [first], "the first search, which loads the graph")
        # No question has been asked before, so only the words that questions share can come from a cache.
        time_searches(search, models, english[:TIMED], "search in English")
        time_searches(search, models, chinese, "search in Chinese")
        for place, name in enumerate(FOLDERS):
            opening, *later = english[TIMED + place :: len(FOLDERS)]
            time_searches(search, models, [opening], f"the first search in the {name} folder", Scope((name,)))
            time_searches(search, models, later, f"search in the {name} folder", Scope((name,)))
        return max(samples), memory(), compare(store, index, english[:COMPARED])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--passages", type=int, default=100_000)
    parser.add_argument("--build-only", action="store_true", help="stop before any model is loaded")
    options = parser.parse_args()
    if options.passages < 40_000:
        parser.error("below 40,000 passages the wide folder is searched without the graph")
    home = options.folder / f"library-{options.passages}"
    if not (home / "built.json").exists():
        build(home, options.passages)
    built = json.loads((home / "built.json").read_text())
    print(f"{options.passages:,} made-up passages; their graph took {built['seconds']:.0f} s to build")
    if options.build_only:
        return
    with real_app() as (app, scratch):
        # A document and a reply put all three models to work.
        (lease := scratch / "lease.txt").write_text("The landlord last raised the rent of the flat in May. " * 99)
        list(app.space().library.add([lease]))
        say(app.space(), ENCODED[False], max_tokens=16)
        others = memory(own=False)
        loading, searching, saving = measure(home, app._models.embedder(), scratch)
    peaks = {"building": built["memory"] + others, "loading": loading, "searching": searching, "saving": saving}
    print("memory of all processes:", ", ".join(f"{name} {peak / GB:.2f} GB" for name, peak in peaks.items()))
    print(f"of which the models and the reader: {others / GB:.2f} GB")


if __name__ == "__main__":
    main()
