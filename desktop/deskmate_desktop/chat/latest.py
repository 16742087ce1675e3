"""A read that is wanted more often than it can be done, as during an import."""

from collections.abc import Callable
from typing import TypeVar

from deskmate_desktop.shell.runner import Lane, Runner

T = TypeVar("T")


class Latest:
    """Skips each read that a newer one has overtaken in the queue."""

    def __init__(self, runner: Runner, lane: Lane) -> None:
        self._runner = runner
        self._lane = lane
        self._newest: object = None

    def run(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object] | None = None
    ) -> None:
        self._newest = ticket = object()
        self._runner.run(
            lambda: [work()] if self._newest is ticket else [],
            lambda results: [done(result) for result in results],
            lane=self._lane,
            failed=failed,
        )
