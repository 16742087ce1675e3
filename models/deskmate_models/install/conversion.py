"""Have child processes turn a chat model's safetensors into a quantized GGUF file."""

import errno
import json
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import Any

from ..interface import ModelError, OnProgress, Progress, Stopped
from ..process import Child
from . import checksums
from .errors import require_room

USE_A_GGUF = "Choose a GGUF file of this model instead."
WEIGHT_BYTES = 2  # as most models are published, and in the file between the converter and the quantizer

_TINY = 10**9  # parameters, below which four bits harm a model
_BYTES = {"Q8_0": 1.07, "Q4_K_M": 0.63}  # for each parameter, roughly
_POLL_SECONDS = 0.2
_NEARLY_FULL = 2**24


def precision(parameters: int) -> str:
    return "Q8_0" if parameters < _TINY else "Q4_K_M"


def converted_size(parameters: int) -> int:
    return round(parameters * _BYTES[precision(parameters)])


def room(parameters: int) -> int:
    """The bytes of disk that a conversion takes at its peak, beside the weights."""
    return parameters * WEIGHT_BYTES + converted_size(parameters)


def check(name: str, folder: Path, report: OnProgress) -> None:
    """Refuse a model that cannot be converted. Its weights need not be there."""
    with closing(_converter(name, folder)) as converter:
        _follow(converter, ("check",), lambda: report(Progress(f"Checking {name}")))


def convert(name: str, folder: Path, target: Path, report: OnProgress) -> None:
    label, wide = f"Converting {name}", target.with_suffix(".f16")

    def tick() -> None:
        # Both tools write as they go, so their files tell how far they are.
        done = checksums.size(wide) + checksums.size(target)
        report(Progress(label, min(100 * done // needed, 99), 100))

    def clear() -> None:
        for file in wide, target:
            file.unlink(missing_ok=True)

    clear()  # what a process that was killed has left
    try:
        with closing(_converter(name, folder)) as converter:
            parameters = _follow(converter, ("parameters",), lambda: report(Progress(label)))
            require_room(f"convert {name}", needed := max(room(parameters), 1), target.parent)
            _follow(converter, ("write", wide), tick)
        # Another process, so that the converter's memory is free again.
        with closing(
            Child(f"the quantizer of {name}", "deskmate_models.local.runtime.converter:Quantizer", name)
        ) as child:
            _follow(child, ("write", wide, target, precision(parameters)), tick)
        wide.unlink()
        report(Progress(label, 100, 100))
    except BaseException as error:
        # Neither tool says so when it is the disk that failed it.
        full = wide.exists() and shutil.disk_usage(target.parent).free < _NEARLY_FULL
        clear()  # a conversion cannot resume
        if full and isinstance(error, ModelError) and not isinstance(error, Stopped):
            raise OSError(errno.ENOSPC, "No space left on device") from error
        raise


def _converter(name: str, folder: Path) -> Child:
    try:
        dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{name} has no readable config.json: {error}") from error
    return Child(f"the converter of {name}", "deskmate_models.local.runtime.converter:Converter", name, folder)


def _follow(child: Child, call: tuple[Any, ...], tick: Callable[[], None]) -> Any:
    """Call a method that tells nothing until it is done. When `tick` raises, the process is ended."""
    stop = Event()
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(child.call, *call, stop=stop)
        try:
            tick()
            while not wait([result], _POLL_SECONDS).done:
                tick()
        finally:
            stop.set()
    return result.result()
