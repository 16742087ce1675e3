"""Models that run on this computer, as the parent process sees them."""

from __future__ import annotations

import logging
import unicodedata
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from threading import Event, Timer
from typing import TYPE_CHECKING, Any, cast

from ..install import Installed
from ..interface import Embedder, Heard, ModelError, Piece, Prompt, Request, Reranker, Span, Stopped
from ..process import Child
from .model_process import ModelProcess
from .placement import Gpu, Placement, Speed

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

READABLE_SHARE = 0.9  # of a text's letters, for a reranker to read it
_TEXTS_PER_CALL = 128  # so that a search gets its turn while a long document is being embedded
_PROBE_SECONDS = 60
_SAVING_SECONDS = 3
_PLAINER_STEPS = 2  # see back_ends.steps
_CHAT, _SEARCH = "chat", "search"  # the processes that a command may leave for the next
_SPEECH_IDLE_SECONDS = 300  # it is seldom wanted, and takes a gigabyte

log = logging.getLogger("deskmate")


def gpus(stop: Event | None = None) -> list[Gpu]:
    """The GPUs that this build of llama.cpp can use."""
    with closing(Child("the search for GPUs", "deskmate_models.local.runtime.back_ends:Probe")) as child:
        return list(child.call("gpus", timeout=_PROBE_SECONDS, stop=stop))


def _results(process: ModelProcess, method: str, *args: object, stop: Event | None) -> list[Any]:
    """What a generator method yields, without the None that only lets it be stopped."""
    items = process.run(lambda child: list(child.stream(method, *args, stop=stop)), stop=stop)
    return [item for item in items if item is not None]


class LocalChat:
    """A GGUF chat model in a child process of its own."""

    def __init__(self, installed: Installed, gpu: bool = True, on_notice: Callable[[str], None] = log.warning) -> None:
        self._installed = installed = installed.stamped()
        label, factory = f"the chat model {installed.name}", "deskmate_models.local.runtime.chat:Chat"
        self._process = ModelProcess(
            label, factory, installed, gpu=gpu, on_notice=on_notice, shared_as=_CHAT, plainer=_PLAINER_STEPS
        )

    @property
    def name(self) -> str:
        return self._installed.name

    @cached_property
    def context_size(self) -> int:
        return cast("int", self._process.loaded().call("context_size"))

    @property
    def reading_speed(self) -> float:
        return cast("float", self._process.loaded().call("reading_speed"))

    def start(self) -> None:
        """Begin to load the model, without waiting for it."""
        self._process.start()

    def place(self, stop: Event | None = None) -> Placement:
        """Wait until the model is loaded, and tell where."""
        return self._process.place(stop=stop)

    def measure(self, stop: Event | None = None) -> Speed:
        (speed,) = _results(self._process, "measure", stop=stop)
        return cast("Speed", speed)

    def count(self, texts: Sequence[str]) -> list[int]:
        return list(self._process.loaded().call("count", list(texts))) if texts else []

    def render(self, request: Request) -> Prompt:
        return cast("Prompt", self._process.loaded().call("render", request))

    def stream(self, request: Request, stop: Event | None = None) -> Generator[str, None, None]:
        with closing(self.respond(request, stop)) as pieces:
            yield from (piece for piece in pieces if isinstance(piece, str))

    def respond(self, request: Request, stop: Event | None = None) -> Generator[Piece, None, None]:
        """If the GPU fails, the CPU goes on from the last token."""
        chosen: list[int] = []
        given = 0
        while True:
            with (
                self._process.attempt(stop=stop) as (child, placement),
                closing(child.stream("respond", request, list(chosen), stop=stop)) as items,
            ):
                repeats = given
                for item in items:
                    if isinstance(item, int):
                        chosen.append(item)
                    elif item and repeats:
                        repeats -= 1
                    elif item:
                        given += 1
                        yield item
                return
            if chosen and request.reasoning is None:  # Those tokens follow the prompt that the GPU was given.
                request = replace(request, reasoning=placement.is_all_on_gpu)

    def weigh(self, request: Request, options: Sequence[str], stop: Event | None = None) -> list[float]:
        return _results(self._process, "weigh", request, list(options), stop=stop)

    def read_ahead(self, request: Request, stop: Event | None = None) -> None:
        _results(self._process, "read_ahead", request, stop=stop)

    def rest(self, seconds: float) -> None:
        """Unload after this long without use. The next call loads again."""
        if (child := self._process.if_loaded()) and child.is_idle(seconds):
            self._save()
            seconds = 0
        self._process.rest(seconds)

    def close(self, linger: float = 0) -> None:
        """With `linger`, the model stays loaded for so many seconds, for the next program."""
        self._save()
        self._process.close(linger)

    def _save(self) -> None:
        if child := self._process.if_loaded():
            late = Event()
            timer = Timer(_SAVING_SECONDS, late.set)
            timer.start()
            with suppress(ModelError, Stopped):
                list(child.stream("save", stop=late))
            timer.cancel()


class LocalSpeech:
    """A Whisper model in a child process of its own, so that a search never waits for it."""

    def __init__(self, installed: Installed, gpu: bool = True, on_notice: Callable[[str], None] = log.warning) -> None:
        label, factory = f"the speech model {installed.name}", "deskmate_models.local.runtime.whisper:Whisper"
        self._process = ModelProcess(label, factory, installed, gpu=gpu, on_notice=on_notice)

    def place(self, stop: Event | None = None) -> Placement:
        """Wait until the model is loaded, and tell where."""
        return self._process.place(stop=stop)

    def prepare(self, stop: Event | None = None) -> None:
        self.place(stop)

    def transcribe(self, sound: bytes, *, more: bool, stop: Event | None = None) -> Heard:
        (heard,) = _results(self._process, "transcribe", sound, more, stop=stop)
        return cast("Heard", heard)

    def rest(self, seconds: float) -> None:
        """Unload after this long without use, or sooner. The next call loads again."""
        self._process.rest(min(seconds, _SPEECH_IDLE_SECONDS))

    def close(self, linger: float = 0) -> None:
        """It never stays for the next program, which is unlikely to want it."""
        self._process.close()


class Encoders:
    """Embedders and rerankers. They share one child process, because torch is slow to import and large."""

    def __init__(self, gpu: bool = True, on_notice: Callable[[str], None] = log.warning) -> None:
        factory = "deskmate_models.local.runtime.encoders:Encoders"
        self._process = ModelProcess("the search model", factory, gpu=gpu, on_notice=on_notice, shared_as=_SEARCH)

    def place(self, installed: Installed, stop: Event | None = None) -> Placement:
        """Wait until the model is loaded, and tell where."""
        return self._process.place(installed.stamped(), stop=stop)

    def embedder(self, installed: Installed) -> Embedder:
        return _Embedder(self._process, installed)

    def reranker(self, installed: Installed) -> Reranker:
        return _Reranker(self._process, installed)

    def start(self) -> None:
        """Begin to import the libraries, without waiting for them."""
        self._process.start()

    def rest(self, seconds: float) -> None:
        """Unload after this long without use. The next call loads again."""
        self._process.rest(seconds)

    def close(self, linger: float = 0) -> None:
        self._process.close(linger)


class _Encoder:
    def __init__(self, process: ModelProcess, installed: Installed) -> None:
        self._process = process
        self._installed = installed.stamped()
        self.name = installed.name

    def _call(self, method: str, *args: object) -> Any:
        return self._process.run(lambda child: child.call(method, self._installed, *args), self._installed)

    def close(self) -> None:
        """Nothing to do: the process belongs to `Encoders`, and may be serving another model."""


class _Embedder(_Encoder):
    def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        import numpy as np  # kept off the path of commands that embed nothing

        # Texts of like length waste the least padding.
        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        batches = [order[start : start + _TEXTS_PER_CALL] for start in range(0, len(order), _TEXTS_PER_CALL)] or [[]]
        rows = [self._call("embed", [texts[index] for index in batch], query) for batch in batches]
        return cast("NDArray[np.float32]", np.concatenate(rows)[np.argsort(order)])

    def fit(self, texts: Sequence[str], tokens: int) -> list[list[Span]]:
        return list(self._call("fit", list(texts), tokens)) if texts else []


class _Reranker(_Encoder):
    def reads(self, text: str) -> bool:
        entry = self._installed.entry
        if entry is None:
            return bool(self._call("reads", text))
        if entry.languages != ("en",):
            return True
        # An English vocabulary holds a few hundred foreign letters too, without knowing their words.
        latin = ["LATIN" in unicodedata.name(letter, "") for letter in text if letter.isalpha()]
        return sum(latin) >= READABLE_SHARE * len(latin)

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        return list(self._call("score", query, list(texts))) if texts else []
