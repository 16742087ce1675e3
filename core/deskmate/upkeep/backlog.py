"""The old messages of a space that wait to be read, after an import or a rebuild."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from deskmate.store import Store
from deskmate.upkeep import battery
from deskmate.upkeep.runner import Upkeep

# The user paused the backlog, or all learning, or the computer is unplugged.
Hold = Literal["paused", "not learning", "battery"]


@dataclass(frozen=True)
class BacklogStatus:
    waiting: bool = False  # any job, be it only a summary
    unread: int = 0
    total: int = 0  # the user's messages, read or not
    pace: float = 0  # seconds for each
    hold: Hold | None = None
    offered: bool = False  # an earlier release read them, and the user has not said whether to read them again
    recent: int = 0  # new messages that are not read yet, which go before the old ones

    @property
    def seconds_left(self) -> float:
        return self.unread * self.pace

    @property
    def seconds_for_all(self) -> float:
        return self.total * self.pace


def rounded(seconds: float) -> tuple[int, Literal["minutes", "hours"]]:
    """No more exactly than an estimate deserves, and never a count of one."""
    return (max(2, round(seconds / 60)), "minutes") if seconds < 90 * 60 else (round(seconds / 3600), "hours")


class Backlog:
    def __init__(self, store: Store, space_id: int, upkeep: Upkeep, rebuild: Callable[[], int]) -> None:
        self._store = store
        self._jobs = store.jobs
        self._space_id = space_id
        self._upkeep = upkeep
        self._rebuild = rebuild

    def status(self) -> BacklogStatus:
        kinds, total = self._jobs.backlog(self._space_id), self._jobs.learnable(self._space_id)
        offered = total > 0 and self._jobs.has_flag("offered", self._space_id)
        hold = self._hold() if kinds else None
        recent = self._jobs.recent_unread(self._space_id)
        return BacklogStatus(bool(kinds), kinds["learn"], total, self._upkeep.pace(), hold, offered, recent)

    def pause(self) -> None:
        """Nothing is lost, and new messages are still learned from."""
        with self._upkeep.aside():
            self._jobs.set_flag("paused", self._space_id, on=True)

    def resume(self) -> None:
        self._jobs.set_flag("paused", self._space_id, on=False)

    def read_again(self) -> int:
        """Queue every message, and return how many. This answers the offer, and ends a pause of the backlog."""
        with self._store.write():
            count = self._rebuild()
            self.decline()
            self.resume()
        return count

    def decline(self) -> None:
        self._jobs.set_flag("offered", self._space_id, on=False)

    def _hold(self) -> Hold | None:
        if self._jobs.has_flag("paused", self._space_id):
            return "paused"
        if self._store.pauses.active(self._space_id):
            return "not learning"
        return "battery" if battery.in_use() else None
