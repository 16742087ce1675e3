"""Finds earlier messages, in any conversation of a space."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskmate.memory.part import Scene
from deskmate.models import Models
from deskmate.records import Block, Message
from deskmate.search.calibration import embedder_scale
from deskmate.search.fusion import fuse
from deskmate.search.index import Index
from deskmate.store import Store
from deskmate.text import shorten
from deskmate_models import Embedder

CANDIDATES = 100
PIECE_TOKENS = 128
MAX_PIECES = 8  # bounds the work that one long paste makes
SMALL_BACKLOG = 32
OFFERED = 4
OFFERED_LENGTH = 400
PRIORITY = 55


@dataclass(frozen=True)
class Recalled:
    message: Message
    relevant: bool


def message_pieces(embedder: Embedder, texts: Sequence[str]) -> list[list[str]]:
    return [
        [text[start:end] for start, end in spans[:MAX_PIECES]] or [text]
        for text, spans in zip(texts, embedder.fit(texts, PIECE_TOKENS), strict=True)
    ]


class Recall:
    def __init__(self, store: Store, space_id: int, index: Index, models: Models) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index
        self._models = models

    def find(self, text: str, count: int) -> list[Recalled]:
        """The best messages first."""
        if not text.strip() or not self._store.messages.any_outside(self._space_id, []):
            return []
        # Commands leave their last few messages to upkeep, which may not have run since.
        if 0 < self._index.backlog() <= SMALL_BACKLOG:
            self._index.catch_up()
        scale = embedder_scale(self._store.thresholds, self._models.embedder())
        hits = self._index.search(self._index.query(text), max(count, CANDIDATES))
        messages = sorted(self._store.messages.several(hits), key=lambda m: -fuse(hits[m.id], scale))
        return [Recalled(m, scale.margin(hits[m.id].similarity or 0.0) > 0) for m in messages[:count]]

    def offer(self, scene: Scene) -> Iterator[Block]:
        if not self._store.messages.any_outside(self._space_id, [scene.message.id]):
            return
        found = self.find(scene.message.content, OFFERED * 3)
        messages = [item.message for item in found if item.relevant and not _is_later(item.message, scene.message)]
        for message in messages[:OFFERED]:
            kind = "message" if message.role == "user" else "reply"
            label = ", ".join(filter(None, [message.speaker, f"{message.time:%d %b %Y}"]))
            yield Block(kind, shorten(message.content, OFFERED_LENGTH), (message.ref,), PRIORITY, label)


def _is_later(message: Message, asked: Message) -> bool:
    return message.conversation_id == asked.conversation_id and message.id >= asked.id
