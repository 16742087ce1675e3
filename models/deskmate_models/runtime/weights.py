"""Load a GGUF file with llama.cpp, and say why when that fails."""

import ctypes
import os
from pathlib import Path

import llama_cpp

from ..interface import ModelError
from ..placement import Placement, choose
from . import ggml

_ERROR_LEVEL = 4
_errors: list[str] = []


def _note(level: int, text: bytes, _: object) -> None:
    if level == _ERROR_LEVEL and len(_errors) < 10:
        _errors.append(text.decode(errors="replace").strip())


_on_log = llama_cpp.llama_log_callback(_note)


def plan(path: Path, tokens: int, gpu: bool) -> tuple[Placement, int | None]:
    """Where the model and caches for `tokens` should go, and ggml's handle of that GPU."""
    if not path.is_file():
        raise ModelError(f"The chat model's file is missing: {path}")
    llama_cpp.llama_log_set(_on_log, ctypes.c_void_p())
    if not gpu:
        ggml.hide_gpus()
    elif handles := dict(ggml.gpus()):
        sizes = ggml.layer_sizes(path, tokens)
        chosen, layers = choose(list(handles), sizes)
        if chosen:
            return Placement(chosen.backend, chosen.name, layers, len(sizes)), handles[chosen]
    return Placement(), None


def load(path: Path, layers: int, device: int | None) -> llama_cpp.llama_model_p:
    llama_cpp.llama_backend_init()
    _errors.clear()
    settings = llama_cpp.llama_model_default_params()
    devices = (ctypes.c_void_p * 2)(device, None)  # the list ends at its first null
    settings.devices = ctypes.addressof(devices)
    settings.n_gpu_layers = layers
    model: llama_cpp.llama_model_p | None = llama_cpp.llama_model_load_from_file(os.fsencode(path), settings)
    if not model:
        cause = _errors[0].split(": ", 1)[-1] if _errors else "no reason given"
        if layers:
            raise RuntimeError(cause)
        raise ModelError(f"The chat model's file {path} is damaged or of an unsupported kind ({cause}).")
    return model
