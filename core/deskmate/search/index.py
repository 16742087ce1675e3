"""The keyword and vector index of one kind of item in one space."""

import hashlib
import math
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import numpy as np

from deskmate.models import Models
from deskmate.search.graph import Graph, Vectors, unpack
from deskmate.store.entries import Collection, Entries, Vector
from deskmate.text import key_terms, terms
from deskmate_models import Embedder, OnProgress, Progress, Stopped

# Turns each item's text into the one or more texts that are embedded for it.
Pieces = Callable[[Embedder, Sequence[str]], list[list[str]]]

BATCH = 64
GENTLE_BATCH = 8  # in the background, where the user's next query waits for the batch
EXACT_ITEMS = 2000  # so few are quicker to compare one by one than to find in the graph
KEYWORD_MATCHES = 1000
MAX_TERMS = 64
MAX_QUERY = 2000  # characters; an embedder reads far less


@dataclass
class Query:
    text: str
    words: list[str]
    vector: Vectors
    collection: Collection
    within: Set[int] | None = None  # the only items to consider
    matches: dict[int, float] | None = None  # keyword scores, looked up once


@dataclass(frozen=True)
class Hit:
    keyword: float  # BM25 as a share of the best item's
    similarity: float | None = None  # of its best piece; None while it waits to be embedded
    overall: float | None = None  # of the mean of its pieces


class Index:
    def __init__(self, entries: Entries, space_id: int, models: Models, folder: Path, pieces: Pieces) -> None:
        self._entries = entries
        self._space_id = space_id
        self._models = models
        self._folder = folder
        self._pieces = pieces
        self._graphs: dict[str, Graph] = {}

    def query(self, text: str) -> Query:
        embedder = self._models.embedder()
        text = text[:MAX_QUERY]
        words = (key_terms(text) or list(dict.fromkeys(terms(text))))[:MAX_TERMS]
        return Query(text, words, embedder.embed([text], query=True)[0], self._collection(embedder))

    def search(self, query: Query, limit: int) -> dict[int, Hit]:
        """The best items by keyword and the best by vector, each with both scores."""
        return self.score(query, {*list(self._matches(query))[:limit], *self._nearest(query, limit)})

    def score(self, query: Query, ids: Set[int]) -> dict[int, Hit]:
        matches, similarities = self._matches(query), self._similarities(query, ids)
        best = max(matches.values(), default=1.0)
        return {item: Hit(matches.get(item, 0.0) / best, *similarities.get(item, ())) for item in sorted(ids)}

    def words_held(
        self, query: Query, ids: Set[int], unseen: bool = False
    ) -> tuple[dict[str, float], dict[int, frozenset[str]]]:
        """Each query word's share of the query, rare words counting most, and the words that each item holds.

        With `unseen`, words that no item holds keep their share, so that no item can seem to hold the whole query.
        """
        total = self._entries.count()
        holders = {word: self._entries.holding(word, ids) for word in query.words}
        weights = {
            word: math.log((total + 1) / (count + 0.5)) if count or unseen else 0.0
            for word, (count, _) in holders.items()
        }
        rarity = {word: weight / (sum(weights.values()) or 1.0) for word, weight in weights.items()}
        return rarity, {item: frozenset(word for word in holders if item in holders[word][1]) for item in ids}

    def _matches(self, query: Query) -> dict[int, float]:
        if query.matches is None:
            query.matches = self._entries.match(self._space_id, query.words, KEYWORD_MATCHES, query.within)
        return query.matches

    def _nearest(self, query: Query, limit: int) -> list[int]:
        graph = self._graph(query.collection)
        if query.within is None:
            return self._entries.owners(graph.nearest(query.collection, query.vector, limit))
        ids = query.within
        if len(ids) > EXACT_ITEMS:
            allowed = set(self._entries.vector_ids(query.collection, ids))
            return self._entries.owners(graph.nearest(query.collection, query.vector, limit, allowed))
        similarities = self._similarities(query, ids)
        return sorted(similarities, key=similarities.__getitem__, reverse=True)[:limit]

    def _similarities(self, query: Query, ids: Iterable[int]) -> dict[int, tuple[float, float]]:
        rows = self._entries.vectors_of(query.collection, ids)
        if not rows:
            return {}
        vectors = unpack(row[1] for row in rows)
        items, starts = np.unique([row[0] for row in rows], return_index=True)
        best = np.maximum.reduceat(vectors @ query.vector, starts)
        sums = np.add.reduceat(vectors, starts)
        overall = sums @ query.vector / np.linalg.norm(sums, axis=1).clip(1e-9)
        return dict(zip(items.tolist(), zip(best.tolist(), overall.tolist(), strict=True), strict=True))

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
        self.sync()

    def sync(self) -> None:
        """Bring the graphs, and their files, in line with the database."""
        for collection in self._collections():
            self._graph(collection).sync(collection)

    def faults(self) -> list[str]:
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
        known = {text: data for text, digest in digests.items() if (data := self._entries.known(collection, digest))}
        if new := [text for text in digests if text not in known]:
            known |= {text: row.astype("<f4").tobytes() for text, row in zip(new, embedder.embed(new), strict=True)}
        vectors = {item: [Vector(digests[text], known[text]) for text in own] for item, own in pieces.items()}
        self._entries.add_vectors(collection, texts, vectors)

    def _collection(self, embedder: Embedder) -> Collection:
        return self._entries.collection(self._space_id, embedder.name)

    def _collections(self) -> list[Collection]:
        return [collection for collection in self._entries.collections() if collection.space_id == self._space_id]

    def _graph(self, collection: Collection) -> Graph:
        return self._graphs.setdefault(collection.token, Graph(self._entries, self._folder, collection.token))
