"""The keyword and vector index of one kind of item in one space."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import NDArray

from deskmate.models import Models
from deskmate.search.graph import Graph, Vectors, pool, unpack
from deskmate.search.keywords import Ids, Keywords, Matches, Subset
from deskmate.search.vectors import Embedding, Pieces
from deskmate.store.search import Collection, Entries
from deskmate.text import key_terms, terms
from deskmate_models import Embedder, OnProgress, Progress, Stopped

BATCH = 64
GENTLE_BATCH = 8  # in the background, where the user's next query waits for the batch
SYNC_AFTER, SYNC_SHARE = 500, 0.1  # of the items embedded; a search meanwhile has to add the rest to the graph
EXACT_ITEMS = 10_000  # so few are quicker to compare one by one than to find among the many others in the graph
READ_BATCH = 1000
MAX_TERMS = 64
MAX_QUERY = 2000  # characters; an embedder reads far less


@dataclass(frozen=True)
class Query:
    vector: Vectors
    matches: Matches
    collection: Collection
    within: Subset | None  # the only items to consider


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
        self._embedding = Embedding(entries, pieces, on_notice)
        self._on_notice = on_notice
        self._keywords = Keywords(entries.postings, space_id)
        self._graphs: dict[str, Graph] = {}  # by token
        self._means = lru_cache(2)(self._read_means)  # a scope, and the documents that a question names

    def query(self, text: str, words: Sequence[str], within: Subset | None = None) -> Query:
        """Looks for the meaning of `text`, and for `words`, which are terms or phrases of terms."""
        embedder = self._models.embedder()
        vector = embedder.embed([text], query=True)[0]
        return Query(vector, self._keywords.match(words, within, text), self._collection(embedder), within)

    def candidates(self, query: Query, count: int) -> set[int]:
        """The best items by keyword, and as many by vector."""
        return {*query.matches.best(count), *self.nearest(query, count)}

    def nearest(self, query: Query, count: int) -> list[int]:
        if query.within is None or len(query.within) > EXACT_ITEMS:
            return self._graph(query.collection).nearest(query.collection, query.vector, count, query.within)
        ids, means = self._means(query.within, query.collection, len(query.vector))
        nearest: list[int] = ids[np.argsort(-np.vecdot(means, query.vector), kind="stable")[:count]].tolist()
        return nearest

    def similarities(self, query: Query, ids: Ids) -> NDArray[np.float64]:
        """Two rows: that of each item's best piece, and that of their mean. NaN while it has no vector, or only zeros.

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
            found[:, places] = np.where(means.any(axis=1), [np.maximum.reduceat(each, starts), whole], np.nan)
        return found

    def backlog(self) -> int:
        return self._entries.backlog(self._collection(self._models.embedder()))

    def retry(self) -> None:
        """Have the next `catch_up` try the items that the model failed on."""
        self._entries.retry(self._space_id)

    def catch_up(
        self, on_progress: OnProgress | None = None, stop: Event | None = None, among: Iterable[int] | None = None
    ) -> None:
        """Embed every item that has no vector yet, or only those `among` these."""
        if not self._entries.any(self._space_id):
            return
        embedder = self._models.embedder()
        ids = None if among is None else self._entries.backlog_among(self._collection(embedder), among)
        done, synced, total = 0, 0, self.backlog() if ids is None else len(ids)
        for texts in self._unembedded(embedder, GENTLE_BATCH if stop else BATCH, ids):
            if stop and stop.is_set():
                raise Stopped
            if on_progress:
                on_progress(Progress(f"Indexing {self._entries.kind}s", done, max(total, done + len(texts))))
            self._embedding.run(embedder, self._collection(embedder), texts, stop)
            done += len(texts)
            if done - synced >= max(SYNC_AFTER, SYNC_SHARE * done):
                self.sync(stop)
                synced = done
        if on_progress and done:
            on_progress(Progress(f"Indexing {self._entries.kind}s", done, done))
        if ids is None or not self.backlog():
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

    def _unembedded(self, embedder: Embedder, size: int, ids: Sequence[int] | None) -> Iterator[dict[int, str]]:
        if ids is None:
            return iter(lambda: self._entries.unembedded(self._collection(embedder), size), {})
        batches = (ids[start : start + size] for start in range(0, len(ids), size))
        return filter(None, (self._entries.unembedded_among(self._collection(embedder), some) for some in batches))

    def _read_means(self, subset: Subset, collection: Collection, size: int) -> tuple[Ids, Vectors]:
        """The items that have vectors, and the mean of each. `collection` changes whenever those do."""
        ids, means = [np.empty(0, np.int64)], [np.empty((0, size), np.float32)]
        for start in range(0, len(subset), READ_BATCH):
            if rows := self._entries.vectors_of(collection, subset.ids[start : start + READ_BATCH].tolist()):
                items, blobs = zip(*rows, strict=True)
                starts, pooled = pool(unpack(blobs), items)
                ids.append(np.array(items)[starts])
                means.append(pooled)
        return np.concatenate(ids), np.concatenate(means)

    def _retire_others(self, embedder: Embedder) -> None:
        """Drop the vectors of earlier models, unless the model has been changed once more in the meantime."""
        current = self._collection(embedder)
        others = [collection for collection in self._collections() if collection.id != current.id]
        for collection in others if others and self._models.embedder().name == embedder.name else ():
            self._graph(collection).discard()
            self._graphs.pop(collection.token, None)
            self._entries.drop(collection)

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
