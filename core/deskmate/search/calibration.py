"""A threshold belongs to a model, so each model is measured once on built-in related and unrelated pairs."""

from collections.abc import Callable
from statistics import mean, pstdev

import numpy as np
from numpy.typing import NDArray

from deskmate.files import packaged
from deskmate.store.search import Scale, Thresholds
from deskmate_models import Embedder, Reranker

UNRELATED_EACH = 3


def embedder_scale(thresholds: Thresholds, embedder: Embedder) -> Scale:
    def score(question: str, texts: list[str]) -> list[float]:
        scores: list[float] = (embedder.embed(texts) @ embedder.embed([question], query=True)[0]).tolist()
        return scores

    return _scale(thresholds, embedder.name, score, lambda text: True)


def margins(scale: Scale, scores: NDArray[np.float64], missing: float) -> NDArray[np.float64]:
    """The margin of each score, or `missing` where it is NaN."""
    return np.where(np.isnan(scores), missing, (scores - scale.threshold) / scale.spread)


def reranker_scale(thresholds: Thresholds, reranker: Reranker) -> Scale:
    return _scale(thresholds, reranker.name, reranker.score, reranker.reads)


def _scale(
    thresholds: Thresholds, model: str, score: Callable[[str, list[str]], list[float]], reads: Callable[[str], bool]
) -> Scale:
    if known := thresholds.get(model):
        return known
    pairs = [pair for pair in packaged("search/pairs.toml")["pairs"] if reads(pair[0])]
    related, unrelated = [], []
    for number, (question, _) in enumerate(pairs):
        first, *others = score(question, [pairs[(number + step) % len(pairs)][1] for step in range(UNRELATED_EACH + 1)])
        related.append(first)
        unrelated += others
    # Halfway between the two groups, counted in units of a quarter of the gap.
    gap = max(mean(related) - mean(unrelated), pstdev(unrelated), 1e-6)
    scale = Scale(mean(unrelated) + gap / 2, gap / 4)
    thresholds.put(model, scale)
    return scale
