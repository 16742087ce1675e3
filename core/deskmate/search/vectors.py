"""Turns the texts of items into stored vectors."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from threading import Event

import numpy as np

from deskmate.search.graph import Vectors
from deskmate.store.search import Collection, Entries, Vector
from deskmate_models import Embedder, ModelError, Stopped

# Turns each item's text into the one or more texts that are embedded for it.
Pieces = Callable[[Embedder, Sequence[str]], list[list[str]]]

TRIES = 2  # of a text by itself


class Embedding:
    def __init__(self, entries: Entries, pieces: Pieces, on_notice: Callable[[str], None]) -> None:
        self._entries = entries
        self._pieces = pieces
        self._on_notice = on_notice

    def run(self, embedder: Embedder, collection: Collection, texts: Mapping[int, str], stop: Event | None) -> None:
        """A model that fails on any text holds up the queue. A text that it keeps failing on must not."""
        if self._embed(embedder, collection, texts):
            return
        for item, text in texts.items():
            for _ in range(TRIES):
                if stop and stop.is_set():
                    raise Stopped
                if self._embed(embedder, collection, {item: text}):
                    break
            else:
                self._set_aside(collection, item, text)

    def _embed(self, embedder: Embedder, collection: Collection, texts: Mapping[int, str]) -> bool:
        """False if the model fails on these texts, though it works on another."""
        try:
            vectors = self._vectors(embedder, collection, texts)
        except Stopped:  # which a model that is being closed raises too
            raise
        except ModelError:
            blank_vector(embedder)  # raises if it fails on any text
            return False
        self._entries.add_vectors(collection, texts, vectors)
        return True

    def _vectors(self, embedder: Embedder, collection: Collection, texts: Mapping[int, str]) -> dict[int, list[Vector]]:
        pieces = dict(zip(texts, self._pieces(embedder, list(texts.values())), strict=True))
        digests = {text: hashlib.sha256(text.encode()).digest()[:16] for own in pieces.values() for text in own}
        known = self._entries.known(collection, list(digests.values()))
        if new := [text for text, digest in digests.items() if digest not in known]:
            for text, row in zip(new, embedder.embed(new), strict=True):
                if not np.isfinite(row).all():
                    raise ModelError("The search model gave a vector that holds no numbers.")
                known[digests[text]] = row.astype("<f4").tobytes()
        return {item: [Vector(digests[text], known[digests[text]]) for text in own] for item, own in pieces.items()}

    def _set_aside(self, collection: Collection, item: int, text: str) -> None:
        self._entries.add_vectors(collection, {item: text}, {item: []})
        self._on_notice(
            f"The search model fails on a {self._entries.kind}, so only its words find it for now. "
            "It is tried again at the next start, and by `deskmate memory update`."
        )


def blank_vector(embedder: Embedder) -> Vectors:
    """Zeros, of the size that the model gives. It has to run once to tell."""
    return np.zeros(len(embedder.embed(["Any text."], query=True)[0]), np.float32)
