"""Where a model runs, and how much of it a GPU can take."""

from collections.abc import Sequence
from dataclasses import dataclass

# For llama.cpp's working buffers, the search models and the screen.
RESERVE = 3 * 2**29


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
    device: str = ""
    layers: int = 0  # of a chat model, on the GPU
    all_layers: int = 0


@dataclass(frozen=True)
class Speed:
    """Tokens a second."""

    reading: float
    writing: float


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
