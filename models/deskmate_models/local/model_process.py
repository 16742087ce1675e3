"""A model's child process, which runs in the fastest way that works: on the GPU, on the CPU, or with plainer code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import TypeVar

from ..interface import ModelError
from ..process import Child, ChildClosed, ChildError
from .placement import GpuError, NothingPlainer, Placement

# A model that works sends a sign after each token or batch, so these are far beyond what a slow computer needs.
SILENCE_SECONDS = 180
LOAD_SECONDS = 600

T = TypeVar("T")


class ModelProcess:
    """Hosts `factory(*args, gpu)`, whose generator `place(*model)` loads a model and yields its `Placement`.

    A crash, a foreign exception or a `GpuError` counts against the way it runs. Any other `ModelError` does not.
    With `plainer`, the factory also takes how many steps down from the processor's best code it is to go.
    """

    def __init__(
        self,
        label: str,
        factory: str,
        *args: object,
        gpu: bool,
        on_notice: Callable[[str], None],
        shared_as: str = "",
        plainer: int = 0,
    ) -> None:
        self._label = label
        self._on_notice = on_notice
        self._lock = Lock()
        ways = [*[(True,)] * gpu, (False,), *((False, step + 1) for step in range(plainer))]
        self._ways = [Child(label, factory, *args, *way, timeout=SILENCE_SECONDS, shared_as=shared_as) for way in ways]
        self._child, self._cpu = self._ways[0], self._ways[gpu]
        self._placements: dict[tuple[object, ...], Placement] = {}

    def start(self) -> None:
        self._current().start()

    def loaded(self, *model: object, stop: Event | None = None) -> Child:
        self.place(*model, stop=stop)
        return self._child

    def place(self, *model: object, stop: Event | None = None) -> Placement:
        child = self._current()
        if known := self._placements.get(model):
            return known
        try:
            placement = _load(child, model, stop)
        except ModelError as error:
            if not _blames_the_way(error):
                raise
            return self._fall_back(child, model, error, stop)
        self._placements[model] = placement
        return placement

    @contextmanager
    def attempt(self, *model: object, stop: Event | None = None) -> Iterator[tuple[Child, Placement]]:
        """If the GPU fails in the block, the CPU takes over and nothing is raised: the caller is to try again."""
        placement, child = self.place(*model, stop=stop), self._child
        try:
            yield child, placement
        except ModelError as error:
            if placement.backend == "CPU" or not _blames_the_way(error):
                raise
            self._fall_back(child, model, error, stop)

    def run(self, work: Callable[[Child], T], *model: object, stop: Event | None = None) -> T:
        """Do the work, and again on the CPU if the GPU fails in it."""
        while True:
            with self.attempt(*model, stop=stop) as (child, _):
                return work(child)

    def rest(self, seconds: float) -> None:
        for child in self._ways:
            child.rest(seconds)

    def if_loaded(self) -> Child | None:
        return self._child if self._child.running and self._placements else None

    def close(self, linger: float = 0) -> None:
        for child in self._ways:  # The next program begins with the first way, and so could take over no other.
            child.close(linger if child is self._child is self._ways[0] and self._placements else 0)

    def _current(self) -> Child:
        if not self._child.running:
            self._placements.clear()
        return self._child

    def _fall_back(self, failed: Child, model: tuple[object, ...], cause: ModelError, stop: Event | None) -> Placement:
        """Where no later way works either, the first was not to blame, and keeps its turn."""
        failed.rest(0)
        for child in self._ways[self._ways.index(failed) + 1 :]:
            try:
                placement = _load(child, model, stop)
            except ModelError as error:
                child.rest(0)
                if isinstance(error, NothingPlainer):
                    break
                if not _blames_the_way(error):
                    raise
                cause = error
                continue
            self._change_to(child, cause)
            self._placements[model] = placement
            return placement
        raise cause

    def _change_to(self, child: Child, cause: ModelError) -> None:
        with self._lock:
            news, self._child = self._child is not child, child
        if not news:
            return
        self._placements.clear()
        if child is self._cpu:
            self._on_notice(f"The GPU could not be used, so {self._label} runs on the CPU. {cause}")
        else:
            self._on_notice(f"The fastest code for this processor failed, so {self._label} runs more slowly. {cause}")


def _blames_the_way(error: ModelError) -> bool:
    return isinstance(error, ChildError | GpuError) and not isinstance(error, ChildClosed)


def _load(child: Child, model: tuple[object, ...], stop: Event | None) -> Placement:
    # Streamed, so that a stop leaves the model loading instead of ending its process.
    placements: list[Placement] = list(child.stream("place", *model, timeout=LOAD_SECONDS, stop=stop))
    return placements[0]
