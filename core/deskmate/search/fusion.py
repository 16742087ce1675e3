"""One score from a keyword score and a vector score."""

from deskmate.search.index import Hit
from deskmate.store.thresholds import Scale

KEYWORD_WEIGHT = 4.0  # the best keyword match is worth the whole gap between unrelated and related vectors


def fuse(hit: Hit, scale: Scale) -> float:
    return KEYWORD_WEIGHT * hit.keyword + (0.0 if hit.similarity is None else scale.margin(hit.similarity))
