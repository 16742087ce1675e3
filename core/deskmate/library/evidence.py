"""Narrows relevant passages to the sentences that answer a question. A small model loses its way in more."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from deskmate.library.citations import sentences_of
from deskmate.library.scope import Scope
from deskmate.library.search import DocumentSearch, Found
from deskmate.models import Models
from deskmate.records import Citation, Passage
from deskmate.search.calibration import embedder_scale, reranker_scale
from deskmate.store import Store
from deskmate.text import key_terms, stems

PASSAGES = 2
MAX_SENTENCES = 16
RUNNER_UP = 1.6  # a second quote is shown if it scores within this of the first

# Weights of the passage's score, the question's words in the sentence and in the one before, and a model's margin.
WITH_RERANKER = (0.25, 1.4, 0.6, 0.4)
WITH_EMBEDDER = (0.55, 4.3, 0.7, 0.33)


@dataclass(frozen=True)
class Quote:
    passage: Passage
    citation: Citation


class Evidence:
    def __init__(self, store: Store, search: DocumentSearch, models: Models) -> None:
        self._store = store
        self._search = search
        self._models = models

    def quotes(self, question: str, scope: Scope | None = None) -> list[Quote]:
        return self.choose(question, self._search.find(question, PASSAGES, scope))

    def choose(self, question: str, found: Sequence[Found]) -> list[Quote]:
        """The best sentence or two, or none if the best passage does not bear on the question."""
        if not found or not found[0].relevant:
            return []
        candidates = {
            citation: item
            for item in reversed(found[:PASSAGES])
            for citation in sentences_of(self._store.passages, item.passage)[:MAX_SENTENCES]
        }
        texts = [citation.quote for citation in candidates]
        if not texts:
            return []
        margins, weights = self._margins(question, texts)
        shares = _shares(question, texts)
        scores = {
            citation: sum(w * x for w, x in zip(weights, (item.score, share, before, margin), strict=True))
            for (citation, item), share, before, margin in zip(
                candidates.items(), shares, [0.0, *shares], margins, strict=False
            )
        }
        best = sorted(scores, key=lambda citation: -scores[citation])[:2]
        return [Quote(candidates[c].passage, c) for c in best if scores[c] >= scores[best[0]] - RUNNER_UP]

    def _margins(self, question: str, texts: list[str]) -> tuple[list[float], tuple[float, ...]]:
        reranker = self._models.reranker()
        if reranker.reads(question) and reranker.reads(" ".join(texts)):
            scale = reranker_scale(self._store.thresholds, reranker)
            return [scale.margin(score) for score in reranker.score(question, texts)], WITH_RERANKER
        embedder = self._models.embedder()
        scale = embedder_scale(self._store.thresholds, embedder)
        similarities = embedder.embed(texts) @ embedder.embed([question], query=True)[0]
        return [scale.margin(score) for score in similarities.tolist()], WITH_EMBEDDER


def _shares(question: str, texts: Sequence[str]) -> list[float]:
    """How much of the question each text holds. Words that all of them hold count least."""
    held = [stems(key_terms(question)) & stems(key_terms(text)) for text in texts]
    weights = {
        word: math.log((len(texts) + 1) / (sum(word in words for words in held) + 0.5)) for word in set().union(*held)
    }
    return [sum(weights[word] for word in words) / (sum(weights.values()) or 1.0) for words in held]
