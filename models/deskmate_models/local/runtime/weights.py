"""Load a GGUF file with llama.cpp, and say why when that fails."""

import ctypes
import os
import re
from contextlib import closing
from pathlib import Path

import llama_cpp

from ... import computer
from ...interface import ModelError
from ..placement import Footprint, GpuError, Placement, place
from . import ggml
from .cache import Cache

_ERROR_LEVEL = 4
_TRIAL_LENGTH = 2**17  # longer than any sliding window
_CACHE_REPORT = re.compile(rb"size = +([\d.]+) MiB \( *(\d+) cells")
_errors: list[str] = []
_caches: list[tuple[float, int]] = []  # the bytes and cells of those that llama.cpp made last


def _note(level: int, text: bytes, _: object) -> None:
    if level == _ERROR_LEVEL and len(_errors) < 10:
        _errors.append(text.decode(errors="replace").strip())
    elif (report := _CACHE_REPORT.search(text)) and len(_caches) < 10:
        _caches.append((float(report[1]) * 2**20, int(report[2])))


_on_log = llama_cpp.llama_log_callback(_note)


def plan(path: Path, gpu: bool) -> tuple[Placement, int | None, int]:
    """Where the model should go, ggml's handle of that GPU, and how many tokens each of two contexts may hold."""
    if not path.is_file():
        raise ModelError(f"The chat model's file is missing: {path}")
    needs = footprint(path)
    handles = dict(ggml.gpus()) if gpu else {}
    layers = ggml.layer_sizes(path) if handles else []
    placement, chosen, length = place(needs, layers, computer.memory(), list(handles))
    return placement, handles[chosen] if chosen else None, length


def footprint(path: Path) -> Footprint:
    """Have llama.cpp lay the model and a cache out without taking the memory.

    A file's header does not tell which layers slide, recur or share a cache. Only llama.cpp's log does.
    """
    llama_cpp.llama_log_set(_on_log, ctypes.c_void_p())
    model = load(path, 0, None, dry_run=True)
    try:
        _caches.clear()
        with closing(Cache(model, _TRIAL_LENGTH, gpu=False)):
            return Footprint(
                weights=llama_cpp.llama_model_size(model),
                token=round(sum(size / cells for size, cells in _caches if cells >= _TRIAL_LENGTH)),
                state=round(sum(size for size, cells in _caches if cells < _TRIAL_LENGTH)),
                trained_length=llama_cpp.llama_model_n_ctx_train(model),
            )
    finally:
        llama_cpp.llama_model_free(model)


def load(path: Path, layers: int, device: int | None, *, dry_run: bool = False) -> llama_cpp.llama_model_p:
    llama_cpp.llama_backend_init()
    _errors.clear()
    settings = llama_cpp.llama_model_default_params()
    devices = (ctypes.c_void_p * 2)(device, None)  # the list ends at its first null
    settings.devices = ctypes.addressof(devices)
    settings.n_gpu_layers = layers
    settings.no_alloc = dry_run
    settings.use_extra_bufts = not dry_run and _gains_by_repacking(path)
    if dry_run or (settings.use_extra_bufts and not layers):  # A mapped file would keep repacked weights twice.
        settings.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
    model: llama_cpp.llama_model_p | None = llama_cpp.llama_model_load_from_file(os.fsencode(path), settings)
    if not model:
        cause = _errors[0].split(": ", 1)[-1] if _errors else "no reason given"
        if layers:
            raise GpuError(f"The chat model did not load there ({cause}).")
        raise ModelError(f"The chat model's file {path} is damaged or of an unsupported kind ({cause}).")
    return model


def _gains_by_repacking(path: Path) -> bool:
    """With AVX2 and nothing wider, K-quants are read a sixth faster as they lie in the file, and written as fast."""
    features = llama_cpp.llama_print_system_info()
    return not (b"AVX2 = 1" in features and b"AVX512 = 1" not in features and ggml.is_k_quant(path))
