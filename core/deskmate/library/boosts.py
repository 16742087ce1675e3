"""What a passage gains, for one question, from the name of its document and the title of its page or section."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from deskmate.library.titles import Titles

# In the units of ranking.py. Chosen on annual reports, manuals and HotpotQA.
NAME = 5.0
TITLE_WORDS, TITLE_PAIRS = 6.5, 4.0
FIGURES = 4.0

BEST_SECTIONS, THEIR_PASSAGES = 8, 12


class Boost(NamedTuple):
    total: float
    evidence: float  # the part that shows the question to be about this, and not just to share a word with it


class Boosts:
    def __init__(self, question: str, named: Mapping[int, float]) -> None:
        self._question = question
        self._named = named
        self._sections: dict[int, tuple[list[int], list[Boost]]] = {}  # by document: where each starts, and its boost

    def add(self, document_id: int, titles: Titles, *, meant: bool) -> Iterator[int]:
        """Has its titles count, and gives the passages under the best. `meant`: the question is about this document."""
        pairs = TITLE_PAIRS * titles.pairs(self._question)
        totals = pairs + TITLE_WORDS * titles.words(self._question)
        if meant:
            totals += FIGURES * titles.figures(self._question)
        boosts = list(map(Boost, totals.tolist(), (totals if meant else pairs).tolist()))
        self._sections[document_id] = [section.passages.start for section in titles.sections], boosts
        best = [place for place in np.argsort(-totals, kind="stable")[:BEST_SECTIONS] if totals[place] > 0]
        return (passage_id for place in best for passage_id in titles.sections[place].passages[:THEIR_PASSAGES])

    def total(self, passage_id: int, document_id: int) -> float:
        return self.of(passage_id, document_id).total

    def of(self, passage_id: int, document_id: int) -> Boost:
        name = NAME * self._named.get(document_id, 0.0)
        if document_id not in self._sections:
            return Boost(name, name)
        starts, boosts = self._sections[document_id]
        title = boosts[bisect_right(starts, passage_id) - 1]
        return Boost(name + title.total, name + title.evidence)
