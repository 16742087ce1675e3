"""The keyword and vector index of one kind of item in one space."""

import hashlib
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import NDArray

from deskmate.models import Models
from deskmate.search.graph import Graph, Vectors, pool, unpack
from deskmate.search.keywords import Ids, Keywords, Matches
from deskmate.store.entries import Collection, Entries, Vector
from deskmate.text import key_terms, terms
from deskmate_models import Embedder, OnProgress, Progress, Stopped

# Turns each item's text into the one or more texts that are embedded for it.
Pieces = Callable[[Embedder, Sequence[str]], list[list[str]]]

BATCH = 64
GENTLE_BATCH = 8  # in the background, where the user's next query waits for the batch
EXACT_ITEMS = 2000  # so few are quicker to compare one by one than to find in the graph
MAX_TERMS = 64
MAX_QUERY = 2000  # characters; an embedder reads far less


@dataclass(frozen=True)
class Query:
    vector: Vectors
    matches: Matches
    collection: Collection
    within: Set[int] | None  # the only items to consider


def query_words(text: str) -> list[str]:
    return (key_terms(text) or list(dict.fromkeys(terms(text))))[:MAX_TERMS]


class Index:
    def __init__(
        self,
        entries: Entries,
        space_id: int,
        models: Models,
        folder: Path,
        pieces: Pieces,
        on_notice: Callable[[str], None],
    ) -> None:
        self._entries = entries
        self._space_id = space_id
        self._models = models
        self._folder = folder
        self._pieces = pieces
        self._on_notice = on_notice
        self._keywords = Keywords(entries.postings, space_id)
        self._graphs: dict[str, Graph] = {}  # by token

    def query(self, text: str, words: Sequence[str], within: Set[int] | None = None) -> Query:
        """Looks for the meaning of `text`, and for `words`, which are terms or phrases of terms."""
        embedder = self._models.embedder()
        vector = embedder.embed([text], query=True)[0]
        return Query(vector, self._keywords.match(words, within), self._collection(embedder), within)

    def candidates(self, query: Query, count: int) -> set[int]:
        """The best items by keyword, and as many by vector."""
        return {*query.matches.best(count), *self.nearest(query, count)}

    def nearest(self, query: Query, count: int) -> list[int]:
        if query.within is None or len(query.within) > EXACT_ITEMS:
            return self._graph(query.collection).nearest(query.collection, query.vector, count, query.within)
        ids = np.array(sorted(query.within), np.int64)
        best, _ = self.similarities(query, ids)
        nearest: list[int] = ids[np.argsort(-best, kind="stable")[: min(count, np.isfinite(best).sum())]].tolist()
        return nearest

    def similarities(self, query: Query, ids: Ids) -> NDArray[np.float64]:
        """Two rows: that of each item's best piece, and that of their mean. NaN while it waits to be embedded.

        The ids are in order.
        """
        found = np.full((2, len(ids)), np.nan)
        if rows := self._entries.vectors_of(query.collection, ids.tolist()):
            items, blobs = zip(*rows, strict=True)
            vectors = unpack(blobs)
            starts, means = pool(vectors, items)
            places = ids.searchsorted(np.array(items)[starts])
            # Not `@`: it wakes threads of BLAS, which then spin and halve the speed of the model that runs next.
            each, whole = np.vecdot(vectors, query.vector), np.vecdot(means, query.vector)
            found[:, places] = np.maximum.reduceat(each, starts), whole
        return found

    def backlog(self) -> int:
        return self._entries.backlog(self._collection(self._models.embedder()))

    def catch_up(self, on_progress: OnProgress | None = None, stop: Event | None = None) -> None:
        """Embed every item that has no vector yet."""
        if not self._entries.any(self._space_id):
            return
        embedder = self._models.embedder()
        done, total = 0, self.backlog()
        while texts := self._entries.unembedded(self._collection(embedder), GENTLE_BATCH if stop else BATCH):
            if stop and stop.is_set():
                raise Stopped
            if on_progress:
                on_progress(Progress(f"Indexing {self._entries.kind}s", done, max(total, done + len(texts))))
            self._embed(embedder, texts)
            done += len(texts)
        if on_progress and done:
            on_progress(Progress(f"Indexing {self._entries.kind}s", done, done))
        self._retire_others(embedder)
        self.sync(stop)

    def sync(self, stop: Event | None = None) -> None:
        """Bring the graphs, and their files, in line with the database."""
        for collection in self._collections():
            self._graph(collection).sync(collection, stop)

    def faults(self) -> list[str]:
        self.sync()  # first, since it may take long
        with self._entries.unchanging():
            return [
                f"The vector index of {self._entries.kind}s does not agree with the database."
                for collection in self._collections()
                if not self._graph(collection).agrees(collection)
            ]

    def _retire_others(self, embedder: Embedder) -> None:
        """Drop the vectors of earlier models, unless the model has been changed once more in the meantime."""
        current = self._collection(embedder)
        others = [collection for collection in self._collections() if collection.id != current.id]
        for collection in others if others and self._models.embedder().name == embedder.name else ():
            self._graph(collection).discard()
            self._graphs.pop(collection.token, None)
            self._entries.drop(collection)

    def _embed(self, embedder: Embedder, texts: dict[int, str]) -> None:
        collection = self._collection(embedder)
        pieces = dict(zip(texts, self._pieces(embedder, list(texts.values())), strict=True))
        digests = {text: hashlib.sha256(text.encode()).digest()[:16] for own in pieces.values() for text in own}
        known = self._entries.known(collection, list(digests.values()))
        if new := [text for text, digest in digests.items() if digest not in known]:
            for text, row in zip(new, embedder.embed(new), strict=True):
                known[digests[text]] = row.astype("<f4").tobytes()
        vectors = {item: [Vector(digests[text], known[digests[text]]) for text in own] for item, own in pieces.items()}
        self._entries.add_vectors(collection, texts, vectors)

    def _collection(self, embedder: Embedder) -> Collection:
        return self._entries.collection(self._space_id, embedder.name)

    def _collections(self) -> list[Collection]:
        return [collection for collection in self._entries.collections() if collection.space_id == self._space_id]

    def _graph(self, collection: Collection) -> Graph:
        if known := self._graphs.get(collection.token):
            return known
        for token in set(self._graphs) - {current.token for current in self._collections()}:  # as after a repair
            self._graphs.pop(token, None)
        # A passage keeps to one subject, so the mean of its sentences finds it. A message often holds several.
        pooled = self._entries.kind == "passage"
        graph = Graph(self._entries, self._folder / f"{collection.token}.npz", self._on_notice, pooled=pooled)
        return self._graphs.setdefault(collection.token, graph)
