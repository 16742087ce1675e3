"""Where a model runs, how much of it a GPU can take, and how long a context the memory can hold."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..interface import ModelError

# For llama.cpp's working buffers, the search models and the screen.
RESERVE = 3 * 2**29
# For the system, the window and the search models.
SYSTEM_RESERVE = 3 * 2**30
CHECKPOINTS = 6  # that a context keeps
_CONTEXTS = 2  # chat and side work
# Even where memory is short: a context takes memory only for the tokens that it is given.
_SHORTEST_CONTEXT = 8192
_CONTEXT_STEP = 1024


class GpuError(ModelError):
    """The GPU failed or ran out of memory, where the CPU may not."""


class NothingPlainer(ModelError):
    """This build has no further code that the processor can run."""


@dataclass(frozen=True)
class Gpu:
    backend: str  # CUDA, Metal or Vulkan
    name: str
    free: int  # bytes
    total: int
    integrated: bool = False


@dataclass(frozen=True)
class Placement:
    backend: str = "CPU"
    device: str = ""  # the GPU, or the kind of processor whose code is used
    layers: int = 0  # of a chat model, on the GPU
    all_layers: int = 0

    @property
    def is_all_on_gpu(self) -> bool:
        return 0 < self.layers == self.all_layers


@dataclass(frozen=True)
class Speed:
    """Tokens a second."""

    reading: float
    writing: float


@dataclass(frozen=True)
class Footprint:
    """The bytes that a chat model needs."""

    weights: int
    token: int  # of cache for each token, in the layers that see the whole context
    state: int  # of cache in sliding-window and recurrent layers, however long the context
    trained_length: int

    def caches(self, tokens: int) -> int:
        return _CONTEXTS * (self.token * tokens + self.state)

    def longest(self, room: int, copies: float = _CONTEXTS) -> int:
        """The longest context of which `room` holds so many copies, beside the weights."""
        if not self.token:
            return self.trained_length
        tokens = int((room - self.weights - self.caches(0)) / (copies * self.token))
        return min(self.trained_length, max(_SHORTEST_CONTEXT, tokens - tokens % _CONTEXT_STEP))


def stash_limit(memory: int) -> int:
    """Bytes of lanes that a context may put aside."""
    return min(2**30, memory // 16)


def place(
    model: Footprint, layers: Sequence[int], memory: int, gpus: Sequence[Gpu]
) -> tuple[Placement, Gpu | None, int]:
    """Where the model goes, and its context's length. `layers` is as for `choose`, of weights alone."""

    def with_caches(tokens: int) -> list[int]:
        # Kinds of layer alternate, so any run of layers has about its share of the cache.
        return [*layers[:1], *(size + model.caches(tokens) // (len(layers) - 1) for size in layers[1:])]

    aside = _CONTEXTS * (stash_limit(memory) + CHECKPOINTS * model.state)
    # While a context doubles, there is a copy of what it held.
    length = model.longest(memory - SYSTEM_RESERVE - aside, copies=_CONTEXTS + 0.5)
    gpu, _ = choose(gpus, with_caches(min(length, _SHORTEST_CONTEXT)))
    if gpu:
        # Total memory, so that the length is the same every day. The second reserve is for other programs.
        on_gpu = min(length, model.longest(gpu.total - 2 * RESERVE))
        if count := choose([gpu], with_caches(on_gpu))[1]:
            return Placement(gpu.backend, gpu.name, count, len(layers)), gpu, on_gpu
    return Placement(), None, length


def choose(gpus: Sequence[Gpu], layers: Sequence[int]) -> tuple[Gpu | None, int]:
    """The GPU to use, and how many layers it takes. `layers` holds the bytes of each, in the order of offloading."""
    offers = [(gpu, count) for gpu in gpus if (count := _fitting(layers, gpu.free - RESERVE))]
    # An integrated GPU reports the computer's memory as its own, but is the slower one.
    return max(offers, key=lambda offer: (not offer[0].integrated, offer[1], offer[0].free), default=(None, 0))


def _fitting(layers: Sequence[int], room: int) -> int:
    for count, size in enumerate(layers):
        room -= size
        if room < 0:
            return count
    return len(layers)
