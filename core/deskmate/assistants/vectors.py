"""Embeds the few texts of assistants' files once, however many messages they are compared with."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deskmate.models import Models

KEPT = 4096


class Vectors:
    """Requests are compared with requests, so both sides are embedded as queries."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._known: dict[tuple[str, str], NDArray[np.float32]] = {}

    def kept(self, texts: Sequence[str]) -> NDArray[np.float32]:
        embedder = self._models.embedder()
        name = embedder.name
        known = self._known = self._known if len(self._known) < KEPT else {}
        if new := [text for text in dict.fromkeys(texts) if (name, text) not in known]:
            known.update(zip(((name, text) for text in new), embedder.embed(new, query=True), strict=True))
        return np.stack([known[name, text] for text in texts])

    def fresh(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """For the user's messages, which are not kept."""
        return self._models.embedder().embed(texts, query=True)
