"""An hnswlib graph over one collection. The vectors in SQLite are the truth, and the graph's file is a cache."""

import math
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock
from tokenize import TokenError

import hnswlib
import numpy as np
from numpy.typing import NDArray

from deskmate.files import once_closed, replacing
from deskmate.search.keywords import Subset
from deskmate.store.search import ID_BITS, Collection, Entries, vector_key
from deskmate_models import Stopped

Vectors = NDArray[np.float32]

LAYOUT = 2  # a file of another layout is built again
LINKS = 16
BUILD_WIDTH = 128
LEAST_WIDTH = 128
WIDTH_GROWTH = 4  # times the square root of the size: a larger graph needs a wider search to miss as little
LOAD_BATCH = 5000
SAVE_AFTER, SAVE_SHARE = 500, 0.01  # of new vectors; fewer are quicker to add again than to save the whole graph
REBUILD_SHARE = 0.25  # of deleted vectors
ERASING_COST = 12  # erasing one vector takes as long as adding this many
_DAMAGED = (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, TokenError)


def unpack(blobs: Sequence[bytes]) -> Vectors:
    return np.frombuffer(b"".join(blobs), "<f4").reshape(len(blobs), -1)


def pool(vectors: Vectors, items: Sequence[int]) -> tuple[NDArray[np.intp], Vectors]:
    """Where each item's run of vectors starts, and the direction of their mean."""
    starts = np.flatnonzero(np.diff(items, prepend=-1))
    counts, sums = np.diff(starts, append=len(vectors)), vectors[starts]
    for step in range(1, counts.max()):  # several times quicker than np.add.reduceat
        longer = np.flatnonzero(counts > step)
        sums[longer] += vectors[starts[longer] + step]
    return starts, sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9)


def wipe_graphs(folder: Path, kinds: Iterable[Entries]) -> None:
    """Remove the files that hold deleted vectors."""
    removals = {found.token: found.removals for entries in kinds for found in entries.collections()}
    for file in [*folder.glob("*.npz"), *folder.glob(".*.part")]:
        with suppress(*_DAMAGED), file.open("rb") as opened, np.load(opened) as saved:
            if saved["removals"] == removals.get(file.stem):
                continue
        _delete(file)


def _delete(file: Path) -> None:
    once_closed(lambda: file.unlink(missing_ok=True))


class Graph:
    """Holds every vector or, if `pooled`, only each item's mean, which takes a fraction of the memory and time.

    hnswlib cannot be read while it is written, so one lock guards both.
    """

    def __init__(self, entries: Entries, path: Path, on_notice: Callable[[str], None], *, pooled: bool) -> None:
        self._entries = entries
        self._path = path
        self._on_notice = on_notice
        self._pooled = pooled
        self._lock = Lock()
        self._loaded = False
        self._reset()

    def nearest(self, collection: Collection, vector: Vectors, count: int, among: Subset | None = None) -> list[int]:
        """The items that the `count` nearest vectors belong to, the nearest first."""
        with self._lock:
            self._sync(collection)
            if not self._live():
                return []
            # A filter widens the search by itself, since what it rejects does not count.
            share = min(len(among) / self._live(), 1) if among else 1
            width = round(WIDTH_GROWTH * math.sqrt(self._live()) * share)
            return [label >> ID_BITS for label in self._nearest(vector, count, width, among)[0].tolist()]

    def sync(self, collection: Collection, stop: Event | None = None) -> None:
        with self._lock:
            self._sync(collection, stop)

    def agrees(self, collection: Collection) -> bool:
        with self._lock:
            self._sync(collection)
            return self._held() == self._wanted(collection)

    def discard(self) -> None:
        with self._lock:
            self._reset()
            _delete(self._path)

    def _reset(self) -> None:
        self._index: hnswlib.Index = None
        self._deleted: set[int] = set()
        self._through = 0
        self._removals = 0
        self._unsaved = 0

    def _live(self) -> int:
        return self._index.element_count - len(self._deleted) if self._index else 0

    def _held(self) -> set[int]:
        return set(self._index.get_ids_list()) - self._deleted if self._index else set()

    def _wanted(self, collection: Collection) -> set[int]:
        return set(self._entries.vector_keys(collection, last_only=self._pooled))

    def _nearest(self, vectors: Vectors, count: int, width: int = 0, among: Subset | None = None) -> NDArray[np.uint64]:
        count = min(count, self._live(), len(among) if among else count)
        self._index.set_ef(max(count, width, LEAST_WIDTH))
        allowed = (lambda label: label >> ID_BITS in among) if among else None
        try:
            labels: NDArray[np.uint64] = self._index.knn_query(vectors, count, 1, allowed)[0]
        except RuntimeError:
            # Many equal vectors can leave some out of the graph's reach, and hnswlib then refuses to give fewer.
            if count > 1:
                return self._nearest(vectors, count // 2, width, among)
            if among:  # none of them has its vectors yet
                return np.empty((1, 0), np.uint64)
            raise
        return labels

    def _sync(self, collection: Collection, stop: Event | None = None) -> None:
        if not self._loaded:
            self._load()
            self._loaded = True
        removed = collection.removals != self._removals
        if removed:
            self._drop_removed(collection)
            self._removals = collection.removals
            for draft in self._path.parent.glob(f".{self._path.name}.*.part"):  # of a save that was cut short
                with suppress(OSError):
                    draft.unlink()
        batches = iter(lambda: self._entries.vectors_after(collection, self._through, LOAD_BATCH), [])
        for done, rows in enumerate(batches):
            if done and stop and stop.is_set():
                raise Stopped
            if not done and not stop and len(rows) > LOAD_BATCH / 2:  # much is to come, and somebody is waiting
                self._on_notice(f"The search index of {self._entries.kind}s is being built. A large one takes minutes.")
            self._add(rows)
        if self._unsaved >= max(SAVE_AFTER, SAVE_SHARE * self._live()) or (removed and self._path.exists()):
            self._save()

    def _add(self, rows: list[tuple[int, int, bytes]]) -> None:
        ids, items, blobs = zip(*rows, strict=True)
        vectors, labels = unpack(blobs), list(map(vector_key, items, ids))
        if self._pooled:
            starts, vectors = pool(vectors, items)
            labels = np.maximum.reduceat(labels, starts).tolist()
        if self._index is None:
            self._index = hnswlib.Index("ip", vectors.shape[1])
            self._index.init_index(len(labels), LINKS, BUILD_WIDTH)
        needed = self._index.element_count + len(labels)
        if needed > self._index.max_elements:
            self._index.resize_index(needed + needed // 4)
        self._index.add_items(vectors, labels)
        self._through = ids[-1]
        self._unsaved += len(labels)

    def _drop_removed(self, collection: Collection) -> None:
        if self._index is None:
            return
        gone = sorted(self._held() - self._wanted(collection))
        worn = len(self._deleted) + len(gone) > REBUILD_SHARE * self._index.element_count
        if worn or ERASING_COST * len(gone) > self._live():
            self._reset()
        elif gone:
            vectors = self._index.get_items(gone)
            self._mark_deleted(gone)
            # hnswlib keeps a deleted vector. Overwriting it with a live neighbour erases it and keeps the paths short.
            neighbours = self._nearest(vectors, 1)[:, 0]
            self._index.add_items(self._index.get_items(neighbours), gone)
            self._mark_deleted(gone)

    def _mark_deleted(self, labels: list[int]) -> None:
        self._deleted.update(labels)
        for label in labels:
            self._index.mark_deleted(label)

    # hnswlib's own files have no checksum, hide write errors and fail on some Windows paths, so save its state.
    def _save(self) -> None:
        self._unsaved = 0
        if self._index is None:
            _delete(self._path)
            return
        state = self._index.__getstate__()[0]
        deleted = np.array(sorted(self._deleted), dtype=np.int64)
        try:
            self._path.parent.mkdir(exist_ok=True)
            with replacing(self._path) as file:
                np.savez(file, layout=LAYOUT, through=self._through, removals=self._removals, deleted=deleted, **state)
        except OSError:
            # A full disk must not stop a search or a wipe. The old file may hold deleted vectors, so it goes.
            _delete(self._path)

    def _load(self) -> None:
        try:
            with self._path.open("rb") as file, np.load(file) as saved:
                state = {name: array if array.ndim else array.item() for name, array in saved.items()}
            if state.pop("layout") != LAYOUT:
                return
            self._through, self._removals = state.pop("through"), state.pop("removals")
            self._deleted = set(state.pop("deleted").tolist())
            self._index = hnswlib.Index(state)
        except _DAMAGED:
            self._reset()
            if self._path.exists():
                self._on_notice(f"The search index of {self._entries.kind}s was damaged, and is being built again.")
