"""The only items that a search may find."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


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
