"""A model's child process, which is tried on the GPU first and otherwise runs on the CPU."""

from collections.abc import Callable
from threading import Event, Lock

from ..interface import ModelError
from ..process import Child, ChildClosed, ChildError
from .placement import Placement

# A model that works sends a sign after each token or batch, so these are far beyond what a slow computer needs.
SILENCE_SECONDS = 180
LOAD_SECONDS = 600


class ModelProcess:
    """Hosts `factory(*args, gpu)`, whose generator `place(*model)` loads a model and yields its `Placement`.

    A crash or a foreign exception while loading counts against the GPU. A plain `ModelError` does not.
    """

    def __init__(
        self, label: str, factory: str, *args: object, gpu: bool, on_notice: Callable[[str], None], shared_as: str = ""
    ) -> None:
        self._label = label
        self._on_notice = on_notice
        self._lock = Lock()
        self._cpu = Child(label, factory, *args, False, timeout=SILENCE_SECONDS, shared_as=shared_as)
        self._first = (
            Child(label, factory, *args, True, timeout=SILENCE_SECONDS, shared_as=shared_as) if gpu else self._cpu
        )
        self._child = self._first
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
        except ChildError as error:
            if child is self._cpu or isinstance(error, ChildClosed):
                raise
            placement = self._fall_back(model, error, stop)
        self._placements[model] = placement
        return placement

    def rest(self, seconds: float) -> None:
        self._first.rest(seconds)
        self._cpu.rest(seconds)

    def if_loaded(self) -> Child | None:
        return self._child if self._child.running and self._placements else None

    def close(self, linger: float = 0) -> None:
        self._first.close(linger if self._placements else 0)
        self._cpu.close()

    def _current(self) -> Child:
        if not self._child.running:
            self._placements.clear()
        return self._child

    def _fall_back(self, model: tuple[object, ...], cause: ChildError, stop: Event | None) -> Placement:
        self._first.rest(0)
        try:
            placement = _load(self._cpu, model, stop)
        except ModelError:
            # The GPU was not to blame, and keeps its turn.
            self._cpu.rest(0)
            raise
        with self._lock:
            news, self._child = self._child is not self._cpu, self._cpu
        if news:
            self._placements.clear()
            self._on_notice(f"The GPU could not be used, so {self._label} runs on the CPU. {cause}")
        return placement


def _load(child: Child, model: tuple[object, ...], stop: Event | None) -> Placement:
    # Streamed, so that a stop leaves the model loading instead of ending its process.
    placements: list[Placement] = list(child.stream("place", *model, timeout=LOAD_SECONDS, stop=stop))
    return placements[0]
