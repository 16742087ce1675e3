"""Finds passages, and offers the relevant ones to a reply."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from deskmate.memory.part import Scene
from deskmate.models import Models
from deskmate.records import Block, Passage, Ref
from deskmate.search.calibration import embedder_scale, reranker_scale
from deskmate.search.fusion import fuse
from deskmate.search.index import Index
from deskmate.store import Store

CANDIDATES = 50
RERANKED = 10
OFFERED = 3
PRIORITY = 75


@dataclass(frozen=True)
class Found:
    passage: Passage
    score: float
    relevant: bool


def passage_block(passage: Passage, text: str) -> Block:
    label = Path(passage.source).name + (f", page {passage.page}" if passage.page else "")
    return Block("passage", text, (Ref("passage", passage.id), Ref("document", passage.document_id)), PRIORITY, label)


class DocumentSearch:
    def __init__(self, store: Store, space_id: int, index: Index, models: Models) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index
        self._models = models

    def find(self, text: str, count: int) -> list[Found]:
        """The best passages first."""
        if not text.strip() or not self._store.passage_entries.any(self._space_id):
            return []
        scale = embedder_scale(self._store.thresholds, self._models.embedder())
        query = self._index.query(text)
        hits = self._index.search(query, max(count, CANDIDATES))
        found = [
            Found(passage, fuse(hits[passage.id], scale), scale.margin(hits[passage.id].similarity or 0.0) > 0)
            for passage in self._store.passages.several(hits).values()
        ]
        found.sort(key=lambda item: -item.score)
        return (self._rerank(query.text, found[:RERANKED]) + found[RERANKED:])[:count]

    def offer(self, scene: Scene) -> Iterator[Block]:
        for item in self.find(scene.message.content, OFFERED):
            if item.relevant:
                yield passage_block(item.passage, item.passage.text)

    def _rerank(self, text: str, found: list[Found]) -> list[Found]:
        reranker = self._models.reranker()
        texts = [item.passage.text for item in found]
        if not found or not reranker.reads(text) or not reranker.reads(texts[0]):
            return found
        scale = reranker_scale(self._store.thresholds, reranker)
        margins = map(scale.margin, reranker.score(text, texts))
        reranked = [
            Found(f.passage, f.score + 2 * margin, margin > 0) for f, margin in zip(found, margins, strict=True)
        ]
        return sorted(reranked, key=lambda item: -item.score)
