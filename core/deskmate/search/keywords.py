"""BM25 as FTS5 defines it, worked out on arrays. FTS5's own ranking takes microseconds for each item that matches."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import islice
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskmate.search import codes
from deskmate.store.search import Postings, Revision

Ids = NDArray[np.int64]

SATURATION, LENGTH_WEIGHT = 1.2, 0.75  # BM25's k1 and b
KEPT_WORDS = 2048


class Subset:
    """Made once for many searches, since listing the passages of a large folder takes longer than searching them."""

    def __init__(self, ids: Iterable[int]) -> None:
        self.ids = np.unique(np.fromiter(ids, np.int64))
        self._mask = np.zeros(self.ids.max(initial=0) + 1, bool)
        self._mask[self.ids] = True
        self._flags = self._mask.tobytes()  # several times quicker to look up one by one

    def __len__(self) -> int:
        return len(self.ids)

    def __contains__(self, item_id: int) -> bool:
        return item_id < len(self._flags) and self._flags[item_id] == 1

    def narrow(self, wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Of the items that are wanted, by id, only these."""
        both, end = np.zeros_like(wanted), min(len(wanted), len(self._mask))
        both[:end] = wanted[:end] & self._mask[:end]
        return both


class Holders(NamedTuple):
    """The items that hold one word, in any space."""

    ids: Ids  # in order
    scores: NDArray[np.float32]


class Matches:
    """How the items match the words of one query."""

    def __init__(self, words: Sequence[str], holders: Sequence[Holders], wanted: NDArray[np.bool_], total: int) -> None:
        self.words = words  # those that were asked for, and then the codes that count as a whole
        self._holders = holders
        self._total = total
        scores = np.zeros(len(wanted), np.float32)
        for word in holders:
            np.add.at(scores, word.ids, word.scores)
        self._ids = np.flatnonzero((scores > 0) & wanted)
        self._scores = scores[self._ids]

    def best(self, count: int) -> list[int]:
        """Of items that score the same, the older comes first."""
        least = np.partition(self._scores, -count)[-count] if count < len(self._ids) else 0
        places = np.flatnonzero(self._scores >= least)
        best: list[int] = self._ids[places[np.argsort(-self._scores[places], kind="stable")[:count]]].tolist()
        return best

    def shares(self, ids: Ids) -> NDArray[np.float64]:
        """Each item's BM25 as a share of the best item's."""
        found, shares = _among(ids, self._ids), np.zeros(len(ids))
        shares[found] = self._scores[self._ids.searchsorted(ids[found])] / self._scores.max(initial=0)
        return shares

    def held(self, ids: Ids) -> NDArray[np.bool_]:
        """A row for each item, which tells for each word whether the item holds it."""
        return np.array([_among(ids, word.ids) for word in self._holders], bool).reshape(len(self._holders), len(ids)).T

    def rarity(self, *, unseen: bool = False) -> NDArray[np.float64]:
        """Each word's share of the query, rare words counting most.

        With `unseen`, words that no item holds keep their share, so that no item can seem to hold the whole query.
        """
        counts = np.array([len(word.ids) for word in self._holders])
        weights = np.log((self._total + 1) / (counts + 0.5)) * (unseen | (counts > 0))
        shares: NDArray[np.float64] = weights / (weights.sum() or 1.0)
        return shares


class Keywords:
    """Keeps what it has read of the keyword index for as long as the index stays the same."""

    def __init__(self, postings: Postings, space_id: int) -> None:
        self._postings = postings
        self._space_id = space_id
        self._lock = Lock()
        self._revision: Revision | None = None
        self._lengths = np.zeros(1, np.float32)  # by id; NaN where there is no item
        self._in_space = np.zeros(1, bool)
        self._total = 0
        self._holders: Callable[[tuple[str, ...]], Holders]
        self._spell: codes.Spell

    def match(self, words: Sequence[str], within: Subset | None = None, text: str = "") -> Matches:
        """A code in `text`, which the words are from, is also found where it is written with other breaks."""
        with self._lock:
            if (revision := self._postings.revision()) != self._revision:
                self._catch_up(revision)
            groups = codes.widened(text, words, self._spell)
            keys = iter(self._postings.keys([word for group in groups for word in group]))
            holders = [self._holders(tuple(islice(keys, len(group)))) for group in groups]
            wanted, total = self._in_space, self._total
        return Matches(
            [group[0] for group in groups], holders, wanted if within is None else within.narrow(wanted), total
        )

    def _catch_up(self, revision: Revision) -> None:
        """If items were only added, only those are read."""
        after = self._revision.last_id if self._revision and self._revision.edits == revision.edits else 0
        after = min(after, revision.last_id)
        lengths, in_space = np.full(revision.last_id + 1, np.nan, np.float32), np.zeros(revision.last_id + 1, bool)
        lengths[1 : after + 1], in_space[1 : after + 1] = self._lengths[1 : after + 1], self._in_space[1 : after + 1]
        ids, new_lengths = self._postings.lengths(after, revision.last_id)
        lengths[_parsed(ids)] = new_lengths
        in_space[_parsed(self._postings.in_space(self._space_id, after, revision.last_id))] = True
        self._revision, self._lengths, self._in_space = revision, lengths, in_space
        self._total = int(np.isfinite(lengths).sum())
        mean_length = float(np.nansum(lengths, dtype=np.float64)) / max(self._total, 1)
        self._holders = lru_cache(KEPT_WORDS)(partial(self._read, mean_length or 1.0))
        self._spell = partial(codes.spellings, is_held=lru_cache(KEPT_WORDS)(self._postings.holds))

    def _read(self, mean_length: float, keys: tuple[str, ...]) -> Holders:
        occurrences = np.concatenate([_parsed(self._postings.occurrences(key)) for key in keys])
        # Another program may have added items just now.
        ids, times = np.unique(occurrences[occurrences < len(self._lengths)], return_counts=True)
        rarity = max(math.log((max(self._total - len(ids), 0) + 0.5) / (len(ids) + 0.5)), 1e-6)
        damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * self._lengths[ids] / mean_length)
        return Holders(ids, (rarity * times * (SATURATION + 1) / (times + damping)).astype(np.float32))


def _parsed(ids: str) -> Ids:
    return np.fromstring(ids, np.int64, sep=",")


def _among(ids: Ids, ordered: Ids) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = ordered.searchsorted(ids) != ordered.searchsorted(ids, "right")
    return found
