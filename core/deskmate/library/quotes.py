"""Finds an old quote in a document that has been read again, where a better reader may have worded it otherwise."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from deskmate.records import Citation, Section
from deskmate.text import HAN, sentence_spans

Found = tuple[int, int, int]  # a section's id, a start and an end

ALIKE = 0.4  # the share of their words, by weight, that two wordings have in common
LONGEST = 1000  # characters of a quote that are compared
ANCHORS, THEIR_PLACES = 4, 50  # the quote's rarest words, around which it is looked for
_WORD = f"[{HAN}]|[^\\W\\d_{HAN}]+|\\d+"


def find(citation: Citation, sections: Mapping[int, Section], *, loosely: bool) -> Found | None:
    """On its own page, slide or sheet if it can. `loosely` is for an unchanged file: an edit says something else."""
    own = {key: one for key, one in sections.items() if (one.page, one.place) == (citation.page, citation.place)}
    for some in (own, sections):
        if found := _exact(citation, some) or (_alike(citation, some) if loosely else None):
            return found
    return None


def _exact(citation: Citation, sections: Mapping[int, Section]) -> Found | None:
    """Of words that stand several times, those nearest to where they stood."""
    quote, was = citation.quote, citation.start
    found = [
        (key, start, start + len(quote))
        for key, section in sections.items()
        for start in (section.text.find(quote, was), section.text.rfind(quote, 0, was + len(quote)))
        if start >= 0
    ]
    return min(found, key=lambda one: abs(one[1] - was), default=None)


def _alike(citation: Citation, sections: Mapping[int, Section]) -> Found | None:
    quote = citation.quote[:LONGEST]
    counts = {word: sum(one.text.count(word) for one in sections.values()) for word in re.findall(_WORD, quote)}
    # A word that is nowhere any more, or that the new reading adds, is what the reader changed.
    weights = {word: 1 / (1 + math.log(count)) if count else 1 / 3 for word, count in counts.items()}
    anchors = sorted(filter(counts.get, counts), key=lambda word: (counts[word], -len(word)))[:ANCHORS]
    reach = 2 * len(quote) + 80

    def likeness(found: Found) -> float:
        words = set(re.findall(_WORD, sections[found[0]].text[found[1] : found[2]]))
        shared = math.fsum(weights[word] for word in words & weights.keys())
        return shared / (math.fsum(weights.values()) + len(words - weights.keys()) / 6)

    runs = {
        (key, start, end)
        for word in anchors
        for key, place in islice(_places(word, sections), THEIR_PLACES)
        for start, end in _runs(sections[key].text, place, reach)
    }
    best = min(runs, key=lambda one: (-likeness(one), one[2] - one[1], abs(one[1] - citation.start), one), default=None)
    return best if best and likeness(best) >= ALIKE else None


def _places(word: str, sections: Mapping[int, Section]) -> Iterator[tuple[int, int]]:
    for key, section in sections.items():
        yield from ((key, match.start()) for match in re.finditer(re.escape(word), section.text))


def _runs(text: str, place: int, reach: int) -> Iterator[tuple[int, int]]:
    """The runs of sentences or lines that hold a place."""
    offset = max(0, place - reach)
    spans = [(offset + start, offset + end) for start, end in sentence_spans(text[offset : place + reach])]
    starts = [start for start, _ in spans if start <= place][-12:]
    ends = [end for _, end in spans if end > place][:12]
    yield from ((start, end) for start in starts for end in ends)
