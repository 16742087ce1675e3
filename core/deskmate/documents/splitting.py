"""Cuts sections into the passages that search finds."""

from collections.abc import Sequence

from deskmate.records import Section
from deskmate_models import Embedder, Span

PASSAGE_TOKENS = 128


def split(embedder: Embedder, sections: Sequence[Section]) -> list[list[Span]]:
    """The spans of each section's passages."""
    return embedder.fit([section.text for section in sections], PASSAGE_TOKENS)
