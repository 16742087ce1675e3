"""Scores the passages that an index puts forward, and those next to them, by keyword and by meaning."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskmate.search.calibration import margins
from deskmate.search.index import Index, Query
from deskmate.store.documents import Passages
from deskmate.store.search import Scale

Places = NDArray[np.intp]
Scores = NDArray[np.float64]

REACH = 3  # passages on each side: a subject is named once, and then called "it"
UNEMBEDDED = 0.5  # the margin assumed while a passage waits for its vectors

# Fitted on XQuAD and CMRC. Keywords count as shares of the query, and meaning in calibrated margins.
KEYWORDS, KEYWORDS_NEARBY = 10.4, 11.0
BEST_SENTENCE, WHOLE_PASSAGE, NEXT_PASSAGE = 1.06, 0.79, 0.33

BATCH = 24  # passages scored at a time
LEEWAY = 1.0  # by which a score may turn out higher than its guess
NOWHERE = 0  # the place that stands for a neighbour which the document does not have


class Ranked(NamedTuple):
    passage_id: int
    score: float
    margin: float  # of its best sentence


class Ranking:
    """Each passage near a hit has one place in all the arrays. A document's passages have consecutive ids."""

    def __init__(
        self,
        index: Index,
        query: Query,
        passages: Passages,
        scale: Scale,
        candidates: Sequence[int],
        boost: Callable[[int, int], float],
    ) -> None:
        """`boost` gives what to add to a passage's score, by its id and its document's."""
        self._boost = boost
        self._index = index
        self._query = query
        self._scale = scale
        hits = np.array(candidates, np.int64)
        near = hits[:, None] + np.arange(-REACH - 1, REACH + 2)
        self._ids = np.unique(np.append(near, -REACH - 1))  # the lowest of all, which takes the place NOWHERE
        self._documents = np.array(passages.documents_of(self._ids.tolist()))
        self._hits = self._ids.searchsorted(hits)
        self._best, self._whole = np.full((2, len(self._ids)), -np.inf)  # until they are measured

    def __iter__(self) -> Iterator[Ranked]:
        """The best first. Reading vectors is slow, so a passage is scored only once a guess says it may be next."""
        places = np.setdiff1d(self._around(self._hits, 1), NOWHERE)
        beside, by_words = self._around(places, 1), self._by_words(places)
        by_words += list(map(self._boost, self._ids[places].tolist(), self._documents[places].tolist()))
        self._measure(self._hits)
        # A passage that is not yet measured is taken to mean as much as the hit beside it.
        own = BEST_SENTENCE * self._best[beside] + (WHOLE_PASSAGE + NEXT_PASSAGE) * self._whole[beside]
        guesses = by_words + np.where(np.isfinite(own[:, 1]), own[:, 1], own.max(axis=1))
        order = np.argsort(-guesses, kind="stable")
        scored: list[Ranked] = []
        for start in range(0, len(order), BATCH):
            while scored and scored[-1].score > guesses[order[start]] + LEEWAY:
                yield scored.pop()
            some = order[start : start + BATCH]
            scores = by_words[some] + self._by_meaning(beside[some])
            scored += map(Ranked, self._ids[places[some]].tolist(), scores.tolist(), self._best[places[some]].tolist())
            scored.sort(key=lambda item: (item.score, -item.passage_id))
        yield from reversed(scored)

    def _around(self, places: Places, reach: int) -> Places:
        """A row for each passage, with its own place in the middle."""
        rows = places[:, None] + np.arange(-reach, reach + 1)
        documents = self._documents[rows]
        return np.where((documents > 0) & (documents == documents[:, [reach]]), rows, NOWHERE)

    def _by_words(self, places: Places) -> Scores:
        rarity = self._query.matches.rarity(unseen=True)
        held = self._query.matches.held(self._ids)[self._around(places, REACH)]
        own = held[:, REACH] @ (rarity + 1 / max(len(rarity), 1)) / 2
        scores: Scores = KEYWORDS * own + KEYWORDS_NEARBY * (held.any(axis=1) @ rarity)
        return scores

    def _by_meaning(self, beside: Places) -> Scores:
        self._measure(beside)
        before, own, after = beside.T
        neighbour = np.nan_to_num(np.maximum(self._whole[before], self._whole[after]), neginf=0.0)
        scores: Scores = BEST_SENTENCE * self._best[own] + WHOLE_PASSAGE * self._whole[own] + NEXT_PASSAGE * neighbour
        return scores

    def _measure(self, places: Places) -> None:
        new = np.setdiff1d(places[np.isinf(self._best[places])], NOWHERE)
        similarities = self._index.similarities(self._query, self._ids[new])
        self._best[new], self._whole[new] = margins(self._scale, similarities, UNEMBEDDED)
